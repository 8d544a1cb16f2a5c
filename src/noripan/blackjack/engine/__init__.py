"""Blackjack move by move: the cards, the moves, a round, a session and what a seat sees."""
