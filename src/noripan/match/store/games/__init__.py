"""Games in the store: their rows, their results, and their lines of play."""
