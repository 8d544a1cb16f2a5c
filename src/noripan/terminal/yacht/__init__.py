"""Yacht at the terminal."""
