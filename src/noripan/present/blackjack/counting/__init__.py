"""Card counting: indices, risk, the trainer and the drill."""
