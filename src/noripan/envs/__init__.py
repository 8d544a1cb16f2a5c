"""Gymnasium and PettingZoo environments. Importing this registers them."""

from contextlib import suppress

from noripan.locale import _

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        _('The environments need the extra "rl". In the clone: pip install ".[rl]"'),
        name=error.name,
    ) from error

gymnasium.register(
    "noripan/Blackjack-v0",
    "noripan.envs.blackjack:BlackjackEnv",
    vector_entry_point="noripan.envs.blackjack:BlackjackVectorEnv",
    # Gymnasium's wrappers would hide `action_masks()`. The environments check the order of calls.
    order_enforce=False,
    disable_env_checker=True,
)
gymnasium.register(
    "noripan/Yacht-v0",
    "noripan.envs.yacht:YachtEnv",
    vector_entry_point="noripan.envs.yacht:YachtVectorEnv",
    order_enforce=False,
    disable_env_checker=True,
)

with suppress(ModuleNotFoundError):  # PettingZoo is not made for every Python that we run on
    import pettingzoo

    pettingzoo.register("aec", "noripan/Yacht-v0", "noripan.envs.yacht.multiplayer:YachtAECEnv")
