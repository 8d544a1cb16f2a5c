"""The analyzer: exact values for any shoe."""
