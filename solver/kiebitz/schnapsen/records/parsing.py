"""From the text of a record to a `Record`: every deal is played through, so that it is known to be legal."""

import re
from typing import NamedTuple

from kiebitz.cards import Card, find_suit, parse_card, parse_cards, parse_notation
from kiebitz.errors import IllegalMove, ImpossiblePosition, InvalidText, blaming, quoted
from kiebitz.reading.fields import parse_int
from kiebitz.reading.lines import Block, Format, Layout, Line, on_line
from kiebitz.records.record import heading
from kiebitz.results import counted
from kiebitz.schnapsen.game.deal import SEATS, Deal, Outcome, parse_seat
from kiebitz.schnapsen.game.move import Move
from kiebitz.schnapsen.game.pack import HAND_SIZE, PACK
from kiebitz.schnapsen.game.position import Cards
from kiebitz.schnapsen.game.stand_ins import arranged_for
from kiebitz.schnapsen.records.record import Record, RecordedDeal
from kiebitz.schnapsen.rules import LONGEST_MATCH, MATCH_LENGTH, SWITCHES, Rules

FORMAT = Format(
    game="schnapsen",
    version=1,
    names=("name", "opp_name"),
    header_keys=("notation", "rules", *SWITCHES, "game_points", "opp_game_points", "level", "seed"),
    deal_keys=("dealer", "trump", "hand", "opp_hand", "stock", "result"),
    needs="dealer, trump and hand",
    begins_trick=re.compile("me|opp|opponent|draw", re.IGNORECASE).fullmatch,
)
_SIZES = {"hand": HAND_SIZE, "opp_hand": HAND_SIZE, "stock": 9}
_NUMBER = re.compile(r"(?:trick ?)?([0-9]{1,2})(?: ?[.):]| (?=me|opp)|(?<!10) | (?=\w\w\b))", re.IGNORECASE)
_WORD = re.compile(r"\b(me|opp|opponent|exchange|close|marry|draw)\b", re.IGNORECASE | re.ASCII)
_TOKENS = {"me": "s", "opp": "s", "opponent": "s", "exchange": "a", "close": "a", "marry": "a", "draw": "d"}
_TRICK_SHAPE = re.compile(r"(s?a*c)(?:(s?a*c)(dc)?)?")  # seat, announcement, card, draw


class _Trick(NamedTuple):
    number: int | None
    plays: list[tuple[int | None, Move]]  # with the seat, if it was named
    drawn: Card | None


def parse_record(text: str, notation: str | None, rules: Rules | str | None) -> Record:
    layout = Layout.of(text, FORMAT)
    header = layout.header
    with blaming("notation"):
        notation = header.read("notation", parse_notation) or parse_notation(notation)
    rules = _rules(header, rules)
    needs = _first_needs(header, len(layout.deals))
    deals: list[RecordedDeal] = []
    for block in layout.deals:
        with on_line(block.number):
            if deals:
                needs = _next_needs(deals)
            dealer = deals[-1].states[0].turn if deals else None
            deals.append(_played(block, _dealt(block, notation, rules, dealer, needs), notation))
    return Record(deals=tuple(deals), comments=tuple(layout.comments), **heading(header, FORMAT.names))


def _rules(header: Block, default: Rules | str | None) -> Rules:
    rules = header.read("rules", Rules.parse) or Rules.parse(default)
    for switch, line in header.fields.items():
        if switch in SWITCHES:
            with on_line(line.number):
                rules = Rules.parse(rules, **{switch: line.text})
    return rules


def _first_needs(header: Block, deals: int) -> tuple[int, int] | None:
    """Several deals, or a score, make a match."""
    mine, theirs = (
        header.read(key, lambda text: parse_int(text, 1, LONGEST_MATCH))
        for key in ("game_points", "opp_game_points")
    )
    return (mine or MATCH_LENGTH, theirs or MATCH_LENGTH) if mine or theirs or deals > 1 else None


def _next_needs(deals: list[RecordedDeal]) -> tuple[int, int] | None:
    if deals[-1].outcome is None:
        raise IllegalMove(
            f"deal {len(deals)} is not over; add its last tricks, or its result, as in 'result: me 2'"
        )
    needs = deals[-1].needs_after()
    if needs and 0 in needs:
        raise IllegalMove(f"the match ended with deal {len(deals)}; keep each match in a file of its own")
    return needs


def _parse_face_up(text: str, notation: str) -> Cards:
    if find_suit(text, notation):
        raise InvalidText(f"{quoted(text)} is a suit; give the card that lay face up when the deal began")
    return (parse_card(text, notation, PACK),)


def _cards(block: Block, notation: str) -> dict[str, Cards]:
    for key in ("trump", "hand"):
        if key not in block.fields:
            raise InvalidText(f"this deal has no {key} line; it needs the face-up card and your five cards")
    if ("opp_hand" in block.fields) != ("stock" in block.fields):
        raise InvalidText("this deal needs both opp hand and stock, for all cards, or neither, for your view")
    places = {"trump": block.read("trump", lambda text: _parse_face_up(text, notation)) or ()}
    for key, size in _SIZES.items():
        if (cards := block.read(key, lambda text: parse_cards(text, notation, PACK))) is None:
            continue
        if key == "stock" and cards[-1:] == places["trump"]:
            cards = cards[:-1]
        with on_line(block.fields[key].number):
            for other, taken in places.items():
                if both := [card for card in cards if card in taken]:
                    raise ImpossiblePosition(f"{both[0]} is on line {block.fields[other].number} too")
            if len(cards) != size:
                words = key.replace("_", " ")
                raise ImpossiblePosition(f"{words} has {counted(len(cards), 'card')}, but should have {size}")
        places[key] = cards
    return places


