"""What a study is: a game, its rules and a seed. These three fix every row."""

from dataclasses import dataclass
from importlib import import_module
from typing import Any, NamedTuple

from kiebitz.compute.work import MAX_SEED
from kiebitz.errors import InvalidText, blaming, quoted
from kiebitz.reading.fields import is_blank, parse_choice, parse_int
from kiebitz.results import Json

FORMAT = 1
MAX_DEALS = 100_000_000


class Game(NamedTuple):
    """Sizes in deals: a study by default, a chunk of work, and a batch of rows that the report reads at once."""

    default: int
    chunk: int
    batch: int


GAMES = {"schnapsen": Game(1000, 50, 1000), "fipsen": Game(16_000, 1000, 8000)}


@dataclass(frozen=True)
class Settings:
    game: str
    rules: Any  # the game's own `Rules`
    seed: int

    @classmethod
    def parse(cls, game: object, seed: object, rules: Json) -> "Settings":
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
                    f"{quoted(min(unknown))} is not a Fipsen rule; they are first_lead and option_ranking"
                )
            given = whole.to_dict() | given
        return cls(game, kind.parse(**given), seed)

    def to_dict(self) -> Json:
        return {"game": self.game, "seed": self.seed, **self.rules.to_dict()}

    def __str__(self) -> str:
        return f"{self.game.title()}, seed {self.seed}, rules: {self.rules}"

    def module(self, name: str) -> Any:
        """One of the game's modules: `rows` plays it, and `questions` examines it."""
        return import_module(f"kiebitz.study.{self.game}.{name}")
