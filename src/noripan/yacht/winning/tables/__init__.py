"""Exact tables of chances: which rows they need, filling them, and keeping them."""
