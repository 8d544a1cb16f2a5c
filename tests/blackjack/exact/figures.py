"""Figures from independent solvers.

Finite shoes: Eric Farmer's analyzer 7.6 (possibly-wrong/blackjack), with its CDZ- strategy.
Infinite decks: hhoppe/blackjack. The two `house` presets: exact fractions, to ten places.
"""

# The preset, its overrides, the shoe, and the expected return of a round.
ROUNDS = [
    ("house", {}, None, -0.0452959812),
    ("house-ties-lose", {}, None, -0.1232085634),
    ("casino", {}, None, -0.004028702361154149),
    ("casino", {"double_after_split": False}, None, -0.0054456516087381555),
    ("casino", {"dealer_hits_soft_17": True, "surrender": "late"}, None, -0.005271915469456824),
    ("casino", {"max_hands": 3}, None, -0.004104865365109232),
    ("casino", {"double_on": "9-11"}, None, -0.004989545725219728),
    ("casino", {"dealer_hits_soft_17": True, "blackjack_pays": "6:5"}, None, -0.01975078754406764),
    (
        "casino",
        {"decks": 8, "dealer_hits_soft_17": True, "surrender": "late"},
        None,
        -0.005530018812040062,
    ),
    ("casino", {"decks": 2}, None, -0.0017885990553269176),
    (
        "casino",
        {
            "decks": 2,
            "dealer_hits_soft_17": True,
            "double_after_split": False,
            "double_on": "10-11",
            "max_hands": 2,
        },
        None,
        -0.0076636130223176335,
    ),
    ("casino", {"decks": 1, "dealer_hits_soft_17": True}, None, -8.7347328803009e-05),
    (
        "casino",
        {
            "decks": 1,
            "dealer_hits_soft_17": True,
            "double_after_split": False,
            "blackjack_pays": "6:5",
        },
        None,
        -0.015469124400146349,
    ),
    ("casino", {}, [14, 8, 8, 8, 8, 8, 12, 12, 12, 66], 0.07442620007645322),
    ("casino", {"decks": 1}, [2, 2, 1, 3, 2, 2, 1, 3, 2, 8], 0.014480601578905235),
    (
        "casino",
        {"decks": 1, "dealer_hits_soft_17": True},
        [0, 4, 4, 4, 4, 4, 4, 4, 4, 16],
        -0.0230613422524889,
    ),
    ("casino", {"decks": "infinite", "surrender": "late"}, None, -0.004262231647569736),
    (
        "casino",
        {"decks": "infinite", "dealer_hits_soft_17": True, "surrender": "late"},
        None,
        -0.00629426571336519,
    ),
]

