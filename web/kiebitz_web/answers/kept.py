"""The shapes of the answers about kept games, leaks and puzzles."""

from kiebitz.keeping import Puzzle
from kiebitz.records.leaks import Leak, Leaks
from kiebitz.records.rating import PerDeal, Rating
from kiebitz_web.answers import common, fipsen, schnapsen
from kiebitz_web.answers.shapes import Shape

_POSITION = (schnapsen.POSITION, fipsen.VIEW)

GAME = (schnapsen.GAME, fipsen.GAME)
HINT = (schnapsen.ANALYSIS, fipsen.HINT)
REVIEW = (schnapsen.REVIEW, fipsen.REVIEW)
CHECK = Shape("Check", decision=(schnapsen.DECISION, fipsen.DECISION, None))
IMPORTED = Shape("Imported", id=str, new=bool)
DELETED = Shape("Deleted", id=str)

_ENTRY = Shape(
    "ListedGame",
    dict.fromkeys(("id", "started", "updated"), str),
    dict.fromkeys(("name", "level"), (str, None)),
    game=common.GAME,
    status=common.STATUS,
    deals=int,
    score=[int],
    result=({"won", "lost"}, None),
    reviewed=int,
    loss=(float, None),
)
LISTING = Shape("Listing", common.SUMMARY, optional=("headline", "details"), total=int, games=[_ENTRY])

_EXAMPLE = Shape(
    "Example",
    dict.fromkeys(("source", "player", "phase", "played", "best"), str),
    dict.fromkeys(("deal", "step", "trick"), int),
    loss=float,
    ci95=float,
    comment=(str, None),
    position=_POSITION,
)
_RATING = Shape(
    "PlayerRating",
    Rating,
    levels=[Shape("Level", level=str, loss_per_deal=float)],
    trend=[Shape("Period", PerDeal, first=int, last=int)],
)
LEAKS = Shape("Leaks", Leaks, common.SUMMARY, leaks=[Shape("Leak", Leak, examples=[_EXAMPLE])])

PUZZLE = Shape(
    "Puzzle",
    Puzzle,
    optional=["table"],
    position=_POSITION,
    question=str,
    choices=[str],
    table=schnapsen.TABLE,
)
NEXT_PUZZLE = Shape("NextPuzzle", puzzle=(PUZZLE, None))
MARKED = Shape(
    "Marked",
    dict.fromkeys(("choice", "best", "summary"), str),
    right=bool,
    loss=float,
    answer=(schnapsen.CLOSE, schnapsen.ANALYSIS, *fipsen.ADVICE),
    counted=bool,
    due=(str, None),
)
TRAINING = Shape(
    "Training",
    kinds={str: Shape("Tally", asked=int, right=int, streak=int)},
    recent=[Shape("Answered", id=str, kind=str, right=bool, gone=bool)],
    mistakes=Shape("Mistakes", due=int, waiting=int, learned=int),
)
