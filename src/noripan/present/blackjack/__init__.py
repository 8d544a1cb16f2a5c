"""Blackjack's scenes and words."""
