"""A study on disk: what its manifest says, and the job that fills its folder."""

from functools import partial
from pathlib import Path

from kiebitz import __version__
from kiebitz.compute.chunks import MANIFEST, Folder, Job, fill, read_manifest
from kiebitz.compute.work import Budget
from kiebitz.errors import KiebitzError, quoted
from kiebitz.results import Json
from kiebitz.study.columns import SCHEMAS
from kiebitz.study.settings import FORMAT, GAMES, Settings


def open_folder(path: Path) -> tuple[Settings, Folder]:
    fields = read_manifest(path, "study")
    try:
        version = fields.pop("format")
        if version == FORMAT:
            settings = Settings.parse(fields.pop("game"), fields.pop("seed"), fields)
            return settings, Folder(path, SCHEMAS[settings.game])
    except (ValueError, TypeError, KeyError) as error:
        cause = f"it has no {error}" if isinstance(error, KeyError) else error
        raise KiebitzError(f"{str(path / MANIFEST)!r} is not the manifest of a study: {cause}") from None
    raise KiebitzError(
        f"{str(path)!r} is a study of format {quoted(version)}, but Kiebitz {__version__} reads format {FORMAT}"
    )


def _play(settings: Settings, deals: range) -> dict[str, list[Json]]:
    return settings.module("rows").play(settings.rules, settings.seed, deals)


def fill_folder(path: Path, settings: Settings, deals: int, budget: Budget, scheduler: str | None) -> None:
    """Play whichever of the first `deals` deals the folder lacks."""
    manifest = {"format": FORMAT, **settings.to_dict()}
    if (path / MANIFEST).exists():
        if (found := open_folder(path)[0]) != settings:
            raise KiebitzError(
                f"{str(path)!r} holds another study ({found}) than the one asked for ({settings}). "
                "Repeat its settings, or choose another folder"
            )
        manifest = read_manifest(path, "study")
    tables, size = SCHEMAS[settings.game], GAMES[settings.game].chunk
    job = Job(kind="study", settings=manifest, tables=tables, size=size, play=partial(_play, settings))
    fill(path, job, deals, budget, scheduler)
