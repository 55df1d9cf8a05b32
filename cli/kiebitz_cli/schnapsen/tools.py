"""`kiebitz schnapsen` for bot authors: positions, the arena, and rebuilding the shipped tables."""

import io
import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from kiebitz import schnapsen as game
from kiebitz.compute.work import Budget
from kiebitz.errors import blaming
from kiebitz.language import number, tr, trc
from kiebitz.reading.fields import parse_int
from kiebitz.reading.files import check_writable, write_atomically
from kiebitz.reading.rows import MAX_ROWS
from kiebitz.schnapsen.declaration import SCHNAPSEN
from kiebitz.schnapsen.fields import RULE_FIELDS
from kiebitz_cli.contests import contest_options, get_ready, tournament_command
from kiebitz_cli.formats import CsvTable, print_json, save_table
from kiebitz_cli.help import command
from kiebitz_cli.options import (
    budget_from,
    csv_option,
    field_options,
    json_option,
    rules_from,
    seed_option,
    threads_option,
)
from kiebitz_cli.terminal import Screen, progress_line

_OUT = click.Path(dir_okay=False, path_type=Path)
_POSITION_COLUMNS = (
    *(
        "hand",
        "trump",
        "unseen",
        "points",
        "opp_points",
        "led",
        "pending",
        "opp_pending",
        "known",
        "not_held",
    ),
    *("shown", "closed_by", "points_at_close", "opp_points_at_close", "opp_hand", "stock"),
)


@command(short_help="Print seeded positions, as rows for --file.")
@click.option("--count", metavar="N", default="10", show_default=True, help="How many.")
@click.option("--trick", metavar="N", help="Only this trick, 1 to 10.")
@click.option("--open-cards/--hidden-cards", help="With opp_hand and stock, for solve. [default: hidden]")
@field_options(RULE_FIELDS)
@seed_option
@json_option
@csv_option
def positions(**flags: Any) -> None:
    """Print legal positions from seeded play, as JSON Lines or CSV.

    \b
      kiebitz schnapsen positions --count 20 --trick 4 | kiebitz schnapsen close --file - --csv
    """
    rules = rules_from(SCHNAPSEN, flags) or game.Rules()
    with blaming("count"):
        count = parse_int(flags["count"], 1, MAX_ROWS)
    seed = Budget(**budget_from(flags)).seed
    found = game.positions(
        count, trick=flags["trick"], open_cards=flags["open_cards"], rules=rules, seed=seed
    )
    left_out = ("unseen",) if flags["open_cards"] else ("opp_hand", "stock")
    columns = [name for name in _POSITION_COLUMNS if name not in left_out]
    write = CsvTable([*columns, *rules.to_dict()]).add if flags["as_csv"] else print_json
    with progress_line(tr("Positions")) as progress:
        for done, position in enumerate(found, 1):
            write(position.to_dict())
            if not sys.stdout.isatty():
                progress(done / count)


def _rules_for(flags: dict[str, Any], players: Sequence[str]) -> dict[str, Any]:
    """The argument `rules`. A default from the environment gives way to the rules that a vu bot implies."""
    source = click.get_current_context().get_parameter_source("rules")
    implied = source == click.core.ParameterSource.ENVIRONMENT and any(
        p.lower().startswith("vu-") for p in players
    )
    return {"rules": rules_from(SCHNAPSEN, flags | {"rules": None} if implied else flags)}


