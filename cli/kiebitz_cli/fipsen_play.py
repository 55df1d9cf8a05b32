"""`kiebitz fipsen play`: an evening against three computer players in the terminal."""

import secrets
from typing import Any

import click

from kiebitz import KiebitzError
from kiebitz.cards import SUIT_NAMES
from kiebitz.errors import blaming
from kiebitz.fipsen.game.auction import HOLD, PASS
from kiebitz.fipsen.game.contract import Contract
from kiebitz.fipsen.game.deal import LEAVE_SKAT, View
from kiebitz.fipsen.game.tricks import PLAY_ON
from kiebitz.fipsen.play.match import DEFAULT_LEVEL, LEVELS, Sitting
from kiebitz.fipsen.records.record import PLAYERS
from kiebitz.keeping.store import MOST_DEALS
from kiebitz.reading.fields import parse_int
from kiebitz.results import counted, listed
from kiebitz_cli.fipsen_fields import RULE_FIELDS, rules_from
from kiebitz_cli.fipsen_records import read_record
from kiebitz_cli.options import field_options, notation_option
from kiebitz_cli.review_text import PLAYERS as NAMES
from kiebitz_cli.review_text import show_sheet
from kiebitz_cli.saving import Saving, saving_options
from kiebitz_cli.table import Table
from kiebitz_cli.terminal import Screen

_PLACES = {1: "forehand (seat 1)", 2: "in seat 2", 3: "in seat 3", 4: "the dealer (seat 4)"}


