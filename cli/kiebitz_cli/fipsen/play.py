"""`kiebitz fipsen play`: an evening against three computer players in the terminal."""

import secrets
from typing import Any

import click

from kiebitz import KiebitzError
from kiebitz.errors import blaming
from kiebitz.fipsen.declaration import FIPSEN
from kiebitz.fipsen.game.auction import HOLD, PASS
from kiebitz.fipsen.game.contract import Contract
from kiebitz.fipsen.game.deal import View
from kiebitz.fipsen.game.pack import suit_word
from kiebitz.fipsen.game.tricks import Play
from kiebitz.fipsen.play.match import DEFAULT_LEVEL, LEVELS, Sitting
from kiebitz.fipsen.questions import RULE_FIELDS
from kiebitz.fipsen.records.record import PLAYERS
from kiebitz.keeping.store import MOST_DEALS
from kiebitz.language import tr, tr_later, trn
from kiebitz.reading.fields import parse_int
from kiebitz.results import listed
from kiebitz_cli.help import command
from kiebitz_cli.options import field_options, notation_option, rules_from
from kiebitz_cli.playing import TerminalMatch
from kiebitz_cli.records.reading import read_record
from kiebitz_cli.records.text import PLAYERS as NAMES
from kiebitz_cli.records.text import show_sheet
from kiebitz_cli.saving import Saving, saving_options
from kiebitz_cli.terminal import Screen

_PLACES = {
    1: tr_later("Deal {deal}. You are forehand (seat {seat})."),
    4: tr_later("Deal {deal}. You are the dealer (seat {seat})."),
}
# What the person does, and what another player does.
_EVENTS = {
    "pass": (tr_later("You pass."), tr_later("{who} passes.")),
    "hold": (tr_later("You hold {bid}."), tr_later("{who} holds {bid}.")),
    "bid": (tr_later("You bid {bid}."), tr_later("{who} bids {bid}.")),
    "stand": (tr_later("You stand at {bid}."), tr_later("{who} stands at {bid}.")),
    "skat": (tr_later("You take the skat."), tr_later("{who} takes the skat.")),
    "hand": (tr_later("You leave the skat."), tr_later("{who} leaves the skat.")),
    "declare": (
        tr_later("You play {contract} with {suit} as trumps."),
        tr_later("{who} plays {contract} with {suit} as trumps."),
    ),
    "playing": (
        tr_later("You play {contract}, with {tricks} so far."),
        tr_later("{who} plays {contract}, with {tricks} so far."),
    ),
    "durch": (tr_later("You play on for Durch."), tr_later("{who} plays on for Durch.")),
    "stop": (tr_later("You stop."), tr_later("{who} stops.")),
    "trick": (tr_later("You take it."), tr_later("{who} takes it.")),
    "fips": (
        tr_later("You score {score} with a Siebener Fips."),
        tr_later("{who} scores {score} with a Siebener Fips."),
    ),
    "made": (
        tr_later("You make {contract} with {tricks}: {score:+}."),
        tr_later("{who} makes {contract} with {tricks}: {score:+}."),
    ),
    "lost": (
        tr_later("You lose {contract} with {tricks}: {score:+}."),
        tr_later("{who} loses {contract} with {tricks}: {score:+}."),
    ),
}
# By whether the person may hold, and may bid.
_CHOICES = {
    (False, False): tr_later("You may pass."),
    (True, False): tr_later("You may pass or hold."),
    (False, True): tr_later("You may pass or bid {bids} or higher."),
    (True, True): tr_later("You may pass, hold or bid {bids} or higher."),
}


def _tricks(play: Play) -> str:
    return trn("{n} trick", "{n} tricks", play.taken)


