"""Tables in play: seats, rooms and sockets."""
