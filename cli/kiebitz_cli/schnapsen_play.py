"""`kiebitz schnapsen play`: a match in the terminal. All that it shows comes from the player's own view."""

import os
import shlex
import sys
from itertools import count
from typing import Any

import click

from kiebitz import KiebitzError
from kiebitz.cards import SUIT_NAMES
from kiebitz.results import Json, counted, listed
from kiebitz.schnapsen import LEVELS, Match, Move, Position, review
from kiebitz.schnapsen.play.match import DEFAULT_LEVEL
from kiebitz.schnapsen.rules import MATCH_LENGTH
from kiebitz_cli.options import field_options, notation_option
from kiebitz_cli.review_text import show_review
from kiebitz_cli.reviewing import typed
from kiebitz_cli.schnapsen_fields import RULE_FIELDS
from kiebitz_cli.schnapsen_records import read_record
from kiebitz_cli.schnapsen_tools import rules_from
from kiebitz_cli.terminal import Screen, progress_line

_HELP = """\
Type a card to play it, such as AS or 10h. Leading from a marriage announces it.
  exchange, close   before your lead, alone or with the card, as in: close AS
  back              take back an exchange or close that has no card yet
  hint              the best move, from what you can see
  tricks            the tricks so far
  quit              stop; the match is saved after every move"""
_ANNOUNCEMENTS = ("exchange", "close")


class _Quit(Exception):
    """The player has left the table."""


def _unused_name() -> str:
    return next(name for n in count(1) if not os.path.lexists(name := f"schnapsen-{n}.txt"))


def _in_words(move: Move, before: Position) -> str:
    """A lead, by whoever was to move in the player's view `before`."""
    who, s = ("The opponent", "s") if before.waiting else ("You", "")
    deeds = [f"exchange{s} J{before.trump} for {before.face_up}"] * move.exchange
    deeds += [f"close{s} the stock"] * move.close
    deeds += [f"announce{s} the marriage in {SUIT_NAMES[move.card[1]]}"] * move.marry
    return f"{who} {listed([*deeds, f'lead{s} {move.card}'])}."


def _trick_in_words(trick: Json) -> str:
    names = {"me": "you", "opp": "opponent"}
    plays = ", ".join(f"{names[play['seat']]} {play['move'].card}" for play in trick["plays"])
    return f"{plays}: {'your' if trick['winner'] == 'me' else 'their'} trick"


