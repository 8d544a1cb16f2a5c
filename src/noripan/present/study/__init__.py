"""Reviews, history and stats, as scenes."""
