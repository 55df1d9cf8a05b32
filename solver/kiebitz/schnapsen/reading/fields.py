"""From the fields that a user gives to a complete `Position`. `validation` then checks that it can arise."""

import difflib
import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import combinations
from typing import Any

from kiebitz.cards import (
    SUITS,
    Card,
    Suit,
    as_typed,
    find_suit,
    parse_card,
    parse_cards,
    parse_notation,
    parse_suits,
    suit_name,
)
from kiebitz.errors import ImpossiblePosition, InvalidText, blaming, quoted
from kiebitz.language import Sentence, say, tr, trn
from kiebitz.reading.fields import is_blank, named, parse_bool, parse_int, tidy
from kiebitz.results import listed
from kiebitz.schnapsen.fields import FIELD_NAMED, POSITION_FIELDS
from kiebitz.schnapsen.game.deal import SEATS, parse_seat
from kiebitz.schnapsen.game.hints import Hint, Hints, about
from kiebitz.schnapsen.game.history import ME, OPP, Event, History
from kiebitz.schnapsen.game.move import FORTY, TWENTY, Move, says
from kiebitz.schnapsen.game.pack import HAND_SIZE, PACK, card_points, couple, in_order, marriage_points
from kiebitz.schnapsen.game.position import EXCHANGED, Cards, Position
from kiebitz.schnapsen.reading.history import read_tricks, with_history
from kiebitz.schnapsen.reading.validation import Past, check_layout, check_points
from kiebitz.schnapsen.rules import SWITCHES, Rules

FIELDS = tuple(field.name for field in POSITION_FIELDS)
CARD_LISTS = tuple(field.name for field in POSITION_FIELDS if field.metavar == "CARDS")
_MATCH = ("game_points", "opp_game_points")
_MOST_HINTS = 40
_HEAVIEST_HINT = 1000

Facts = dict[str, Any]


@as_typed()
def parse_position(fields: Mapping[str, Any]) -> Position:
    facts, notes = with_lead_on_the_table(read_facts(fields))
    facts = with_history(facts) if "history" in facts else facts
    position = _lay_out(facts)
    check_layout(position)
    past = Past(
        facts.get("won"), facts.get("lost"), facts.get("marriages", ()), facts.get("opp_marriages", ())
    )
    position = _with_knowledge(_with_points(position, past, facts), past, facts)
    check_points(position, past)
    return _with_play(_with_match(replace(position, notes=notes + position.notes), facts), facts)


def with_lead_on_the_table(facts: Facts) -> tuple[Facts, tuple[Sentence, ...]]:
    """Books print a position before the opponent leads, so the led card may still be listed in that hand."""
    led = facts.get("led")
    names = [name for name in ("unseen", "opp_hand", "known") if led in facts.get(name, ())]
    fewer = facts | {name: tuple(card for card in facts[name] if card != led) for name in names}
    notes = tuple(
        say("led_card_moved", "{led} has been led, so it was taken out of {name}.", led=led, name=named(name))
        for name in names[:1]
    )
    return fewer, notes


def read_facts(fields: Mapping[str, Any]) -> Facts:
    """Each given field as a value of its own type, not yet compared with the others.

    Blank fields are left out. `trump` is the suit, and `face_up` the card if one was given.
    """
    for name in fields.keys() - {*FIELDS, "notation"}:
        close = difflib.get_close_matches(name, FIELDS, n=1)
        if close:
            message = tr(
                "{name} is not a field of a position; did you mean {suggestion!r}?",
                name=quoted(name),
                suggestion=close[0],
            )
        else:
            message = tr(
                "{name} is not a field of a position; the fields are {fields}",
                name=quoted(name),
                fields=", ".join(FIELDS),
            )
        raise InvalidText(
            message,
            name,
            code="unknown_field",
            suggestion=next(iter(close), None),
        )
    with blaming("notation"):
        parse_notation(fields.get("notation"))
    facts: Facts = {
        "rules": Rules.parse(fields.get("rules"), **{name: fields.get(name) for name in SWITCHES})
    }
    for name, value in sorted(fields.items(), key=lambda field: field[0] != "trump"):  # for "Atout Ass"
        if name not in (*SWITCHES, "rules", "notation") and not is_blank(value):
            with blaming(name):
                facts[name] = _read_field(name, value, (facts.get("trump") or [None])[-1])
    if not facts.get("hand"):
        raise InvalidText(
            tr("{hand} is missing; give your cards", hand=named("hand")), "hand", code="field_missing"
        )
    if not facts.get("trump"):
        message = tr(
            "{trump} is missing; give the face-up card, or the suit if it is drawn", trump=named("trump")
        )
        raise InvalidText(message, "trump", code="field_missing")
    facts["face_up"] = facts["trump"] if facts["trump"] in PACK else None
    facts["trump"] = facts["trump"][-1]
    return {name: value for name, value in facts.items() if value not in ((), None)}