class _Table:
    def __init__(self, match: Match, path: str, notation: str) -> None:
        self._match, self._path, self._notation = match, path, notation
        self._screen = Screen(notation)

    def run(self) -> None:
        match, say = self._match, self._screen.say
        say(f"Schnapsen against the computer: level {match.level}, rules {match.rules}.", "bold")
        self._screen.verbatim(f"Saving to {self._path} as you play. Type help for the commands.")
        try:
            self._play_deal()
            while not match.winner:
                self._between_deals()
                match.next_deal()
                self._save()
                self._play_deal()
            shutout = match.rules.shutout_doubles and MATCH_LENGTH in match.needs
            double = ", and it counts double" if shutout else ""
            say(f"\n{'You win' if match.winner == 'me' else 'The opponent wins'} the match{double}.", "bold")
        except _Quit:
            pass
        finally:
            name = shlex.quote(self._path)
            say()
            if not match.winner:
                self._screen.verbatim(f"To go on:  kiebitz schnapsen play --resume {name}")
            self._screen.verbatim(f"To review: kiebitz schnapsen review {name}")

    def _save(self) -> None:
        """If the file can no longer be replaced, the match goes on in a new one."""
        record = self._match.record(resumable=True)
        try:
            record.save(self._path)
        except KiebitzError as error:
            record.save(other := _unused_name())
            self._path = other
            self._screen.verbatim(f"{error}. Saving to {other} from now on.", "red")

    def _read(self, prompt: str) -> str:
        try:
            text = input(prompt).strip()
        except EOFError:
            raise _Quit from None
        except UnicodeDecodeError:
            return "help"
        if not sys.stdin.isatty():
            self._screen.verbatim(text)
        if text.lower() in ("quit", "q", "exit"):
            raise _Quit
        return text

    def _play_deal(self) -> None:
        match, say = self._match, self._screen.say
        score = "You need {}, the opponent {}."
        if match.turn:
            say(f"\nDeal {match.to_dict()['deal']}. {score.format(*match.needs)}", "bold underline")
        while match.turn:
            before = match.view()
            move = match.play(self._choose(before)) if match.turn == "me" else match.play_computer()
            self._save()
            self._report(move, before)
        view = match.view()
        say(f"\n{match.to_dict()['result']['text']}", "bold")
        say(f"Points: you {view.points}, opponent {view.opp_points}. {score.format(*match.needs)}")

    def _report(self, move: Move, before: Position) -> None:
        if before.led:
            drawn = [card for card in self._match.view().hand if card not in before.hand]
            trick = _trick_in_words(self._match.to_dict()["tricks"][-1])
            self._screen.say(f"{trick[0].upper()}{trick[1:]}." + "".join(f" You draw {c}." for c in drawn))
        elif before.waiting:
            self._screen.say(f"\n{_in_words(move, before)}", "bold")
        elif move != move.card:
            self._screen.say(_in_words(move, before))

    def _between_deals(self) -> None:
        while word := self._read("Enter for the next deal, or review, or quit: ").lower():
            if word in ("review", "r"):
                record = self._match.record()
                with progress_line("Reviewing") as progress:
                    result = review(record, deal=len(record.deals), progress=progress)
                show_review(self._screen, result)

    def _show(self, view: Position) -> None:
        say = self._screen.say
        if view.led is None:
            say()
        say(f"Trick {view.trick_number}. Trumps: {view.stock_in_words()}.")
        say(
            f"Points: {view.points_in_words()}."
            + f" The opponent holds {listed(view.known)}." * bool(view.known)
        )
        say(f"Your hand: {' '.join(view.hand)}", "bold")
        moves = view.legal_moves()
        options = [word for word in _ANNOUNCEMENTS if any(getattr(move, word) for move in moves)]
        options += [move for move in moves if move == Move.of(move.card, marry=True)]
        if view.led and len(moves) < len(view.hand):
            say(f"You must answer {view.led} with {listed(moves, 'or')}.")
        elif view.led:
            say(f"Answer {view.led} with any card.")
        else:
            say("Your lead." + f" You may also {listed(options, 'or')}." * bool(options))

    def _choose(self, view: Position) -> Move:
        """Ask until the player names a legal move. `begun` holds an exchange or close that awaits its card."""
        self._show(view)
        begun: list[str] = []
        while True:
            text = self._read(" ".join([*begun, "> "]))
            words = text.lower().split()
            try:
                if words and set(words) <= set(_ANNOUNCEMENTS):
                    begun = self._begin(view, [word for word in _ANNOUNCEMENTS if word in (*begun, *words)])
                elif words == ["back"]:
                    begun = []
                    self._show(view)
                elif not self._obey(text.lower()):
                    rest = [word for word in begun if word not in words]
                    move = view.check_move(" ".join([*rest, text]), self._notation)
                    married = Move.of(move.card, exchange=move.exchange, close=move.close, marry=True)
                    return married if married in view.legal_moves() else move
            except KiebitzError as error:
                self._screen.say(f"{error}.", "red")

    def _begin(self, view: Position, words: list[str]) -> list[str]:
        for word, why_not in zip(_ANNOUNCEMENTS, (view.why_no_exchange(), view.why_no_close()), strict=True):
            if word in words and why_not:
                raise KiebitzError(f"You cannot {word}: {why_not}")
        self._screen.say(f"Now lead one of {' '.join(view.hand_after('exchange' in words))}, or type back.")
        return words

    def _obey(self, command: str) -> bool:
        say = self._screen.say
        if command in ("", "help", "?"):
            say(_HELP)
        elif command == "hint":
            with progress_line("Thinking") as progress:
                say(self._match.hint(progress=progress).summary)
        elif command == "review":
            say("You can review this deal once it is over.")
        elif command == "tricks":
            tricks = self._match.to_dict()["tricks"]
            say(f"{counted(len(tricks), 'trick')} so far.")
            for number, trick in enumerate(tricks, 1):
                say(f"{number:3}. {_trick_in_words(trick)}")
        else:
            return False
        return True


@click.command(short_help="Play a match against the computer.")
@click.option(
    "--level",
    type=click.Choice(list(LEVELS), case_sensitive=False),
    default=DEFAULT_LEVEL,
    show_default=True,
    help="How well the computer plays. At no level does it see your cards.",
)
@click.option("--game-points", metavar="N", default="7", show_default=True, help="What each player needs.")
@click.option(
    "--out", type=click.Path(dir_okay=False), help="A new file for the record. [default: schnapsen-N.txt]"
)
@click.option("--resume", type=click.Path(dir_okay=False), help="Go on with the match saved in this file.")
@click.option("--seed", metavar="N", help="The same seed gives the same cards. [default: new cards]")
@field_options(RULE_FIELDS)
@notation_option
def play(**flags: Any) -> None:
    """Play a match in the terminal, with hints on request.

    The record is saved after every move, for --resume and for review. It shows the computer's cards only for
    deals that are over.
    """
    if flags["resume"] is None:
        options = {name: flags[name] for name in ("level", "seed", "game_points")}
        match = Match(rules=rules_from(flags), **options)
    elif stray := typed(("level", "seed", "game_points")):
        raise click.UsageError(f"--resume takes the match as it was saved, so {stray[0]} cannot go with it")
    else:
        match = Match.resume(read_record(os.path.join(os.curdir, flags["resume"]), flags))
    if flags["out"] and os.path.isfile(flags["out"]) and flags["out"] != flags["resume"]:
        raise KiebitzError(f"{flags['out']!r} exists; go on with it with --resume, or choose another name")
    path = flags["out"] or flags["resume"] or _unused_name()
    match.record(resumable=True).save(path)
    _Table(match, path, flags["notation"]).run()
