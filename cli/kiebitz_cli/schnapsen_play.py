"""`kiebitz schnapsen play`: a match in the terminal."""

from typing import Any

import click

from kiebitz import KiebitzError
from kiebitz.cards import SUIT_NAMES
from kiebitz.reading.vocabulary import fold, meanings
from kiebitz.results import Json, counted, listed
from kiebitz.schnapsen import LEVELS, Match, Move, Position
from kiebitz.schnapsen.game.move import MOVE_WORDS
from kiebitz.schnapsen.play.match import DEFAULT_LEVEL, Sitting
from kiebitz.schnapsen.rules import LONGEST_MATCH, MATCH_LENGTH
from kiebitz_cli.options import field_options, notation_option
from kiebitz_cli.saving import Saving, saving_options
from kiebitz_cli.schnapsen_fields import RULE_FIELDS
from kiebitz_cli.schnapsen_records import read_record
from kiebitz_cli.schnapsen_tools import rules_from
from kiebitz_cli.table import Table
from kiebitz_cli.terminal import Screen

_ANNOUNCEMENTS = ("exchange", "close")
_ANNOUNCED_BY = {word: meaning for word, meaning in meanings(MOVE_WORDS).items() if meaning in _ANNOUNCEMENTS}
_SCORE = "You need {}, the opponent {}."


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


class _Table(Table[Sitting]):
    help = """\
Type a card to play it, such as AS or 10h. Leading from a marriage announces it.
  exchange, close   before your lead, alone or with the card, as in: close AS
  back              take back an exchange or close that has no card yet
  hint              the best move, from what you can see
  tricks            the tricks so far
  quit              stop; the match is saved after every move"""

    def greet(self) -> None:
        match = self.match
        self.screen.say(f"Schnapsen against the computer: level {match.level}, rules {match.rules}.", "bold")

    def begin_deal(self) -> None:
        self.screen.say(f"\nDeal {self.match.number}. {_SCORE.format(*self.match.needs)}", "bold underline")

    def report(self, before: Sitting) -> None:
        view, move = before.view(), self.match.deal.history[-1][1]
        if view.led:
            drawn = [card for card in self.match.view().hand if card not in view.hand]
            trick = _trick_in_words(self.match.to_dict()["tricks"][-1])
            self.screen.say(f"{trick[0].upper()}{trick[1:]}." + "".join(f" You draw {c}." for c in drawn))
        elif view.waiting:
            self.screen.say(f"\n{_in_words(move, view)}", "bold")
        elif move != move.card:
            self.screen.say(_in_words(move, view))

    def end_deal(self) -> None:
        view, score = self.match.view(), _SCORE.format(*self.match.needs)
        self.screen.say(f"\n{self.match.to_dict()['result']['text']}", "bold")
        self.screen.say(f"Points: you {view.points}, opponent {view.opp_points}. {score}")

    def end_match(self) -> None:
        match = self.match
        shutout = match.rules.shutout_doubles and max(match.length, MATCH_LENGTH) in match.needs
        who = "You win" if match.winner == "me" else "The opponent wins"
        self.screen.say(f"\n{who} the match{', and it counts double' * shutout}.", "bold")

    def show_tricks(self) -> None:
        tricks = self.match.to_dict()["tricks"]
        self.screen.say(f"{counted(len(tricks), 'trick')} so far.")
        for number, trick in enumerate(tricks, 1):
            self.screen.say(f"{number:3}. {_trick_in_words(trick)}")

    def _show(self, view: Position) -> None:
        say = self.screen.say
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

    def choose(self) -> Sitting:
        """`begun` holds an exchange or close that awaits its card."""
        self._show(view := self.match.view())
        begun: list[str] = []
        while True:
            text = self.read(" ".join([*begun, "> "]))
            words = [_ANNOUNCED_BY.get(word, word) for word in fold(text).split()]
            try:
                if words and set(words) <= set(_ANNOUNCEMENTS):
                    begun = self._begin(view, [word for word in _ANNOUNCEMENTS if word in (*begun, *words)])
                elif words == ["back"]:
                    begun = []
                    self._show(view)
                elif not self.obey(text.lower()):
                    rest = [word for word in begun if word not in words]
                    move = view.check_move(Move.parse(" ".join([*rest, text]), trump=view.trump))
                    married = Move.of(move.card, exchange=move.exchange, close=move.close, marry=True)
                    return self.match.act(married if married in view.legal_moves() else move)
            except KiebitzError as error:
                self.refuse(error)

    def _begin(self, view: Position, words: list[str]) -> list[str]:
        for word, why_not in zip(_ANNOUNCEMENTS, (view.why_no_exchange(), view.why_no_close()), strict=True):
            if word in words and why_not:
                raise KiebitzError(f"You cannot {word}: {why_not}")
        self.screen.say(f"Now lead one of {' '.join(view.hand_after('exchange' in words))}, or type back.")
        return words


@click.command(short_help="Play a match against the computer.")
@click.option(
    "--level",
    type=click.Choice(list(LEVELS), case_sensitive=False),
    default=DEFAULT_LEVEL,
    show_default=True,
    help="How well the computer plays. At no level does it see your cards.",
)
@click.option(
    "--game-points",
    metavar="N",
    default=str(MATCH_LENGTH),
    show_default=True,
    help=f"What each player needs, up to {LONGEST_MATCH}.",
)
@saving_options
@field_options(RULE_FIELDS)
@notation_option
def play(**flags: Any) -> None:
    """Play a match in the terminal, with hints on request.

    The record is saved after every move, for --resume and for review. It shows the computer's cards only for
    deals that are over. The match is also among your kept games, for the board and for `leaks`.
    """

    def start() -> Sitting:
        options = {name: flags[name] for name in ("level", "seed", "game_points")}
        return Match(rules=rules_from(flags), **options).sitting

    def resume(path: str) -> Sitting:
        return Sitting.resume(read_record(path, flags))

    screen = Screen(flags["notation"])
    saving = Saving("schnapsen", screen)
    _Table(saving.begin(flags, ("level", "game_points"), start, resume), saving, screen).run()
