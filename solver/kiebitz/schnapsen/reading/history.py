"""The field `history`: it is played through from the first trick, checked against the other fields, and fills them."""

import re
from collections.abc import Iterable, Iterator
from itertools import product
from typing import Any

from kiebitz.cards import Card, Suit
from kiebitz.errors import ImpossiblePosition, KiebitzError, LimitExceeded, blaming
from kiebitz.language import say, tr, trc, trn
from kiebitz.reading.fields import named, tidy
from kiebitz.results import listed
from kiebitz.schnapsen.game.deal import Deal
from kiebitz.schnapsen.game.history import ME, OPP, SEATS, Event, History, rewound, taker
from kiebitz.schnapsen.game.move import Move
from kiebitz.schnapsen.game.pack import HAND_SIZE, PACK, beats, couple, in_order
from kiebitz.schnapsen.game.position import EXCHANGED, Position
from kiebitz.schnapsen.reading.tricks import Trick, ending, parse_trick, play_trick

Facts = dict[str, Any]
_MOST_TRICKS = 10
_COUNTS = ("points", "opp_points", "pending", "opp_pending")
_AT_CLOSE = ("closed_by", "points_at_close", "opp_points_at_close")


def read_tricks(value: object, notation: str, trump: Suit | None = None) -> tuple[Trick, ...]:
    """Tricks with semicolons or line ends between them, or a list of them."""
    if isinstance(value, Iterable) and not isinstance(value, str):
        value = ";".join(map(tidy, value))
    lines = [line for line in map(tidy, re.split(r"[;\r\n]+", tidy(value))) if line]
    if len(lines) > _MOST_TRICKS:
        raise LimitExceeded(
            tr("{tricks:,} tricks are too many: a deal has 10", tricks=len(lines)), limit=_MOST_TRICKS
        )
    tricks = []
    for number, line in enumerate(lines, 1):
        try:
            tricks.append(parse_trick(line, notation, trump))
        except KiebitzError as error:
            raise error.within(tr("trick {number}", number=number), trick=number) from None
    return tuple(tricks)


def with_history(facts: Facts) -> Facts:
    """The facts with all that their history tells, which then stands in them as events, with any `notes`."""
    fitting, faults = [], []
    for tricks in _with_the_lead(facts):
        for face_up in _first_face_up_cards(facts, tricks):
            try:
                with blaming("history"):
                    told = _told_by(facts, tricks, face_up)
                fitting.append(_merged(facts, told))
            except KiebitzError as error:
                faults.append(error)
        if fitting:
            return _likeliest(fitting, facts)
    raise max(faults, key=lambda fault: (fault.field != "history", fault.facts.get("trick", 0)))


def _with_the_lead(facts: Facts) -> Iterator[tuple[Trick, ...]]:
    """The tricks; if they stop short of the card `led`, with each lead that this may have been, plainest first."""
    tricks = facts["history"]
    if "led" not in facts or len(tricks[-1].plays) == 1:
        yield tricks
        return
    for exchange, close, marry in product((False, True), repeat=3):
        lead = Move.of(facts["led"], exchange=exchange, close=close, marry=marry)
        yield (*tricks, Trick(None, [(OPP, lead)], None))


def _first_face_up_cards(facts: Facts, tricks: tuple[Trick, ...]) -> list[Card]:
    """What may have lain face up at first. `trump` may name that card even when it has been taken or drawn."""
    jack, now = "J" + facts["trump"], facts.get("face_up")
    trumps = [card for card in PACK if card[1] == facts["trump"]]
    if not any(move.exchange for trick in tricks for _, move in trick.plays):
        return [now] if now else trumps
    named = [facts.get(name) for name in (*EXCHANGED.values(), "face_up")]
    return [card for card in named if card in trumps and card != jack][:1] or trumps[:-1]


def _events(tricks: tuple[Trick, ...], trump: Suit) -> History:
    """The tricks' moves with their seats. If none is named, they follow from my being the one to move."""
    events: list[Event] = []
    seat = ME
    for trick in tricks:
        for place, (_, move) in enumerate(trick.plays):
            events.append(Event(seat, move, trick.drawn if place else None))
            seat = seat if place and beats(move.card, events[-2].move.card, trump) else 1 - seat
    plays = (play for trick in tricks for play in trick.plays)
    swaps = (named ^ event.seat for (named, _), event in zip(plays, events, strict=True) if named is not None)
    swap = next(swaps, seat)
    named = (named for trick in tricks for named, _ in trick.plays)
    return tuple(
        event._replace(seat=event.seat ^ swap if name is None else name)
        for event, name in zip(events, named, strict=True)
    )


