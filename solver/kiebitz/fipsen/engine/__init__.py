"""The rules on integers, and the open-card search."""
