"""A study on disk: what its manifest says, and the job that fills its folder."""

from functools import partial
from pathlib import Path

from kiebitz import __version__
from kiebitz.compute.chunks import MANIFEST, Folder, Job, fill, read_manifest
from kiebitz.compute.work import Budget
from kiebitz.errors import KiebitzError, quoted
from kiebitz.language import tr, tr_later
from kiebitz.study.columns import tables_of
from kiebitz.study.parts import play
from kiebitz.study.settings import ALIAS, FORMAT, Settings, first_company

_KIND = tr_later("study")


def open_folder(path: Path) -> tuple[Settings, Folder]:
    fields = read_manifest(path, _KIND)
    try:
        version = fields.pop("format")
        if version in range(1, FORMAT + 1):
            game, players = fields.pop("game"), ALIAS if version == 1 else fields.pop("players")
            settings = Settings.parse(
                game, fields.pop("seed"), first_company(game, players) | fields, players
            )
            return settings, Folder(path, tables_of(settings))
    except (ValueError, TypeError, KeyError) as error:
        cause = tr("it has no {key}", key=error) if isinstance(error, KeyError) else error
        raise KiebitzError(
            tr("{file} is not the manifest of a study: {cause}", file=repr(str(path / MANIFEST)), cause=cause)
        ) from None
    raise KiebitzError(
        tr(
            "{folder} is a study of format {found}, but Kiebitz {version} reads formats 1 to {newest}",
            folder=repr(str(path)),
            found=quoted(version),
            version=__version__,
            newest=FORMAT,
        )
    )


def settings_in(path: Path) -> Settings | None:
    """Those of the study in a folder, if it holds one."""
    return open_folder(path)[0] if (path / MANIFEST).exists() else None


def fill_folder(path: Path, settings: Settings, deals: int, budget: Budget, scheduler: str | None) -> None:
    """Play whichever of the first `deals` deals the folder lacks."""
    manifest = {"format": FORMAT, **settings.to_dict()}
    if found := settings_in(path):
        if found != settings:
            raise KiebitzError(
                tr(
                    "{folder} holds another study ({found}) than the one asked for ({wanted}). "
                    "Repeat its settings, or choose another folder",
                    folder=repr(str(path)),
                    found=found,
                    wanted=settings,
                )
            )
        manifest = read_manifest(path, _KIND)
    job = Job(
        kind=_KIND,
        settings=manifest,
        tables=tables_of(settings),
        size=settings.sizes.chunk,
        play=partial(play, settings),
    )
    fill(path, job, deals, budget, scheduler)
