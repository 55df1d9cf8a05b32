"""Importing this registers `kiebitz_schnapsen` with OpenSpiel (the extra `rl`). docs/learning.md describes it."""

import random
from collections.abc import Callable, Mapping
from typing import Any, Self

import numpy as np

from kiebitz.envs.stepping import checked, require_extra

require_extra("pyspiel")

import pyspiel  # noqa: E402

from kiebitz.envs.schnapsen.chance import CHANCE, MOVE, OVER, Event, FromEnding, WholeDeal, events_seen  # noqa: E402
from kiebitz.envs.schnapsen.coding import LAYOUT, LONGEST_DEAL, MOVES  # noqa: E402
from kiebitz.errors import IllegalMove, KiebitzError, blaming, quoted  # noqa: E402
from kiebitz.language import tr  # noqa: E402
from kiebitz.play.roster import name_of  # noqa: E402
from kiebitz.schnapsen.advice.equilibrium.fields import parse_range  # noqa: E402
from kiebitz.schnapsen.advice.equilibrium.solving import question_of  # noqa: E402
from kiebitz.schnapsen.equilibrium.limits import DEFAULT_GAP, DEFAULT_MEMORY  # noqa: E402
from kiebitz.schnapsen.game.position import Position  # noqa: E402
from kiebitz.schnapsen.rules import SWITCHES, Rules  # noqa: E402

__all__ = ["load", "player"]

NAME = "kiebitz_schnapsen"
# A parameter has one type, and its default stands for "not given". OpenSpiel separates parameters by commas, so a
# slash stands for a comma within one.
_TEXTS = (
    "hand trump unseen led closed_by known not_held shown hints history exchanged opp_exchanged read_play"
)
_COUNTS = "points opp_points pending opp_pending points_at_close opp_points_at_close"
_RULES = ("rules", *SWITCHES)
_PARAMETERS: dict[str, str | int] = {
    **dict.fromkeys((*_RULES, *_TEXTS.split(), "range", "opp_range"), ""),
    **dict.fromkeys(_COUNTS.split(), -1),
}
_GAME_TYPE = pyspiel.GameType(
    short_name=NAME,
    long_name="Schnapsen, by Kiebitz",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=2,
    min_num_players=2,
    provides_information_state_string=True,
    provides_information_state_tensor=True,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification=_PARAMETERS,
)


def _tree_of(parameters: Mapping[str, Any]) -> WholeDeal:
    fields: dict[str, Any] = {
        name: value.replace("/", ",") if isinstance(value, str) else value
        for name, value in parameters.items()
        if value != _PARAMETERS[name]
    }
    if fields.keys() <= set(_RULES):
        return WholeDeal(Rules.parse(**fields))
    given = {name: fields.pop(name, None) for name in ("range", "opp_range")}
    position, ranges = Position.parse(**fields), []
    for name, size in (("range", len(position.hand)), ("opp_range", position.opp_hand_size)):
        with blaming(name):
            ranges.append(parse_range(given[name], position, size))
    return FromEnding(question_of(position, ranges[0], ranges[1], DEFAULT_GAP, DEFAULT_MEMORY).ending)


class Game(pyspiel.Game):
    def __init__(self, params: Mapping[str, Any] | None = None) -> None:
        self.tree = _tree_of(params or {})
        info = pyspiel.GameInfo(
            num_distinct_actions=len(MOVES),
            max_chance_outcomes=self.tree.most_outcomes,
            num_players=2,
            min_utility=-3.0,
            max_utility=3.0,
            utility_sum=0.0,
            max_game_length=LONGEST_DEAL,
        )
        super().__init__(_GAME_TYPE, info, dict(params or {}))

    def new_initial_state(self) -> "State":
        return State(self)

    def max_chance_nodes_in_history(self) -> int:
        return len(LAYOUT.cards)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> "Observer":
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=True)
        if params or not kind.public_info or kind.private_info != pyspiel.PrivateInfoType.SINGLE_PLAYER:
            raise KiebitzError(tr("this game has one kind of observation: all that one player has seen"))
        return Observer()


