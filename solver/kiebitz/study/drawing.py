"""Drawing positions that fit a user's question from seeded play, and valuing the habit in each."""

import random
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

from kiebitz.compute.stopping import checkpoint
from kiebitz.compute.work import subseed
from kiebitz.games import game_named
from kiebitz.results import Json
from kiebitz.study.parts import own_weights, valuing_of
from kiebitz.study.settings import Settings

Actions = Callable[[Any, Any], object] | str | Collection[str]
PLAYED_ON = 20  # past the horizon, one deal in so many goes on, and stands for them all


def _matches(actions: Actions, view: Any, action: str) -> bool:
    if callable(actions):
        return bool(actions(view, action))
    return action == actions if isinstance(actions, str) else action in actions


@dataclass(frozen=True)
class Question:
    """`horizon` is the last step of a deal at which a position is likely to fit, if that is known.

    Most deals stop there. The few that go on get a weight, so a wrong horizon costs precision but adds no bias.
    """

    settings: Settings
    when: Callable[[Any], object] | None
    habit: Actions
    alternative: Actions | None
    by: Callable[[Any], object] | None
    needs: tuple[int, int] | None = None  # in a Schnapsen match: the asker's and the opponent's
    horizon: int | None = None

    def rows(self, deals: range) -> list[Json]:
        with own_weights(self.settings):
            return [{"deal": number, **row} for number in deals for row in self._rows_of(number)]

    def _rows_of(self, number: int) -> list[Json]:
        checkpoint()
        game, seed = game_named(self.settings.game), subseed(self.settings.seed, "ask", number)
        score = {}
        if self.needs:  # the asker leads in every other deal
            score["game_points"] = self.needs[::-1] if number % 2 else self.needs
        deal, rng = (
            game.Deal.shuffled(seed, self.settings.rules, **score),
            random.Random(subseed(seed, "play")),
        )
        player, rows, weight = valuing_of(self.settings).network_player(seed), [], 1
        while deal.mover is not None:
            step, view = len(deal.history), deal.view(deal.mover)
            if row := self._compare(view, subseed(seed, "value", step)):
                rows.append({"step": step, "weight": weight, **row})
            if step == self.horizon:
                if subseed(seed, "on") % PLAYED_ON:
                    break
                weight = PLAYED_ON
            deal = deal.apply(player.choose(view, rng))
        return rows

    def _compare(self, view: Any, seed: int) -> Json | None:
        """The best action of each sort is picked on some worlds and judged on others, so chance favours neither."""
        if self.needs and view.game_points != self.needs[0]:
            return None
        if self.when is not None and not self.when(view):
            return None
        actions = view.legal_actions()
        follows = [action for action in actions if _matches(self.habit, view, action)]
        others = [action for action in actions if action not in follows]
        if follows and self.alternative is not None:
            others = [action for action in others if _matches(self.alternative, view, action)]
        if not (follows and others):
            return None
        valuing = valuing_of(self.settings)
        if len(follows + others) > 2:
            picks = valuing.blind_values(view, follows + others, subseed(seed, "pick"))
            follows, others = ([max(sort, key=picks.__getitem__)] for sort in (follows, others))
        values = valuing.blind_values(view, follows + others, subseed(seed, "judge"))
        case = valuing.moment(view) if self.by is None else self.by(view)
        choices = {"habit": str(follows[0]), "alternative": str(others[0])}
        return {
            "case": case,
            **choices,
            "gain": values[follows[0]] - values[others[0]],
            "position": view.to_dict(),
        }
