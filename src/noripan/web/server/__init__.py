"""Starting the server, and the checks that every request passes."""