def _dealt(block: Block, notation: str, rules: Rules, due: int | None, needs: tuple[int, int] | None) -> Deal:
    """The deal before its first move. `due` is the seat whose turn it is to deal."""
    places = _cards(block, notation)
    dealer = block.read("dealer", parse_seat)
    if None not in (dealer, due) and dealer != due:
        with on_line(block.fields["dealer"].number):
            raise ImpossiblePosition("the same player dealt the deal before, but the deal alternates")
    dealer = due if dealer is None else dealer
    if dealer is None and block.tricks:
        leader = _parse_trick(block.tricks[0], notation).plays[0][0]
        dealer = None if leader is None else 1 - leader
    if dealer is None:
        raise InvalidText("this deal does not say who dealt; add 'dealer: me' or 'dealer: opp'")
    seen = places["hand"] + places["trump"]
    hidden = places.get("opp_hand", ()) + places.get("stock", ()) or [c for c in PACK if c not in seen]
    cards = [*places["hand"], *hidden, *places["trump"]]
    return Deal.from_cards(cards, rules, leader=1 - dealer, game_points=needs)


def _parse_trick(line: Line, notation: str) -> _Trick:
    with on_line(line.number):
        numbered = _NUMBER.match(line.text)
        words: list[str] = []
        for at, piece in enumerate(_WORD.split(line.text[numbered.end() if numbered else 0 :])):
            piece = re.sub(r"[:./+]| - ", " ", piece)
            words += [piece.lower()] if at % 2 else parse_cards(piece, notation, PACK)
        shape = _TRICK_SHAPE.fullmatch("".join(_TOKENS.get(word, "c") for word in words))
        if shape is None:
            raise InvalidText(
                f"{quoted(line.text)} is not a trick; write the lead, the reply and the card that you drew, "
                "as in 'me marry KH, opp JH, draw AS'"
            )
        plays = []
        for part in (words[slice(*shape.span(group))] for group in (1, 2) if shape[group]):
            seat = parse_seat(part.pop(0)) if _TOKENS.get(part[0]) == "s" else None
            plays.append((seat, Move.parse(" ".join(part))))
        return _Trick(int(numbered[1]) if numbered else None, plays, words[-1] if shape[3] else None)


def _played(block: Block, start: Deal, notation: str) -> RecordedDeal:
    states, all_cards = [start], "stock" in block.fields
    for number, line in enumerate(block.tricks, 1):
        trick = _parse_trick(line, notation)
        with on_line(line.number):
            if states[-1].outcome:
                raise IllegalMove(f"the deal ended with trick {number - 1}: {_ending(states[-1])}")
            if states[-1].led:
                raise InvalidText(f"trick {number - 1} has no reply; write each trick on one line")
            if trick.number not in (None, number):
                raise InvalidText(f"this is numbered {trick.number}, but trick {number} comes next")
            for seat, move in trick.plays:
                states.append(_after(states[-1], seat, move, trick.drawn, all_cards))
            if len(trick.plays) == 2:
                _check_draw(states[-2], states[-1], trick.drawn, all_cards)
    conceded = block.read("result", lambda text: _conceded(text, states[-1]))
    return RecordedDeal(tuple(states), all_cards, conceded)


def _after(deal: Deal, seat: int | None, move: Move, drawn: Card | None, all_cards: bool) -> Deal:
    if deal.outcome:
        raise IllegalMove(f"the marriage is not answered, as it ends the deal: {_ending(deal)}")
    if seat not in (None, deal.turn):
        why = "led" if deal.led else "lost the last trick" if deal.history else "dealt"
        raise IllegalMove(f"{SEATS[deal.turn]} plays here, because {SEATS[1 - deal.turn]} {why}")
    if all_cards:
        return deal.play(move)
    if deal.turn == 0:
        deal.view().check_move(move)
    elif move.exchange and move.card == "J" + deal.trump:
        raise IllegalMove(f"'{move}' cannot be played: after the exchange, {move.card} lies face up")
    return arranged_for(deal, move, drawn).play(move)


def _check_draw(before: Deal, after: Deal, written: Card | None, all_cards: bool) -> None:
    drawn = next((card for card in after.seats[0].hand if card not in before.seats[0].hand), None)
    certain = all_cards or drawn == before.face_up
    if drawn == written or (written is None and certain):
        return
    if written is None:
        raise InvalidText("the card that you drew is missing; add it, as in 'draw AS'")
    if drawn is None:
        fault = f"the deal is over: {_ending(after)}" if after.outcome else "the stock is closed or exhausted"
    elif certain:
        fault = f"{drawn} was next in the stock"
    else:
        fault = "it lay face up" if written == before.face_up else "it was in your hand or has been played"
    raise IllegalMove(f"you cannot have drawn {written}: {fault}")


def _ending(deal: Deal) -> str:
    assert deal.outcome is not None
    points = f"me {deal.seats[0].points}, opp {deal.seats[1].points}"
    return f"{SEATS[deal.outcome.winner]} won {counted(deal.outcome.game_points, 'game point')} ({points})"


def _conceded(text: str, last: Deal) -> Outcome | None:
    """The stated result, if the tricks do not give one; if they do, it must agree."""
    match = re.fullmatch(r"(me|opp|opponent)[ ,:+]*([123])", text.lower())
    if match is None:
        raise InvalidText(f"{quoted(text)} is not the winner and the game points, such as 'me 2' or 'opp 1'")
    stated = Outcome(parse_seat(match[1]), int(match[2]), "stated")
    if last.outcome and last.outcome[:2] != stated[:2]:
        raise ImpossiblePosition(f"{quoted(text)} does not agree with the tricks, by which {_ending(last)}")
    return None if last.outcome else stated
