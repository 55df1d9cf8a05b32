"""The PettingZoo environment of either game, on the readable rules."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from kiebitz.compute.work import MAX_SEED
from kiebitz.envs.layouts import Bits
from kiebitz.envs.stepping import Progress, coding_of, mask_of, rules_of
from kiebitz.errors import IllegalMove, ImpossiblePosition, blaming
from kiebitz.games import game_named
from kiebitz.language import tr
from kiebitz.reading.fields import parse_choice, parse_int

_RENDER_MODES = ["ansi", "human"]


class Environment(AECEnv):
    """An episode is one deal, and its only reward is the payoff at the end. `deal` holds all its cards."""

    def __init__(self, game: str, render_mode: str | None, rules: Mapping[str, Any]) -> None:
        super().__init__()
        self.game, self.rules, self.layout = (
            game_named(game).name,
            rules_of(game, rules),
            coding_of(game).LAYOUT,
        )
        with blaming("render_mode"):
            self.render_mode = render_mode and parse_choice(render_mode, _RENDER_MODES)
        self.metadata = {
            "name": f"kiebitz_{self.game}_v{self.layout.version}",
            "render_modes": _RENDER_MODES,
            "is_parallelizable": False,
        }
        self._seats = {f"player_{number}": seat for number, seat in enumerate(coding_of(game).SEATS)}
        self.possible_agents = list(self._seats)
        sizes = {"observation": self.layout.size, "action_mask": len(self.layout.actions)}
        self.observation_spaces = {
            agent: spaces.Dict({key: spaces.Box(0, 1, (size,), np.int8) for key, size in sizes.items()})
            for agent in self._seats
        }
        self.action_spaces = {agent: spaces.Discrete(len(self.layout.actions)) for agent in self._seats}
        self._coding, self._rng = coding_of(game), np.random.default_rng()
        self._progress = Progress(None)

    def __getstate__(self) -> dict[str, Any]:
        """A module can be neither copied nor pickled."""
        return vars(self) | {"_coding": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state, _coding=coding_of(state["game"]))

    @property
    def deal(self) -> Any:
        if self._progress.deal is None:
            raise ImpossiblePosition(tr("there is no deal yet: call reset first"))
        return self._progress.deal

    def observation_space(self, agent: str) -> spaces.Space:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """The next deal of the series that `seed` begins, or else `options["deal"]`, under its own rules."""
        deal = (options or {}).get("deal")
        if deal is not None and (not isinstance(deal, game_named(self.game).Deal) or deal.mover is None):
            raise ImpossiblePosition(tr("this is not an unfinished Deal of this game"), "deal")
        if seed is not None:
            with blaming("seed"):
                self._rng = np.random.default_rng(parse_int(seed, 0, MAX_SEED))
        if deal is None:
            deal = self._coding.deal_of(self._coding.shuffle(self._rng, 1)[0], self.rules)
        self._progress, self.agents = Progress(deal), list(self.possible_agents)
        self.rewards, self._cumulative_rewards = (dict.fromkeys(self.agents, 0.0) for _ in range(2))
        self.terminations, self.truncations = (dict.fromkeys(self.agents, False) for _ in range(2))
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._select_mover()

    def _select_mover(self) -> None:
        self.agent_selection = self.possible_agents[self._coding.SEATS.index(self.deal.mover)]

    def observe(self, agent: str) -> dict[str, Bits]:
        seat = self._seats[agent]
        view, begun = self.deal.view(seat), self._progress.begun if seat == self.deal.mover else ()
        return {
            "observation": self._coding.observe(view, begun),
            "action_mask": mask_of(self.layout, self._coding.legal(view, begun)),
        }

    def step(self, action: Any) -> None:
        """An action that the mask does not allow raises `IllegalMove`, and changes nothing."""
        if self.deal.mover is None:
            if action is not None or not self.agents:
                raise IllegalMove(tr("the deal is over: each agent steps once with None, and then reset"))
            self._was_dead_step(action)
            return
        self._progress = self._progress.after(self._coding, action)
        if self.deal.mover is None:
            self.rewards = {agent: float(self.deal.payoff(seat)) for agent, seat in self._seats.items()}
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        else:
            self._select_mover()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """What the selected agent sees."""
        view = self.deal.view(self._seats[self.agent_selection])
        text = "\n".join(f"{name}: {value}" for name, value in view.to_dict().items() if value)
        if self.render_mode != "human":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """There is nothing to release."""
