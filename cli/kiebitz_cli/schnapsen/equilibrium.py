"""`kiebitz schnapsen equilibrium`: an ending with both players blind."""

import json
from pathlib import Path
from typing import Any

import click

from kiebitz.compute.work import BudgetOptions
from kiebitz.errors import InvalidText, quoted
from kiebitz.estimate import percent
from kiebitz.language import number, tr, trc, trn
from kiebitz.reading.files import check_writable, write_atomically
from kiebitz.reading.rows import Row
from kiebitz.results import Json
from kiebitz.schnapsen import Equilibrium, Position, solve_equilibrium
from kiebitz.schnapsen.advice.equilibrium.answer import StrategyLine
from kiebitz.schnapsen.equilibrium.limits import DEFAULT_GAP, DEFAULT_MEMORY, GIGABYTE
from kiebitz_cli.batch import Question, answer, check_not_a_source
from kiebitz_cli.formats import save_table
from kiebitz_cli.options import Field, budget_options, field_options, rows_options
from kiebitz_cli.schnapsen.fields import POSITION_FIELDS
from kiebitz_cli.schnapsen.records import record_options, with_record
from kiebitz_cli.schnapsen.text import show_position
from kiebitz_cli.terminal import Screen, note

_OWN_FIELDS = (
    Field(
        "range",
        "HANDS",
        'The hands that the opponent thinks you may hold: "AS TH QC AD KD: 2, ...", or JSON.',
    ),
    Field("opp_range", "HANDS", "The opponent's. [default for both: from the history, else all alike]"),
    Field("opp_habit", "HABIT", 'Bind the opponent: "never close", or "keep TH" as long as he may.'),
    Field("gap", "G", f"Stop when the bounds are this close, in game points. [default: {DEFAULT_GAP}]"),
)
_COLUMNS = (
    *("value", "lower", "upper", "best", "mixed", "hand_value", "headline", "match_win"),
    *("habit_gain", "habit_hand_gain", "moves", "notes"),
)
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


@click.command(short_help="Solve an ending exactly, with both players blind.")
@field_options((*POSITION_FIELDS, *_OWN_FIELDS))
@record_options
@click.option("--out", metavar="FILE", help="Save every hand's strategy, as .csv, .xlsx, .json or .jsonl.")
@click.option(
    "--depth", metavar="N", help="How many moves deep that strategy goes, for both players. [default: 1]"
)
@click.option(
    "--memory",
    metavar="GB",
    help=f"Refuse an ending that needs more. [default: {DEFAULT_MEMORY // GIGABYTE}]",
)
@budget_options
@rows_options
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

    def ask(fields: Json, budget: BudgetOptions) -> Equilibrium:
        own = {field.name: fields.get(field.name) for field in _OWN_FIELDS}
        facts = {name: value for name, value in fields.items() if name not in own}
        position = Position.parse(**facts, notation=flags["notation"])
        return solve_equilibrium(position, **own, memory=flags["memory"], depth=flags["depth"], **budget)

    def keep(row: Row, solved: Equilibrium) -> None:
        lines.extend({"row": row.number, **choice._asdict()} for choice in solved.strategy)

    question = Question(
        (*POSITION_FIELDS, *_OWN_FIELDS), ask, _show, _COLUMNS, keep if flags["out"] else None
    )
    try:
        answer(question, with_record(flags, POSITION_FIELDS))
    finally:  # also when some rows were bad, or the user stopped it
        if lines:
            _save(flags["out"], lines)
