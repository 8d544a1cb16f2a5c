"""The menus. Whatever is chosen in them comes down to a command line."""
