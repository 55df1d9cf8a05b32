"""From what a player remembers to the complete position, or to those that fit."""

from typing import TYPE_CHECKING

from kiebitz.errors import ImpossiblePosition
from kiebitz.language import Sentence, say, tr
from kiebitz.reading.fields import named
from kiebitz.schnapsen.game.history import taker
from kiebitz.schnapsen.game.pack import HAND_SIZE
from kiebitz.schnapsen.game.position import Position
from kiebitz.schnapsen.reading.fields import Facts, named_places
from kiebitz.schnapsen.reading.validation import check_hand_size, check_not_won
from kiebitz.schnapsen.rough.remembered import TRICK_FIELDS, Remembered, Span

if TYPE_CHECKING:
    from kiebitz.schnapsen.rough.fitting import Check, Fits

_SAID_BEST = ("hand", "closed_by")  # by the checks of a complete position


def find_positions(
    remembered: Remembered, count: int, seed: int, open_stock: bool = False, check: "Check | None" = None
) -> "Position | Fits":
    """The position, if the facts make a complete one; else up to `count` that fit, preferring an open stock."""
    facts, complete, fault = remembered.facts, None, None
    if "history" in facts:
        return _told_by_history(remembered)
    if not remembered.has_ranges:
        try:
            complete = Position.parse(**remembered.changed(tricks=None, opp_tricks=None).to_dict())
        except ImpossiblePosition as error:
            fault = error
    if complete and not remembered.has_tricks:
        return complete
    if "opp_hand" in facts or "stock" in facts:
        if complete is None:
            raise fault or ImpossiblePosition(tr("opp_hand and stock need a complete position"), "opp_hand")
        remembered = remembered.changed(opp_hand=None, stock=None, unseen=complete.unseen)
    _refuse_the_impossible(facts)
    from kiebitz.schnapsen.rough.fitting import Fitting

    cards_given = "unseen" in remembered.facts or ("played" in facts and not remembered.has_tricks)
    if complete and (cards_given or "played" in facts or all(map(remembered.exact, TRICK_FIELDS))):
        points = {name: Span(*[getattr(complete, name)] * 2) for name in ("points", "opp_points")}
        if Fitting(remembered.changed(unseen=complete.unseen, **points)).fits(2, seed).positions:
            return complete
    for version in (*_as_if_complete(remembered), remembered):
        for only_open in dict.fromkeys((open_stock, False)):
            fitting = Fitting(version, only_open, check)
            if (fits := fitting.fits(count, seed)).positions:
                return fits.positions[0] if fits.exhaustive and len(fits.positions) == 1 else fits
    meant_as_rough = remembered.has_tricks or ("face_up" not in facts and len(facts["hand"]) == HAND_SIZE)
    if fault and not meant_as_rough and not fitting.refused and (cards_given or fault.field in _SAID_BEST):
        raise fault
    raise fitting.clash()


def _told_by_history(remembered: Remembered) -> Position:
    """A history leaves nothing to fill in. Counts given beside it, rough or not, must agree with it."""
    spans = {name: span for name, span in remembered.facts.items() if isinstance(span, Span)}
    position = Position.parse(**remembered.changed(**dict.fromkeys(spans)).to_dict())
    tricks = zip(position.history[::2], position.history[1::2], strict=False)
    takers = [taker(lead, reply, position.trump) for lead, reply in tricks]
    for name, span in spans.items():
        count = takers.count(TRICK_FIELDS.index(name)) if name in TRICK_FIELDS else getattr(position, name)
        if not span.low <= count <= span.high:
            message = tr(
                "{field} is {given}, but the history gives {told}", field=named(name), given=span, told=count
            )
            raise ImpossiblePosition(message, name, code="history_mismatch")
    return position


def _refuse_the_impossible(facts: Facts) -> None:
    """Faults that no forgotten fact could mend."""
    named_places(facts)
    check_hand_size(len(facts["hand"]), stock_is_open="face_up" in facts and "closed_by" not in facts)
    for name in ("points", "opp_points"):
        check_not_won(name, facts[name].low if name in facts else 0)


def _as_if_complete(remembered: Remembered) -> list[Remembered]:
    """Where nothing says how far the deal has come, whole tricks in `won` and `lost` are all there were."""
    facts = remembered.facts
    sizes = [len(facts.get(name, ())) for name in ("won", "lost")]
    if facts.keys() & {"points", "opp_points", "unseen", "played", *TRICK_FIELDS} or any(
        n % 2 for n in sizes
    ):
        return []
    return [
        remembered.changed(
            **{n: Span(size // 2, size // 2) for n, size in zip(TRICK_FIELDS, sizes, strict=True)}
        )
    ]


def notes_on_filling(remembered: Remembered, fits: "Fits") -> list[Sentence]:
    facts, notes = remembered.facts, []
    tricks = sorted({position.trick_number for position in fits.positions})
    if tricks[1:]:
        notes.append(
            say(
                "filled_in_at_tricks",
                "The position is not complete, so the rest was filled in, at tricks {first} to {last}. "
                "More facts narrow it.",
                first=tricks[0],
                last=tricks[-1],
            )
        )
    else:
        notes.append(
            say(
                "filled_in_at_trick",
                "The position is not complete, so the rest was filled in, at trick {trick}. More facts narrow it.",
                trick=tricks[0],
            )
        )
    defender = "opp_points_at_close" if facts.get("closed_by") == "me" else "points_at_close"
    moot = facts["rules"].count_after_close and facts["rules"].failed_close == "closer-points"
    if "closed_by" in facts and defender not in facts and not moot:
        notes.append(
            say(
                "current_count_used",
                "{name} was not given, so the current count is used.",
                name=named(defender),
            )
        )
    return notes
