"""Yacht for learners. An episode is one game."""

from noripan.envs.single import SingleEnv
from noripan.envs.vector import NativeVectorEnv
from noripan.envs.yacht.games import SoloGames


class YachtEnv(SingleEnv):
    batch_of = SoloGames


class YachtVectorEnv(NativeVectorEnv):
    batch_of = SoloGames
