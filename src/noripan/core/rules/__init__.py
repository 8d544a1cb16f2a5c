"""Rule options, presets and rule files."""
