"""The simulator: a round as an automaton, and the kernel that runs it."""
