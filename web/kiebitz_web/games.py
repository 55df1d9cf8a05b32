"""Games in progress. They stay on the server, which hands out only the person's view."""

import secrets
import threading
from abc import ABC, abstractmethod
from collections import OrderedDict

from kiebitz import fipsen, schnapsen
from kiebitz.errors import quoted
from kiebitz.fipsen.play.match import Sitting
from kiebitz.results import Json
from kiebitz_web.questions import FIPSEN_RULES, SCHNAPSEN_RULES
from kiebitz_web.replies import Refused

CONTINUE = "continue"  # lets a computer player act once, or starts the next deal


class Game(ABC):
    """`view` is what the person sees, with the `actions` that can come next. It is replaced, never changed."""

    fields: tuple[str, ...]

    def __init__(self, fields: Json, seed: int) -> None:
        self._lock = threading.Lock()
        self._start(fields, seed)
        self.view = self._look()

    def act(self, action: str) -> Json:
        with self._lock:
            self._act(action)
            self.view = self._look()
            return self.view

    def record(self) -> str:
        raise Refused(404, "only a Schnapsen match has a record")

    @abstractmethod
    def hint(self, budget: Json) -> Json: ...

    @abstractmethod
    def _start(self, fields: Json, seed: int) -> None: ...

    @abstractmethod
    def _act(self, action: str) -> None: ...

    @abstractmethod
    def _look(self) -> Json: ...


class SchnapsenGame(Game):
    fields = ("level", "game_points", *SCHNAPSEN_RULES)

    def _start(self, fields: Json, seed: int) -> None:
        options = {name: fields.pop(name) for name in ("level", "game_points") if name in fields}
        self._match = schnapsen.Match(**options, rules=schnapsen.Rules.parse(**fields), seed=seed)

    def _act(self, action: str) -> None:
        if action != CONTINUE:
            self._match.play(action)
        elif self._match.turn:
            self._match.play_computer()
        else:
            self._match.next_deal()

    def _look(self) -> Json:
        view = self._match.to_dict()
        actions = view.pop("moves") or ([] if self._match.winner else [CONTINUE])
        return view | {"game": "schnapsen", "actions": actions}

    def hint(self, budget: Json) -> Json:
        return self._match.hint(**budget).to_dict()

    def record(self) -> str:
        with self._lock:
            return str(self._match.record())


class FipsenGame(Game):
    fields = FIPSEN_RULES

    def _start(self, fields: Json, seed: int) -> None:
        self._sitting = Sitting.start(seed, fipsen.Rules.parse(**fields))

    def _act(self, action: str) -> None:
        self._sitting = self._sitting.advance() if action == CONTINUE else self._sitting.act(action)

    def _look(self) -> Json:
        view = self._sitting.to_dict()
        return view | {"game": "fipsen", "actions": view["actions"] or [CONTINUE]}

    def hint(self, budget: Json) -> Json:
        return fipsen.hint(self._sitting.view(), **budget).to_dict()


KINDS: dict[str, type[Game]] = {"schnapsen": SchnapsenGame, "fipsen": FipsenGame}


class Shelf:
    """The games of one server. When it is full, the game that has lain untouched for longest is dropped."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._games: OrderedDict[str, Game] = OrderedDict()

    def add(self, game: Game) -> str:
        key = secrets.token_hex(12)
        self._games[key] = game
        if len(self._games) > self._size:
            self._games.popitem(last=False)
        return key

    def get(self, key: str) -> Game:
        if key not in self._games:
            raise Refused(
                404,
                f"there is no game {quoted(key)}; the server keeps its last {self._size} games until it stops",
            )
        self._games.move_to_end(key)
        return self._games[key]
