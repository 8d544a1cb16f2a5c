"""The browser table: a server, and in static/ the page that it serves."""