def _read_field(name: str, value: Any, trump: Suit | None) -> Any:
    if name in CARD_LISTS:
        return parse_cards(value, pack=PACK, trump=trump)
    if bounds := FIELD_NAMED[name].bounds:
        return parse_int(value, *map(int, bounds))
    if name in ("marriages", "opp_marriages"):
        return _read_marriages(value, trump)
    if name in ("closed_by", "dealer"):
        return SEATS[parse_seat(value)]
    if name == "hints":
        return parse_hints(value, trump=trump)
    if name == "history":
        return read_tricks(value, "standard", trump)
    if FIELD_NAMED[name].kind is bool:
        return parse_bool(value)
    if name == "trump":
        return _read_trump(value)
    return parse_card(value, None, PACK, trump) if parse_cards(value, None, PACK, trump) else None


def _read_trump(value: object) -> Card | Suit:
    """The face-up card or its suit, which may be called what it is: "Atout Herz"."""
    words = (
        re.sub(r"(?i)\b(?:atout|trumpf|trumps?|adu)\b:?", "", tidy(value))
        if isinstance(value, str)
        else value
    )
    return find_suit(words) or parse_card(value if is_blank(words) else words, pack=PACK)


def _read_marriages(value: object, trump: Suit | None) -> tuple[Suit, ...]:
    """Suits, with or without their worth: "S H", or "40er und 20er in Herz"."""
    words = re.findall(r"[^\s,;]+", value) if isinstance(value, str) and len(value) < 200 else []
    forty, twenties = (sum(says(word, worth) for word in words) for worth in (FORTY, TWENTY))
    if not forty and not twenties:
        return parse_suits(value, trump=trump)
    suits = parse_suits([word for word in words if not says(word, f"{FORTY} {TWENTY}")], trump=trump)
    others = tuple(suit for suit in suits if suit != trump)
    if trump is None or twenties > len(others) or (others and not twenties):
        message = tr(
            "{value} does not give the suit of each twenty; a forty is in trumps", value=quoted(value)
        )
        raise InvalidText(message, code="not_a_suit", word=str(value))
    return (trump, *others) if forty else suits


def parse_hints(value: object, notation: str | None = None, trump: Suit | None = None) -> Hints:
    """Read `KS QS: 0.2, hearts: 3`. A suit stands for any card of it."""
    parse_notation(notation)
    hints = []
    for text in re.split(r"[,;]", tidy(value), maxsplit=_MOST_HINTS):
        holding, _, weight = (part.strip() for part in text.partition(":"))
        is_number = re.fullmatch(r"[0-9]{0,4}\.[0-9]{1,6}|[0-9]{1,4}", weight)
        if not is_number or not 0 < float(weight) <= _HEAVIEST_HINT or not holding:
            raise InvalidText(
                tr(
                    "{text} is not cards or a suit, and a weight above 0 and up to {limit}, such as 'KS QS: "
                    "0.2' or 'hearts: 3'",
                    text=quoted(text),
                    limit=_HEAVIEST_HINT,
                ),
                code="not_a_hint",
            )
        hints.append(Hint(_read_holding(holding, trump), float(weight)))
    return tuple(hints)


def _read_holding(text: str, trump: Suit | None) -> tuple[Card | Suit, ...]:
    try:
        if cards := parse_cards(text, None, PACK, trump):
            return in_order(cards)
    except InvalidText:
        if not any(find_suit(word, None, trump) for word in text.split()):
            raise
    words = [word for word in text.split() if word.lower() != "any"]
    suits = {find_suit(word, None, trump) for word in words}
    cards = parse_cards(
        " ".join(word for word in words if not find_suit(word, None, trump)), None, PACK, trump
    )
    if not cards and not any(suits):
        raise InvalidText(tr("{text} names neither cards nor a suit", text=quoted(text)), code="not_a_hint")
    return (*in_order(cards), *(suit for suit in SUITS if suit in suits))


def _refuse_overlaps(places: dict[str, Cards]) -> None:
    for (first, cards), (second, others) in combinations(places.items(), 2):
        if both := [card for card in cards if card in others]:
            message = tr(
                "{cards} cannot be in both {first} and {second}; the pack has one of each card",
                cards=listed(both),
                first=named(first),
                second=named(second),
            )
            raise ImpossiblePosition(message, second, code="card_twice", cards=both)


def named_places(facts: Facts) -> dict[str, Cards]:
    """The cards that each field names, with no card in two places."""
    places = {name: facts.get(name, ()) for name in ("hand", "won", "lost", "opp_hand", "stock")}
    places |= {"trump": (facts["face_up"],) if "face_up" in facts else ()}
    places |= {"led": (facts["led"],) if "led" in facts else ()}
    _refuse_overlaps(places)
    places["played"] = facts.get("played", places["won"] + places["lost"])
    places["unseen"] = facts.get("unseen", places["opp_hand"] + places["stock"])
    _refuse_overlaps({name: places[name] for name in ("hand", "trump", "led", "played", "unseen")})
    return places


