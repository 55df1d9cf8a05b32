"""What a study is: a game, its rules, its players and a seed. These fix every row."""

from dataclasses import dataclass
from importlib import import_module
from typing import Any, NamedTuple

from kiebitz.compute.work import MAX_SEED
from kiebitz.errors import InvalidText, blaming, quoted
from kiebitz.language import tr
from kiebitz.reading.fields import is_blank, parse_choice, parse_int
from kiebitz.results import Json

FORMAT = 2
MAX_DEALS = 100_000_000
NETWORK, RELEASED = PLAYERS = ("network", "released")  # a folder of format 1 has the released ones


class Game(NamedTuple):
    """Sizes in deals: a study by default, a chunk of work, and a batch of rows that the report reads at once."""

    default: int
    chunk: int
    batch: int


GAMES = {"schnapsen": Game(1000, 50, 1000), "fipsen": Game(16_000, 1000, 8000)}
_ROWS = {
    ("schnapsen", NETWORK): ("rows", "play_by_network"),
    ("schnapsen", RELEASED): ("rows", "play"),
    ("fipsen", NETWORK): ("network_rows", "play"),
    ("fipsen", RELEASED): ("rows", "play"),
}


@dataclass(frozen=True)
class Settings:
    game: str
    rules: Any  # the game's own `Rules`
    seed: int
    players: str = NETWORK

    @classmethod
    def parse(cls, game: object, seed: object, rules: Json, players: object = NETWORK) -> "Settings":
        with blaming("players"):
            players = parse_choice(players, PLAYERS)
        with blaming("game"):
            game = parse_choice(game, GAMES)
        with blaming("seed"):
            seed = parse_int(seed, 0, MAX_SEED)
        kind = import_module(f"kiebitz.{game}.rules").Rules
        given = {name: value for name, value in rules.items() if not is_blank(value)}
        if game == "fipsen":
            whole = given.pop("rules") if isinstance(given.get("rules"), kind) else kind()
            if unknown := given.keys() - whole.to_dict():
                raise InvalidText(
                    tr(
                        "{name} is not a Fipsen rule; they are first_lead and option_ranking",
                        name=quoted(min(unknown)),
                    )
                )
            given = whole.to_dict() | given
        return cls(game, kind.parse(**given), seed, players)

    def to_dict(self) -> Json:
        return {"game": self.game, "seed": self.seed, "players": self.players, **self.rules.to_dict()}

    def __str__(self) -> str:
        return tr(
            "{game}, seed {seed}, {players} players, rules: {rules}",
            game=self.game.title(),
            seed=self.seed,
            players=self.players,
            rules=self.rules,
        )

    @property
    def sizes(self) -> Game:
        return GAMES[self.game]

    def play(self, deals: range) -> dict[str, list[Json]]:
        """The rows of some deals, table by table."""
        module, function = _ROWS[self.game, self.players]
        return getattr(self.module(module), function)(self.rules, self.seed, deals)

    def module(self, name: str) -> Any:
        """One of the game's modules: `questions` examines a study, and `valuing` serves `ask`."""
        return import_module(f"kiebitz.study.{self.game}.{name}")
