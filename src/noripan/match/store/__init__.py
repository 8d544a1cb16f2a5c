"""The database of saved games, drills and timed answers."""
