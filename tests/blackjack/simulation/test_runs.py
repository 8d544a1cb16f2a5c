import math
import os

import pytest
from distributed import Client

from noripan.blackjack.chart.files import write_chart
from noripan.blackjack.coach import basic_chart, basic_move
from noripan.blackjack.engine.moves import Action
from noripan.blackjack.engine.view import Phase
from noripan.blackjack.exact.solver import solve
from noripan.blackjack.rules import load_rules
from noripan.blackjack.simulation.runs import dealer_chart, simulate
from noripan.core.errors import IllegalMove, MalformedInput

CASINO = load_rules("casino")


def test_casino_matches_the_published_simulations():
    # kevin-lesenechal/freebj and hhoppe/blackjack, with the cut card at 75%.
    result = simulate(CASINO, 60_000_000, seed=1)
    assert result.mean == pytest.approx(-0.0043, abs=4 * result.stderr)
    assert result.stddev == pytest.approx(1.154, abs=0.001)
    assert result.stderr == result.stddev / math.sqrt(60_000_000)
    assert (result.rounds, result.interrupted) == (60_000_000, False)


# The solver deals off the top and sees each card of a hand. A chart does as well only with an
# infinite deck; with six decks it falls short by about a tenth of the standard error here.
@pytest.mark.parametrize(
    "rules",
    [
        load_rules("house"),
        load_rules("house-ties-lose"),
        load_rules("casino", decks="infinite", resplit_aces=True, hit_split_aces=True),
        load_rules("casino", decks="infinite", first_21_wins=True, blackjack_pays="6:5"),
        load_rules("european", decks="infinite", surrender="late", ties="dealer"),
        load_rules("casino", penetration=0),
        load_rules("casino-h17", penetration=0),
        load_rules("european", penetration=0),
    ],
)
def test_means_agree_with_the_exact_solver(rules):
    result = simulate(rules, 10_000_000, seed=2)
    assert result.mean == pytest.approx(solve(rules).expected_return, abs=4 * result.stderr)


def test_with_even_payoffs_the_rates_give_the_mean_and_the_spread():
    result = simulate(load_rules("house"), 100_001, seed=1)
    assert result.win_rate + result.tie_rate + result.loss_rate == pytest.approx(1)
    assert result.mean == pytest.approx(result.win_rate - result.loss_rate)
    assert result.stddev**2 == pytest.approx(1 - result.tie_rate - result.mean**2)


def test_one_round_has_no_spread():
    result = simulate(CASINO, 1, seed=1)
    assert (result.rounds, result.stddev, result.stderr) == (1, 0, 0)


def test_a_seed_gives_one_result_at_any_number_of_threads():
    results = {simulate(CASINO, 3_500_000, seed=-5, threads=threads) for threads in (1, 2, 5)}
    assert len(results) == 1
    assert simulate(CASINO, 3_500_000, seed=5) not in results


@pytest.mark.skipif("WINEPREFIX" in os.environ, reason="Dask cannot calibrate on Wine's clock")
def test_a_dask_cluster_gives_the_same_results():
    local = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with Client(n_workers=2, **local) as client:
        executor = client.get_executor()
        by_chart = simulate(CASINO, 3_500_000, seed=1, executor=executor)
        by_function = simulate(CASINO, 2_100, seed=1, strategy=basic_move, executor=executor)
    assert by_chart == simulate(CASINO, 3_500_000, seed=1)
    assert by_function == simulate(CASINO, 2_100, seed=1, strategy=basic_move)


def test_an_interrupt_returns_the_result_so_far():
    def progress(done, _total):
        if done >= 2_000_000:
            raise KeyboardInterrupt

    result = simulate(CASINO, 10**12, seed=1, progress=progress)
    assert (result.rounds, result.interrupted) == (2_000_000, True)
    assert result.mean == simulate(CASINO, 2_000_000, seed=1).mean


def test_a_chart_plays_the_same_by_name_object_or_file(tmp_path):
    path = tmp_path / "chart"
    path.write_text(write_chart(basic_chart(CASINO)))
    strategies = ["basic", " Basic", basic_chart(CASINO), path, str(path)]
    assert len({simulate(CASINO, 100_000, seed=1, strategy=each) for each in strategies}) == 1


@pytest.mark.parametrize(("hits_soft_17", "soft_17"), [(False, "S"), (True, "H")])
def test_the_dealer_strategy_draws_as_the_dealer_does(hits_soft_17, soft_17):
    chart = dealer_chart(load_rules("casino", dealer_hits_soft_17=hits_soft_17))
    codes = [chart.code(row, "6") for row in ("H11", "H16", "H17", "S17", "S18", "P8", "P9", "PA")]
    assert codes == ["H", "H", "S", soft_17, "S", "H", "S", "H"]


def test_a_function_agrees_with_the_same_strategy_as_a_chart():
    def draw_to_17(view):
        if view.phase is Phase.INSURANCE:
            return "decline"
        return Action.HIT if view.hand.total < 17 else "stand"

    by_function = simulate(CASINO, 15_000, seed=1, strategy=draw_to_17)
    by_chart = simulate(CASINO, 5_000_000, seed=1, strategy="dealer")
    assert by_function.rounds == 15_000
    assert by_function.mean == pytest.approx(by_chart.mean, abs=4 * by_function.stderr)
    assert by_function.stddev == pytest.approx(by_chart.stddev, abs=0.006)
    assert by_function.tie_rate == pytest.approx(by_chart.tie_rate, abs=0.01)


def test_a_function_is_asked_about_insurance_and_never_runs_out_of_chips():
    phases = set()

    def reckless(view):
        phases.add(view.phase)
        return next(move for move in ("insure", "double", "hit") if move in view.actions)

    result = simulate(CASINO, 2_000, seed=1, strategy=reckless)
    assert phases == {Phase.INSURANCE, Phase.PLAYING}
    assert result.mean * result.rounds < -1_000


@pytest.mark.parametrize(
    ("move", "error", "cause"),
    [("double", IllegalMove, "no doubling"), (None, MalformedInput, "not a move")],
)
def test_a_wrong_move_by_a_function_is_reported_with_its_hand(move, error, cause):
    with pytest.raises(error, match=rf"chose '{move}' with \w+ \w+ against \w+\. .*{cause}"):
        simulate(load_rules("house"), 100, seed=1, strategy=lambda _view: move)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"strategy": "basik"}, "Did you mean 'basic'"),
        ({"strategy": "perfect"}, "Choose from: basic, dealer"),
        ({"strategy": "absent.csv"}, "absent.csv: there is no such file"),
        ({"rounds": 0}, "from 1 to"),
        ({"threads": 0}, "1 to 256 threads"),
    ],
)
def test_bad_arguments_are_refused(arguments, cause):
    with pytest.raises(MalformedInput, match=cause):
        simulate(CASINO, **arguments)
