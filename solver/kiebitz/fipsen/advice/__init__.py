"""The public questions and their answers."""
