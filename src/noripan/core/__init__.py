"""What both games stand on: the game protocol, chance, rule sets and errors."""
