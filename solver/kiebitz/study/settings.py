"""What a study is: a game, its rules, its players and a seed. These fix every row."""

from dataclasses import dataclass, field
from types import ModuleType
from typing import Any, NamedTuple

from kiebitz.compute.work import MAX_SEED
from kiebitz.errors import InvalidText, blaming, quoted
from kiebitz.language import tr
from kiebitz.reading.fields import is_blank, parse_choice, parse_int
from kiebitz.results import Json

FORMAT = 2
MAX_DEALS = 100_000_000
NETWORK = "network"
# The players who search and do not listen, in each game. A folder of format 1 has them, and ALIAS names them too.
SEARCHING = {"schnapsen": "expert", "fipsen": "table"}
ALIAS = "released"


class Sizes(NamedTuple):
    """In deals: a study by default, a chunk of work, and a batch of rows that the report reads at once."""

    default: int
    chunk: int
    batch: int


GAMES = {"schnapsen": Sizes(1000, 50, 1000), "fipsen": Sizes(16_000, 1000, 8000)}


def player_names(game: str) -> tuple[str, ...]:
    return NETWORK, SEARCHING[game], ALIAS


@dataclass(frozen=True)
class Settings:
    game: str
    rules: Any  # the game's own `Rules`
    seed: int
    by_network: bool = True
    players: str = field(default=NETWORK, compare=False)  # as they were named

    @classmethod
    def parse(cls, game: object, seed: object, rules: Json, players: object = NETWORK) -> "Settings":
        from kiebitz.games import game_named

        declared = game_named(game)
        game, kind = declared.name, declared.Rules
        with blaming("players"):
            players = parse_choice(players, player_names(game))
        with blaming("seed"):
            seed = parse_int(seed, 0, MAX_SEED)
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
        return cls(game, kind.parse(**given), seed, players == NETWORK, players)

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
    def sizes(self) -> Sizes:
        return GAMES[self.game]

    def play(self, deals: range) -> dict[str, list[Json]]:
        """The rows of some deals, table by table."""
        if self.game == "fipsen":
            from kiebitz.study.fipsen.rows import play

            return play(self, deals)
        from kiebitz.study.schnapsen import rows

        return (rows.play_by_network if self.by_network else rows.play)(self.rules, self.seed, deals)

    @property
    def questions(self) -> ModuleType:
        """The game's module that examines a study."""
        if self.game == "fipsen":
            import kiebitz.study.fipsen.questions as fipsen

            return fipsen
        import kiebitz.study.schnapsen.questions as schnapsen

        return schnapsen

    @property
    def valuing(self) -> ModuleType:
        """The game's module that serves `ask`."""
        if self.game == "fipsen":
            import kiebitz.study.fipsen.valuing as fipsen

            return fipsen
        import kiebitz.study.schnapsen.valuing as schnapsen

        return schnapsen
