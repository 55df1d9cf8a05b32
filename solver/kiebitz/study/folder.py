"""A study on disk: what its manifest says, and the job that fills its folder."""

from pathlib import Path

from kiebitz import __version__
from kiebitz.compute.chunks import MANIFEST, Folder, Job, fill, read_manifest
from kiebitz.compute.work import Budget
from kiebitz.errors import KiebitzError, quoted
from kiebitz.language import tr, tr_later
from kiebitz.study.columns import tables_of
from kiebitz.study.settings import ALIAS, FORMAT, NETWORK, Settings

_KIND = tr_later("study")


def open_folder(path: Path) -> tuple[Settings, Folder]:
    fields = read_manifest(path, _KIND)
    try:
        version = fields.pop("format")
        if version in (1, FORMAT):
            players = ALIAS if version == 1 else fields.pop("players")
            settings = Settings.parse(fields.pop("game"), fields.pop("seed"), fields, players)
            return settings, Folder(path, tables_of(settings))
    except (ValueError, TypeError, KeyError) as error:
        cause = tr("it has no {key}", key=error) if isinstance(error, KeyError) else error
        raise KiebitzError(
            tr("{file} is not the manifest of a study: {cause}", file=repr(str(path / MANIFEST)), cause=cause)
        ) from None
    raise KiebitzError(
        tr(
            "{folder} is a study of format {found}, but Kiebitz {version} reads formats 1 and {newest}",
            folder=repr(str(path)),
            found=quoted(version),
            version=__version__,
            newest=FORMAT,
        )
    )


def players_in(path: Path) -> str:
    """The players who began the study in a folder, or those of a new one."""
    return open_folder(path)[0].players if (path / MANIFEST).exists() else NETWORK


def fill_folder(path: Path, settings: Settings, deals: int, budget: Budget, scheduler: str | None) -> None:
    """Play whichever of the first `deals` deals the folder lacks."""
    manifest = {"format": FORMAT, **settings.to_dict()}
    if (path / MANIFEST).exists():
        if (found := open_folder(path)[0]) != settings:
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
        play=settings.play,
    )
    fill(path, job, deals, budget, scheduler)