class _Table(Table[Sitting]):
    help = """\
Bid a number of tricks from 2 to 5, or pass. Each option doubles the score, and failing costs twice the score.
  3 hand ruten      hand: without the skat. ruten: diamonds are trumps. durch: all five tricks
  hold              keep a later seat's bid for yourself; one with options binds you to an option of your choice
  kieker            with no king, queen or jack: take up five cards, put away five, and win every trick
Then type what is asked for: skat or hand, the cards to put away, a suit for trumps, a card such as AS or 10h.
  hint              the best choice, from what you can see
  tricks            the calls and tricks so far
  score             the score sheet
  quit              stop; the evening is saved after every action"""
    between_deals = "Enter for the next deal, or review, score, end or quit: "

    def __init__(self, match: Sitting, saving: Saving, screen: Screen, last_deal: int) -> None:
        super().__init__(match, saving, screen)
        self._last_deal = last_deal

    @property
    def is_over(self) -> bool:
        return self.match.deal.mover is None and self.match.number >= self._last_deal

    def _name(self, seat: int) -> str:
        return NAMES[PLAYERS[(seat - self.match.seat) % 4]]

    def _does(self, seat: int, verb: str, rest: str = "") -> str:
        """A sentence such as "You pass." or "Left takes the skat."."""
        ending = "" if seat == self.match.seat else "es" if verb == "pass" else "s"
        return f"{self._name(seat).title()} {verb}{ending} {rest}".strip() + "."

    def greet(self) -> None:
        self.screen.say(f"Fipsen against three computer players: level {self.match.level}.", "bold")
        self.screen.say(f"Rules: {self.match.rules}.")

    def begin_deal(self) -> None:
        self.screen.say(f"\nDeal {self.match.number}. You are {_PLACES[self.match.seat]}.", "bold underline")
        if self.match.deal.history:
            self.show_tricks()

    def report(self, before: Sitting) -> None:
        view, phase = self.match.view(), before.view().phase
        seat, action = view.history[-1]
        if phase == "auction":
            verb, rest = {PASS: (PASS, ""), HOLD: (HOLD, str(view.auction.bid))}.get(action, ("bid", action))
            self.screen.say(self._does(seat, verb, rest))
        elif phase == "skat":
            self.screen.say(self._does(seat, "leave" if action == LEAVE_SKAT else "take", "the skat"))
        elif phase == "trumps" and view.play:
            game = f"{view.contract} with {SUIT_NAMES[view.play.trump]} as trumps"
            self.screen.say(self._does(seat, "play", game), "bold")
        elif phase == "durch":
            self.screen.say(
                self._does(seat, "play", "on for Durch") if action == PLAY_ON else self._does(seat, "stop")
            )
        elif phase == "play" and view.play and not view.play.trick:
            self.screen.say(self._trick(view, len(view.play.winners)))

    def _cards(self, view: View, number: int) -> str:
        plays = zip(view.play.seats, view.play.cards, strict=True) if view.play else ()
        return ", ".join(
            f"{self._name(seat)} {card}" for seat, card in list(plays)[4 * number - 4 : 4 * number]
        )

    def _trick(self, view: View, number: int) -> str:
        assert view.play is not None
        taken = self._does(view.play.winners[number - 1], "take", "it")
        return f"Trick {number}: {self._cards(view, number)}. {taken}"

    def end_deal(self) -> None:
        deal = self.match.deal
        if deal.fips:
            ending = self._does(deal.fips, "score", f"{sum(deal.scores)} with a Siebener Fips")
        elif deal.play:
            verb = "make" if deal.ending == "made" else "lose"
            rest = f"{deal.contract} with {counted(deal.play.taken, 'trick')}: {sum(deal.scores):+}"
            ending = self._does(deal.play.declarer, verb, rest)
        else:
            ending = "All have passed."
        totals = ", ".join(
            f"{NAMES[who]} {total:+}" for who, total in zip(PLAYERS, self.match.totals, strict=True)
        )
        self.screen.say(f"\n{ending}", "bold")
        self.screen.say(f"Totals: {totals}.")

    def end_match(self) -> None:
        self.screen.say(f"\nThe evening is over after {counted(self.match.number, 'deal')}.", "bold")
        show_sheet(self.screen, self.match.sheet())

    def show_tricks(self) -> None:
        view = self.match.view()
        calls = ", ".join(f"{self._name(seat)} {word}" for seat, word in view.auction.calls)
        self.screen.say(f"Calls: {calls or 'none yet'}.")
        for number in range(1, len(view.play.winners) + 1) if view.play else ():
            self.screen.say(self._trick(view, number))

    def obey(self, command: str) -> bool:
        if command == "score" and (sheet := self.match.sheet()):
            show_sheet(self.screen, sheet)
        elif command == "score":
            self.screen.say("No deal is over yet.")
        elif command == "end" and self.match.deal.mover is None:
            self._last_deal = self.match.number
        else:
            return super().obey(command)
        return True

    def choose(self) -> Sitting:
        view = self.match.view()
        actions = view.legal_actions()
        if len(actions) == 1 and view.phase in ("skat", "trumps"):  # the calls have settled it
            return self.match.act(actions[0])
        self.screen.say(f"\nYour hand: {' '.join(view.hand)}", "bold")
        self.screen.say(self._question(view, actions))
        while True:
            text = self.read("> ")
            try:
                if not self.obey(text.lower()):
                    return self.match.act(text)
            except KiebitzError as error:
                self.refuse(error)

    def _question(self, view: View, actions: list[str]) -> str:
        contracts = listed(view.open_contracts(), "or")
        if view.phase == "auction":
            bids = [Contract.parse(action) for action in actions if action not in (PASS, HOLD)]
            heights = {bid: (bid.rank(view.rules), len(bid.options)) for bid in bids}
            lowest = [str(bid) for bid in bids if heights[bid] == min(heights.values())]
            choices = [
                "pass",
                *["hold"] * (HOLD in actions),
                *[f"bid {', '.join(lowest)} or higher"] * bool(bids),
            ]
            holder = view.auction.holder
            standing = self._does(holder, "stand", f"at {view.auction.bid}") if holder else "Nobody has bid."
            return f"{standing} You may {listed(choices, 'or')}."
        if view.phase == "skat":
            return f"You may play {contracts}. Type skat to take it up, or hand to leave it for double the score."
        if view.phase == "discard":
            return f"You took up {' '.join(view.drawn)}, and may play {contracts}. Put away {len(view.drawn)} cards."
        if view.phase == "trumps":
            namings = [f"{action} ({contract})" for action, (contract, _) in view.namings().items()]
            return f"Name trumps: {listed(namings, 'or')}."
        assert view.play is not None and view.contract is not None
        if view.phase == "durch":
            value = view.contract.value
            return (
                f"Type stop for {value:+}, or durch to play on for all five: {2 * value:+} or {-4 * value:+}."
            )
        play = view.play
        game = f"{view.contract} in {SUIT_NAMES[play.trump]}, with {counted(play.taken, 'trick')} so far"
        table = f"On the table: {self._cards(view, len(play.winners) + 1)}." if play.trick else "Your lead."
        duty = f" You must play {listed(actions, 'or')}." * (len(actions) < len(view.hand))
        return f"{self._does(play.declarer, 'play', game)}\n{table}{duty}"


@click.command(short_help="Play against three computer players.")
@click.option(
    "--level",
    type=click.Choice(list(LEVELS), case_sensitive=False),
    default=DEFAULT_LEVEL,
    show_default=True,
    help="How well the computer plays. At no level does it see your cards.",
)
@click.option("--deals", metavar="N", help="End the evening after this deal. [default: when you say so]")
@saving_options
@field_options(RULE_FIELDS)
@notation_option
def play(**flags: Any) -> None:
    """Play an evening in the terminal, with hints on request and a score sheet.

    The record is saved after every action, for --resume and for review. It shows the others' cards only for deals
    that are over. The evening is also among your kept games, for the board and for `leaks`.
    """
    with blaming("deals"):
        last_deal = MOST_DEALS if flags["deals"] is None else parse_int(flags["deals"], 1, MOST_DEALS)

    def start() -> Sitting:
        seed = secrets.randbelow(10**12) if flags["seed"] is None else flags["seed"]
        return Sitting.start(seed, rules_from(flags), flags["level"])

    def resume(path: str) -> Sitting:
        return Sitting.resume(read_record(path, flags))

    screen = Screen(flags["notation"])
    saving = Saving("fipsen", screen)
    _Table(saving.begin(flags, ("level",), start, resume), saving, screen, last_deal).run()
