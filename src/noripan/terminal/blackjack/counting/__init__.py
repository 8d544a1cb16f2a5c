"""Card counting at the terminal."""
