"""Why one move is better than another, in facts that a player can see at the table."""
