"""Learning the two networks by self-play, and probing the bidder for weaknesses."""
