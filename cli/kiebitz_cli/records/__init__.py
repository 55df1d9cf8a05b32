"""Game records of either game: `--record`, `review` and `leaks`."""