@command(short_help="Play two computer players against each other.")
@click.argument("a")
@click.argument("b")
@click.option("--deals", metavar="N", help="Games, two to a shuffle. [default: 200]")
@click.option("--matches", metavar="N", help="Whole matches instead, two to a series of shuffles.")
@click.option("--game-points", metavar="N", help="What A needs: in every deal, or as each match begins.")
@click.option("--opp-game-points", metavar="N", help="What B needs. [default: the same]")
@click.option(
    "--out", type=_OUT, help="Keep a row for each game: CSV, or by the ending .xlsx, .json or .jsonl."
)
@contest_options
@click.option(
    "--luck-adjusted/--plain", default=True, help="Also give the result without the luck. [default]"
)
@field_options(RULE_FIELDS)
@seed_option
@threads_option
@json_option
def arena(a: str, b: str, **flags: Any) -> None:
    """Play duplicate deals between A and B, and report A's results.

    A player is random, heuristic, determinization, expert, network, advice, master, vu-rand, vu-rdeep, or your
    own module:Class or file.py:Class, each with optional arguments. The vu bots need the extra 'vu' and imply
    --rules vu.

    \b
      kiebitz schnapsen arena expert "determinization(samples=64)" --deals 400
      kiebitz schnapsen arena network "network(score=no)" --matches 10000
    """
    get_ready(flags)
    if flags["out"]:
        check_writable(flags["out"])
    with progress_line(tr("Playing")) as progress:
        names = "deals", "matches", "game_points", "opp_game_points", "move_time", "luck_adjusted"
        options: Any = {name: flags[name] for name in names}
        options |= _rules_for(flags, (a, b)) | budget_from(flags)
        result = game.arena(a, b, progress=progress, **options)
    if flags["as_json"]:
        print_json(result.to_dict())
    else:
        screen = Screen()
        screen.verbatim(result.summary, "bold")
        settings = {"rules": result.rules, "seed": result.seed}
        if result.scores:
            screen.verbatim(tr("Rules: {rules}. Seed: {seed}.", **settings))
        else:
            screen.verbatim(
                tr("p = {p:.2g} (paired). Rules: {rules}. Seed: {seed}.", p=result.p_value, **settings)
            )
        screen.verbatim(
            tr(
                "A move takes {a} {a_time:.1f} ms and {b} {b_time:.1f} ms.",
                a=a,
                a_time=result.ms_per_move,
                b=b,
                b_time=result.opp_ms_per_move,
            )
        )
    if flags["out"]:
        _save_games(result, flags["out"])
    if flags["records"]:
        result.save_records(flags["records"])


def _save_games(result: game.ArenaResult, path: Path) -> None:
    text = io.StringIO()
    rows = [{"a": result.a, "b": result.b} | row for row in result.rows()]
    if path.suffix.lower() == ".xlsx":
        save_table(path, list(rows[0]), rows)
        return
    if path.suffix.lower() in (".json", ".jsonl"):
        text.writelines(f"{json.dumps(row)}\n" for row in rows)
    else:
        table = CsvTable(list(rows[0]), text)
        for row in rows:
            table.add(row)
    write_atomically(path, text.getvalue().encode())


tournament = tournament_command(
    game.tournament,
    RULE_FIELDS,
    _rules_for,
    200,
    """Let every pair of players play the same duplicate deals, and rate them.

    Players are named as for arena. A rating is in game points a deal above the average of the field. A vu bot
    among them implies --rules vu for all.

    \b
      kiebitz schnapsen tournament random heuristic "expert(samples=0)" mybot.py:Bot --out league
    """,
)


@command("match-table", short_help="Show or rebuild the chances to win a match.")
@click.option("--deals", type=click.IntRange(1000, 10**8), help="Rebuild from this many deals a rule set.")
@click.option("--out", type=_OUT, help="Save the tables of all rule sets as JSON.")
@field_options(RULE_FIELDS[:1])
@seed_option
@threads_option
@json_option
def match_table(**flags: Any) -> None:
    """The chance to win the match from each score, when leading and when following in the next deal.

    Without --deals it shows the table that comes with Kiebitz; with it, one from fresh self-play.
    """
    from kiebitz.schnapsen.values import match_equity as match

    preset = str(game.Rules.parse(flags["rules"]))
    if flags["out"]:
        check_writable(flags["out"])
    with progress_line(tr("Playing")) as progress:
        budget = Budget(**budget_from(flags) | {"progress": progress})
        tables = match.build_tables(flags["deals"], budget) if flags["deals"] else match.shipped_tables()
    if flags["out"]:
        write_atomically(flags["out"], f"{json.dumps(tables)}\n".encode())
    if flags["as_json"]:
        print_json(tables)
        return
    screen, table = Screen(), tables["rules"][preset]
    titles = {
        "leading": tr(
            "Your chance to win the match, leading in the next deal. Columns: what the opponent needs."
        ),
        "following": tr(
            "Your chance to win the match, following in the next deal. Columns: what the opponent needs."
        ),
    }
    for lead, title in titles.items():
        screen.say(title, "bold")
        rows = [
            [str(need), *(number(chance, ".1%") for chance in row)]
            for need, row in enumerate(table["win"][lead], 1)
        ]
        screen.table([trc("schnapsen", "You need"), *map(str, range(1, len(rows) + 1))], rows)
        screen.say()
    screen.say(
        tr(
            "Rules: {rules}. From {deals:,} deals; every figure is within ±{ci95:.2%} (95%).",
            rules=preset,
            deals=tables["deals"],
            ci95=table["ci95"],
        )
    )
