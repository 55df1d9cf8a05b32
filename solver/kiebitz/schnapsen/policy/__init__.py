"""What a player does without searching."""
