"""The terminal front end: prompts and drawing."""
