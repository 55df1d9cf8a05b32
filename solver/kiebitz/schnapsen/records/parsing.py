"""From the text of a record to a `Record`: every deal is played through, so that it is known to be legal."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from kiebitz.cards import Card, as_typed, find_suit, parse_card, parse_cards, parse_notation
from kiebitz.errors import IllegalMove, ImpossiblePosition, InvalidText, KiebitzError, blaming, quoted
from kiebitz.language import tr, tr_later, trn
from kiebitz.reading.fields import parse_int
from kiebitz.reading.lines import TRICK, AfterFault, Block, Format, Layout, on_line, wrong_number
from kiebitz.reading.vocabulary import RESULT_WORDS, fold, meanings
from kiebitz.records.record import heading
from kiebitz.schnapsen.game.deal import SEATS, Deal, Outcome, parse_seat
from kiebitz.schnapsen.game.hints import Hints
from kiebitz.schnapsen.game.pack import HAND_SIZE, PACK, in_order
from kiebitz.schnapsen.game.position import Cards
from kiebitz.schnapsen.reading.diagram import read_diagram
from kiebitz.schnapsen.reading.fields import parse_hints
from kiebitz.schnapsen.reading.tricks import FORGOTTEN, SEAT_WORDS, Trick, begins_trick, ending, parse_trick
from kiebitz.schnapsen.records.gaps import TooManyGaps, Way, Ways
from kiebitz.schnapsen.records.record import Memory, Record, RecordedDeal
from kiebitz.schnapsen.records.revokes import Revoke, find_revoke
from kiebitz.schnapsen.rules import LONGEST_MATCH, MATCH_LENGTH, SWITCHES, Rules

FORMAT = Format(
    game="schnapsen",
    version=3,
    names=("name", "opp_name"),
    header_keys=("notation", "rules", *SWITCHES, "game_points", "opp_game_points", "level", "seed"),
    deal_keys=("dealer", "trump", "hand", "opp_hand", "stock", "result"),
    aside_keys=("hints",),
    needs=tr_later("dealer, trump and hand"),
    begins_trick=begins_trick,
    has_matches=True,
)
_SIZES = {"hand": HAND_SIZE, "opp_hand": HAND_SIZE, "stock": 9}
_MOST_TRICKS = 10
_GAP = re.compile(r"(?<![^\s,;])\?+(?![^\s,;])")
_SEAT_OF = meanings(SEAT_WORDS) | meanings({"me": "mich", "opp": "him her ihn"})
_IN_A_RESULT = _SEAT_OF | meanings(RESULT_WORDS | {"1": "1 eins einen einem", "2": "2 zwei", "3": "3 drei"})
_GERMAN_RULES = {"scharf": "sharp"}
Needs = tuple[int, int] | None


def parse_record(text: str, notation: str | None, rules: Rules | str | None) -> Record:
    if read_diagram(text, given=("led", "closed_by")):
        fault = tr(
            "this is a diagram of one position, not the record of a game; ask close or analyze about it"
        )
        raise InvalidText(fault, "record", code="diagram")
    layout = Layout.of(text, FORMAT)
    with blaming("notation"):
        notation = layout.setting("notation", parse_notation) or parse_notation(notation)
    said = heading(layout)
    for block in layout.deals:
        _name_the_seats(block, {"me": said["name"], "opp": said["opp_name"]})
    match = _Matches(layout, notation, _rules(layout, rules))
    for at, block in enumerate(layout.deals):
        match.deals.append(layout.read(block, partial(match.deal, layout.deals[at + 1 :]), _readers))
    layout.raise_faults()
    return Record(deals=tuple(filter(None, match.deals)), **said)


def _rules(layout: Layout, default: Rules | str | None) -> Rules:
    named = layout.setting("rules", lambda text: Rules.parse(_GERMAN_RULES.get(fold(text), text)))
    rules = named or Rules.parse(default)
    for switch, line in layout.header.fields.items():
        if switch in SWITCHES:
            with layout.noting(), on_line(line.number):
                rules = Rules.parse(rules, **{switch: line.text})
    return rules


def _name_the_seats(block: Block, names: Mapping[str, str | None]) -> None:
    """The dealer and the winner may be given by name, if that tells them apart."""
    for key in block.fields.keys() & {"dealer", "result"}:
        line = block.fields[key]
        found = [
            line._replace(text=text)
            for seat, name in names.items()
            if name and not all(fold(word) in _IN_A_RESULT for word in _words(name))
            for text, count in [re.subn(rf"(?i)(?<!\w){re.escape(name)}(?!\w)", seat, line.text)]
            if count
        ]
        if len(found) == 1:
            block.fields[key] = found[0]


class _Matches:
    """The score and the deal as they go round. A deal that could not be read is None."""

    def __init__(self, layout: Layout, notation: str, rules: Rules) -> None:
        self._notation, self._rules = notation, rules
        self.deals: list[RecordedDeal | None] = []
        mine, theirs = (
            layout.setting(key, lambda text: parse_int(text, 1, LONGEST_MATCH))
            for key in ("game_points", "opp_game_points")
        )
        self._length = length = max(MATCH_LENGTH, mine or 0, theirs or 0)
        is_match = mine or theirs or len(layout.deals) > 1
        self._first_needs: Needs = (mine or length, theirs or length) if is_match else None

    def deal(self, later: Sequence[Block], block: Block) -> RecordedDeal:
        before = self.deals[-1] if self.deals else None
        with as_typed():
            opens_match = before is not None and self._opens_match(block, before)
            needs = (self._length, self._length) if opens_match else self._first_needs
            if before and not opens_match:
                needs, dealer = before.needs_after(), _dealer(block, before.states[0].turn)
                is_known = before.dealer_is_known
            else:
                dealer, is_known = self._first_dealer([block, *later], before)
            deal = _deal(block, self._notation, self._rules, dealer, needs)
        return replace(deal, opens_match=opens_match, dealer_is_known=is_known or deal.own_cards)

    def _opens_match(self, block: Block, before: RecordedDeal) -> bool:
        if block.opens_match or 0 in (before.needs_after() or ()):
            return True
        if block.restarts:
            raise wrong_number(len(self.deals) + 1, 1)
        if before.outcome is None:
            raise IllegalMove(
                tr(
                    "deal {deal} is not over; add its last tricks, or its result, as in 'result: me 2'",
                    deal=len(self.deals),
                )
            )
        return False

    def _first_dealer(self, blocks: Sequence[Block], before: RecordedDeal | None) -> tuple[int, bool]:
        """Who deals first in a match, and whether that is known. A bare result may leave it to the next deal."""
        for number, block in enumerate(blocks):
            dealer = None
            with suppress(KiebitzError) if number else on_line(block.number):  # each deal reports its own
                dealer = _written_dealer(block)
            if dealer is not None:
                return dealer ^ number % 2, True
            if not _has_only_result(block):
                break
        if before:
            return before.states[0].turn, before.dealer_is_known
        if not _has_only_result(blocks[0]):
            if self.deals:
                raise AfterFault
            raise InvalidText(tr("this deal does not say who dealt; add 'dealer: me' or 'dealer: opp'"))
        return 0, False


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d]+|[0-9]+|-", text)


def _parse_seat(text: str) -> int:
    words = [word for word in _words(fold(text)) if _IN_A_RESULT.get(word) != ""]
    return parse_seat(_SEAT_OF.get(" ".join(words), text))


def _has_only_result(block: Block) -> bool:
    return block.fields.keys() - {"dealer"} == {"result"} and not block.tricks and not block.asides


def _written_dealer(block: Block) -> int | None:
    """By the deal's own line, or by the leader of its first trick."""
    if "dealer" in block.fields or _has_only_result(block):
        return block.read("dealer", _parse_seat)
    tricks = _tricks(replace(block, tricks=block.tricks[:1]), _places(block, None))
    leader = tricks[0].plays[0][0] if tricks else None
    return None if leader is None else 1 - leader


