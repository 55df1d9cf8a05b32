"""The network at match scores: its strength, the probe's gain at 1:1, and the guide's chapter on closing.

The figures are in docs/measurements.md and docs/strategy-schnapsen.md.
"""

import json
from itertools import product
from pathlib import Path

import click
import numpy as np
from matplotlib import rc_context
from matplotlib.figure import Figure

from kiebitz import schnapsen
from kiebitz.compute.compiled import Floats, Ints, hot, int64
from kiebitz.compute.work import subseed
from kiebitz.estimate import Estimate, mean_of
from kiebitz.schnapsen.engine.bits import EMPTY_STOCK, face_down_cards
from kiebitz.schnapsen.engine.encoding import encode_rules
from kiebitz.schnapsen.engine.public import Public, after_move, packed_needs
from kiebitz.schnapsen.engine.search import value_for
from kiebitz.schnapsen.engine.state import CLOSE, hand_after, may_close, play
from kiebitz.schnapsen.engine.transpositions import thread_memory
from kiebitz.schnapsen.policy.instinct import usual_options
from kiebitz.schnapsen.policy.network import Policy, draw_move, policy_of, weigh_moves
from kiebitz.schnapsen.policy.selfplay import fresh_deal
from kiebitz.schnapsen.policy.weights import shipped_model
from kiebitz.schnapsen.values.match_equity import chances_after, stakes_at
from kiebitz.schnapsen.values.probe import probe_deal
from kiebitz.study.charts import INK
from kiebitz.study.findings import shown
from kiebitz.study.schnapsen.styles import CLOSES_BY_COUNT, FREE, Style, closing_facts, styled_move

_ROOT, _RULES, _NEEDS = Path(__file__).parents[1], schnapsen.Rules(), range(1, 8)
_PER_TRUMP_SHORT, _USUAL_COUNT, _MOST_COUNT = 10, 55, 150  # the guide's count
# The guide's rules: the count to close at, and the scores at which each is tried against the usual one.
_TRIALS = {60: [(1, 2), (1, 4)], 50: [(2, 1), (4, 1)]}
_DUELS = (
    ("network(weights=network1)", {"deals": 400_000}),
    ("network(weights=network1)", {"deals": 400_000, "game_points": 1}),
    ("network(weights=network1)", {"matches": 40_000}),
    ("network(weights=network1)", {"matches": 20_000, "game_points": 12}),
    ("network(score=no)", {"deals": 200_000, "game_points": 1}),
    ("network(score=no)", {"matches": 40_000}),
    ("network(score=no)", {"matches": 20_000, "game_points": 12}),
    ("network(score=no)", {"deals": 200_000, "game_points": 12}),
    ("network(weights=expert)", {"deals": 100_000}),
)


@hot
def _play_all(
    policy: Policy, memory: Ints, rng: Ints, rules: int, needs: Ints, style: Style, results: Ints, leads: Ints
) -> None:
    """The results of a player with this style, who leads in every other deal. `needs` are for both cases.

    `leads` counts the network's own choices in that seat, by the guide's count and by whether it closed.
    """
    for number in range(len(results)):
        luck, seat = rng[0], number % 2
        state, public = fresh_deal(rng, rules), Public(int64(0), int64(0), needs[seat])
        while not state.result and state.stock != EMPTY_STOCK:
            move = draw_move(policy, weigh_moves(policy, state, public), rng)
            if state.turn == seat and may_close(state):
                hand, unseen = (
                    hand_after(state, usual_options(state)),
                    state.other | face_down_cards(state.stock),
                )
                in_sight, _, _, short = closing_facts(hand, unseen)
                count = state.points + state.pending + in_sight - _PER_TRUMP_SHORT * short
                leads[min(max(count, 0), _MOST_COUNT), int(move & CLOSE != 0)] += 1
                if style.habit != FREE:
                    move = styled_move(policy, state, public, style, move)
            public, state = after_move(public, state, move), play(state, move)
        results[number], rng[0] = value_for(memory, state, seat, int64(0)), luck + 1


def _played(need: int, other: int, style: Style, deals: int, seed: int) -> tuple[Ints, Ints]:
    results, leads = np.zeros(deals, dtype=np.int64), np.zeros((_MOST_COUNT + 1, 2), dtype=np.int64)
    needs = np.array([packed_needs(need, other), packed_needs(other, need)])
    _play_all(
        policy_of(), thread_memory(), np.array([seed]), encode_rules(_RULES), needs, style, results, leads
    )
    return results, leads


def _count_to_close(leads: Ints) -> int:
    """The count that agrees with most of the network's choices."""
    return int(np.argmax((leads[:, 1] - leads[:, 0])[::-1].cumsum()[::-1]))


def _chance_needed(need: int, other: int) -> float:
    """How often a close for 2, which costs 2 if it fails, must succeed to be as good as a sure 1."""
    worth = stakes_at(need, other, _RULES).utility
    return float((worth[3 + 1] - worth[3 - 2]) / (worth[3 + 2] - worth[3 - 2]))


