"""A move: `[exchange] [close] [marry] CARD`, and what it tells about the hand that made it."""

from collections.abc import Sequence
from contextlib import suppress

from kiebitz.cards import SUIT_SYMBOLS, Card, Suit, Token, parse_notation, scan
from kiebitz.errors import IllegalMove, InvalidText, quoted
from kiebitz.language import tr, tr_later
from kiebitz.reading.fields import is_blank, tidy
from kiebitz.reading.vocabulary import fold
from kiebitz.schnapsen.game.pack import PACK, couple, duty

TWENTY, FORTY = "20 20er twenty Zwanziger zwanzig húsz", "40 40er forty Vierziger vierzig negyven"
MOVE_WORDS = {
    "exchange": "exchange exchanges exchanged exchanging swap swaps swapped austauschen ausgetauscht Austausch "
    "tauschen tausche tauscht getauscht rauben raube raubt geraubt csere cserél cserélek",
    "close": "close closes closed closing zudrehen zugedreht zudreht drehe dreht dreh zu zumachen zugemacht "
    "decken decke deckt gedeckt sperren sperrt gesperrt takar takarok takarás betakar",
    "marry": "marry marries married marriage meld melds melded ansagen angesagt Ansage melden melde meldet "
    f"gemeldet Paar bemond {TWENTY} {FORTY}",
    "": "play plays played lead leads led with the then spiele spielt gespielt mit dem der die das den dann",
}
_FORM = tr_later("write [exchange] [close] [marry] CARD, such as 'AS', 'close AS' or 'marry KH'")


class Move(str):
    """A move is its own text, so `move == "close AS"` holds and it is valid JSON."""

    __slots__ = ()

    @classmethod
    def of(cls, card: Card, *, exchange: bool = False, close: bool = False, marry: bool = False) -> "Move":
        return cls("exchange " * exchange + "close " * close + "marry " * marry + card)

    @classmethod
    def parse(cls, text: object, notation: str | None = None, trump: Suit | None = None) -> "Move":
        """Read a move in any letter case, order and spelling. `trump` is the suit of "Atout" and of a forty."""
        if isinstance(text, Move) and _is_well_formed(text):
            return text
        parse_notation(notation)
        words = "" if is_blank(text) else tidy(text)
        try:
            tokens = scan(words, MOVE_WORDS, pack=PACK, trump=trump)
        except InvalidText as error:
            if error.code == "suit_missing" and trump and any(says(word, FORTY) for word in words.split()):
                rank = error.facts["word"]  # "40er König"
                whole = [f"{SUIT_SYMBOLS[trump]} {word}" if word == rank else word for word in words.split()]
                with suppress(InvalidText):
                    return cls.from_tokens(scan(whole, MOVE_WORDS, pack=PACK, trump=trump), trump)
            fault = tr("{text} is not a move: {reason}", text=quoted(text), reason=error.reason)
            if error.facts.get("suggestion", "") is None:
                fault = tr("{fault}. For a move, {form}", fault=fault, form=tr(_FORM))
            raise error.reworded(fault) from None
        return cls.from_tokens(tokens, trump)

    @classmethod
    def from_tokens(cls, tokens: Sequence[Token], trump: Suit | None = None) -> "Move":
        """The move of one card and any `MOVE_WORDS`, as `scan` found them."""
        text = " ".join(token.text for token in tokens)
        cards = [token.meaning for token in tokens if token.meaning in PACK]
        words = {token.meaning for token in tokens if token.meaning in MOVE_WORDS}
        twenty, forty = (any(says(token.text, worth) for token in tokens) for worth in (TWENTY, FORTY))
        if forty and trump and not cards:
            choices = [cls.of(card, **dict.fromkeys(words, True)) for card in couple(trump)]
            message = tr(
                "{text} does not say which card is led: do you mean {king}, or {queen}?",
                text=quoted(text),
                king=choices[0],
                queen=choices[1],
            )
            raise InvalidText(message, code="ambiguous_move", word=text, choices=choices)
        repeats = len({token.text.lower() for token in tokens}) < len(tokens)
        if len(cards) != 1 or repeats or any(token.meaning not in (*cards, *words) for token in tokens):
            raise InvalidText(
                tr("{text} is not a move; {form}", text=quoted(text), form=tr(_FORM)),
                code="not_a_move",
                word=text,
            )
        if trump and (twenty if cards[0][1] == trump else forty):
            message = tr(
                "{text} cannot be played: a marriage is worth 40 in trumps, and 20 in any other suit",
                text=quoted(text),
            )
            raise IllegalMove(message, code="marriage_worth", word=text)
        return cls.of(cards[0], **dict.fromkeys(words, True))

    @property
    def card(self) -> Card:
        return self[-2:]

    @property
    def exchange(self) -> bool:
        return "exchange" in self

    @property
    def close(self) -> bool:
        return "close" in self

    @property
    def marry(self) -> bool:
        return "marry" in self

    def __repr__(self) -> str:
        return str(self)


def shown_by(move: Move, face_up: Card | None) -> frozenset[Card]:
    """The cards that a move's exchange and marriage show. `face_up` is the card that lay there before it.

    The kernels' twin of this and of `ruled_out_by` is `engine/public.py`.
    """
    taken = (face_up,) if move.exchange and face_up else ()
    return frozenset(taken + couple(move.card[1]) if move.marry else taken)


def ruled_out_by(led: Card, reply: Card, trump: Suit) -> frozenset[Card]:
    """The cards that a follower in strict play would have had to play rather than `reply`."""
    done = duty(reply, led, trump)
    return frozenset(card for card in PACK if duty(card, led, trump) > done)


def says(word: str, spellings: str) -> bool:
    """Whether a word is one of these spellings."""
    return word not in PACK and fold(word) in fold(spellings).split()


def _is_well_formed(move: Move) -> bool:
    rebuilt = Move.of(move.card, exchange=move.exchange, close=move.close, marry=move.marry)
    return move.card in PACK and move == rebuilt