def _dealer(block: Block, due: int) -> int:
    if block.read("dealer", _parse_seat) not in (None, due):
        with block.at("dealer"):
            raise ImpossiblePosition(tr("the same player dealt the deal before, but the deal alternates"))
    return due


def _readers(block: Block) -> dict[str, Callable[[str], object]]:
    """For lines taken alone. Without a readable trump, any suit will do for the word "Atout"."""
    face_ups = partial(_parse_face_ups, notation=None, all_cards="stock" in block.fields)
    trump = "S"
    with suppress(KiebitzError):
        trump = _trump_of(block.read("trump", face_ups) or ()) or trump
    return {
        **dict.fromkeys(_SIZES, lambda text: parse_cards(_GAP.sub(",", text), None, PACK, trump)),
        "dealer": _parse_seat,
        "trump": face_ups,
        "result": _parse_result,
        "hints": partial(parse_hints, trump=trump),
        TRICK: partial(parse_trick, trump=trump, gaps=True),
    }


def _parse_face_ups(text: str, notation: str | None, all_cards: bool) -> Cards:
    """The cards that may have lain face up: one, or those of a suit with a `?`, or any for a `?` alone."""
    rest = text.replace("?", " ").strip()
    suit = find_suit(rest, notation) if rest else None
    if "?" in text and not all_cards and (suit or not rest):
        return tuple(card for card in PACK if suit in (None, card[1]))
    if suit:
        raise InvalidText(
            tr(
                "{text} is a suit; give the card that lay face up when the deal began, or write "
                "'{suit}?' if you forget it",
                text=quoted(text),
                suit=suit,
            )
        )
    return (parse_card(text, notation, PACK),)