class State(pyspiel.State):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.node = game.tree.root

    @property
    def tree(self) -> WholeDeal:
        return self.get_game().tree

    def current_player(self) -> int:
        return self.node.player

    def is_terminal(self) -> bool:
        return self.node.player == OVER

    def _legal_actions(self, player: int) -> list[int]:
        return list(self.tree.legal(self.node))

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return self.tree.outcomes(self.node)

    def _apply_action(self, action: int) -> None:
        tree = self.tree
        if action not in (legal := tree.legal(self.node)):
            if self.node.player == OVER:
                raise IllegalMove(tr("'{move}' cannot be played: the deal is over", move=action))
            if self.node.player == CHANCE:
                actions = ", ".join(map(str, legal))
                raise IllegalMove(tr("{word} is not one of: {actions}", word=quoted(action), actions=actions))
            checked(LAYOUT, action, legal)
        self.node = tree.after(self.node, action)

    def _action_to_string(self, player: int, action: int) -> str:
        if player != CHANCE:
            return LAYOUT.actions[action]
        kind, seat = self.tree.next_step(self.node)
        return self.tree.name_of(Event(kind, seat, action)) if kind < MOVE else f"chance {action}"

    def returns(self) -> list[float]:
        if (state := self.node.state) is None:
            return [0.0, 0.0]
        result = -state.result if state.turn else state.result
        return [float(result), float(-result)]

    def resample_from_infostate(self, player_id: int, sampler: Callable[[], float]) -> "State":
        """A state that looks the same to the player. It reads nothing into the other's choices."""
        return _state_after(
            self.get_game(), self.tree.resampled(self.node.events, player_id, random.Random(sampler()))
        )

    def __str__(self) -> str:
        return self.tree.told(self.node, None)


class Observer:
    def __init__(self) -> None:
        self.tensor = np.zeros(LAYOUT.size, np.float32)
        self.dict = LAYOUT.split(self.tensor)

    def set_from(self, state: State, player: int) -> None:
        self.tensor[:] = state.tree.observation(state.node, player)

    def string_from(self, state: State, player: int) -> str:
        return state.tree.told(state.node, player)


def _state_after(game: Game, actions: list[int]) -> State:
    state = game.new_initial_state()
    for action in actions:
        state.apply_action(action)
    return state


def load(position: Position | None = None, **fields: Any) -> Game:
    """`pyspiel.load_game`, from a position and further fields in Kiebitz's own types."""

    def parameter(name: str, value: Any) -> str | int:
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, Mapping):  # a range
            return "; ".join(f"{hand}: {weight}" for hand, weight in value.items())
        return value if name in _COUNTS.split() else str(value).replace(",", "/")

    fields = (position.view().to_dict() if position else {}) | fields
    if isinstance(fields.get("rules"), Rules):
        fields = fields.pop("rules").to_dict() | fields
    if unknown := fields.keys() - _PARAMETERS.keys():
        raise KiebitzError(
            tr("the OpenSpiel game has no parameter {name}", name=quoted(min(unknown))), min(unknown)
        )
    return pyspiel.load_game(NAME, {name: parameter(name, value) for name, value in fields.items()})


class _BotPlayer:
    def __init__(self, make_bot: Callable[[Game, int], Any], name: str) -> None:
        self._make_bot, self.__name__ = make_bot, name

    def __call__(self) -> Self:
        return self

    def choose(self, view: Position, rng: random.Random) -> str:
        """The bot is shown a guess at the hidden cards, never the true ones."""
        game, events = load(rules=view.rules), list(events_seen(view))
        mover = next(event.seat for event in events[1:] if event.action >= 0)  # whose cards are known
        state = _state_after(game, game.tree.resampled(events, mover, rng))
        return MOVES[
            checked(LAYOUT, self._make_bot(game, rng.getrandbits(32)).step(state), state.legal_actions())
        ]


def player(make_bot: Callable[[Game, int], Any], name: str | None = None) -> _BotPlayer:
    """A player for the arena. For each move, `make_bot(game, seed)` gives an OpenSpiel bot, whose `step` is asked."""
    return _BotPlayer(make_bot, name or name_of(make_bot))


pyspiel.register_game(_GAME_TYPE, Game)
