"""Learning from past games: reviews, drills and stats."""