def _places(block: Block, notation: str | None) -> dict[str, Cards]:
    """The cards that the deal's fields name. `trump` holds each card that it may be."""
    for key in ("trump", "hand"):
        if key not in block.fields:
            raise InvalidText(
                tr("this deal has no {key} line; it needs the face-up card and your five cards", key=key)
            )
    if ("opp_hand" in block.fields) != (all_cards := "stock" in block.fields):
        raise InvalidText(
            tr("this deal needs both opp hand and stock, for all cards, or neither, for your view")
        )
    face_ups = block.read("trump", lambda text: _parse_face_ups(text, notation, all_cards)) or ()
    places: dict[str, Cards] = {"trump": face_ups if len(face_ups) == 1 else ()}
    for key, size in _SIZES.items():
        if key not in block.fields:
            continue
        gaps = [] if all_cards else _GAP.findall(block.fields[key].text)
        with block.at(key), blaming(words := key.replace("_", " ")):
            text = _GAP.sub(",", block.fields[key].text) if gaps else block.fields[key].text
            cards = parse_cards(text, notation, PACK, _trump_of(face_ups))
        if key == "stock" and cards[-1:] == face_ups:
            cards = cards[:-1]
        with block.at(key):
            for other, taken in places.items():
                if both := [card for card in cards if card in taken]:
                    raise ImpossiblePosition(
                        tr("{card} is on line {line} too", card=both[0], line=block.fields[other].number)
                    )
            if (found := len(cards) + len("".join(gaps))) != size:
                raise ImpossiblePosition(
                    trn(
                        "{name} has {n} card, but should have {size}",
                        "{name} has {n} cards, but should have {size}",
                        found,
                        name=words,
                        size=size,
                    )
                )
        places[key] = cards
    if not (left := tuple(card for card in face_ups if card not in places["hand"])):
        with block.at("trump"):
            raise ImpossiblePosition(tr("your hand holds every card of that suit"))
    return places | {"trump": left}


def _trump_of(face_ups: Cards) -> str | None:
    return face_ups[0][1] if len({card[1] for card in face_ups}) == 1 else None


def _tricks(block: Block, places: dict[str, Cards]) -> list[Trick]:
    tricks: list[Trick] = []
    for line in block.tricks:
        with on_line(line.number):
            if len(tricks) == _MOST_TRICKS:
                raise IllegalMove(
                    tr("a deal has at most {limit} tricks; begin the next with 'deal 2'", limit=_MOST_TRICKS)
                )
            tricks.append(parse_trick(line.text, trump=_trump_of(places["trump"]), gaps=True))
    return tricks


def _hints(block: Block, trump: str | None) -> tuple[tuple[int, Hints], ...]:
    found = []
    for _, tricks, line in block.asides:
        with on_line(line.number), blaming("hints"):
            found.append((tricks, parse_hints(line.text, trump=trump)))
    return tuple(entry for entry in found if entry[1])


def _deal(block: Block, notation: str, rules: Rules, dealer: int, needs: Needs) -> RecordedDeal:
    stated = block.read("result", _parse_result)
    if _has_only_result(block):
        start = Deal.from_cards(PACK, rules, leader=1 - dealer, game_points=needs)
        return RecordedDeal((start,), all_cards=False, conceded=stated, own_cards=False)
    places, all_cards = _places(block, notation), "stock" in block.fields
    tricks, hints = _tricks(block, places), _hints(block, _trump_of(places["trump"]))

    def dealt(hand: Sequence[Card], face_up: Card) -> Deal:
        hidden = places.get("opp_hand", ()) + places.get("stock", ())
        cards = [*hand, *(hidden or (card for card in PACK if card not in (*hand, face_up))), face_up]
        return Deal.from_cards(cards, rules, leader=1 - dealer, game_points=needs)

    ways = Ways(tricks, all_cards)
    ways.start(places["hand"], places["trump"], dealt)
    try:
        cut_short = not _played(ways, block, tricks, hints)
    except KiebitzError as fault:
        revoke, fitting = _revoke(fault, block, tricks, ways, stated)
        memory = _memory(places, tricks, ways, fitting, False, revoke)
        return RecordedDeal(fitting[0], all_cards, stated, hints=hints, memory=memory)
    with block.at("result"), blaming("result"):
        fitting, conceded = _with_result(ways, stated)
    memory = _memory(places, tricks, ways, fitting, cut_short)
    return RecordedDeal(fitting[0], all_cards, conceded, hints=hints, memory=memory)


