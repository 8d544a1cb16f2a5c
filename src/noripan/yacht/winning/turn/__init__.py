"""One turn: the ways in which it can end, and the choices that lead to them."""
