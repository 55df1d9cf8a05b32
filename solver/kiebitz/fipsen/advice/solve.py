"""`solve`: a deal with all cards face up."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from kiebitz.cards import SUITS, CardList
from kiebitz.fipsen.game.contract import Contract
from kiebitz.fipsen.game.pack import (
    SEATS,
    Cards,
    four_hands,
    in_order,
    mask_of,
    parse_seat,
    read_cards,
    refuse_overlap,
    suit_word,
)
from kiebitz.fipsen.game.tricks import Play, replay, without
from kiebitz.fipsen.reading.fields import Seat, read, read_optional, read_trump
from kiebitz.fipsen.rules import Rules
from kiebitz.language import tr, trn
from kiebitz.reading.fields import is_blank, tidy
from kiebitz.results import Json, Key, Part, Result


@dataclass(frozen=True)
class Solution(Result):
    """Best play by both sides: `play` is the deal as asked, and `end` the same after five tricks."""

    hands: tuple[Cards, ...]
    contract: Contract | None
    rules: Rules
    play: Play
    end: Play

    KEYS = (
        Key("hands", str, lambda solved: " / ".join(map(" ".join, solved.hands))),
        Key("trump", str, lambda solved: solved.play.trump),
        Key("seat", int, lambda solved: solved.play.declarer),
        Key("plays", str, lambda solved: " ".join(solved.play.cards)),
        Part(Rules, lambda solved: solved.rules),
        "tricks",
        "line",
        Key("contract", str, lambda solved: str(solved.contract), when=lambda solved: solved.contract),
        Key("made", bool, when=lambda solved: solved.contract),
        "summary",
    )

    @property
    def tricks(self) -> int:
        """The declarer's tricks, those already taken included."""
        return self.end.taken

    @property
    def line(self) -> Cards:
        """The cards still to be played, in order."""
        return self.end.cards[len(self.play.cards) :]

    @property
    def made(self) -> bool | None:
        return self.tricks >= self.contract.need if self.contract else None

    @property
    def summary(self) -> str:
        taken = trn(
            "Seat {seat} takes {n} trick in {suit} with all cards face up",
            "Seat {seat} takes {n} tricks in {suit} with all cards face up",
            self.tricks,
            seat=self.play.declarer,
            suit=suit_word(self.play.trump),
        )
        if self.contract is None:
            return f"{taken}."
        if self.made:
            return tr("{tricks_taken}, so {contract} is made.", tricks_taken=taken, contract=self.contract)
        return tr("{tricks_taken}, so {contract} is lost.", tricks_taken=taken, contract=self.contract)

    def _table(self) -> list[Json]:
        played = enumerate(zip(self.end.seats, self.end.cards, strict=True))
        return [
            {"trick": index // 4 + 1, "seat": seat, "card": card, "winner": self.end.winners[index // 4]}
            for index, (seat, card) in played
        ]


@dataclass(frozen=True)
class OpenDeal:
    """The validated input of `solve`. `hands` are what seats 1 to 4 still hold after `play`."""

    hands: dict[int, Cards]
    play: Play
    contract: Contract | None
    rules: Rules

    @classmethod
    def parse(
        cls,
        hands: str | Sequence[CardList],
        trump: str | None,
        seat: Seat,
        contract: str | int | None = None,
        plays: CardList | None = None,
        first_lead: str | None = None,
        option_ranking: str | None = None,
        notation: str | None = None,
    ) -> "OpenDeal":
        rules = Rules.parse(first_lead, option_ranking)
        held = read("hands", _read_hands, hands, notation)
        declarer, bid = read("seat", parse_seat, seat), read_optional("contract", Contract.parse, contract)
        start = Play(declarer, read_trump(trump, bid, notation), rules.first_leader(declarer))
        cards = read("plays", read_cards, plays, notation)
        play, left = read("plays" if cards else "hands", replay, start, cards, held)
        return cls(left, play, bid and read("contract", bid.with_trump, start.trump), rules)

    def arguments(self) -> tuple[tuple[int, int, int, int], int, int, int]:
        """The hands, trump, leader and table of the search kernels."""
        play = self.play
        table, leader = mask_of(play.trick), (play.turn - len(play.trick) - play.declarer) % 4
        masks = [mask_of(self.hands[seat]) | mask_of(play.played_by(seat)) & table for seat in SEATS]
        own, left, across, right = masks[play.declarer - 1 :] + masks[: play.declarer - 1]
        return (own, left, across, right), SUITS.index(play.trump), leader, table

    def tricks(self) -> int:
        from kiebitz.fipsen.engine.search import best_tricks

        return self.play.taken + best_tricks(*self.arguments(), 0, np.zeros(1, np.int64))

    def successors(self) -> list["OpenDeal"]:
        """The deal after each legal card, the lowest first."""
        turn, hand = self.play.turn, self.hands[self.play.turn]
        return [
            OpenDeal(
                self.hands | {turn: without(hand, [card])}, self.play.after(card), self.contract, self.rules
            )
            for card in reversed(self.play.legal_cards(hand))
        ]


def _read_hands(value: object, notation: str | None) -> dict[int, Cards]:
    parts = value if isinstance(value, list | tuple) else [] if is_blank(value) else tidy(value).split("/")
    hands = {
        seat: in_order(read_cards(part, notation))
        for seat, part in zip(SEATS, four_hands(parts), strict=True)
    }
    refuse_overlap(*hands.values())
    return hands


def solve(
    hands: str | Sequence[CardList],
    trump: str | None,
    seat: Seat,
    *,
    contract: str | int | None = None,
    plays: CardList | None = None,
    first_lead: str | None = None,
    option_ranking: str | None = None,
    notation: str | None = None,
) -> Solution:
    """The tricks that the declarer in `seat` takes with all cards face up, and a line that shows it.

    `hands` run from seat 1, and may include the cards in `plays`.
    """
    asked = deal = OpenDeal.parse(hands, trump, seat, contract, plays, first_lead, option_ranking, notation)
    tricks = deal.tricks()
    while len(deal.play.winners) < 5:
        deal = next(after for after in deal.successors() if after.tricks() == tricks)
    dealt = tuple(in_order(deal.play.played_by(place)) for place in SEATS)
    return Solution(dealt, asked.contract, asked.rules, asked.play, deal.play)