class _Match(TerminalMatch[Sitting]):
    help = tr_later("""\
Bid a number of tricks from 2 to 5, or pass. Each option doubles the score, and failing costs twice the score.
  3 hand ruten      hand: without the skat. ruten: diamonds are trumps. durch: all five tricks
  hold              keep a later seat's bid for yourself; one with options binds you to an option of your choice
  kieker            with no king, queen or jack: take up five cards, put away five, and win every trick
Then type what is asked for: skat or hand, the cards to put away, a suit for trumps, a card such as AS or 10h.
  hint              the best choice, from what you can see
  tricks            the calls and tricks so far
  score             the score sheet
  quit              stop; the evening is saved after every action""")
    between_deals = tr_later("Enter for the next deal, or review, score, end or quit: ")

    def __init__(self, match: Sitting, saving: Saving, screen: Screen, last_deal: int) -> None:
        super().__init__(match, saving, screen)
        self._last_deal = last_deal

    @property
    def is_over(self) -> bool:
        return self.match.deal.mover is None and self.match.number >= self._last_deal

    def _name(self, seat: int) -> str:
        return tr(NAMES[PLAYERS[(seat - self.match.seat) % 4]])

    def _does(self, seat: int, event: str, **facts: object) -> str:
        """A sentence such as "You pass." or "Left takes the skat."."""
        return tr(_EVENTS[event][seat != self.match.seat], who=self._name(seat).title(), **facts)

    def greet(self) -> None:
        self.screen.say(
            tr("Fipsen against three computer players: level {level}.", level=self.match.level), "bold"
        )
        self.screen.say(tr("Rules: {rules}.", rules=self.match.rules))

    def begin_deal(self) -> None:
        place = _PLACES.get(self.match.seat, tr_later("Deal {deal}. You are in seat {seat}."))
        self.screen.say("\n" + tr(place, deal=self.match.number, seat=self.match.seat), "bold underline")
        if self.match.deal.history:
            self.show_tricks()

    def report(self, before: Sitting) -> None:
        view, phase = self.match.view(), before.view().phase
        seat, action = view.history[-1]
        if phase == "auction":
            self.screen.say(
                self._does(seat, action if action in (PASS, HOLD) else "bid", bid=view.auction.bid)
            )
        elif phase in ("skat", "durch"):
            self.screen.say(self._does(seat, action))
        elif phase == "trumps" and view.play:
            suit = suit_word(view.play.trump)
            self.screen.say(self._does(seat, "declare", contract=view.contract, suit=suit), "bold")
        elif phase == "play" and view.play and not view.play.trick:
            self.screen.say(self._trick(view, len(view.play.winners)))

    def _cards(self, view: View, number: int) -> str:
        plays = zip(view.play.seats, view.play.cards, strict=True) if view.play else ()
        return ", ".join(
            f"{self._name(seat)} {card}" for seat, card in list(plays)[4 * number - 4 : 4 * number]
        )

    def _trick(self, view: View, number: int) -> str:
        assert view.play is not None
        cards = tr("Trick {trick}: {cards}.", trick=number, cards=self._cards(view, number))
        return f"{cards} {self._does(view.play.winners[number - 1], 'trick')}"

    def end_deal(self) -> None:
        deal = self.match.deal
        if deal.fips:
            ending = self._does(deal.fips, "fips", score=sum(deal.scores))
        elif deal.play and deal.ending:
            facts = {"contract": deal.contract, "tricks": _tricks(deal.play), "score": sum(deal.scores)}
            ending = self._does(deal.play.declarer, deal.ending, **facts)
        else:
            ending = tr("All have passed.")
        totals = ", ".join(
            f"{tr(NAMES[who])} {total:+}" for who, total in zip(PLAYERS, self.match.totals, strict=True)
        )
        self.screen.say(f"\n{ending}", "bold")
        self.screen.say(tr("Totals: {totals}.", totals=totals))

    def end_match(self) -> None:
        over = trn(
            "The evening is over after {n} deal.", "The evening is over after {n:,} deals.", self.match.number
        )
        self.screen.say(f"\n{over}", "bold")
        show_sheet(self.screen, self.match.sheet())

    def show_tricks(self) -> None:
        view = self.match.view()
        calls = ", ".join(f"{self._name(seat)} {word}" for seat, word in view.auction.calls)
        self.screen.say(tr("Calls: {calls}.", calls=calls) if calls else tr("Calls: none yet."))
        for number in range(1, len(view.play.winners) + 1) if view.play else ():
            self.screen.say(self._trick(view, number))

    def obey(self, command: str) -> bool:
        if command == "score" and (sheet := self.match.sheet()):
            show_sheet(self.screen, sheet)
        elif command == "score":
            self.screen.say(tr("No deal is over yet."))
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
        self.screen.say("\n" + tr("Your hand: {hand}", hand=" ".join(view.hand)), "bold")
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
            return self._call_question(view, actions)
        if view.phase == "skat":
            return tr(
                "You may play {contracts}. Type skat to take it up, or hand to leave it for double the score.",
                contracts=contracts,
            )
        if view.phase == "discard":
            return tr(
                "You took up {skat}, and may play {contracts}. Put away {count} cards.",
                skat=" ".join(view.drawn),
                contracts=contracts,
                count=len(view.drawn),
            )
        if view.phase == "trumps":
            namings = [f"{action} ({contract})" for action, (contract, _) in view.namings().items()]
            return tr("Name trumps: {choices}.", choices=listed(namings, "or"))
        assert view.play is not None and view.contract is not None
        if view.phase == "durch":
            value = view.contract.value
            return tr(
                "Type stop for {sure:+}, or durch to play on for all five: {made:+} or {lost:+}.",
                sure=value,
                made=2 * value,
                lost=-4 * value,
            )
        play = view.play
        game = self._does(
            play.declarer, "playing", contract=view.contract.in_suit(play.trump), tricks=_tricks(play)
        )
        cards = self._cards(view, len(play.winners) + 1)
        table = tr("On the table: {cards}.", cards=cards) if play.trick else tr("Your lead.")
        duty = tr("You must play {cards}.", cards=listed(actions, "or")) * (len(actions) < len(view.hand))
        return f"{game}\n{table} {duty}".strip()

    def _call_question(self, view: View, actions: list[str]) -> str:
        bids = [Contract.parse(action) for action in actions if action not in (PASS, HOLD)]
        heights = {bid: (bid.rank(view.rules), len(bid.options)) for bid in bids}
        lowest = ", ".join(str(bid) for bid in bids if heights[bid] == min(heights.values()))
        holder = view.auction.holder
        standing = self._does(holder, "stand", bid=view.auction.bid) if holder else tr("Nobody has bid.")
        return f"{standing} {tr(_CHOICES[HOLD in actions, bool(bids)], bids=lowest)}"


@command(short_help="Play against three computer players.")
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
        return Sitting.start(seed, rules_from(FIPSEN, flags) or FIPSEN.Rules(), flags["level"])

    def resume(path: str) -> Sitting:
        return Sitting.resume(read_record(FIPSEN, path, flags))

    screen = Screen(flags["notation"])
    saving = Saving("fipsen", screen)
    _Match(saving.begin(flags, ("level",), start, resume), saving, screen, last_deal).run()
