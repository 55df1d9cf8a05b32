"""The positions that differ from one in a single fact."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from kiebitz.errors import KiebitzError
from kiebitz.results import Json
from kiebitz.schnapsen.game.history import history_text
from kiebitz.schnapsen.game.pack import POINTS, in_order
from kiebitz.schnapsen.game.position import Position
from kiebitz.schnapsen.rules import GOAL

_USUAL_MATCH = 7
_COUNTS = range(2 * min(POINTS.values()), GOAL)
Place = tuple[str, str]  # a case's row and column in the picture


class Change(NamedTuple):
    at: Place
    fields: Json
    position: Position


def _counts(position: Position, name: str) -> Iterator[tuple[Place, Json]]:
    """One count moves alone, so the played cards no longer add up to it. On lead, you have had a trick."""
    for points in (0, *_COUNTS) if name == "opp_points" else _COUNTS:
        fields: Json = {name: points}
        if points != getattr(position, name):
            fields["free_counts"] = True
        if name == "opp_points" and points and position.opp_pending and not position.opp_points:
            fields["opp_pending"] = 0
        yield ("", str(points)), fields


def _scores(position: Position) -> Iterator[tuple[Place, Json]]:
    rows, columns = (
        sorted({*range(1, _USUAL_MATCH + 1), need or 1})
        for need in (position.game_points, position.opp_game_points)
    )
    for mine, theirs in product(rows, columns):
        yield (str(mine), str(theirs)), {"game_points": mine, "opp_game_points": theirs}


def _cards(position: Position) -> Iterator[tuple[Place, Json]]:
    """A card of yours changes places with an unseen one. Cards that have been shown stay where they are."""
    for mine, other in product(position.hand, position.unseen):
        if mine in position.shown or other in position.known:
            continue
        swap = {mine: other, other: mine}
        fields = {
            name: " ".join(in_order(swap.get(card, card) for card in cards))
            for name in ("hand", "unseen", "not_held")
            if swap.keys() & set(cards := getattr(position, name))
        }
        if any(event.drawn == mine for event in position.history):
            history = (
                event._replace(drawn=other) if event.drawn == mine else event for event in position.history
            )
            fields["history"] = history_text(tuple(history))
        yield (mine, other), fields


def changes_of(position: Position, vary: str) -> list[Change]:
    """Each is read as a user's fields would be, and those that cannot arise are left out."""
    if vary in ("score", "cards"):
        wanted = _scores(position) if vary == "score" else _cards(position)
    else:
        wanted = _counts(position, vary.replace("-", "_"))
    given, changes = position.to_dict(), []
    for at, fields in wanted:
        with suppress(KiebitzError):
            changes.append(Change(at, fields, Position.parse(**given | fields)))
    return changes
