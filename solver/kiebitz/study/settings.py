"""What a study is: a game, its rules, its players and a seed. These fix every row."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from kiebitz.compute.work import MAX_SEED
from kiebitz.errors import InvalidText, blaming, quoted
from kiebitz.language import tr
from kiebitz.reading.fields import is_blank, parse_choice, parse_int
from kiebitz.results import Json

FORMAT = 3
MAX_DEALS = 100_000_000
NETWORK = "network"
# The players who do not listen, in each game. A folder of format 1 has them, and ALIAS names them too.
EARLIER_PLAYERS = {"schnapsen": "expert", "fipsen": "table"}
ALIAS = "released"


class Sizes(NamedTuple):
    """In deals: a study by default, a chunk of work, and a batch of rows that the report reads at once."""

    default: int
    chunk: int
    batch: int


GAMES = {"schnapsen": Sizes(1000, 50, 1000), "fipsen": Sizes(16_000, 1000, 8000)}


def player_names(game: str) -> tuple[str, ...]:
    return NETWORK, EARLIER_PLAYERS[game], ALIAS


@dataclass(frozen=True)
class Settings:
    game: str
    rules: Any  # the game's own `Rules`
    seed: int
    players: str = field(compare=False)  # as they were named
    by_network: bool
    weights: str | None = None  # Schnapsen's network
    opponents: Any = None  # Fipsen's `Opponents`

    @classmethod
    def parse(cls, game: object, seed: object, fields: Json, players: object = NETWORK) -> "Settings":
        """`fields` are the game's rule fields, and Schnapsen's `weights` or Fipsen's `opponents`."""
        from kiebitz.games import game_named

        declared = game_named(game)
        with blaming("players"):
            players = parse_choice(players, player_names(declared.name))
        with blaming("seed"):
            seed = parse_int(seed, 0, MAX_SEED)
        given, by_network = (
            {name: one for name, one in fields.items() if not is_blank(one)},
            players == NETWORK,
        )
        if declared.name == "fipsen":
            opponents = _opponents(given.pop("opponents", None), by_network)
            return cls(
                "fipsen", _fipsen_rules(declared.Rules, given), seed, players, by_network, None, opponents
            )
        weights = _weights(given.pop("weights", None))
        return cls("schnapsen", declared.Rules.parse(**given), seed, players, by_network, weights)

    @property
    def company(self) -> Json:
        """What the game has to say of its players beside their name."""
        return {"weights": self.weights} if self.weights else {"opponents": str(self.opponents)}

    def to_dict(self) -> Json:
        return (
            {"game": self.game, "seed": self.seed, "players": self.players}
            | self.company
            | self.rules.to_dict()
        )

    def __str__(self) -> str:
        return tr(
            "{game}, seed {seed}, {players} players, {company}, rules: {rules}",
            game=self.game.title(),
            seed=self.seed,
            players=self.players,
            company=tr("weights: {name}", name=self.weights)
            if self.weights
            else tr("opponents: {names}", names=self.opponents),
            rules=self.rules,
        )

    @property
    def sizes(self) -> Sizes:
        return GAMES[self.game]


def first_company(game: object, players: object) -> Json:
    """The `company` of a folder whose manifest names none."""
    if game == "fipsen":
        return {"opponents": NETWORK if players == NETWORK else EARLIER_PLAYERS["fipsen"]}
    from kiebitz.schnapsen.policy.weights import FIRST

    return {"weights": FIRST}


def _weights(name: object) -> str:
    from kiebitz.schnapsen.policy.weights import NETWORKS, NEWEST

    with blaming("weights"):
        return parse_choice(name or NEWEST, NETWORKS)


def _opponents(names: object, by_network: bool) -> Any:
    from kiebitz.fipsen.game.opponents import HONEST, Opponents

    table = EARLIER_PLAYERS["fipsen"]
    with blaming("opponents"):
        opponents = Opponents.parse(names or (HONEST if by_network else table))
        if not by_network and str(opponents) != table:
            raise InvalidText(
                tr("the table players bid by the table; other bidders need the network players")
            )
    return opponents


def _fipsen_rules(kind: Any, given: Json) -> Any:
    whole = given.pop("rules") if isinstance(given.get("rules"), kind) else kind()
    if unknown := given.keys() - whole.to_dict():
        raise InvalidText(
            tr(
                "{name} is not a Fipsen rule; they are first_lead and option_ranking",
                name=quoted(min(unknown)),
            )
        )
    return kind.parse(**whole.to_dict() | given)
