"""`kiebitz schnapsen play`: a match in the terminal."""

from typing import Any

import click

from kiebitz import KiebitzError
from kiebitz.cards import suit_name
from kiebitz.language import capital, tr, tr_later, trc, trn
from kiebitz.reading.vocabulary import fold, meanings
from kiebitz.results import Json, listed
from kiebitz.schnapsen import LEVELS, Match, Move, Position
from kiebitz.schnapsen.declaration import SCHNAPSEN
from kiebitz.schnapsen.fields import RULE_FIELDS
from kiebitz.schnapsen.game.move import MOVE_WORDS
from kiebitz.schnapsen.play.match import DEFAULT_LEVEL, Sitting
from kiebitz.schnapsen.rules import LONGEST_MATCH, MATCH_LENGTH
from kiebitz_cli.help import command
from kiebitz_cli.options import field_options, notation_option, rules_from
from kiebitz_cli.playing import TerminalMatch
from kiebitz_cli.records.reading import read_record
from kiebitz_cli.saving import Saving, saving_options
from kiebitz_cli.schnapsen.text import play_in_words
from kiebitz_cli.terminal import Screen

_ANNOUNCEMENTS = ("exchange", "close")
_ANNOUNCED_BY = {word: meaning for word, meaning in meanings(MOVE_WORDS).items() if meaning in _ANNOUNCEMENTS}


def _verb(announcement: str) -> str:
    return trc("you may also", "exchange") if announcement == "exchange" else trc("you may also", "close")


def _score(match: Sitting) -> str:
    return tr("You need {mine}, the opponent {theirs}.", mine=match.needs[0], theirs=match.needs[1])


def _in_words(move: Move, before: Position) -> str:
    """A lead, by whoever was to move in the player's view `before`."""
    jack, taken, suit = "J" + before.trump, before.face_up, suit_name(move.card[1])
    if before.waiting:
        deeds = [trc("the opponent", "exchanges {jack} for {taken}", jack=jack, taken=taken)] * move.exchange
        deeds += [trc("the opponent", "closes the stock")] * move.close
        deeds += [trc("the opponent", "announces the marriage in {suit}", suit=suit)] * move.marry
        deeds += [trc("the opponent", "leads {card}", card=move.card)]
        return tr("The opponent {deeds}.", deeds=listed(deeds))
    deeds = [trc("you", "exchange {jack} for {taken}", jack=jack, taken=taken)] * move.exchange
    deeds += [trc("you", "close the stock")] * move.close
    deeds += [trc("you", "announce the marriage in {suit}", suit=suit)] * move.marry
    deeds += [trc("you", "lead {card}", card=move.card)]
    return tr("You {deeds}.", deeds=listed(deeds))


def _trick_in_words(trick: Json) -> str:
    plays = ", ".join(play_in_words(play["seat"] == "opp", play["move"].card) for play in trick["plays"])
    return (
        tr("{plays}: your trick", plays=plays)
        if trick["winner"] == "me"
        else tr("{plays}: their trick", plays=plays)
    )


