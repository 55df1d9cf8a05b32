"""What a question before the first lead rests on: a seat's cards, the calls, and the worlds that they leave."""

from dataclasses import dataclass
from functools import cached_property

from kiebitz.fipsen.beliefs.ranges import after_calls
from kiebitz.fipsen.beliefs.worlds import Evidence, Worlds
from kiebitz.fipsen.game.auction import Auction
from kiebitz.fipsen.game.opponents import Opponents
from kiebitz.fipsen.game.pack import Cards
from kiebitz.fipsen.selfplay import BY_NETWORK, EQUAL_SKILLS
from kiebitz.fipsen.values.sampling import NETWORK, Source


@dataclass(frozen=True)
class Situation:
    """`hand` is as dealt, and `skat` what the seat has taken up."""

    hand: Cards
    seat: int
    auction: Auction
    method: str = NETWORK
    skat: Cards = ()

    @cached_property
    def worlds(self) -> Source:
        evidence = Evidence.of(self.seat, self.hand, self.auction, self.skat)
        if self.method == NETWORK and any(seat != self.seat for seat, _ in self.auction.calls):
            return after_calls(evidence, self.auction, Opponents.parse("network"))
        return Worlds(evidence.by_table(self.auction))

    def skills(self, blind: bool) -> tuple[int, ...] | None:
        """Who plays the cards, as `play_contracts` takes it."""
        return None if not blind else BY_NETWORK if self.method == NETWORK else EQUAL_SKILLS
