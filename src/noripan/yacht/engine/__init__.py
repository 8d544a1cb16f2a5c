"""Yacht move by move: the score card, the moves and the order of play."""
