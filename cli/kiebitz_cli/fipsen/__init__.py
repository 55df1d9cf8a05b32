"""`kiebitz fipsen`."""
