"""`kiebitz schnapsen equilibrium`: an ending with both players blind."""

import json
from pathlib import Path
from typing import Any

import click

from kiebitz.errors import InvalidText, quoted
from kiebitz.estimate import percent
from kiebitz.language import number, tr, trc, trn
from kiebitz.reading.files import check_writable, write_atomically
from kiebitz.reading.rows import Row
from kiebitz.results import Json
from kiebitz.schnapsen import Equilibrium
from kiebitz.schnapsen.advice.equilibrium.answer import StrategyLine
from kiebitz.schnapsen.equilibrium.limits import DEFAULT_MEMORY, GIGABYTE
from kiebitz.schnapsen.questions import EQUILIBRIUM
from kiebitz_cli.batch import answer, check_not_a_source
from kiebitz_cli.formats import save_table
from kiebitz_cli.help import command
from kiebitz_cli.options import question_options
from kiebitz_cli.schnapsen.recorded import from_record, turn_options
from kiebitz_cli.schnapsen.text import show_position
from kiebitz_cli.terminal import Screen, note

_OUT_SUFFIXES = (".csv", ".xlsx", ".json", ".jsonl")


def _share(chance: float) -> str:
    return percent(chance) if chance >= 0.005 else "-"


def _show(screen: Screen, solved: Equilibrium) -> None:
    screen.say(solved.summary.headline, "bold")
    screen.say(solved.summary.details)
    screen.say()
    match = [trc("schnapsen", "Match")] if solved.match_win is not None else []
    screen.table(
        [
            trc("schnapsen", "Move"),
            trc("schnapsen", "How often"),
            *match,
            trc("schnapsen", "Value"),
            *(f"{result:+d}" for result in solved.moves[0].outcomes),
        ],
        [
            [
                entry.move,
                _share(entry.frequency),
                *(number(entry.match_win or 0.0, ".1%") for _ in match),
                number(entry.value, "+.2f"),
                *map(_share, entry.outcomes.values()),
            ]
            for entry in solved.moves
        ],
    )
    screen.say()
    screen.say(
        tr("Values are game points when nobody peeks; +3 to -3 are the chances of each result."), "dim"
    )
    screen.say(
        trn(
            "Solved over {n:,} deal, in about {memory:g} GB of memory.",
            "Solved over {n:,} deals, in about {memory:g} GB of memory.",
            solved.deals,
            memory=solved.memory_gb,
        ),
        "dim",
    )
    screen.say()
    show_position(screen, solved.position, solved.notes)


def _save(path: str, lines: list[Json]) -> None:
    suffix = Path(path).suffix.lower()
    if suffix in (".json", ".jsonl"):
        texts = [json.dumps(line) for line in lines]
        text = "[\n" + ",\n".join(texts) + "\n]" if suffix == ".json" else "\n".join(texts)
        write_atomically(path, f"{text}\n".encode())
    else:
        save_table(path, ("row", *StrategyLine._fields), lines)
    note(
        trn(
            "Saved {n:,} line of strategy in {path}.",
            "Saved {n:,} lines of strategy in {path}.",
            len(lines),
            path=path,
        )
    )


def _check_out(path: str, flags: dict[str, Any]) -> None:
    if Path(path).suffix.lower() not in _OUT_SUFFIXES:
        message = tr(
            "{path} should end in one of {endings}", path=quoted(path), endings=", ".join(_OUT_SUFFIXES)
        )
        raise InvalidText(message, "out", code="not_a_choice", choices=list(_OUT_SUFFIXES))
    check_writable(path)
    check_not_a_source(path, flags)


@command(short_help="Solve an ending exactly, with both players blind.")
@question_options(EQUILIBRIUM)
@turn_options
@click.option("--out", metavar="FILE", help="Save every hand's strategy, as .csv, .xlsx, .json or .jsonl.")
@click.option(
    "--depth", metavar="N", help="How many moves deep that strategy goes, for both players. [default: 1]"
)
@click.option(
    "--memory",
    metavar="GB",
    help=f"Refuse an ending that needs more. [default: {DEFAULT_MEMORY // GIGABYTE}]",
)
def equilibrium(**flags: Any) -> None:
    """The play that cannot be exploited, in a closed deal or from trick 4 on. It may be a mix of moves.

    \b
      kiebitz schnapsen equilibrium --hand "AS TH QC AD KD" --trump JD \\
        --unseen "JH AC TC KC TD QD" --points 41 --opp-points 38
      kiebitz schnapsen equilibrium --record game.txt --trick 4 --opp-habit "never close"

    Neither player sees the other's cards, and both know which hands the other may hold.
    """
    lines: list[Json] = []
    if flags["out"] is not None:
        _check_out(flags["out"], flags)
    elif flags["depth"] is not None:
        raise click.UsageError(tr("--depth needs --out"))

    def keep(row: Row, solved: Equilibrium) -> None:
        lines.extend({"row": row.number, **choice._asdict()} for choice in solved.strategy)

    try:
        answer(
            EQUILIBRIUM,
            flags,
            _show,
            keep if flags["out"] else None,
            memory=flags["memory"],
            depth=flags["depth"],
            **from_record(flags),
        )
    finally:  # also when some rows were bad, or the user stopped it
        if lines:
            _save(flags["out"], lines)
