"""The `kiebitz games` commands."""

import os
import sys
from datetime import datetime
from pathlib import Path
from typing import Any

import click

from kiebitz import KiebitzError
from kiebitz.errors import cause_of
from kiebitz.games import GAMES, parse_record, read_record, record_files
from kiebitz.keeping import Games
from kiebitz.keeping.listing import COLUMNS, STATUSES
from kiebitz.language import number, tr, trc, trn
from kiebitz.reading.files import write_atomically
from kiebitz.results import Json
from kiebitz_cli.formats import CsvTable, check_table_path, print_json, save_table
from kiebitz_cli.options import (
    check_one_format,
    csv_option,
    json_option,
    notation_option,
    out_option,
    together,
)
from kiebitz_cli.terminal import Screen, progress_line

_COLUMNS = (*COLUMNS, "reviewed", "loss")
_filters = together(
    click.option("--game", type=click.Choice(GAMES, case_sensitive=False), help="Only this game."),
    click.option("--status", type=click.Choice(STATUSES, case_sensitive=False), help="Only these games."),
)


@click.group()
def games() -> None:
    """Your kept games: those played on the board or in the terminal, and imported records.

    They lie in one file in your data folder, or in the folder KIEBITZ_DATA.

    \b
    Try:
      kiebitz games import my-records
      kiebitz games list
      kiebitz schnapsen leaks
    """


@games.command("list", short_help="The games, the last changed first.")
@_filters
@click.option("--limit", metavar="N", help="At most so many. [default: 50; with --json, --csv or --out, all]")
@click.option("--offset", metavar="N", default="0", help="Skip so many.")
@json_option
@csv_option
@out_option
def list_games(game: str | None, status: str | None, limit: Any, offset: Any, **flags: Any) -> None:
    """List the kept games. "Loss" is what your decisions lost in a deal, once it has been reviewed."""
    check_one_format(flags)
    kept = Games()
    found = kept.list(game, status, limit or (None if any(flags.values()) else 50), offset)
    if flags["table_out"]:
        check_table_path(flags["table_out"])
        save_table(flags["table_out"], _COLUMNS, found.games)
    if flags["as_json"]:
        print_json(found.to_dict())
    elif flags["as_csv"]:
        table = CsvTable(_COLUMNS)
        for entry in found.games:
            table.add(entry)
    else:
        screen = Screen()
        screen.verbatim(found.summary + " " + tr("The file is {file}.", file=kept.path))
        if found.games:
            screen.say()
            _show([_headings(), *map(_line, found.games)])


def _headings() -> tuple[str, ...]:
    return (
        trc("kept games", "Id"),
        trc("kept games", "Game"),
        trc("kept games", "Status"),
        trc("kept games", "Changed"),
        trc("kept games", "Deals"),
        trc("kept games", "Score"),
        trc("kept games", "Loss"),
        trc("kept games", "About"),
    )


def _status(entry: Json) -> str:
    return {
        "running": trc("kept games", "running"),
        "finished": trc("kept games", "finished"),
        "imported": trc("kept games", "imported"),
        "won": trc("kept games", "won"),
        "lost": trc("kept games", "lost"),
    }[entry["result"] or entry["status"]]


def _line(entry: Json) -> tuple[str, ...]:
    changed = datetime.fromisoformat(entry["updated"]).astimezone().strftime("%Y-%m-%d %H:%M")
    score, loss = (
        ":".join(map(str, entry["score"])),
        "" if entry["loss"] is None else number(entry["loss"], ".2f"),
    )
    about = entry["name"] or entry["level"] or ""
    return entry["id"], entry["game"], _status(entry), changed, str(entry["deals"]), score, loss, about


def _show(lines: list[tuple[str, ...]]) -> None:
    """Line by line and verbatim, so that an id is never folded and no name is taken for a card."""
    screen, widths = Screen(), [max(map(len, column)) for column in zip(*lines, strict=True)]
    for row, line in enumerate(lines):
        cells = (cell.ljust(width) for cell, width in zip(line, widths, strict=True))
        screen.verbatim("  ".join(cells).rstrip(), "" if row else "bold")


