"""The commands that every game shares, a few related ones to a module."""
