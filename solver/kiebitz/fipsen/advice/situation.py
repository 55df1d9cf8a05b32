"""What a question rests on: how it is to be answered, a seat's cards, the calls, and the worlds that they leave."""

from dataclasses import dataclass, replace
from functools import cached_property

from kiebitz.fipsen.beliefs.ranges import after_calls
from kiebitz.fipsen.beliefs.worlds import Evidence, Worlds
from kiebitz.fipsen.game.auction import PASS, Auction, Word
from kiebitz.fipsen.game.opponents import Opponents
from kiebitz.fipsen.game.pack import Cards
from kiebitz.fipsen.reading.fields import read_optional
from kiebitz.fipsen.selfplay import BY_NETWORK, EQUAL_SKILLS
from kiebitz.fipsen.values.sampling import NETWORK, Source, names_a_method, read_method


@dataclass(frozen=True)
class Model:
    """The `method` plays the cards, and the `opponents` make the others' calls.

    With `own_bidders`, the method's bidders sit in all four seats. The advice is then the call of the highest value,
    gamble or not.
    """

    method: str = NETWORK
    opponents: Opponents = Opponents()
    own_bidders: bool = False

    @classmethod
    def read(cls, method: object, opponents: object, known: Opponents | None = None) -> "Model":
        """From a question's fields. Without `opponents`, a named method brings its own bidders, and `auto` takes
        those that the seat has `known` at its table.
        """
        name, company = read_method(method), read_optional("opponents", Opponents.parse, opponents)
        if company is None and names_a_method(method):
            return cls(name, Opponents.parse("network" if name == NETWORK else "table"), own_bidders=True)
        return cls(name, company or known or Opponents())

    @property
    def by_table(self) -> bool:
        """Whether table bidders make all calls, and settle on a contract before they see the skat."""
        return self.own_bidders and self.method != NETWORK


@dataclass(frozen=True)
class Situation:
    """Before the first lead. `hand` is as dealt, and `skat` what the seat has taken up."""

    hand: Cards
    seat: int
    auction: Auction
    model: Model = Model()
    skat: Cards = ()

    @property
    def method(self) -> str:
        return self.model.method

    @cached_property
    def worlds(self) -> Source:
        evidence = Evidence.of(self.seat, self.hand, self.auction, self.skat)
        if self.model.by_table or all(seat == self.seat for seat, _ in self.auction.calls):
            return Worlds(evidence.by_table(self.auction))
        return after_calls(evidence, self.auction, self.model.opponents)

    def skills(self, blind: bool) -> tuple[int, ...] | None:
        """Who plays the cards, as `play_contracts` takes it."""
        return None if not blind else BY_NETWORK if self.method == NETWORK else EQUAL_SKILLS

    def if_it_stands(self, bid: Word) -> "Situation":
        """After a bid or hold of the seat, to which all the others pass."""
        won = self.auction.after(bid)
        while won.turn:
            won = won.after(PASS)
        return replace(self, auction=won)
