"""A person against three computer players, deal after deal, with the deal passing to the left."""

from dataclasses import dataclass
from typing import Any

from kiebitz.compute.work import Budget, subseed
from kiebitz.errors import blaming
from kiebitz.fipsen.game.deal import Deal
from kiebitz.fipsen.game.pack import SEATS
from kiebitz.fipsen.players.computer import Hint, hint
from kiebitz.fipsen.roster import make_player
from kiebitz.fipsen.rules import DEFAULT_RULES, Rules
from kiebitz.play import match
from kiebitz.protocols import Player
from kiebitz.reading.fields import parse_choice
from kiebitz.results import Json

LEVELS = {"table": "table"}
DEFAULT_LEVEL = "table"
PLAYERS = ("me", "left", "across", "right")


@dataclass(frozen=True, kw_only=True)
class Sitting(match.Sitting[Deal]):
    """The players are numbered clockwise from the person, who is 0."""

    @classmethod
    def start(cls, seed: int, rules: Rules = DEFAULT_RULES, level: str = DEFAULT_LEVEL) -> "Sitting":
        """The person begins as forehand."""
        with blaming("level"):
            level = parse_choice(level, LEVELS)
        seed = Budget(seed=seed).seed
        return cls(seed=seed, level=level, deals=(Deal.shuffled(subseed(seed, "deal", 1), rules),))

    @classmethod
    def from_settings(cls, settings: Json) -> "Sitting":
        rules = Rules.parse(settings.get("first_lead"), settings.get("option_ranking"))
        return cls.start(settings["seed"], rules, settings.get("level") or DEFAULT_LEVEL)

    def settings(self) -> Json:
        return {"seed": self.seed, "level": self.level, **self.rules.to_dict()}

    @property
    def rules(self) -> Rules:
        return self.deal.rules

    def seat_in(self, number: int, player: int = 0) -> int:
        return SEATS[(player + 1 - number) % 4]

    @property
    def seats(self) -> tuple[int, ...]:
        """Each player's seat in this deal."""
        return tuple(self.seat_in(self.number, player) for player in range(4))

    def _next_deal(self) -> Deal:
        return Deal.shuffled(subseed(self.seed, "deal", self.number + 1), self.rules)

    def _new_player(self) -> Player:
        return make_player(LEVELS[self.level], subseed(self.seed, "player", self.number))

    def sheet(self) -> list[Json]:
        """A line for each finished deal. `declarer` is the player who scored, also with a Siebener Fips."""
        lines, totals = [], dict.fromkeys(PLAYERS, 0)
        for number, deal in enumerate(self.deals, 1):
            if deal.ending:
                names = {self.seat_in(number, player): name for player, name in enumerate(PLAYERS)}
                scores = {name: deal.scores[seat - 1] for seat, name in names.items()}
                totals = {name: total + scores[name] for name, total in totals.items()}
                lines.append(
                    {
                        "deal": number,
                        "ending": deal.ending,
                        "declarer": names.get(deal.fips or deal.auction.declarer or 0),
                        "contract": deal.contract and str(deal.contract),
                        "trump": deal.play and deal.play.trump,
                        "tricks": deal.play and deal.play.taken,
                        "scores": scores,
                        "totals": totals,
                    }
                )
        return lines

    @property
    def totals(self) -> tuple[int, ...]:
        sheet = self.sheet()
        return tuple(sheet[-1]["totals"].values()) if sheet else (0,) * len(PLAYERS)

    def hint(self, **budget: Any) -> Hint:
        return hint(self.view(), **budget)

    def to_dict(self) -> Json:
        players = [
            {"seat": seat, "cards": len(self.deal.hands[seat - 1]), "total": total}
            for seat, total in zip(self.seats, self.totals, strict=True)
        ]
        sheet = self.sheet()
        return self.view().to_dict() | {
            "level": self.level,
            "deal": self.number,
            "players": players,
            "sheet": sheet,
            "result": sheet[-1] if self.deal.ending else None,
            "summary": self.deal.summary,
        }
