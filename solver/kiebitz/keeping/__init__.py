"""The kept games: those in progress, finished and imported ones, their reviews, and the trainer's progress."""

from kiebitz.keeping.database import StorageError
from kiebitz.keeping.exporting import Export
from kiebitz.keeping.importing import Added
from kiebitz.keeping.listing import Listing
from kiebitz.keeping.rows import Kept, UnknownGame
from kiebitz.keeping.store import Games, StaleState
from kiebitz.keeping.trainer import Puzzle, Trainer, UnknownPuzzle

__all__ = [
    "Added",
    "Export",
    "Games",
    "Kept",
    "Listing",
    "Puzzle",
    "StaleState",
    "StorageError",
    "Trainer",
    "UnknownGame",
    "UnknownPuzzle",
]