class _Match(TerminalMatch[Sitting]):
    help = tr_later("""\
Type a card to play it, such as AS or 10h. Leading from a marriage announces it.
  exchange, close   before your lead, alone or with the card, as in: close AS
  back              take back an exchange or close that has no card yet
  hint              the best move, from what you can see
  tricks            the tricks so far
  quit              stop; the match is saved after every move""")

    def greet(self) -> None:
        match = self.match
        self.screen.say(
            tr(
                "Schnapsen against the computer: level {level}, rules {rules}.",
                level=match.level,
                rules=match.rules,
            ),
            "bold",
        )

    def begin_deal(self) -> None:
        self.screen.say(
            "\n" + tr("Deal {number}.", number=self.match.number) + f" {_score(self.match)}", "bold underline"
        )

    def report(self, before: Sitting) -> None:
        view, move = before.view(), self.match.deal.history[-1][1]
        if view.led:
            drawn = [card for card in self.match.view().hand if card not in view.hand]
            trick = _trick_in_words(self.match.to_dict()["tricks"][-1])
            draws = [tr("You draw {card}.", card=card) for card in drawn]
            self.screen.say(" ".join([f"{capital(trick)}.", *draws]))
        elif view.waiting:
            self.screen.say(f"\n{_in_words(move, view)}", "bold")
        elif move != move.card:
            self.screen.say(_in_words(move, view))

    def end_deal(self) -> None:
        view, score = self.match.view(), _score(self.match)
        self.screen.say(f"\n{self.match.to_dict()['result']['text']}", "bold")
        self.screen.say(
            tr("Points: you {mine}, opponent {theirs}.", mine=view.points, theirs=view.opp_points)
            + f" {score}"
        )

    def end_match(self) -> None:
        match = self.match
        shutout = match.rules.shutout_doubles and max(match.length, MATCH_LENGTH) in match.needs
        if match.winner == "me":
            result = (
                tr("You win the match, and it counts double.")
                if shutout
                else trc("schnapsen", "You win the match.")
            )
        else:
            result = (
                tr("The opponent wins the match, and it counts double.")
                if shutout
                else trc("schnapsen", "The opponent wins the match.")
            )
        self.screen.say(f"\n{result}", "bold")

    def show_tricks(self) -> None:
        tricks = self.match.to_dict()["tricks"]
        self.screen.say(trn("{n} trick so far.", "{n} tricks so far.", len(tricks)))
        for number, trick in enumerate(tricks, 1):
            self.screen.say(f"{number:3}. {_trick_in_words(trick)}")

    def _show(self, view: Position) -> None:
        say = self.screen.say
        if view.led is None:
            say()
        say(
            trc(
                "schnapsen",
                "Trick {trick}. Trumps: {stock}.",
                trick=view.trick_number,
                stock=view.stock_in_words(),
            )
        )
        known = [tr("The opponent holds {cards}.", cards=listed(view.known))] if view.known else []
        say(" ".join([trc("schnapsen", "Points: {points}.", points=view.points_in_words()), *known]))
        say(tr("Your hand: {cards}", cards=" ".join(view.hand)), "bold")
        moves = view.legal_moves()
        options = [_verb(word) for word in _ANNOUNCEMENTS if any(getattr(move, word) for move in moves)]
        options += [
            trc("you may also", "marry {card}", card=move.card)
            for move in moves
            if move == Move.of(move.card, marry=True)
        ]
        if view.led and len(moves) < len(view.hand):
            say(tr("You must answer {led} with {cards}.", led=view.led, cards=listed(moves, "or")))
        elif view.led:
            say(tr("Answer {led} with any card.", led=view.led))
        elif options:
            say(tr("Your lead. You may also {options}.", options=listed(options, "or")))
        else:
            say(tr("Your lead."))

    def choose(self) -> Sitting:
        """`begun` holds an exchange or close that awaits its card."""
        self._show(view := self.match.view())
        begun: list[str] = []
        while True:
            text = self.read(" ".join([*map(_verb, begun), "> "]))
            words = [_ANNOUNCED_BY.get(word, word) for word in fold(text).split()]
            try:
                if words and set(words) <= set(_ANNOUNCEMENTS):
                    begun = self._begin(view, [word for word in _ANNOUNCEMENTS if word in (*begun, *words)])
                elif words in (["back"], [fold("zurück")]):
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
        if "exchange" in words and (reason := view.why_no_exchange()):
            raise KiebitzError(tr("You cannot exchange: {reason}.", reason=reason))
        if "close" in words and (reason := view.why_no_close()):
            raise KiebitzError(tr("You cannot close: {reason}.", reason=reason))
        self.screen.say(
            tr("Now lead one of {cards}, or type back.", cards=" ".join(view.hand_after("exchange" in words)))
        )
        return words


@command(short_help="Play a match against the computer.")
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
        return Match(rules=rules_from(SCHNAPSEN, flags), **options).sitting

    def resume(path: str) -> Sitting:
        return Sitting.resume(read_record(SCHNAPSEN, path, flags))

    screen = Screen(flags["notation"])
    saving = Saving("schnapsen", screen)
    _Match(saving.begin(flags, ("level", "game_points"), start, resume), saving, screen).run()
