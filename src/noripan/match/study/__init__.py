"""Learning from past games: judging, reviews, drills and stats."""