def _told_by(facts: Facts, tricks: tuple[Trick, ...], face_up: Card) -> Facts:
    """The fields that the tricks give, if this card lay face up at first."""
    written = _events(tricks, facts["trump"])
    hand, events = rewound(facts["hand"], written, face_up)
    if len(hand) != HAND_SIZE or face_up in hand:
        if face_up in hand:
            fault = tr(
                "with your present hand, these tricks and draws mean that you were dealt {card}, the "
                "face-up card ({hand}); give every trick from the first, and the hand as it is now",
                card=face_up,
                hand=" ".join(hand),
            )
        else:
            fault = trn(
                "with your present hand, these tricks and draws mean that you were dealt {n} card "
                "({hand}); give every trick from the first, and the hand as it is now",
                "with your present hand, these tricks and draws mean that you were dealt {n} cards "
                "({hand}); give every trick from the first, and the hand as it is now",
                len(hand),
                hand=" ".join(hand),
            )
        raise ImpossiblePosition(fault, code="history_mismatch")
    hidden = [card for card in PACK if card not in (*hand, face_up)]
    deal = Deal.from_cards([*hand, *hidden, face_up], facts["rules"], leader=events[0].seat)
    draws = iter(event.drawn for event in events[1::2])
    for number, trick in enumerate(tricks, 1):
        try:
            deal = play_trick(deal, trick._replace(drawn=next(draws, None)), number, all_cards=False)[-1]
        except KiebitzError as error:
            raise error.within(tr("trick {number}", number=number), trick=number) from None
    if deal.mover != ME:
        if deal.outcome:
            fault = tr("after these tricks the deal is over: {ending}", ending=ending(deal))
        else:
            fault = tr("after these tricks the opponent is to move; add that move")
        raise ImpossiblePosition(fault, code="history_mismatch", trick=len(tricks))
    view = deal.view(ME, hints=False)
    seen = zip(view.history, written, strict=True)
    history = tuple(event._replace(drawn=given.drawn) for event, given in seen)
    return _fields_of(view) | {"history": history, "first_face_up": face_up}


def _fields_of(view: Position) -> Facts:
    names = ("hand", "face_up", "unseen", "played", "led", "known", "not_held", "shown", *_COUNTS, *_AT_CLOSE)
    told: Facts = {name: getattr(view, name) for name in names}
    tricks = list(zip(view.history[::2], view.history[1::2], strict=False))
    for seat, taken, marriages in ((ME, "won", "marriages"), (OPP, "lost", "opp_marriages")):
        own = [event for event in view.history if event.seat == seat]
        told[taken] = in_order(
            e.move.card for trick in tricks if taker(*trick, view.trump) == seat for e in trick
        )
        told[marriages] = tuple(event.move.card[1] for event in own if event.move.marry)
        told[EXCHANGED[seat]] = next((event.taken for event in own if event.taken), None)
    return told | {"dealer": SEATS[1 - view.history[0].seat]}


def _merged(facts: Facts, told: Facts) -> Facts:
    """Both together. The user may know more of the hands than the play has shown, but nothing else."""
    told, given = dict(told), dict(facts)
    del given["history"]
    if given.get("face_up") == told.pop("first_face_up"):
        del given["face_up"]
    if told["closed_by"] is None and (given.get("closed_by") == "me" and told["led"] is None):
        told |= {
            "closed_by": "me",
            "points_at_close": told["points"],
            "opp_points_at_close": told["opp_points"],
        }
    if given.get("free_counts"):
        told |= {name: given[name] for name in _COUNTS if name in given}
    for name in ("known", "not_held", "shown"):
        told[name] = in_order({*told[name], *given.pop(name, ())})
    for name in (name for name in told if name in given):
        ours, theirs = (
            set(value) if isinstance(value, tuple) else value for value in (told[name], given[name])
        )
        if ours != theirs:
            field = "trump" if name == "face_up" else name
            raise ImpossiblePosition(
                tr(
                    "{field} is {given}, but the history gives {told}",
                    field=named(field),
                    given=_shown(given[name]),
                    told=_shown(told[name]),
                ),
                field,
                code="history_mismatch",
            )
    if told["closed_by"] is None:
        told = {name: value for name, value in told.items() if name not in _AT_CLOSE}
    return {name: value for name, value in (given | told).items() if value not in ((), None)}


def _shown(value: object) -> str:
    return (" ".join(value) if isinstance(value, tuple) else "" if value is None else str(value)) or trc(
        "value of a field", "none"
    )


def _likeliest(fitting: list[Facts], facts: Facts) -> Facts:
    """One of the readings, which differ in the card that first lay face up. Once it is drawn, it does not matter."""
    if len(lying := list(dict.fromkeys(told.get("face_up") for told in fitting))) > 1:
        fault = tr(
            "the history does not say which card lies face up; give it as {trump}: {cards}",
            cards=listed(lying, "or"),
            trump=named("trump"),
        )
        raise ImpossiblePosition(fault, "trump", code="ambiguous", choices=lying)
    field = next((name for name in EXCHANGED.values() if name in fitting[0]), None)
    if field is None or len(fitting) == 1:
        return fitting[0]
    married = facts["trump"] in fitting[0].get("marriages", ()) + fitting[0].get("opp_marriages", ())
    shown_anyway = couple(facts["trump"]) if married else ()
    held = set(fitting[0]["hand"] + fitting[0].get("unseen", ())).difference(shown_anyway)
    said = held.intersection(facts.get("known", ()) + facts.get("shown", ()))
    fitting = [told for told in fitting if told[field] in said] or fitting
    if len(fitting) == 1:
        return fitting[0]
    harmless, choices = (
        [told for told in fitting if told[field] not in held],
        [told[field] for told in fitting],
    )
    if not harmless and field == EXCHANGED[OPP] and "face_up" in fitting[0]:
        fault = tr(
            "the history does not say which card the opponent took for the jack; give {field}: {cards}",
            field=named(field),
            cards=listed(choices, "or"),
        )
        raise ImpossiblePosition(fault, field, code="ambiguous", choices=choices)
    chosen = (harmless or fitting)[0]
    note = say(
        "exchanged_card_assumed",
        "{field} was not given, so the card taken for the jack is assumed to be {card}.",
        field=named(field),
        card=chosen[field],
    )
    return chosen | {"notes": (note,)}
