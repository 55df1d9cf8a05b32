"""Games written down, and their review."""
