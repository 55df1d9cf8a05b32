"""How far Schnapsen's default answers can be believed: the figures in docs/measurements.md."""

import random
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path

import click
import numpy as np
import pandas as pd

from endings import from_play
from kiebitz import schnapsen
from kiebitz.compute.processes import process_map
from kiebitz.compute.work import Budget, subseed
from kiebitz.estimate import Z95, Share, mean_of
from kiebitz.schnapsen.advice.figures import verdict_of
from kiebitz.schnapsen.advice.valuation import deciding_values
from kiebitz.schnapsen.beliefs.worlds import Worlds
from kiebitz.schnapsen.engine.encoding import encode_moves
from kiebitz.schnapsen.values.rollout import rollout_judge

_seed_option = click.option("--seed", default=2026, show_default=True)
_ASKED_SHARE = 0.25  # of the decisions
_TEMPTING = 0.5  # a close with open cards is at most so far behind the best move
_STRONG = 0.8  # a chance to win


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@_seed_option
def openings(seed: int) -> None:
    """The default value of 100 opening hands, against a long playout by the network of expert."""
    gaps = []
    for number in range(100):
        view = schnapsen.Deal.shuffled(subseed(seed, number)).view()
        answer = schnapsen.analyze(view, seed=number)
        worlds, move = Worlds(view).sample(20_000, seed), encode_moves([answer.best], view.trump)
        gaps.append(answer[answer.best].value - rollout_judge(view).results(worlds, move).mean())
    size, bias = mean_of(np.abs(gaps)), mean_of(gaps)
    print(
        f"Off by {size.mean:.3f} ± {size.ci95:.3f} on average; higher by {bias.mean:+.3f} ± {bias.ci95:.3f}"
    )


@main.command()
@click.option("--count", default=200, show_default=True)
@_seed_option
def closes(count: int, seed: int) -> None:
    """The verdicts on tempting closes from the network's own play, each with its history."""
    verdicts: list[str] = []
    for view in _leads(seed):
        quick = schnapsen.analyze(view, method="determinization", samples=32)
        if max(entry.value for entry in quick.moves if entry.move.close) >= max(
            0, quick.moves[0].value - _TEMPTING
        ):
            valuation = deciding_values(view, view.legal_moves(), Budget())
            verdicts.append(verdict_of(valuation.valued))
        if len(verdicts) == count:
            break
    print(*(f"{name}: {Share.of(verdicts.count(name), count)}" for name in sorted(set(verdicts))), sep="\n")


def _leads(seed: int) -> Iterator[schnapsen.Position]:
    """At most one from each deal."""
    rng, player = random.Random(seed), schnapsen.make_player("network")
    while True:
        deal = schnapsen.Deal.shuffled(rng.getrandbits(62))
        for _ in range(2 * rng.randrange(5)):
            deal = deal if deal.outcome else deal.play(player.choose(deal.view(), rng))
        if not deal.outcome and deal.view().why_no_close() is None:
            yield deal.view()


@main.command()
@click.option("--count", default=200, show_default=True)
@_seed_option
def budgets(count: int, seed: int) -> None:
    """The best move at 1,024 samples against the default's, on positions of all stages. Half have no history."""
    same = level = 0
    for number, view in enumerate(islice(from_play(lambda view: True, seed), count)):
        view = replace(view, history=()) if number % 2 and view.played else view
        default, smaller = (schnapsen.analyze(view, samples=samples, threads=1) for samples in (None, 1024))
        one, other = default[smaller.best], smaller[default.best]
        errors = one.loss_ci95 + other.loss_ci95 + max(one.loss_model_error, other.loss_model_error)
        same += default.best == smaller.best
        level += default.best != smaller.best and max(one.loss, other.loss) <= errors
    print(
        f"Of {count}: the same in {same}, level within the errors in {level}, apart in {count - same - level}"
    )


def _chance(view: schnapsen.Position, samples: int, seed: int) -> tuple[schnapsen.Move, float]:
    """The best move at 1:1, and its chance when nobody peeks."""
    view = replace(view, game_points=1, opp_game_points=1)
    best = deciding_values(view, view.legal_moves(), Budget(samples=samples, seed=seed, threads=1)).best
    return best.move, best.entry(best).blind_match_win or 0.0


def _one_decision_later(view: schnapsen.Position, move: schnapsen.Move, seed: int) -> float:
    deal, opponent = schnapsen.sample_deal(view, seed).play(move), schnapsen.make_player("network")
    while not deal.outcome and deal.turn:
        seen = replace(deal.view(hints=False), game_points=1, opp_game_points=1)
        deal = deal.play(opponent.choose(seen, random.Random(seed)))
    return float(deal.payoff(0) > 0) if deal.outcome else _chance(deal.view(hints=False), 4096, seed)[1]