# Overrides of `casino`, the shoe, the hand, the upcard, and the value of every move.
HANDS = [
    (
        {},
        None,
        "6 10",
        "10",
        {"stand": -0.540954439019, "hit": -0.534675562453, "double": -1.069351124905},
    ),
    (
        {},
        None,
        "5 6",
        "A",
        {"stand": -0.661882841355, "hit": 0.14759567369, "double": 0.129709878258},
    ),
    (
        {},
        None,
        "2 10",
        "4",
        {"stand": -0.211115305739, "hit": -0.210364257993, "double": -0.420728515985},
    ),
    (
        {},
        None,
        "A A",
        "6",
        {
            "stand": -0.145698577038,
            "hit": 0.187973520789,
            "double": 0.190708597536,
            "split": 0.68236641601,
        },
    ),
    (
        {},
        None,
        "2 2",
        "7",
        {
            "stand": -0.474621441988,
            "hit": -0.088828084217,
            "double": -0.949242883977,
            "split": 0.008509367402,
        },
    ),
    (
        {"dealer_hits_soft_17": True},
        None,
        "A 7",
        "2",
        {"stand": 0.113110152587, "hit": 0.060441376112, "double": 0.116261613167},
    ),
    (
        {"dealer_hits_soft_17": True},
        None,
        "A 2 4",
        "2",
        {"stand": -0.154938116721, "hit": -0.006632059159},
    ),
    (
        {"dealer_hits_soft_17": True, "surrender": "late"},
        None,
        "7 10",
        "A",
        {
            "stand": -0.51375757658,
            "hit": -0.578940341501,
            "double": -1.157880683002,
            "surrender": -0.5,
        },
    ),
    (
        {"max_hands": 2},
        None,
        "8 8",
        "10",
        {
            "stand": -0.536853299238,
            "hit": -0.535361038366,
            "double": -1.070722076732,
            "split": -0.483199099503,
        },
    ),
    (
        {"double_on": "10-11"},
        None,
        "3 3",
        "4",
        {"stand": -0.203004601846, "hit": -0.068783135696, "split": 0.038234307785},
    ),
    (
        {"decks": 8},
        None,
        "9 9",
        "7",
        {
            "stand": 0.399562946702,
            "hit": -0.588175898406,
            "double": -1.176351796811,
            "split": 0.364097468277,
        },
    ),
    (
        {"decks": 1},
        None,
        "7 7",
        "10",
        {
            "stand": -0.509739350541,
            "hit": -0.514818210092,
            "double": -1.034723820806,
            "split": -0.622462115175,
        },
    ),
    (
        {"decks": 1},
        None,
        "2 10",
        "4",
        {"stand": -0.21183888241, "hit": -0.19395543935, "double": -0.387910878699},
    ),
    (
        {"decks": 1, "dealer_hits_soft_17": True, "surrender": "late"},
        None,
        "2 3 6",
        "9",
        {"stand": -0.541969014631, "hit": 0.167563290909},
    ),
    (
        {"decks": 1, "dealer_hits_soft_17": True, "surrender": "late"},
        None,
        "8 8",
        "10",
        {
            "stand": -0.518291103034,
            "hit": -0.511755197679,
            "double": -1.023510395358,
            "split": -0.446869006843,
            "surrender": -0.5,
        },
    ),
    (
        {},
        [14, 8, 8, 8, 8, 8, 12, 12, 12, 66],
        "10 10",
        "6",
        {
            "stand": 0.764897592514,
            "hit": -0.824217472821,
            "double": -1.648434945641,
            "split": 1.325078384234,
        },
    ),
    (
        {"dealer_hits_soft_17": True},
        [8, 15, 15, 15, 15, 15, 12, 12, 12, 37],
        "3 10",
        "2",
        {"stand": -0.380621617049, "hit": -0.254848349538, "double": -0.529417191683},
    ),
    (
        {"decks": 1},
        [2, 2, 1, 3, 2, 2, 1, 3, 2, 8],
        "6 10",
        "10",
        {"stand": -0.526713971075, "hit": -0.453778385357, "double": -0.907556770715},
    ),
    (
        {"decks": 1},
        [2, 2, 1, 3, 2, 2, 1, 3, 2, 8],
        "9 9",
        "6",
        {
            "stand": 0.240808212891,
            "hit": -0.651170331989,
            "double": -1.302340663977,
            "split": 0.379225777637,
        },
    ),
    (
        {"decks": 1},
        [2, 2, 1, 3, 2, 2, 1, 3, 2, 8],
        "A 7",
        "A",
        {"stand": -0.165223665224, "hit": -0.207185333729, "double": -0.526794933462},
    ),
    (
        {"decks": 1, "dealer_hits_soft_17": True},
        [0, 4, 4, 4, 4, 4, 4, 4, 4, 16],
        "4 7",
        "10",
        {"stand": -0.518906674721, "hit": 0.154063838831, "double": 0.285624715404},
    ),
]

# Early surrender, original bets only and Charlie: an independent float64 solver, to 12 places.
ROUNDS += [
    ("casino", {"decks": "infinite", "surrender": "early"}, None, 0.001216256954),
    (
        "casino",
        {"decks": "infinite", "dealer_peeks": False, "surrender": "early-not-ace"},
        None,
        -0.003599834207,
    ),
    (
        "casino",
        {"decks": "infinite", "dealer_peeks": False, "original_bets_only": True},
        None,
        -0.005117336368,
    ),
    ("casino", {"decks": "infinite", "charlie": 5}, None, 0.010659479018),
    (
        "casino",
        {"decks": "infinite", "dealer_peeks": False, "charlie": 6, "dealer_hits_soft_17": True},
        None,
        -0.006309640131,
    ),
]
HANDS += [
    (
        {"dealer_peeks": False, "surrender": "early-not-ace"},
        None,
        "10 5",
        "10",
        {
            "stand": -0.575778912858,
            "hit": -0.542438882963,
            "double": -1.084877765925,
            "surrender": -0.5,
        },
    ),
    (
        {"dealer_peeks": False, "original_bets_only": True},
        None,
        "6 5",
        "A",
        {"stand": -0.766928948895, "hit": -0.208938904544, "double": -0.221267947997},
    ),
    (
        {"decks": 2, "dealer_peeks": False, "charlie": 5},
        None,
        "2 3 4 7",
        "6",
        {"stand": -0.130170846364, "hit": -0.252525252525},
    ),
    (
        {"dealer_peeks": False, "original_bets_only": True, "charlie": 5},
        None,
        "2 4 6",
        "4",
        {"stand": -0.20178489446, "hit": -0.149210092897},
    ),
]
