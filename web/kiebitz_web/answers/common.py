"""What the answers of both games share."""

from typing import Any

from kiebitz.records.decision import Decision, Option
from kiebitz.records.review import Unjudged
from kiebitz.results import Json
from kiebitz_web.answers.shapes import Shape

SUMMARY = {"summary": str, "headline": str, "details": str}
GAME = {"schnapsen", "fipsen"}
STATUS = {"running", "finished", "imported"}
KEPT = {"id": str, "game": GAME, "status": STATUS, "state": int, "actions": [str], "can_take_back": bool}

ERROR = Shape("Error", error=str, reason=str, code=str, field=(str, None), facts={str: Any}, status=int)

_OPTION = Shape("Option", Option)
_PLAYER = Shape(
    "Performance",
    dict.fromkeys(("decisions", "mistakes", "blunders"), int),
    dict.fromkeys(("loss", "loss_ci95", "error_rate", "error_rate_ci95"), float),
    name=(str, None),
)
_UNJUDGED = Shape("Unjudged", Unjudged)


def bounds(*shares: str) -> Json:
    return {f"{share}_{end}": float for share in shares for end in ("low", "high")}


def decision(game: str, position: Shape) -> Shape:
    return Shape(
        f"{game}Decision",
        Decision,
        seat=(str, int),
        played=str,
        best=str,
        options=[_OPTION],
        position=position,
    )


def review(game: str, decisions: Shape, deals: Shape) -> Shape:
    return Shape(
        f"{game}Review",
        SUMMARY,
        game={game.lower()},
        unit=str,
        costliest=(int, None),
        players={str: _PLAYER},
        deals=[deals],
        decisions=[decisions],
        unjudged=[_UNJUDGED],
        notes=[str],
        note_codes=[str],
    )
