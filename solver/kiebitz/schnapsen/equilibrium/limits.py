"""The solver's defaults and limits. Reading a question needs them, and no kernel."""

GIGABYTE = 10**9
DEFAULT_MEMORY = 4 * GIGABYTE
DEFAULT_GAP = 0.001
LEAST_GAP = 0.0001  # float32 carries no further
MOST_ROUNDS = 5000
DEEPEST = 13  # nodes on a path: an open trick, five closed ones, and a draw
