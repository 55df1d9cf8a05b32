"""A rule of thumb for closing: fitted to the study's positions, and then tried in a match on fresh deals."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import product

import numpy as np
import pandas as pd

from kiebitz.schnapsen import Rules
from kiebitz.schnapsen.rules import FAILED_CLOSE_RULES
from kiebitz.study import findings as say
from kiebitz.study.findings import SIGNED, Finding, cited
from kiebitz.study.schnapsen import matches, styles
from kiebitz.study.schnapsen.styles import Style
from kiebitz.study.tally import Summary

_WEIGHTS = list(product((0, 3, 5), (0, 5, 10)))  # for each winner, and against each trump that one is short
_LENGTHS = ([(0, 0)], [pair for pair in _WEIGHTS if not pair[0]], _WEIGHTS)
_ENOUGH = 0.9  # of the best gain; on the positions that chose it, a longer count looks better than it is
_MOST = 200  # no count reaches this
_NEVER = "never closes"


def rule_sets(rules: Rules) -> dict[str, Rules]:
    """The study's rules, and the same with the other cost of a failed close, by the column of their gain."""
    other = next(name for name in FAILED_CLOSE_RULES if name != rules.failed_close)
    return {"gain": rules, "other gain": replace(rules, failed_close=other)}


class Fit:
    """For each choice of weights, what closing would have gained at each count."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rule_sets(rules)
        self._gains = {column: np.zeros((len(_WEIGHTS), _MOST)) for column in self._rules}
        self._positions = 0

    def add(self, closes: pd.DataFrame) -> None:
        self._positions += len(closes)
        for row, (per_winner, per_short) in enumerate(_WEIGHTS):
            counts = closes["in_sight"] + per_winner * closes["winners"] - per_short * closes["trumps_short"]
            for column, gains in self._gains.items():
                gains[row] += np.bincount(counts.clip(0).astype(np.int64), closes[column].fillna(0), _MOST)

    def _by_length(self, column: str) -> dict[Style, float]:
        """The best count of each length, shortest first, and what it gains."""
        found = {}
        for weights in _LENGTHS:
            gains = self._gains[column][[_WEIGHTS.index(pair) for pair in weights]]
            from_here_up = gains[:, ::-1].cumsum(axis=1)[:, ::-1].round(6)
            row, threshold = np.unravel_index(from_here_up.argmax(), gains.shape)
            found[Style(styles.CLOSES_BY_COUNT, *weights[int(row)], int(threshold))] = from_here_up.max()
        return found

    def _best(self, column: str) -> Style:
        gains = self._by_length(column)
        return next(style for style, gain in gains.items() if gain >= _ENOUGH * max(gains.values()))

    def best(self) -> dict[Rules, Style]:
        """Under each rule set, the shortest count that gains nearly the most; nothing if the positions are too few."""
        found = {rules: self._best(column) for column, rules in self._rules.items()}
        return found if self._positions >= say.FEWEST else {}

    def rivals(self) -> list[Style]:
        return list(self._by_length("gain"))


def _in_words(style: Style) -> str:
    steps = ["Add up your points, your best marriage in hand, and the card points of your winners."]
    if style.per_winner:
        steps.append(f"Add {style.per_winner} for each winner.")
    if style.per_trump_short:
        steps.append(f"Take off {style.per_trump_short} for each unseen trump beyond the number of your own.")
    return " ".join([*steps, f"Close at {style.threshold} or more."])


def _counter(style: Style, rules: Rules) -> str:
    weights = f"+{style.per_winner} a winner, −{style.per_trump_short} a trump short"
    return f"closes at {style.threshold} ({weights}; {rules.failed_close})"


def players(fitted: Mapping[Rules, Style], rivals: Sequence[Style]) -> dict[str, tuple[Style, Rules]]:
    """The counters, the first rule set's counter under the other rule too, and a player who never closes."""
    if not fitted:
        return {}
    (own, style), (other, other_style) = fitted.items()
    counters = [(style, own), *((rival, own) for rival in rivals), (other_style, other), (style, other)]
    return {_NEVER: (Style(styles.NO_CLOSE), own)} | {_counter(*entry): entry for entry in counters}


def finding(summary: Summary, fitted: Mapping[Rules, Style], rivals: Sequence[Style]) -> Finding:
    key, question = "closing-count", "Is there a rule of thumb for closing?"
    if not fitted:
        return Finding(key, question, say.UNCLEAR, say.TOO_FEW, "")
    (own, style), (other, other_style) = fitted.items()
    never, counted, refitted, unchanged = (
        summary.figure("matches", "gain", matches.PLAYER, player)
        for player in (_NEVER, _counter(style, own), _counter(other_style, other), _counter(style, other))
    )
    reasons = (
        "Your winners are your trumps, the highest cards left of a suit, and any suit of which you hold more than "
        "you have not seen. On fresh deals, against a player who closes by "
        f"judgement, this count scores {cited(counted, SIGNED, 'game', ' game points a deal')}, and never closing "
        f"scores {say.shown(never)}. With the {other.failed_close} cost of a failed close the same count scores "
        f"{say.shown(unchanged)}"
    )
    if other_style == style:
        reasons += ", and no other fits better."
    else:
        reasons += f", and one fitted to that rule scores {say.shown(refitted)}: {_in_words(other_style)}"
    return say.measured(
        key,
        question,
        counted,
        _in_words(style),
        reasons,
        [matches.exhibit(summary, *players(fitted, rivals))],
    )
