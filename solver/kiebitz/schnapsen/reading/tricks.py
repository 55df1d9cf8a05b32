"""A trick as it is written, in a record or a `history`, and playing it on a deal."""

import re
from typing import NamedTuple

from kiebitz.cards import Card, parse_cards
from kiebitz.errors import IllegalMove, InvalidText, quoted
from kiebitz.results import counted
from kiebitz.schnapsen.game.deal import SEATS, Deal, parse_seat
from kiebitz.schnapsen.game.move import Move
from kiebitz.schnapsen.game.pack import PACK
from kiebitz.schnapsen.game.stand_ins import arranged_for

_NUMBER = re.compile(r"(?:trick ?)?([0-9]{1,2})(?: ?[.):]| (?=me|opp)|(?<!10) | (?=\w\w\b))", re.IGNORECASE)
_WORD = re.compile(r"\b(me|opp|opponent|exchange|close|marry|draw)\b", re.IGNORECASE | re.ASCII)
_TOKENS = {"me": "s", "opp": "s", "opponent": "s", "exchange": "a", "close": "a", "marry": "a", "draw": "d"}
_TRICK_SHAPE = re.compile(r"(s?a*c)(?:(s?a*c)(dc)?)?")  # seat, announcement, card, draw


class Trick(NamedTuple):
    number: int | None
    plays: list[tuple[int | None, Move]]  # with the seat, if it was named
    drawn: Card | None


def parse_trick(text: str, notation: str) -> Trick:
    """Read one line, such as `3. me marry KH, opp JH, draw AS`."""
    numbered = _NUMBER.match(text)
    words: list[str] = []
    for at, piece in enumerate(_WORD.split(text[numbered.end() if numbered else 0 :])):
        piece = re.sub(r"[:./+]| - ", " ", piece)
        words += [piece.lower()] if at % 2 else parse_cards(piece, notation, PACK)
    shape = _TRICK_SHAPE.fullmatch("".join(_TOKENS.get(word, "c") for word in words))
    if shape is None:
        raise InvalidText(
            f"{quoted(text)} is not a trick; write the lead, the reply and the card that you drew, "
            "as in 'me marry KH, opp JH, draw AS'",
            code="not_a_trick",
        )
    plays = []
    for part in (words[slice(*shape.span(group))] for group in (1, 2) if shape[group]):
        seat = parse_seat(part.pop(0)) if _TOKENS.get(part[0]) == "s" else None
        plays.append((seat, Move.parse(" ".join(part))))
    return Trick(int(numbered[1]) if numbered else None, plays, words[-1] if shape[3] else None)


def play_trick(deal: Deal, trick: Trick, number: int, all_cards: bool) -> list[Deal]:
    """The deal after each move of a trick. Without `all_cards`, those hidden from seat 0 are stand-ins."""
    if deal.outcome:
        raise IllegalMove(f"the deal ended with trick {number - 1}: {ending(deal)}")
    if deal.led:
        raise InvalidText(f"trick {number - 1} has no reply; write each trick on one line")
    if trick.number not in (None, number):
        raise InvalidText(f"this is numbered {trick.number}, but trick {number} comes next")
    states = [deal]
    for seat, move in trick.plays:
        states.append(play_move(states[-1], seat, move, trick.drawn, all_cards))
    if len(trick.plays) == 2:
        check_draw(states[-2], states[-1], trick.drawn, all_cards)
    return states[1:]


def play_move(deal: Deal, seat: int | None, move: Move, drawn: Card | None, all_cards: bool) -> Deal:
    """The deal after a move, which the text gives to `seat`. If the move ends a trick, seat 0 draws `drawn`."""
    if deal.outcome:
        raise IllegalMove(f"the marriage is not answered, as it ends the deal: {ending(deal)}")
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


def check_draw(before: Deal, after: Deal, written: Card | None, all_cards: bool) -> None:
    drawn = next((card for card in after.seats[0].hand if card not in before.seats[0].hand), None)
    certain = all_cards or drawn == before.face_up
    if drawn == written or (written is None and certain):
        return
    if written is None:
        raise InvalidText("the card that you drew is missing; add it, as in 'draw AS'")
    if drawn is None:
        fault = f"the deal is over: {ending(after)}" if after.outcome else "the stock is closed or exhausted"
    elif certain:
        fault = f"{drawn} was next in the stock"
    else:
        fault = "it lay face up" if written == before.face_up else "it was in your hand or has been played"
    raise IllegalMove(f"you cannot have drawn {written}: {fault}")


def ending(deal: Deal) -> str:
    assert deal.outcome is not None
    points = f"me {deal.seats[0].points}, opp {deal.seats[1].points}"
    return f"{SEATS[deal.outcome.winner]} won {counted(deal.outcome.game_points, 'game point')} ({points})"