def _played(ways: Ways, block: Block, tricks: list[Trick], hints: Sequence[tuple[int, Hints]]) -> bool:
    """Play the tricks, and say whether the gaps allowed following them all."""
    for number in range(len(tricks) + 1):
        if number:
            with on_line(block.tricks[number - 1].number):
                try:
                    ways.play(number)
                except TooManyGaps:
                    return False
                if ways.late:
                    _check_late(tricks[:number])
        for before, read in hints:
            if before == number and not ways.late:
                ways.hint(read)
    return True


def _revoke(
    fault: KiebitzError, block: Block, tricks: list[Trick], ways: Ways, stated: Outcome | None
) -> tuple[Revoke, list[Way]]:
    """A slip of the pen looks the same, so a revoke is believed only if the written result goes against it."""
    reached = sum(line.number <= fault.facts["line"] for line in block.tricks)
    found = find_revoke(ways.ways, tricks[:reached], "stock" in block.fields)
    if found is None or isinstance(fault, InvalidText):
        raise fault
    revoke, winner = found[0], SEATS[1 - found[0].seat]
    if stated is None or stated.winner == revoke.seat:
        raise fault.reworded(
            tr(
                "{fault}. If trick {trick} was a revoke, give the result that followed, as in 'result: {winner} 3'",
                fault=fault.reason,
                trick=revoke.trick,
                winner=winner,
            )
        )
    for number in range(revoke.trick, len(tricks) + 1):
        with on_line(block.tricks[number - 1].number):
            _check_late(tricks[:number])
    return found


def _check_late(tricks: list[Trick]) -> None:
    """Tricks after the end are not played through, but a second deal or a slip must not pass for them."""
    if tricks[-1].number not in (None, len(tricks)):
        raise InvalidText(
            tr(
                "this is numbered {written}, but trick {trick} comes next",
                written=tricks[-1].number,
                trick=len(tricks),
            )
        )
    cards = [move.card for trick in tricks for _, move in trick.plays if move.card != FORGOTTEN]
    if twice := [card for card in cards if cards.count(card) > 1]:
        raise IllegalMove(tr("{card} has been played", card=twice[0]))


def _memory(
    places: dict[str, Cards],
    tricks: list[Trick],
    ways: Ways,
    fitting: list[Way],
    cut_short: bool,
    revoke: Revoke | None = None,
) -> Memory | None:
    face_ups, hand = places["trump"], in_order(places["hand"])
    steps = len(fitting[0]) - 1
    moves = [move for trick in tricks for _, move in trick.plays]
    forgotten = frozenset(step for step, move in enumerate(moves) if move.card == FORGOTTEN)
    gaps = [step + 1 for step in forgotten]
    gaps += [2 * number for number, trick in enumerate(tricks, 1) if trick.drawn == FORGOTTEN]
    gaps += [0] * (len(face_ups) > 1 or len(hand) < HAND_SIZE)
    if not (gaps or ways.late or revoke):
        return None
    return Memory(
        trump=face_ups[0] if len(face_ups) == 1 else f"{_trump_of(face_ups) or ''}?",
        hand=" ".join([*hand, *"?" * (HAND_SIZE - len(hand))]),
        tricks=tuple(trick._replace(number=None) for trick in tricks),
        ways=tuple(fitting),
        exhaustive=ways.exhaustive,
        first_gap=min(gaps, default=steps + 1),
        forgotten_moves=forgotten,
        late=ways.late,
        cut_short=cut_short,
        revoke=revoke,
    )


def _parse_result(text: str) -> Outcome:
    """Such as "me 2", "er gewinnt 2" or "ich verliere 3 Punkte"."""
    said = [_IN_A_RESULT.get(word, "?") for word in _words(fold(text))]
    facts = sorted(word for word in said if word not in ("", "win", "lose"))
    if len(facts) != 2 or not facts[0].isdigit() or facts[1] not in SEATS:
        raise InvalidText(
            tr("{text} is not the winner and the game points, such as 'me 2' or 'opp 1'", text=quoted(text))
        )
    return Outcome(SEATS.index(facts[1]) ^ ("lose" in said), int(facts[0]), "stated")


def _with_result(ways: Ways, stated: Outcome | None) -> tuple[list[Way], Outcome | None]:
    """The ways that agree with the written result, and that result unless they all give it.

    After a late claim the table may have scored otherwise than the rules do, and its result then stands.
    """
    if stated is None:
        return ways.ways, None
    agreeing = [way for way in ways.ways if (way[-1].outcome or stated)[:2] == stated[:2]]
    if not agreeing and ways.exhaustive and not ways.late:
        written = quoted(f"{SEATS[stated.winner]} {stated.game_points}")
        raise ImpossiblePosition(
            tr(
                "{written} does not agree with the tricks, by which {ending}",
                written=written,
                ending=ending(ways.ways[0][-1]),
            )
        )
    return agreeing or ways.ways, None if agreeing and all(way[-1].outcome for way in agreeing) else stated
