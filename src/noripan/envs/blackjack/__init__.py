"""Blackjack for learners. An episode is one round."""

from noripan.envs.blackjack.rounds import Rounds
from noripan.envs.single import SingleEnv
from noripan.envs.vector import NativeVectorEnv


class BlackjackEnv(SingleEnv):
    batch_of = Rounds


class BlackjackVectorEnv(NativeVectorEnv):
    batch_of = Rounds
