"""Games in progress, for both games: players by name, the referee, the arena and the match loop."""
