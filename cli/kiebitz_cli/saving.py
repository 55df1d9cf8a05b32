"""Where a match in the terminal is saved as it goes: in a record file, and among the kept games."""

import os
from collections.abc import Callable
from itertools import count
from typing import Any

import click

from kiebitz import KiebitzError
from kiebitz.keeping import Games, Kept, StaleState, StorageError, UnknownGame
from kiebitz.language import tr
from kiebitz.play.match import Sitting
from kiebitz.reading import shell
from kiebitz.records.record import GameRecord
from kiebitz_cli.options import together, typed
from kiebitz_cli.terminal import Screen

saving_options = together(
    click.option(
        "--out", type=click.Path(dir_okay=False), help="A new file for the record. [default: GAME-N.txt]"
    ),
    click.option(
        "--resume", metavar="FILE|ID", help="Go on with the game in this file, or with a kept game."
    ),
    click.option("--seed", metavar="N", help="The same seed gives the same cards. [default: new cards]"),
)


class Saving:
    """The file alone is enough to go on, so a fault of the kept games is only a note.

    A game that was taken from among the kept ones is saved only there, unless `--out` asks for its record. That
    then holds no seed, like any export.
    """

    def __init__(self, game: str, screen: Screen) -> None:
        self._game, self._screen = game, screen
        self._games: Games | None = Games()
        self._kept: Kept | None = None
        self._saved: Sitting[Any] | None = None
        self._from_file = True
        self.path: str | None = None

    def begin(
        self,
        flags: dict[str, Any],
        settings: tuple[str, ...],
        start: Callable[[], Sitting[Any]],
        resume: Callable[[str], Sitting[Any]],
    ) -> Any:
        """The match that the flags ask for. `settings` names those that only a new one takes."""
        source, out = flags["resume"], flags["out"]
        if source is None:
            sitting = start()
        elif stray := typed(("seed", *settings)):
            raise click.UsageError(
                tr("--resume takes the match as it was saved, so {flag} cannot go with it", flag=stray[0])
            )
        elif not os.path.lexists(source) and (kept := self._find(source)):
            self._kept, self._from_file, sitting = kept, False, kept.match
        else:
            sitting = resume(os.path.join(os.curdir, source))
            self._kept = self._twin(sitting)
        if out and os.path.isfile(out) and out != source:
            raise KiebitzError(
                tr("{file!r} exists; go on with it with --resume, or choose another name", file=out)
            )
        self.path = out or (source or self._unused_name() if self._from_file else None)
        if self.path:
            self._record(sitting).save(self.path)
        return sitting

    def _find(self, game_id: str) -> Kept | None:
        try:
            kept = Games().get(game_id)
        except UnknownGame:
            return None
        if kept.game != self._game:
            raise KiebitzError(
                tr(
                    "{id} is a game of {game}; use `kiebitz {command} play`",
                    id=kept.id,
                    game=kept.game.title(),
                    command=kept.game,
                )
            )
        if kept.status != "running":
            raise KiebitzError(tr("the game {id} is over, and cannot be played on", id=kept.id))
        return kept

    def _twin(self, sitting: Sitting[Any]) -> Kept | None:
        """The kept game that stands where a resumed file does."""
        try:
            for row in Games().list(self._game, "running", limit=None).to_dict()["games"]:
                if row["level"] == sitting.level and (kept := Games().get(row["id"])).match == sitting:
                    return kept
        except StorageError as error:
            self._stop_keeping(error)
        return None

    def _unused_name(self) -> str:
        return next(name for n in count(1) if not os.path.lexists(name := f"{self._game}-{n}.txt"))

    def _record(self, sitting: Sitting[Any]) -> GameRecord[Any]:
        return sitting.record(resumable=self._from_file)

    def save(self, sitting: Sitting[Any], finished: bool = False) -> None:
        """If the file can no longer be replaced, the match goes on in a new one."""
        if sitting is self._saved and not finished:
            return
        self._saved = sitting
        if self.path:
            try:
                self._record(sitting).save(self.path)
            except KiebitzError as error:
                self._record(sitting).save(other := self._unused_name())
                self.path = other
                self._screen.verbatim(
                    tr("{fault}. Saving to {file} from now on.", fault=error, file=other), "red"
                )
        try:
            self._keep(sitting, finished)
        except (StorageError, StaleState, UnknownGame) as error:
            if not self._from_file:
                raise
            self._stop_keeping(error)

    def _keep(self, sitting: Sitting[Any], finished: bool) -> None:
        """A game is kept from the person's first action on."""
        games, kept = self._games, self._kept
        if games is None or (kept is None and not (sitting.may_take_back or sitting.number > 1)):
            return
        if kept is None:
            kept = games.keep(sitting)
        elif kept.match != sitting:
            kept = games.save(kept.id, sitting, kept.state)
        self._kept = games.finish(kept.id, kept.state) if finished and kept.status == "running" else kept

    def _stop_keeping(self, error: KiebitzError) -> None:
        self._games = self._kept = None
        self._screen.verbatim(
            tr("Note: {fault}. From here on, this game is saved only in its file.", fault=error), "red"
        )

    @property
    def announcement(self) -> str:
        if self.path:
            return tr("Saving to {file} as you play.", file=self.path)
        return tr("Saving to your kept games as you play.")

    def farewell(self, is_over: bool) -> list[str]:
        """The commands that lead on from here."""
        command, lines = f"kiebitz {self._game}", []
        name = shell.shell_word(self.path) if self.path else None
        if not is_over:
            source = self._kept.id if self._kept and not self._from_file else name
            resume = f"{command} play --resume {source}"
            lines.append(tr("To go on:  {command}", command=resume))
        review = f"{command} review "
        if name:
            lines.append(tr("To review: {command}", command=review + name))
        elif self._kept and shell.ON_WINDOWS:  # PowerShell before 7.4 garbles what goes through a pipe
            folder = f"game-{self._kept.id}"
            export = f"kiebitz games export {self._kept.id} --out {folder}"
            lines.append(tr("To review: {command}", command=export))
            lines.append(tr("and then:  {command}", command=review + folder))
        elif self._kept:
            piped = f"kiebitz games export {self._kept.id} | {review}-"
            lines.append(tr("To review: {command}", command=piped))
        return lines
