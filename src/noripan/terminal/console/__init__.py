"""The screen and the keyboard, whatever is played on them."""
