"""A person against three computer players, deal after deal, with the deal passing to the left."""

from dataclasses import dataclass, replace

from kiebitz.compute.work import Budget, subseed
from kiebitz.errors import IllegalMove
from kiebitz.fipsen.game.deal import Deal, View
from kiebitz.fipsen.game.pack import SEATS
from kiebitz.fipsen.players.computer import ComputerPlayer
from kiebitz.fipsen.rules import DEFAULT_RULES, Rules
from kiebitz.results import Json


@dataclass(frozen=True)
class Sitting:
    """Immutable, like its deal. The players are numbered clockwise from the person, who is 0."""

    seed: int
    deal: Deal
    number: int = 1
    earlier: tuple[int, ...] = (0, 0, 0, 0)  # each player's total before this deal

    @classmethod
    def start(cls, seed: int, rules: Rules = DEFAULT_RULES) -> "Sitting":
        """The person begins as forehand."""
        seed = Budget(seed=seed).seed
        return cls(seed, Deal.shuffled(subseed(seed, "deal", 1), rules))

    @property
    def seats(self) -> tuple[int, ...]:
        """Each player's seat in this deal."""
        return tuple(SEATS[(player + 1 - self.number) % 4] for player in range(4))

    @property
    def totals(self) -> tuple[int, ...]:
        scores = (0, 0, 0, 0) if self.deal.turn else self.deal.scores
        return tuple(total + scores[seat - 1] for total, seat in zip(self.earlier, self.seats, strict=True))

    def view(self) -> View:
        """All that the person knows of this deal."""
        return self.deal.view(self.seats[0])

    def act(self, action: str) -> "Sitting":
        """The sitting after the person's action."""
        if self.deal.turn not in (None, self.seats[0]):
            raise IllegalMove(f"it is seat {self.deal.turn}'s turn, not yours")
        return replace(self, deal=self.deal.apply(action))

    def advance(self) -> "Sitting":
        """The sitting after one action of a computer player, or with the next deal once this one is over."""
        deal, following = self.deal, self.number + 1
        if deal.turn is None:
            shuffled = Deal.shuffled(subseed(self.seed, "deal", following), deal.auction.rules)
            return Sitting(self.seed, shuffled, following, self.totals)
        if deal.turn == self.seats[0]:
            raise IllegalMove("it is your turn")
        computer = ComputerPlayer(subseed(self.seed, "player", self.number))
        return replace(self, deal=deal.apply(computer.act(deal.view(deal.turn))))

    def to_dict(self) -> Json:
        """What the person may be shown: no hidden card, and no seed."""
        players = [
            {"seat": seat, "cards": len(self.deal.hands[seat - 1]), "total": total}
            for seat, total in zip(self.seats, self.totals, strict=True)
        ]
        return self.view().to_dict() | {"deal": self.number, "players": players, "summary": self.deal.summary}
