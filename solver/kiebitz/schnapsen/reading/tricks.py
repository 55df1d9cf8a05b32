"""A trick as it is written, in a record or a `history`, and playing it on a deal."""

import re
from typing import NamedTuple

from kiebitz.cards import Card, Suit, Token, scan
from kiebitz.errors import IllegalMove, InvalidText, quoted
from kiebitz.language import tr, trn
from kiebitz.reading.vocabulary import TRICK_WORDS, fold
from kiebitz.schnapsen.game.deal import SEATS, Deal
from kiebitz.schnapsen.game.move import MOVE_WORDS, Move
from kiebitz.schnapsen.game.pack import PACK
from kiebitz.schnapsen.game.stand_ins import arranged_for

FORGOTTEN = "??"  # a `?` of the text; it is as long as a card, so that a `Move` can hold it
SEAT_WORDS = {"me": "me I ich", "opp": "opp opponent he she they Gegner Gegnerin er sie"}
_ENGLISH = {"?": "?", "draw": "draw draws drew drawn", "": "answer answers answered reply replies replied"}
_WORDS = {
    meaning: " ".join(words.get(meaning, "") for words in (SEAT_WORDS, MOVE_WORDS, _ENGLISH, TRICK_WORDS))
    for meaning in SEAT_WORDS | MOVE_WORDS | _ENGLISH | TRICK_WORDS
}
_SIGNS = {"me": "m", "opp": "o", "draw": "d", "?": "?"} | dict.fromkeys(MOVE_WORDS, "a")  # and c for a card
# The lead, the reply, and the draw, whose verb stands before its card or after it.
_SHAPE = re.compile(r"(a*(?:[mo]a*)?[c?]a*)(?:([mo]?a*[c?])(?:(?:m?d|dm)([c?])|m?([c?])d)?)?")
_NUMBER = re.compile(
    r"(?:trick ?|stich ?)?(1?[0-9])(?: ?[.):]| (?=me|opp|i\b)|(?<![0789]) | (?<!10 )(?=\w\w\b))",
    re.IGNORECASE,
)


class Trick(NamedTuple):
    number: int | None
    plays: list[tuple[int | None, Move]]  # with the seat, if it was named
    drawn: Card | None

    @property
    def has_gaps(self) -> bool:
        return FORGOTTEN in (self.drawn, *(move.card for _, move in self.plays))

    def facts(self) -> set[str]:
        """All that is known of the trick. Of a forgotten card, that may be who played it and what went with it."""
        facts = set() if self.drawn in (None, FORGOTTEN) else {f"draw {self.drawn}"}
        for place, (seat, move) in enumerate(self.plays):
            known = ["played", *move.split()[:-1]]
            known += [] if move.card == FORGOTTEN else [f"'{move}'"]
            known += [] if seat is None else [SEATS[seat]]
            facts |= {f"{place} {fact}" for fact in known}
        return facts

    def completed(self, played: "Trick") -> "Trick":
        """With the seats and the draw that went without saying, from as much of the trick as was `played`."""
        seats = [seat for seat, _ in played.plays] + [seat for seat, _ in self.plays[len(played.plays) :]]
        plays = [(seat, move) for seat, (_, move) in zip(seats, self.plays, strict=True)]
        return self._replace(plays=plays, drawn=self.drawn or (None if self.has_gaps else played.drawn))

    def __str__(self) -> str:
        """What was written, in the record's own spelling and without the number."""
        words = [move if seat is None else f"{SEATS[seat]} {move}" for seat, move in self.plays]
        return ", ".join(words + [f"draw {self.drawn}"] * bool(self.drawn)).replace(FORGOTTEN, "?")


def begins_trick(text: str) -> bool:
    """Whether the first word of a text is one that tricks use."""
    return fold(text.split()[0]) in fold(" ".join(_WORDS.values())).split()


def parse_trick(
    text: str, notation: str | None = None, trump: Suit | None = None, gaps: bool = False
) -> Trick:
    """Read one line, such as `3. me marry KH, opp JH, draw AS`. With `gaps`, a `?` stands for a card."""
    numbered = _NUMBER.match(text)
    tokens = _without_giving(scan(text[numbered.end() if numbered else 0 :], _WORDS, pack=PACK, trump=trump))
    if (shape := _SHAPE.fullmatch(_signs(tokens))) is None:  # in "AC ?, opp TC" the ? is a remark on the move
        signs = f" {_signs(tokens)}"
        tokens = [token for at, token in enumerate(tokens) if signs[at : at + 2] != "c?"]
        shape = _SHAPE.fullmatch(_signs(tokens)) if tokens[2:] and _signs(tokens).count("c") > 1 else None
    if shape is None:
        raise InvalidText(
            tr(
                "{text} is not a trick; write the lead, the reply and the card that you drew, as in 'me "
                "marry KH, opp JH, draw AS'",
                text=quoted(text),
            ),
            code="not_a_trick",
        )
    plays = [_play(tokens[slice(*shape.span(group))], trump) for group in (1, 2) if shape[group]]
    last = tokens[max(shape.start(3), shape.start(4))].meaning
    drawn = {"c": last, "?": FORGOTTEN if gaps else None, None: None}[shape[3] or shape[4]]
    trick = Trick(int(numbered[1]) if numbered else None, plays, drawn)
    if trick.has_gaps and not gaps:
        fault = tr("{text} has a forgotten card, which only a game record can hold", text=quoted(text))
        raise InvalidText(fault, code="forgotten_card")
    return trick


