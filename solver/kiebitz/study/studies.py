"""Running a study, and opening one."""

import os
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kiebitz.compute.work import DEFAULT_SEED, Budget, Progress
from kiebitz.errors import KiebitzError, blaming
from kiebitz.language import ENGLISH, speaking, tr
from kiebitz.reading.fields import is_blank, parse_choice, parse_int
from kiebitz.study.parts import own_weights, questions_of
from kiebitz.study.settings import MAX_DEALS, NETWORK, Settings

if TYPE_CHECKING:
    import pandas as pd

    from kiebitz.study.findings import Finding
    from kiebitz.study.tally import Summary


class Study:
    """The deals that a folder held when it was opened. `len(study)` is their number."""

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        from kiebitz.study.folder import open_folder

        self._settings, self._folder = open_folder(_path(folder))
        self._chunks = self._folder.chunks()
        self._examined: tuple[Summary, list[Finding]] | None = None
        self.folder: Path = self._folder.path
        self.game: str = self._settings.game
        self.seed: int = self._settings.seed
        self.players: str = self._settings.players
        self.weights: str | None = self._settings.weights
        self.opponents: str | None = self._settings.opponents and str(self._settings.opponents)
        self.rules: Any = self._settings.rules

    def __len__(self) -> int:
        return sum(map(len, self._chunks))

    def __repr__(self) -> str:
        return f"<Study of {len(self):,} deal{'s' * (len(self) != 1)}: {self._settings}>"

    def table(self, name: str, columns: Sequence[str] | None = None) -> "pd.DataFrame":
        """`deals`, `decisions`, `moves`, or Fipsen's `trials` or `replays`; all columns, or some."""
        from kiebitz.study.columns import to_frame
        from kiebitz.study.means import require_columns

        with blaming("table"):
            name = parse_choice(name, self._folder.tables)
        if columns is not None:
            columns = [columns] if isinstance(columns, str) else list(dict.fromkeys(columns))
            require_columns(columns, self._folder.tables[name].names)
        return to_frame(self.game, name, self._folder.read(name, self._chunks, columns))

    @cached_property
    def deals(self) -> "pd.DataFrame":
        return self.table("deals")

    @cached_property
    def decisions(self) -> "pd.DataFrame":
        return self.table("decisions")

    def findings(self, *, threads: int | None = None, progress: Progress | None = None) -> list["Finding"]:
        """The verdict on each claim. The first call reads all rows, a batch at a time."""
        return list(self._examine(Budget(seed=self.seed, threads=threads, progress=progress))[1])

    def summary(self) -> "pd.DataFrame":
        """Every figure behind the findings, as in summary.csv."""
        return self._examine(Budget(seed=self.seed))[0].frame.copy()

    def write_report(self) -> Path:
        """Write report.html, summary.csv and the plots into the folder, and return the report's path."""
        from kiebitz.study.report import write_report

        return write_report(self.folder, self._settings, len(self), *self._examine(Budget(seed=self.seed)))

    def _batches(self, budget: Budget) -> Iterator[dict[str, "pd.DataFrame"]]:
        """The questions compute with numpy, so they get gaps as NaN."""
        from kiebitz.study.columns import to_frame

        groups: dict[int, list[range]] = {}
        for chunk in self._chunks:
            groups.setdefault(chunk.start // self._settings.sizes.batch, []).append(chunk)
        for done, chunks in enumerate(groups.values()):
            budget.report(done / len(groups))
            yield {
                name: to_frame(self.game, name, self._folder.read(name, chunks), "float64")
                for name in self._folder.tables
            }

    def _examine(self, budget: Budget) -> tuple["Summary", list["Finding"]]:
        if not self._chunks:
            raise KiebitzError(
                tr(
                    "{folder} holds no deals yet; run the study's command again",
                    folder=repr(str(self.folder)),
                )
            )
        if self._examined is None:
            questions = questions_of(self._settings)
            with own_weights(self._settings), speaking(ENGLISH):  # the findings have no translation
                batches = self._batches(budget.part(0, questions.READING))
                self._examined = questions.examine(batches, self.rules, budget)
        return self._examined


def _path(folder: str | os.PathLike[str]) -> Path:
    if not isinstance(folder, str | os.PathLike) or is_blank(folder):
        raise KiebitzError(tr("a study needs the name of a folder, such as my-study"))
    return Path(os.path.expanduser(folder))


def load(folder: str | os.PathLike[str]) -> Study:
    """Open a study, also one that was interrupted or is still running."""
    return Study(folder)


def run(
    game: str,
    out: str | os.PathLike[str],
    deals: int | str | None = None,
    *,
    seed: int = DEFAULT_SEED,
    players: str | None = None,
    threads: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
    weights: str | None = None,
    opponents: str | Sequence[str] | None = None,
    **rules: object,
) -> Study:
    """Play whichever of the first `deals` deals the folder `out` lacks, and open the study.

    `game` is `schnapsen` or `fipsen`, and `rules` are that game's rule fields. `players` are `network`, or Schnapsen's
    `expert` or Fipsen's `table`. `weights` name Schnapsen's network, and `opponents` Fipsen's bidders. All three are
    by default those that began the folder. The work runs on `threads` processes (default: all cores), or on the Dask
    cluster at the address `scheduler`.
    """
    from kiebitz.study.folder import fill_folder, settings_in

    company = {name: one for name, one in (("weights", weights), ("opponents", opponents)) if one is not None}
    if (begun := settings_in(_path(out))) and begun.game == str(game).strip().lower():
        players = players or begun.players
        if (players == NETWORK) == begun.by_network:
            company = begun.company | company
    settings = Settings.parse(game, seed, rules | company, players or NETWORK)
    budget = Budget(threads=threads, progress=progress)
    with blaming("deals"):
        size = settings.sizes.default if deals is None else parse_int(deals, 1, MAX_DEALS)
    fill_folder(_path(out), settings, size, budget, scheduler)
    return Study(out)
