"""Playing for a target or for the win: chances in place of points."""
