"""The knockout auction.

Seats enter in turn. The survivor so far is the *earlier* seat of a duel and may hold; the newcomer is the
*later* seat and must raise or pass. Until somebody bids, there is no earlier seat.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from kiebitz.errors import IllegalMove, ImpossiblePosition, InvalidText, KiebitzError, LimitExceeded, quoted
from kiebitz.fipsen.game.contract import ALL_CONTRACTS, Contract
from kiebitz.fipsen.game.pack import Cards, courts_in, parse_seat, refuse_kieker_with_courts
from kiebitz.fipsen.rules import DEFAULT_RULES, Rules
from kiebitz.language import tr, tr_later
from kiebitz.reading.fields import is_blank, tidy
from kiebitz.results import listed

PASS, HOLD = "pass", "hold"
MAX_TEXT = 2000
Word = Contract | str  # a bid, PASS or HOLD

_WORDS = dict.fromkeys((PASS, "p", "passe", "passen", "passt", "weiter", "weg"), PASS)
_WORDS |= dict.fromkeys((HOLD, "h", "halte", "halten", "hält"), HOLD)


class Call(NamedTuple):
    seat: int
    word: Word

    def __str__(self) -> str:
        return f"{self.seat}:{self.word}"


def parse_word(value: object) -> Word:
    """One call: `pass`, `hold` or a contract."""
    try:
        return _WORDS.get(tidy(value).lower()) or Contract.parse(value)
    except InvalidText:
        raise InvalidText(
            tr(
                "{word} is not a call; write pass, hold or a bid such as 3, 2 hand ruten or kieker, with commas "
                "between calls",
                word=quoted(value),
            ),
            code="not_a_call",
        ) from None


@cache
def _commitments(bid: Contract, held: bool, rules: Rules) -> tuple[Contract, ...]:
    spoken = frozenset() if held else bid.options
    return tuple(
        contract
        for contract in ALL_CONTRACTS
        if contract.level == bid.level
        and contract.options >= spoken
        and contract.rank(rules) >= bid.rank(rules)
    )


@dataclass(frozen=True)
class Auction:
    """The calls so far. `bid` stands, and `holder` answers for it; `turn` is None once it is over."""

    rules: Rules = DEFAULT_RULES
    calls: tuple[Call, ...] = ()
    turn: int | None = 1
    bid: Contract | None = None
    holder: int | None = None
    earlier: int | None = None
    later: int = 1

    @classmethod
    def parse(cls, value: object, rules: Rules = DEFAULT_RULES) -> "Auction":
        """Read `2, 2 ruten, hold`, or with seats `1:2, 2:3, 1:hold`, or a list of such calls."""
        if isinstance(value, Iterable) and not isinstance(value, str):
            value = ",".join(map(tidy, value))
        text = "" if is_blank(value) else tidy(value)
        if len(text) > MAX_TEXT:
            raise LimitExceeded(
                tr("{text} is longer than {limit:,} characters", text=quoted(text), limit=MAX_TEXT)
            )
        auction = cls(rules)
        pieces = [] if text.lower() in ("-", "none") else re.split(r"[,;\n]", text)
        for number, piece in enumerate(filter(None, map(str.strip, pieces)), 1):
            try:
                seat, colon, word = piece.rpartition(":")
                auction = auction.after(parse_word(word), parse_seat(seat) if colon else None)
            except KiebitzError as error:
                place = tr("call {number}, {word}", number=number, word=quoted(piece))
                raise error.within(place, call=number) from None
        return auction

    @property
    def declarer(self) -> int | None:
        """The winner. None while the auction goes on, and when all have passed."""
        return self.holder if self.turn is None else None

    @property
    def may_hold(self) -> bool:
        return self.turn is not None and self.turn == self.earlier

    @property
    def rank(self) -> int:
        """The rank of the standing bid; 0 without one."""
        return self.bid.rank(self.rules) if self.bid else 0

    def legal_calls(self, hand: Cards) -> list[Word]:
        """What the seat on turn may say with this hand, from the lowest up."""
        if self.turn is None:
            return []
        bids = sorted(ALL_CONTRACTS, key=lambda contract: contract.rank(self.rules))
        words: list[Word] = [bid for bid in bids if bid.rank(self.rules) > self.rank]
        words = [PASS, HOLD, *words] if self.may_hold else [PASS, *words]
        return [word for word in words if not (self._is_kieker(word) and courts_in(hand))]

    def _is_kieker(self, word: Word) -> bool:
        bid = self.bid if word == HOLD else word
        return isinstance(bid, Contract) and bid.kieker

    def after(self, word: Word, seat: int | None = None) -> "Auction":
        """The auction after the next call. Hands are not known here: see `check_hand`."""
        if self.turn is None:
            raise IllegalMove(tr("the auction is over: {outcome}", outcome=self.outcome))
        if seat not in (None, self.turn):
            raise IllegalMove(
                tr("seat {seat} calls out of turn; it is seat {turn}'s turn", seat=seat, turn=self.turn)
            )
        called = replace(self, calls=(*self.calls, Call(self.turn, word)))
        if word == PASS:
            return called._next_duel()
        if isinstance(word, Contract):
            if word.rank(self.rules) <= self.rank:
                fault = (
                    tr_later("{call} does not outrank {bid}; seat {seat} may hold, raise or pass")
                    if self.may_hold
                    else tr_later("{call} does not outrank {bid}; seat {seat} may raise or pass")
                )
                raise IllegalMove(tr(fault, call=word, bid=self.bid, seat=self.turn))
            called = replace(called, bid=word)
        elif not self.may_hold:
            fault = (
                tr_later("only the earlier seat of a duel may hold; seat {seat} must bid or pass")
                if self.bid
                else tr_later("there is no bid to hold; seat {seat} must bid or pass")
            )
            raise IllegalMove(tr(fault, seat=self.turn))
        called = replace(called, holder=self.turn)
        if self.earlier is None:
            return called._next_duel()
        return replace(called, turn=self.later if self.may_hold else self.earlier)

    def _next_duel(self) -> "Auction":
        later = self.later + 1
        return replace(self, earlier=self.holder, later=later, turn=later if later <= 4 else None)

    def steps(self) -> Iterator[tuple["Auction", Call]]:
        """Each call, with the auction as it stood before it."""
        auction = Auction(self.rules)
        for call in self.calls:
            yield auction, call
            auction = auction.after(call.word)

    def kieker_seats(self) -> set[int]:
        """The seats that have bid or held a Kieker, and so were dealt no court card."""
        seats, bid = set(), None
        for seat, word in self.calls:
            bid = word if isinstance(word, Contract) else bid
            if word != PASS and bid and bid.kieker:
                seats.add(seat)
        return seats

    def check_hand(self, seat: int, hand: Cards) -> None:
        """Refuse a hand that could not have made this seat's calls."""
        if seat in self.kieker_seats():
            refuse_kieker_with_courts(hand)

    def commitments(self) -> tuple[Contract, ...]:
        """The contracts that honour the holder's last call: his spoken options, or the rank that he held."""
        if self.bid is None:
            return ()
        last = next(call.word for call in reversed(self.calls) if call.seat == self.holder)
        return _commitments(self.bid, last == HOLD, self.rules)

    def check_declaration(self, seat: int, contracts: Sequence[Contract]) -> list[Contract]:
        """Those of `contracts` that the seat can declare after these calls; an error if there is none.

        An unfinished auction rules out only the seats that have passed.
        """
        if Call(seat, PASS) in self.calls:
            raise ImpossiblePosition(tr("seat {seat} passed, and so cannot be the declarer", seat=seat))
        allowed = [c for c in contracts if self.turn is not None or c in self.commitments()]
        if not allowed:
            raise self.forbidding(contracts[0], self.commitments())
        return allowed

    def forbidding(self, wanted: object, allowed: Sequence[Contract]) -> ImpossiblePosition:
        """The error for a game that does not honour the winning call."""
        return ImpossiblePosition(
            tr(
                "{wanted} cannot be played: {outcome}, which allows {allowed}",
                wanted=wanted,
                outcome=self.outcome,
                allowed=listed(allowed, "or"),
            )
        )

    @property
    def outcome(self) -> str:
        """How things stand, in words."""
        if self.bid is None:
            return tr("nobody has bid") if self.turn else tr("all passed, so the cards are dealt again")
        if self.turn:
            return tr("seat {seat} stands at {bid}", seat=self.holder, bid=self.bid)
        return tr("seat {seat} won it at {bid}", seat=self.holder, bid=self.bid)

    def __str__(self) -> str:
        return ", ".join(map(str, self.calls))
