"""The shapes of the Schnapsen answers."""

from kiebitz.schnapsen.advice import answers
from kiebitz.schnapsen.advice.equilibrium import answer as equilibrium_answer
from kiebitz.schnapsen.advice.range_view import answer as range_view_answer
from kiebitz.schnapsen.game.position import Position
from kiebitz.schnapsen.reading.fields import FIELDS
from kiebitz.schnapsen.rough import answers as rough
from kiebitz.schnapsen.rough.remembered import TRICK_FIELDS
from kiebitz.schnapsen.rules import PRESETS, Rules
from kiebitz_web.answers.common import KEPT, SUMMARY, bounds, decision, review
from kiebitz_web.answers.shapes import Shape

_SEAT = {"me", "opp"}
_COUNTS = ("points", "opp_points", "points_at_close", "opp_points_at_close")

RULES = Shape("SchnapsenRules", Rules)
_FIELDS = (
    dict.fromkeys(FIELDS, str)
    | dict.fromkeys((*_COUNTS, "pending", "opp_pending", "game_points", "opp_game_points"), int)
    | {key: kind for key, kind in RULES.keys.items() if key in FIELDS}
    | {"rules": set(PRESETS), "closed_by": _SEAT, "dealer": _SEAT, "read_play": bool, "waiting": bool}
)
POSITION = Shape("Position", _FIELDS, optional=_FIELDS.keys() - {"hand", "trump"})
Shape.of_class[Position] = POSITION
ROUGH_POSITION = Shape(
    "RoughPosition", POSITION, dict.fromkeys((*_COUNTS, *TRICK_FIELDS), (int, str)), optional=TRICK_FIELDS
)

_MOVE = Shape(
    "Move",
    answers.MoveValue,
    bounds("win", "match_win"),
    win=float,
    sparse=True,
    optional=("plan", *bounds("match_win")),
)
_ASKED = {"move": str, "loss": float, "judgement": str, "comment": str}
_CODES = {"note_codes": [str]}
_BEST = {"best": str, "value": float, "ci95": float} | _CODES
_READ = Shape("Read", answers.Read)
ANALYSIS = Shape("Analysis", answers.Analysis, SUMMARY, _BEST, _ASKED, without=["asked"], optional=_ASKED)
_DECIDING = Shape("DecidingCards", answers.DecidingCards, failing=int, examples=[str])
CLOSE = Shape("CloseAdvice", answers.CloseAdvice, ANALYSIS, without=["asked"])

_ROUGH_MOVE = Shape("RoughMove", rough.RoughMove, _MOVE, bounds("best_share"), sparse=True)
_SHARE = Shape("Share", rough.Share, bounds("share"))
_BRANCH = Shape("Branch", rough.Branch, bounds("share"))
_FLIP = Shape("Flip", rough.Flip)
ROUGH = Shape(
    "RoughAdvice",
    rough.RoughAdvice,
    SUMMARY,
    _BEST,
    _ASKED,
    without=["asked"],
    optional=(*_ASKED, "judgements", "verdict", "verdicts", "close", "open"),
    rough=bool,
    position=ROUGH_POSITION,
)

_MIXED = Shape("MixedMove", equilibrium_answer.MixedMove, win=float, sparse=True)
_HABIT = Shape("HabitGain", equilibrium_answer.HabitGain, habit=str)
EQUILIBRIUM = Shape(
    "Equilibrium",
    equilibrium_answer.Equilibrium,
    SUMMARY,
    _CODES,
    without=["strategy"],
    best=str,
    mixed=bool,
    hand_value=float,
)

_KIND = Shape("Kind", range_view_answer.Kind, label=str)
RANGES = Shape(
    "RangeView",
    range_view_answer.RangeView,
    SUMMARY,
    _CODES,
    following=bool,
    hands=int,
    cards=[Shape("CardChance", range_view_answer.CardChance)],
    marriages=[Shape("MarriageChance", range_view_answer.MarriageChance)],
    actions=[Shape("KindOfMove", action=str, label=str)],
    groups=[Shape("Group", range_view_answer.Group, _KIND, without=["kind"])],
    opp_groups=[Shape("OppGroup", range_view_answer.OppGroup, _KIND, without=["kind"])],
)

TABLE = Shape("Table", played=str, opp_cards=int, face_down=int)
BOARD = (
    Shape(
        "Line",
        rough=bool,
        position=POSITION,
        table=Shape("LineTable", TABLE, won=str, lost=str, reply=(str, None)),
        steps=[Shape("Step", seat=_SEAT, step=str)],
        turn=({*_SEAT, "draw"}, None),
        options=[str],
        summary=str,
    ),
    Shape("RoughBoard", rough=bool, position=ROUGH_POSITION),
)
DIAGRAM = Shape("Diagram", position=ROUGH_POSITION)
PUZZLE = Shape("ClosingPuzzle", seed=int, position=POSITION, table=TABLE)

DECISION = decision("Schnapsen", POSITION)
_DEAL = Shape(
    "SchnapsenDeal",
    dict.fromkeys(("result", "dealt"), (int, None)),
    dict.fromkeys(("loss", "opp_loss", "skill", "luck", "ci95"), (float, None)),
    deal=int,
)
REVIEW = review("Schnapsen", DECISION, _DEAL)

_PLAY = Shape("Play", seat=_SEAT, move=str)
GAME = Shape(
    "SchnapsenGame",
    KEPT,
    dict.fromkeys(("deal", "game_points", "opp_game_points", "match_length", "opp_cards", "face_down"), int),
    level=str,
    turn=(_SEAT, None),
    position=POSITION,
    tricks=[Shape("Trick", plays=[_PLAY], winner=_SEAT)],
    lead=(_PLAY, None),
    result=(Shape("DealResult", winner=_SEAT, game_points=int, reason=str, text=str), None),
    winner=(_SEAT, None),
)
