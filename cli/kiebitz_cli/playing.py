"""A match of either game in the terminal. All that it shows comes from the player's own view."""

import sys
from abc import ABC, abstractmethod
from typing import Any, ClassVar, Generic, TypeVar

from kiebitz import KiebitzError, games
from kiebitz.language import tr, tr_later
from kiebitz.play.match import Sitting
from kiebitz_cli.records.text import show_review
from kiebitz_cli.saving import Saving
from kiebitz_cli.terminal import Screen, progress_line

Match = TypeVar("Match", bound=Sitting[Any])


class _Quit(Exception):
    """The player has left the table."""


class TerminalMatch(ABC, Generic[Match]):
    """Runs the match, saves it and obeys the commands. Each game says what happens, and asks for its actions."""

    help: ClassVar[str]  # like the prompt below, marked with `tr_later`
    between_deals: ClassVar[str] = tr_later("Enter for the next deal, or review, or quit: ")

    def __init__(self, match: Match, saving: Saving, screen: Screen) -> None:
        self.match, self._saving, self.screen = match, saving, screen

    @abstractmethod
    def greet(self) -> None: ...

    @abstractmethod
    def begin_deal(self) -> None: ...

    @abstractmethod
    def choose(self) -> Match:
        """The match after the person's action. Asks until there is a legal one."""

    @abstractmethod
    def report(self, before: Match) -> None:
        """Say what the last action did."""

    @abstractmethod
    def end_deal(self) -> None: ...

    @abstractmethod
    def end_match(self) -> None: ...

    @abstractmethod
    def show_tricks(self) -> None: ...

    @property
    def is_over(self) -> bool:
        return self.match.is_over

    def run(self) -> None:
        self.greet()
        self.screen.verbatim(self._saving.announcement + " " + tr("Type help for the commands."))
        try:
            self._play_deal()
            while self._goes_on():
                self.match = self.match.dealt_again()
                self._play_deal()
            self._saving.save(self.match, finished=True)
            self.end_match()
        except _Quit:
            pass
        finally:
            self.screen.say()
            for line in self._saving.farewell(self.is_over):
                self.screen.verbatim(line)

    def _play_deal(self) -> None:
        if self.match.deal.mover is not None:
            self.begin_deal()
        while self.match.deal.mover is not None:
            before = self.match
            self.match = self.choose() if before.is_my_turn else before.advance()
            if before.is_my_turn:
                self._saving.save(self.match)
            self.report(before)
        self.end_deal()

    def _goes_on(self) -> bool:
        while not self.is_over and (word := self.read(tr(self.between_deals)).lower()):
            self.obey(word)
        return not self.is_over

    def read(self, prompt: str) -> str:
        """A line from the person, who may leave at any prompt. So the match is saved first."""
        self._saving.save(self.match)
        try:
            text = input(prompt).strip()
        except EOFError:
            raise _Quit from None
        except UnicodeDecodeError:
            return "help"
        if not sys.stdin.isatty():
            self.screen.verbatim(text)
        if text.lower() in ("quit", "q", "exit"):
            raise _Quit
        return text

    def refuse(self, error: KiebitzError) -> None:
        self.screen.say(f"{error}{'' if error.reason.endswith(('?', '.')) else '.'}", "red")

    def obey(self, command: str) -> bool:
        """Carry out a command, or say that this is none."""
        playing = self.match.deal.mover is not None
        if command in ("", "help", "?"):
            self.screen.say(tr(self.help))
        elif command == "hint" and playing:
            with progress_line(tr("Thinking")) as progress:
                hint = self.match.hint(progress=progress)
            for text in (hint.summary, *(reason.text for reason in hint.explanation)):
                self.screen.say(text)
        elif command == "review" and playing:
            self.screen.say(tr("You can review this deal once it is over."))
        elif command in ("review", "r") and not playing:
            self._review()
        elif command == "tricks":
            self.show_tricks()
        else:
            return False
        return True

    def _review(self) -> None:
        if not self.match.deal.history:
            self.screen.say(tr("This deal had no decision to review."))
            return
        with progress_line(tr("Reviewing")) as progress:
            result = games.review(self.match.record(), deal=self.match.number, progress=progress)
        show_review(self.screen, result)
