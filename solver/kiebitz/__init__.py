"""Kiebitz: a solver and analysis toolkit for Schnapsen and Fipsen.

The games are `kiebitz.schnapsen` and `kiebitz.fipsen`. Every error caused by input is a `KiebitzError`.
"""

from kiebitz.errors import IllegalMove, ImpossiblePosition, InvalidText, KiebitzError, LimitExceeded

__version__ = "0.1.0"
__all__ = ["IllegalMove", "ImpossiblePosition", "InvalidText", "KiebitzError", "LimitExceeded"]
