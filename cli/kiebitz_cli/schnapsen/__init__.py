"""`kiebitz schnapsen`."""
