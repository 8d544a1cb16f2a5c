"""Saved games: the database, export and import."""
