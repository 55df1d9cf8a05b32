"""The readable rules of play. Nothing here needs numpy."""
