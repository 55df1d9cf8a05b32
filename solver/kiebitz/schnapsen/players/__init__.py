"""Whatever chooses a move."""