@main.command()
@click.option("--count", default=60, show_default=True)
@click.option("--worlds", default=16, show_default=True, help="For each hand.")
@_seed_option
def later(count: int, worlds: int, seed: int) -> None:
    """At 1:1, a strong hand's stated chance against the mean answer one decision later."""
    leads = from_play(lambda view: view.stock_is_open and not view.led and view.trick_number <= 3, seed)
    views = (replace(view, history=()) for view in leads)
    gains = []
    for number, view in enumerate(islice((v for v in views if _STRONG <= _chance(v, 128, 0)[1] < 1), count)):
        move, stated = _chance(view, 4096, 1)
        then = [_one_decision_later(view, move, subseed(seed, number, world)) for world in range(worlds)]
        gains.append(100 * (np.mean(then) - stated))
    gain = mean_of(gains)
    print(f"One decision later the chance is higher by {gain.mean:+.1f} ± {gain.ci95:.1f} percentage points")


def _predictions(samples: int, seed: int) -> list[dict[str, float | str]]:
    """One deal of master against itself. For some moves: what the answer said of them, and what happened."""
    deal, rng = schnapsen.Deal.shuffled(seed), random.Random(seed + 1)
    player, asked = schnapsen.make_player(f"master({samples})"), []
    while deal.outcome is None:
        view = deal.view()
        move = player.choose(view, rng)
        if view.face_down and len(view.legal_moves()) > 1 and rng.random() < _ASKED_SHARE:
            budget = Budget(samples=samples, seed=rng.getrandbits(62), threads=1)
            valuation = deciding_values(view, [move], budget)
            asked.append((deal, view, valuation.best.entry(valuation.best), valuation.belief.opp_cards()))
        deal = deal.play(move)
    rows: list[dict[str, float | str]] = []
    for then, view, entry, cards in asked:
        result, held = deal.payoff(then.turn), then.seats[1 - then.turn].hand
        pairs = [("value", entry.value, result), ("win", entry.win, result > 0)]
        pairs += [("opp_cards", chance, card in held) for card, chance in cards.items()]
        rows += [
            {"deal": seed, "trick": view.trick_number, "kind": k, "said": s, "was": float(w)}
            for k, s, w in pairs
        ]
    return rows


def _errors(rows: pd.DataFrame) -> pd.Series:
    """The mean error, with an interval that takes a deal's decisions together."""
    error = rows["was"] - rows["said"]
    by_deal = (error - error.mean()).groupby(rows["deal"]).sum()
    ci95 = Z95 * np.sqrt((by_deal**2).sum()) / len(rows)
    return pd.Series({"said": rows["said"].mean(), "error": error.mean(), "ci95": ci95, "n": len(rows)})


@main.command()
@click.option("--deals", default=5000, show_default=True)
@click.option("--samples", default=256, show_default=True, help="For master, and for the answers.")
@click.option("--plot", type=click.Path(path_type=Path))
@_seed_option
def calibration(deals: int, samples: int, plot: Path | None, seed: int) -> None:
    """What the answers predict against what happens, when master plays itself."""
    seeds = [subseed(seed, number) for number in range(deals)]
    frame = pd.DataFrame([row for rows in process_map(partial(_predictions, samples), seeds) for row in rows])
    value, win, cards = (frame[frame["kind"] == kind] for kind in ("value", "win", "opp_cards"))
    fifths = np.linspace(0, 1, 6).tolist()
    groups = {
        "Game points, by trick": value.groupby(value["trick"].clip(upper=6)),
        "Game points, by predicted value": value.groupby(np.digitize(value["said"], [-2, -1, 0, 1, 2])),
        "Chance to win": win.groupby(np.digitize(win["said"], fifths[1:-1])),
        "Chance that he holds a card": cards.groupby(np.digitize(cards["said"], fifths[1:-1])),
    }
    tables = {title: grouped[["deal", "said", "was"]].apply(_errors) for title, grouped in groups.items()}
    for title, table in tables.items():
        print(f"{title}\n{table.round(3).to_string()}\n")
    if plot:
        _draw(tables, plot)


def _draw(tables: dict[str, pd.DataFrame], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8, 5.5), layout="constrained")
    for number, (axes, (title, table)) in enumerate(
        zip(figure.subplots(2, 2).flat, tables.items(), strict=True)
    ):
        band = 0.1 if number < 2 else 0.04
        axes.axhspan(-band, band, color="#e4eee4")
        axes.axhline(0, color="grey", linewidth=0.8)
        axes.errorbar(
            table["said"] if number else table.index, table["error"], table["ci95"], fmt="o", color="#1f5f3f"
        )
        axes.set(title=title, ylabel="Happened less predicted", ylim=(-2 * band, 2 * band))
        axes.set_xlabel("Predicted" if number else "Trick (6: or later)")
    figure.savefig(path, dpi=110)


if __name__ == "__main__":
    main()
