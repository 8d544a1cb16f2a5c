"""The simulators: a great many games at once."""