def _without_giving(tokens: list[Token]) -> list[Token]:
    """In "gibt … zu" and "wirft … zu", the "zu" is no closing."""
    kept, is_giving = [], False
    for token in tokens:
        if token.meaning == "give":
            is_giving = True
        elif is_giving and fold(token.text) == "zu":
            is_giving = False
        else:
            kept.append(token)
    return kept


def _signs(tokens: list[Token]) -> str:
    return "".join(_SIGNS.get(token.meaning, "c") for token in tokens)


def _play(tokens: list[Token], trump: Suit | None) -> tuple[int | None, Move]:
    seat = next((SEATS.index(token.meaning) for token in tokens if token.meaning in SEATS), None)
    tokens = [token for token in tokens if token.meaning not in SEATS]
    words = {token.meaning for token in tokens}
    if "?" in words:
        return seat, Move.of(FORGOTTEN, **dict.fromkeys(words - {"?"}, True))
    return seat, Move.from_tokens(tokens, trump)


def check_place(deal: Deal, trick: Trick, number: int) -> None:
    """Refuse a trick that cannot come next."""
    if deal.outcome:
        raise IllegalMove(
            tr("the deal ended with trick {trick}: {ending}", trick=number - 1, ending=ending(deal))
        )
    if deal.led:
        raise InvalidText(tr("trick {trick} has no reply; write each trick on one line", trick=number - 1))
    if trick.number not in (None, number):
        raise InvalidText(
            tr("this is numbered {written}, but trick {trick} comes next", written=trick.number, trick=number)
        )


def play_trick(deal: Deal, trick: Trick, number: int, all_cards: bool) -> list[Deal]:
    """The deal after each move of a trick. Without `all_cards`, those hidden from seat 0 are stand-ins."""
    check_place(deal, trick, number)
    states = [deal]
    for seat, move in trick.plays:
        states.append(play_move(states[-1], seat, move, trick.drawn, all_cards))
    if len(trick.plays) == 2:
        check_draw(states[-2], states[-1], trick.drawn, all_cards)
    return states[1:]


def play_move(deal: Deal, seat: int | None, move: Move, drawn: Card | None, all_cards: bool) -> Deal:
    """The deal after a move, which the text gives to `seat`. If the move ends a trick, seat 0 draws `drawn`."""
    if deal.outcome:
        raise IllegalMove(
            tr("the marriage is not answered, as it ends the deal: {ending}", ending=ending(deal))
        )
    if seat not in (None, deal.turn):
        mover, other = SEATS[deal.turn], SEATS[1 - deal.turn]
        if deal.led:
            raise IllegalMove(tr("{mover} plays here, because {other} led", mover=mover, other=other))
        if deal.history:
            raise IllegalMove(
                tr("{mover} plays here, because {other} lost the last trick", mover=mover, other=other)
            )
        raise IllegalMove(tr("{mover} plays here, because {other} dealt", mover=mover, other=other))
    if all_cards:
        return deal.play(move)
    if deal.turn == 0:
        deal.view().check_move(move)
    elif move.exchange and move.card == "J" + deal.trump:
        raise IllegalMove(
            tr(
                "'{move}' cannot be played: after the exchange, {card} lies face up",
                move=move,
                card=move.card,
            )
        )
    return arranged_for(deal, move, drawn).play(move)


def check_draw(before: Deal, after: Deal, written: Card | None, all_cards: bool) -> None:
    drawn = next((card for card in after.seats[0].hand if card not in before.seats[0].hand), None)
    certain = all_cards or drawn == before.face_up
    if drawn == written or (written is None and certain):
        return
    if written is None:
        raise InvalidText(
            tr(
                "the card that you drew is missing; add it, as in 'draw AS', or 'draw ?' if you forget "
                "it. If the stock was closed, write close before that lead"
            ),
            code="draw_missing",
        )
    if drawn is None:
        fault = (
            tr("the deal is over: {ending}", ending=ending(after))
            if after.outcome
            else tr("the stock is closed or exhausted")
        )
    elif certain:
        fault = tr("{card} was next in the stock", card=drawn)
    else:
        fault = (
            tr("it lay face up")
            if written == before.face_up
            else tr("it was in your hand or has been played")
        )
    raise IllegalMove(tr("you cannot have drawn {card}: {fault}", card=written, fault=fault))


def ending(deal: Deal) -> str:
    assert deal.outcome is not None
    won, (mine, theirs) = deal.outcome.game_points, (seat.points for seat in deal.seats)
    if deal.outcome.winner == 0:
        return trn(
            "me won {n} game point (me {mine}, opp {theirs})",
            "me won {n} game points (me {mine}, opp {theirs})",
            won,
            mine=mine,
            theirs=theirs,
        )
    return trn(
        "opp won {n} game point (me {mine}, opp {theirs})",
        "opp won {n} game points (me {mine}, opp {theirs})",
        won,
        mine=mine,
        theirs=theirs,
    )
