"""Blackjack and Yacht dice, with a coach that knows the exact value of every move."""