def _lay_out(facts: Facts) -> Position:
    """Place every card, from whichever of the card lists were given."""
    places = named_places(facts)
    parts = {"played": places["won"] + places["lost"], "unseen": places["opp_hand"] + places["stock"]}
    played, unseen = places["played"], places["unseen"]
    rest = set(PACK).difference(places["hand"], places["trump"], places["led"], played, unseen)

    # The cards not named are unseen if the tricks were given, or if it is the first trick; else played.
    all_unseen_named = "unseen" in facts or "stock" in facts
    if not played and not all_unseen_named:
        last_card = len(facts["hand"]) == 1 and "led" in facts
        all_unseen_named = "face_up" not in facts and (last_card or "opp_hand" in facts)
    if not all_unseen_named:
        unseen = (*unseen, *rest)
    elif played and rest and ("played" in facts or ("won" in facts and "lost" in facts)):
        raise ImpossiblePosition(
            tr("{cards}: neither in a hand, unseen nor played", cards=listed(in_order(rest))), "unseen"
        )
    position = Position(
        hand=in_order(facts["hand"]),
        unseen=in_order(unseen),
        trump=facts["trump"],
        rules=facts["rules"],
        face_up=facts.get("face_up"),
        led=facts.get("led"),
        closed_by=facts.get("closed_by"),
        free_counts=facts.get("free_counts", False),
    )
    for name, whole in (("played", position.played), ("unseen", position.unseen)):
        if stray := [card for card in parts[name] if card not in whole]:
            raise ImpossiblePosition(
                tr(
                    "{cards} should be in {name} too, to agree with the rest",
                    cards=listed(stray),
                    name=named(name),
                ),
                name,
            )
    _complete_tricks(facts, position.played)
    return _with_open_cards(position, facts)


def _complete_tricks(facts: Facts, played: Cards) -> None:
    """One player's tricks say which the other's are."""
    for given, other in (("won", "lost"), ("lost", "won")):
        if given in facts:
            if len(facts[given]) % 2:
                raise ImpossiblePosition(
                    trn(
                        "{name} has {n} card, but every trick has two",
                        "{name} has {n} cards, but every trick has two",
                        len(facts[given]),
                        name=named(given),
                    ),
                    given,
                )
            facts.setdefault(other, tuple(card for card in played if card not in facts[given]))


def _with_open_cards(position: Position, facts: Facts) -> Position:
    if "opp_hand" not in facts and "stock" not in facts:
        return position
    opp_hand = facts.get("opp_hand") or [card for card in position.unseen if card not in facts["stock"]]
    stock = facts.get("stock") or tuple(card for card in position.unseen if card not in opp_hand)
    if "stock" not in facts and len(stock) > 1 and position.stock_is_open:
        raise ImpossiblePosition(tr("stock is missing; give the face-down cards, top card first"), "stock")
    if missing := [card for card in position.unseen if card not in (*opp_hand, *stock)]:
        raise ImpossiblePosition(
            tr("{cards}: unseen, but in neither opp_hand nor stock", cards=listed(missing)), "stock"
        )
    return replace(position, opp_hand=in_order(opp_hand), stock=stock)


def _with_points(position: Position, past: Past, facts: Facts) -> Position:
    """Fill in the counts that were left out: from the tricks and marriages, or else as 0."""
    counts: Facts = {}
    notes = []
    for side, tricks, suits in (
        ("", past.won, past.marriages),
        ("opp_", past.lost, past.opp_marriages),
    ):
        announced = sum(marriage_points(suit, position.trump) for suit in suits)
        has_trick = facts.get(f"{side}points", tricks)
        waiting = 0 if has_trick else announced
        if has_trick and side and position.rules.marriage_waits:
            waiting = _marriage_being_led(position, suits)
        pending = counts[f"{side}pending"] = facts.get(f"{side}pending", waiting)
        summed = card_points(tricks) + max(0, announced - pending) if tricks else 0
        counts[f"{side}points"] = facts.get(f"{side}points", summed)
    for name in ("points_at_close", "opp_points_at_close"):
        if name in facts and not position.closed_by:
            raise ImpossiblePosition(
                tr(
                    "{name} is given, but {closed_by} does not say who closed",
                    name=named(name),
                    closed_by=named("closed_by"),
                ),
                "closed_by",
            )
        closed_later = position.closed_by and position.face_down < 9  # nothing counts at the first trick
        counts[name] = facts.get(name, counts[name.removesuffix("_at_close")] if closed_later else 0)
        of_closer = (name == "points_at_close") == (position.closed_by == "me")
        by_closer = position.rules.failed_close == "closer-points"
        matters = by_closer if of_closer else not (by_closer and position.rules.count_after_close)
        if name not in facts and closed_later and matters:
            notes.append(
                say(
                    "count_at_close_assumed",
                    "{name} was not given, so the current count, {points}, is used.",
                    name=named(name),
                    points=counts[name],
                )
            )
    return replace(position, **counts, notes=tuple(notes))


