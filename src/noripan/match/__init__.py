"""Games in progress and games past: seats, the log, the store, reviews and drills."""