def _gain_of_a_count(need: int, other: int, count: int, deals: int, seed: int) -> Estimate:
    """In the chance to win the match, against the usual count, on the same deals."""
    after = np.array([chances_after(need, other, _RULES, dealing) for dealing in (False, True)])
    chances = [
        after[np.arange(deals) % 2, _played(need, other, style, deals, seed)[0] + 3]
        for style in (Style(CLOSES_BY_COUNT, 0, _PER_TRUMP_SHORT, own) for own in (count, _USUAL_COUNT))
    ]
    return mean_of(chances[0] - chances[1])


def _draw(counts: Floats, needed: Floats, path: Path) -> None:
    panels = (
        (counts, "The count at which to close", "{:.0f}", (47, 63)),
        (
            100 * needed,
            "Rather than take a sure 1,\na close for 2 must succeed this often",
            "{:.0f}%",
            (50, 100),
        ),
    )
    colours = dict.fromkeys(("text.color", "axes.labelcolor", "xtick.color", "ytick.color"), INK)
    with rc_context(colours | {"font.size": 9.5, "svg.hashsalt": "kiebitz"}):
        figure = Figure((8, 4.4), layout="constrained")
        for axes, (cells, title, form, (low, high)) in zip(figure.subplots(1, 2), panels, strict=True):
            margin = (high - low) / 2  # keeps the darkest shades, on which no figure can be read, out of use
            axes.pcolormesh(
                _NEEDS, _NEEDS, cells, cmap="RdBu_r", vmin=low - margin, vmax=high + margin, ec="white"
            )
            for (row, column), cell in np.ndenumerate(cells):
                axes.text(column + 1, row + 1, form.format(cell), ha="center", va="center")
            axes.set(xlabel="The opponent needs", ylabel="You need", xticks=_NEEDS, yticks=_NEEDS, aspect=1)
            axes.set_title(title, loc="left", fontweight="bold", fontsize=10.5)
            axes.set_frame_on(False)
            axes.tick_params(length=0)
            axes.invert_yaxis()
        figure.savefig(path, metadata={"Date": None, "Creator": None} if path.suffix == ".svg" else None)


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.option("--seed", default=2026, show_default=True)
@click.option("--threads", type=int)
def strength(seed: int, threads: int | None) -> None:
    """The network against the earlier ones, and against itself when it is not told the score."""
    for rival, size in _DUELS:
        result = schnapsen.arena("network", rival, seed=seed, threads=threads, luck_adjusted=False, **size)
        wins = (
            ""
            if result.match_win is None
            else f", match {result.match_win:.2%} ± {result.match_win_ci95:.2%}"
        )
        print(
            f"{rival} {size}: {result.game_points_per_deal:+.4f} ± {result.ci95:.4f} a deal{wins}", flush=True
        )


@main.command()
@click.option("--deals", default=1000, show_default=True)
@click.option("--seed", default=2026, show_default=True)
def probe(deals: int, seed: int) -> None:
    """What the probe of `exploitability` adds to its chance of winning at 1:1."""
    model = shipped_model()
    gains = [probe_deal(model, _RULES, n % 2, 1024, subseed(seed, n), (1, 1)).sum() for n in range(deals)]
    print(shown(mean_of(np.array(gains) / 6), "+%"))  # at 1:1 a deal is worth -3 or 3


@main.command()
@click.option("--deals", default=20_000, show_default=True, help="At each score.")
@click.option("--trial-deals", default=100_000, show_default=True, help="For each rule and score.")
@click.option("--seed", default=2026, show_default=True)
def closing(deals: int, trial_deals: int, seed: int) -> None:
    """Write the guide's picture and figures. The rules are tried on other deals than those of the picture."""
    scores = list(product(_NEEDS, repeat=2))
    counts = [
        _count_to_close(_played(*score, Style(FREE), deals, subseed(seed, "count"))[1]) for score in scores
    ]
    counts, needed = (
        np.reshape(counts, (7, 7)),
        np.reshape([_chance_needed(*score) for score in scores], (7, 7)),
    )
    _draw(counts, needed, _ROOT / "docs" / "img" / "strategy" / "schnapsen-score.svg")
    gains = {
        f"close at {count} at {need}:{other}": shown(
            _gain_of_a_count(need, other, count, trial_deals, subseed(seed, "trial", need, other)), "+%"
        )
        for count, tried in _TRIALS.items()
        for need, other in tried
    }
    found = {"deals": deals, "trial_deals": trial_deals, "seed": seed, "gains": gains}
    text = json.dumps(found | {"counts": counts.tolist(), "chances_needed": needed.round(3).tolist()})
    (_ROOT / "data" / "studies" / "schnapsen-score.json").write_text(f"{text}\n")
    print(gains, counts, needed.round(2), sep="\n")


if __name__ == "__main__":
    main()
