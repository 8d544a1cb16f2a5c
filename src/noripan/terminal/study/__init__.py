"""Reviews, drills, stats and figures at the terminal."""
