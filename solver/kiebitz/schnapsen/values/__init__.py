"""Numbers for moves, without words."""