def _with_match(position: Position, facts: Facts) -> Position:
    if not any(name in facts for name in _MATCH):
        return position
    for name in _MATCH:
        if name not in facts:
            raise ImpossiblePosition(
                tr(
                    "{name} is missing; a match score needs {fields}",
                    name=named(name),
                    fields=listed([named(each) for each in _MATCH]),
                ),
                name,
            )
    dealer = facts.get("dealer")
    if not position.played:
        follower = "me" if position.led else "opp"
        if dealer not in (None, follower):
            raise ImpossiblePosition(
                tr("that player cannot have dealt: the dealer follows to the first trick"), "dealer"
            )
        dealer = follower
    return replace(position, dealer=dealer, **{name: facts[name] for name in _MATCH})


def _marriage_being_led(position: Position, suits: tuple[Suit, ...]) -> int:
    for suit in suits:
        if position.led in couple(suit) and set(couple(suit)) & set(position.unseen):
            return marriage_points(suit, position.trump)
    return 0


def _with_knowledge(position: Position, past: Past, facts: Facts) -> Position:
    """Add what each player has shown to the other."""
    for name, place, cards in (
        ("known", "unseen", position.unseen),
        ("not_held", "unseen", position.unseen),
        ("shown", "hand", position.hand),
    ):
        if stray := [card for card in facts.get(name, ()) if card not in cards]:
            raise ImpossiblePosition(
                tr(
                    "{name} names {cards}, but may name only cards in {place}",
                    name=named(name),
                    cards=listed(stray),
                    place=named(place),
                ),
                name,
            )
    known = {*facts.get("known", ()), *(card for suit in past.opp_marriages for card in couple(suit))}
    if "opp_exchanged" in facts:
        known.add(_checked_exchange(position, facts["opp_exchanged"], OPP))
    shown = {*facts.get("shown", ()), *(card for suit in past.marriages for card in couple(suit))}
    if "exchanged" in facts:
        shown.add(_checked_exchange(position, facts["exchanged"], ME))
    position = replace(
        position,
        known=in_order(known.intersection(position.unseen)),
        not_held=in_order(facts.get("not_held", ())),
        shown=in_order(shown.intersection(position.hand)),
        hints=about(facts.get("hints", ()), set(position.unseen)),
    )
    check_layout(position)
    return position


def _checked_exchange(position: Position, taken: Card, seat: int) -> Card:
    jack = "J" + position.trump
    if taken[1] != position.trump or taken == jack:
        fault = tr("it must be one of the {suit} above the jack", suit=suit_name(position.trump))
    elif position.face_up not in (jack, None):
        fault = tr("then {jack} would lie face up, not {face_up}", jack=jack, face_up=position.face_up)
    elif seat == OPP and taken in position.hand:
        fault = tr("it is in your hand")
    elif seat == ME and taken not in position.hand + position.played:
        fault = tr("it is neither in your hand nor played")
    elif seat == OPP and len(position.unseen) == len(PACK) - HAND_SIZE - 1:
        fault = tr("the opponent has not had the lead yet")
    else:
        return taken
    if seat == ME:
        message = tr("you cannot have taken {card} for the jack: {fault}", card=taken, fault=fault)
    else:
        message = tr("the opponent cannot have taken {card} for the jack: {fault}", card=taken, fault=fault)
    raise ImpossiblePosition(message, EXCHANGED[seat])


def _first_lead(position: Position, facts: Facts) -> History:
    """A first lead with an exchange, which `Position.events` cannot always tell from the other fields."""
    if position.led is None or position.played or "opp_exchanged" not in facts:
        return ()
    move = Move.of(
        position.led, exchange=True, close=bool(position.closed_by), marry=position.opp_pending > 0
    )
    return (Event(OPP, move, taken=facts["opp_exchanged"]),)


def _with_play(position: Position, facts: Facts) -> Position:
    history, notes = (
        facts.get("history") or _first_lead(position, facts),
        position.notes + facts.get("notes", ()),
    )
    position = replace(position, history=history, read_play=facts.get("read_play"))
    if position.read_play and not position.has_history:
        notes += (
            say(
                "nothing_to_read",
                "{read_play} is yes, but there is no history to read.",
                read_play=named("read_play"),
            ),
        )
    return replace(position, notes=notes)
