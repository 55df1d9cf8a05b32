"""The `kiebitz games` commands."""

import os
import sys
from collections.abc import Sequence
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Any

import click

from kiebitz import KiebitzError
from kiebitz.errors import cause_of
from kiebitz.games import GAMES, parse_record, read_record
from kiebitz.keeping import Added, Export, Games, StorageError
from kiebitz.keeping.listing import COLUMNS, STATUSES
from kiebitz.language import number, tr, trc, trn
from kiebitz.reading.files import write_atomically
from kiebitz.records.paths import Written, written_games
from kiebitz.records.record import GameRecord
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


class _Games(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        """The library's message names no command, since the board shows it too."""
        try:
            return super().invoke(ctx)
        except StorageError as error:
            if error.code != "damaged" or ctx.invoked_subcommand == "export":
                raise
            fault = tr("{fault}. To export: kiebitz games export --out FOLDER", fault=error.reason)
            raise error.reworded(fault) from None


@click.group(cls=_Games)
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
@click.option(
    "--replace", "replaced", metavar="ID", help="Put one corrected record in this kept game's place."
)
@json_option
@notation_option
def import_games(paths: tuple[str, ...], replaced: str | None, as_json: bool, notation: str) -> None:
    """Keep the records in PATHS, of either game. A file may hold several.

    One that is kept already is not added again, and one that holds every fact of a kept one takes its place.
    A game that cannot be read is named, and the others are imported; the exit status is then 2.
    """
    if replaced is not None:
        _replace(replaced, paths, as_json, notation)
        return
    read = _read(written_games(paths), notation)
    named = [
        (record, None if file == "-" else os.path.basename(file))
        for file, record in read
        if not isinstance(record, KiebitzError)
    ]
    added = Games().import_records(named) if named else []
    outcomes = iter(added)
    for file, record in read:
        _report(file, record if isinstance(record, KiebitzError) else next(outcomes), as_json)
    if not as_json:
        _sum_up(added)
    if len(named) < len(read):
        raise click.exceptions.Exit(2)


def _read(found: Sequence[Written], notation: str) -> list[tuple[str, GameRecord[Any] | KiebitzError]]:
    read: list[tuple[str, GameRecord[Any] | KiebitzError]] = []
    with progress_line(tr("Reading")) as progress:
        for done, written in enumerate(found):
            progress(done / len(found))
            try:
                read.append((written.file, parse_record(written.text(), notation=notation)))
            except KiebitzError as error:
                read.append((written.file, error))
    return read


def _replace(game_id: str, paths: Sequence[str], as_json: bool, notation: str) -> None:
    if len(paths) != 1:
        raise click.UsageError(tr("--replace takes one file, with one game"))
    added = Games().replace(game_id, read_record(paths[0], notation=notation))
    _report(paths[0], added, as_json)
    if not as_json:
        click.echo(tr("Replaced the record of the game {id}.", id=added.id))


def _report(file: str, outcome: Added | KiebitzError, as_json: bool) -> None:
    if as_json:
        print_json({"file": file} | outcome.to_dict())
    elif isinstance(outcome, KiebitzError):
        fault = f"{click.format_filename(file)}: {outcome}"
        click.echo(tr("Error: {message}", message=fault), err=True)
    elif outcome.note:
        click.echo(f"{click.format_filename(file)}: {outcome.note}")


def _sum_up(added: Sequence[Added]) -> None:
    outcomes = [one.outcome for one in added]
    said = [trn("Imported {n:,} game.", "Imported {n:,} games.", outcomes.count("new"))]
    if "updated" in outcomes:
        said.append(tr("Brought up to date: {games:,}.", games=outcomes.count("updated")))
    if "known" in outcomes:
        said.append(tr("Kept already: {games:,}.", games=outcomes.count("known")))
    click.echo(" ".join(said))
    if any(one.alike for one in added):
        click.echo(tr("If two are one game, remove one with `kiebitz games delete ID`."))


@games.command("export", short_help="Write games as plain records.")
@click.argument("ids", nargs=-1)
@click.option("--out", metavar="DIR", help="Write one file a game into this folder.")
@_filters
def export_games(ids: tuple[str, ...], out: str | None, game: str | None, status: str | None) -> None:
    """Print the record of the game with this id. With --out, write those of several, or without IDS of all.

    The record of a running game has no seed, and none of the cards that you cannot see. From a damaged file,
    every game that can be read is written and the others are named; the exit status is then 2.
    """
    if ids and (game or status):
        raise click.UsageError(tr("give either ids, or --game and --status"))
    if out is None and len(ids) != 1:
        raise click.UsageError(tr("give one id, which `kiebitz games list` shows, or a folder with --out"))
    found = Games().export_all(ids, game, status)
    if out is None:
        sys.stdout.write("".join(one.text for one in found.games))
    else:
        _write_all(found, out)
    for game_id, name in found.lost:
        lost = game_id if name is None else f"{game_id} ({name})"
        click.echo(tr("The game {game} could not be read.", game=lost), err=True)
    if found.damage:
        raise found.damage


def _write_all(found: Export, out: str) -> None:
    folder = Path(out).expanduser()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise KiebitzError(
            tr("cannot use {folder!r} as a folder: {cause}", folder=out, cause=cause_of(error)), "out"
        ) from None
    for one in found.games:
        day = one.started[:19].replace(":", "")
        _write(folder / (f"{day}-{one.id}.txt" if day else f"{one.id}.txt"), one.text)
    click.echo(
        trn(
            "Wrote {n:,} record to {folder}.",
            "Wrote {n:,} records to {folder}.",
            len(found.games),
            folder=click.format_filename(out),
        )
    )


def _write(file: Path, text: str) -> None:
    """An earlier export is brought up to date. One that says something else is left, and gets a neighbour."""
    for target in (file.with_stem(f"{file.stem}-{n}") if n > 1 else file for n in count(1)):
        if not os.path.lexists(target):
            write_atomically(target, text.encode(), replace=False)
            return
        if target.is_file() and target.read_bytes() == text.encode():
            return
        try:
            parse_record(text).save(target)
            return
        except KiebitzError as error:
            if error.code != "other_file":
                raise
            click.echo(f"{error}.", err=True)


@games.command("delete", short_help="Delete games for good.")
@click.argument("ids", nargs=-1, required=True)
def delete_games(ids: tuple[str, ...]) -> None:
    """Delete the games with these IDS, with their reviews and puzzles. If one is unknown, none is deleted."""
    Games().delete(*ids)
    click.echo(trn("Deleted {n:,} game.", "Deleted {n:,} games.", len(set(ids))))