@games.command("import", short_help="Keep game records, from files and folders.")
@click.argument("paths", nargs=-1, required=True, type=click.Path(allow_dash=True, readable=False))
@json_option
@notation_option
def import_games(paths: tuple[str, ...], as_json: bool, notation: str) -> None:
    """Keep the records in PATHS, of either game. One that is kept already is not added again.

    A file that cannot be read is named, and the others are imported; the exit status is then 2.
    """
    files, records, faults = record_files(paths), {}, {}
    with progress_line(tr("Reading")) as progress:
        for done, file in enumerate(files):
            progress(done / len(files))
            try:
                records[file] = read_record(file, notation=notation)
            except KiebitzError as error:
                faults[file] = error
    named = [(record, None if file == "-" else os.path.basename(file)) for file, record in records.items()]
    added = dict(zip(records, Games().add_all(named) if named else [], strict=True))
    for file in files:
        if as_json:
            outcome = (
                faults[file].to_dict()
                if file in faults
                else dict(zip(("id", "new"), added[file], strict=True))
            )
            print_json({"file": file} | outcome)
        elif file in faults:
            fault = f"{click.format_filename(file)}: {faults[file]}"
            click.echo(tr("Error: {message}", message=fault), err=True)
    if not as_json:
        new = sum(is_new for _, is_new in added.values())
        said = trn("Imported {n:,} game.", "Imported {n:,} games.", new)
        if known := len(added) - new:
            said += " " + tr("Kept already, or brought up to date: {games:,}.", games=known)
        click.echo(said)
    if faults:
        raise click.exceptions.Exit(2)


@games.command("export", short_help="Write games as plain records.")
@click.argument("ids", nargs=-1)
@click.option("--out", metavar="DIR", help="Write one file a game into this folder.")
@_filters
def export_games(ids: tuple[str, ...], out: str | None, game: str | None, status: str | None) -> None:
    """Print the record of the game with this id. With --out, write those of several, or without IDS of all.

    The record of a running game has no seed, and none of the cards that you cannot see.
    """
    if ids and (game or status):
        raise click.UsageError(tr("give either ids, or --game and --status"))
    kept = Games()
    if out is None:
        if len(ids) != 1:
            raise click.UsageError(
                tr("give one id, which `kiebitz games list` shows, or a folder with --out")
            )
        sys.stdout.write(kept.export(ids[0]))
        return
    chosen = ids or [entry["id"] for entry in reversed(kept.list(game, status, None).games)]
    texts = {game_id.strip().lower(): kept.export(game_id) for game_id in chosen}
    days = {entry["id"]: entry["started"][:19].replace(":", "") for entry in kept.list(limit=None).games}
    folder = Path(out).expanduser()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise KiebitzError(
            tr("cannot use {folder!r} as a folder: {cause}", folder=out, cause=cause_of(error)), "out"
        ) from None
    for game_id, text in texts.items():
        _write(folder / f"{days[game_id]}-{game_id}.txt", text)
    click.echo(
        trn(
            "Wrote {n:,} record to {folder}.",
            "Wrote {n:,} records to {folder}.",
            len(texts),
            folder=click.format_filename(out),
        )
    )


def _write(file: Path, text: str) -> None:
    """An earlier export is brought up to date, but not if it has been edited."""
    if not file.exists():
        write_atomically(file, text.encode(), replace=False)
    elif not file.is_file() or file.read_bytes() != text.encode():
        parse_record(text).save(file)


@games.command("delete", short_help="Delete games for good.")
@click.argument("ids", nargs=-1, required=True)
def delete_games(ids: tuple[str, ...]) -> None:
    """Delete the games with these IDS, with their reviews and puzzles. If one is unknown, none is deleted."""
    Games().delete(*ids)
    click.echo(trn("Deleted {n:,} game.", "Deleted {n:,} games.", len(set(ids))))
