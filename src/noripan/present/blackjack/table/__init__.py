"""The cards, seats and results on the table."""
