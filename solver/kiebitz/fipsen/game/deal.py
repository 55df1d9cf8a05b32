"""A whole deal from shuffle to score, and what one seat sees of it.

An action is text. By phase:

    auction   pass, hold, or a bid such as "3 hand"
    skat      "skat" takes it up, "hand" leaves it
    discard   the cards to put away, such as "8H 7C"
    trumps    a suit, such as "S"; "S durch" where a call has bound the declarer to that option
    play      a card
    durch     "stop", or "durch" to play on for all five tricks
"""

import random
from dataclasses import dataclass, field, replace
from itertools import accumulate, combinations
from typing import NamedTuple

from kiebitz.cards import SUITS, Suit, parse_card, parse_suit
from kiebitz.compute.work import MAX_SEED
from kiebitz.errors import IllegalMove, ImpossiblePosition, quoted
from kiebitz.fipsen.game.auction import Auction, parse_word
from kiebitz.fipsen.game.codes import FIPS_SCORE
from kiebitz.fipsen.game.contract import Contract
from kiebitz.fipsen.game.opponents import Opponents
from kiebitz.fipsen.game.pack import CARDS, SEATS, Cards, has_siebener_fips, in_order, parse_seat, read_cards
from kiebitz.fipsen.game.tricks import PLAY_ON, STOP, Play, without
from kiebitz.fipsen.rules import DEFAULT_RULES, Rules
from kiebitz.language import tr, trn
from kiebitz.protocols import Log
from kiebitz.reading.fields import parse_int, tidy
from kiebitz.results import Key, Keyed, Part, as_text, spaced

TAKE_SKAT, LEAVE_SKAT = "skat", "hand"
FACE_DOWN = "?"  # how a card that another seat put away stands in a view's history


def shuffled_numbers(seed: int) -> list[int]:
    """The places in CARDS of a shuffled pack. Play, the arena and tournaments all deal from this."""
    draw = random.Random(seed).random
    keys = [draw() for _ in CARDS]
    return sorted(range(len(CARDS)), key=keys.__getitem__)


class Action(NamedTuple):
    seat: int
    action: str


@dataclass(frozen=True)
class View(Keyed):
    """All that one seat knows. `contract` and `play` are set once trumps are named.

    `history` has every action so far with its seat, in order. `opponents` is how the others bid, where the seat
    knows them.
    """

    seat: int
    phase: str
    turn: int | None
    hand: Cards
    drawn: Cards
    discards: Cards
    auction: Auction
    took_skat: bool | None
    contract: Contract | None
    play: Play | None
    history: Log = ()
    opponents: Opponents | None = field(default=None, compare=False)

    KEYS = (
        "seat",
        "phase",
        "turn",
        spaced("hand"),
        spaced("drawn"),
        Key("discard", str, lambda view: " ".join(view.discards)),
        as_text("auction"),
        Key("bid", str | None, lambda view: view.auction.bid and str(view.auction.bid)),
        Key("declarer", int | None, lambda view: view.auction.declarer),
        Key("open_contracts", list[str], lambda view: view._still_open()),
        "took_skat",
        Key("contract", str | None, lambda view: view.contract and str(view.contract)),
        Key("trump", str | None, lambda view: view.play and view.play.trump),
        Key("plays", str, lambda view: " ".join(view.play.cards) if view.play else ""),
        Key("played_by", list[int], lambda view: view.play.seats if view.play else []),
        Key("winners", list[int], lambda view: view.play.winners if view.play else []),
        Key("history", list[Action], lambda view: [Action(*step) for step in view.history]),
        Key("actions", list[str], lambda view: view.legal_actions()),
        Part(Rules, lambda view: view.rules),
        Key("opponents", str, lambda view: str(view.opponents), when=lambda view: view.opponents),
    )

    @property
    def rules(self) -> Rules:
        return self.auction.rules

    def open_contracts(self) -> list[Contract]:
        """What the declarer can still play. Durch is announced only where his call leaves no other way."""
        allowed = [c for c in self.auction.commitments() if self.took_skat in (None, not c.hand)]
        return [c for c in allowed if c.number == 5 or not c.durch or replace(c, durch=False) not in allowed]

    def namings(self) -> dict[str, tuple[Contract, Suit]]:
        """The actions of the trumps phase, and the contract and trumps that each leads to."""
        return {
            naming(contract, trump): (contract, trump)
            for trump in SUITS
            for contract in self.open_contracts()
            if contract.ruten == (trump == "D")
        }

    def legal_actions(self) -> list[str]:
        """What this seat may do now: nothing unless it is on turn."""
        if self.turn != self.seat:
            return []
        if self.phase == "auction":
            return list(map(str, self.auction.legal_calls(self.hand)))
        if self.phase == "skat":
            return list(dict.fromkeys(LEAVE_SKAT if c.hand else TAKE_SKAT for c in self.open_contracts()))
        if self.phase == "discard":
            return [" ".join(cards) for cards in combinations(self.hand, len(self.drawn))]
        if self.play is None:
            return list(self.namings())
        return [STOP, PLAY_ON] if self.phase == "durch" else list(self.play.legal_cards(self.hand))

    legal_moves = legal_actions

    def require_legal(self, action: str, typed: object) -> None:
        if action not in (actions := self.legal_actions()):
            raise IllegalMove(
                tr("{word} is not one of: {actions}", word=quoted(typed), actions=", ".join(actions))
            )

    def _still_open(self) -> list[str]:
        declaring = self.seat == self.auction.declarer and self.play is None
        return list(map(str, self.open_contracts())) if declaring else []


def naming(contract: Contract, trump: Suit) -> str:
    """The action that names trumps for a contract."""
    return f"{trump} durch" if contract.durch and contract.number < 5 else trump


@dataclass(frozen=True)
class Deal:
    """A deal with all its hidden cards. It never changes: `apply` returns the next state."""

    hands: tuple[Cards, ...]
    skat: Cards
    spare: Cards
    auction: Auction
    took_skat: bool | None = None
    drawn: Cards = ()
    discards: Cards = ()
    contract: Contract | None = None
    play: Play | None = None
    stopped: bool = False
    fips: int | None = None  # the seat that has a Siebener Fips
    history: Log = ()  # every action with its seat, spelled as in `legal_actions`
    _start: "Deal | None" = field(default=None, compare=False, repr=False)

    @classmethod
    def shuffled(cls, seed: int, rules: Rules = DEFAULT_RULES) -> "Deal":
        numbers = shuffled_numbers(parse_int(seed, 0, MAX_SEED))
        return cls.from_pack(tuple(CARDS[number] for number in numbers), rules)

    @classmethod
    def from_pack(cls, pack: str | Cards, rules: Rules = DEFAULT_RULES) -> "Deal":
        """Deal 25 cards: five to each of seats 1 to 4, two to the skat, three aside."""
        cards = read_cards(pack, size=len(CARDS))
        hands = tuple(in_order(cards[first : first + 5]) for first in range(0, 20, 5))
        fips = next((seat for seat in SEATS if has_siebener_fips(hands[seat - 1])), None)
        return cls(hands, in_order(cards[20:22]), in_order(cards[22:]), Auction(rules), fips=fips)

    @property
    def phase(self) -> str:
        """`auction`, `skat`, `discard`, `trumps`, `play`, `durch` or `over`."""
        if self.fips or self.stopped:
            return "over"
        if self.auction.declarer is None:
            return "auction" if self.auction.turn else "over"
        if self.took_skat is None:
            return "skat"
        if self.play is None or self.contract is None:
            return "discard" if len(self.discards) < len(self.drawn) else "trumps"
        if self.play.offers_durch(self.contract):
            return "durch"
        return "over" if self.play.is_decided(self.contract) else "play"

    @property
    def turn(self) -> int | None:
        """The seat to act; None once the deal is over."""
        if self.phase == "over":
            return None
        return self.play.turn if self.play else self.auction.turn or self.auction.declarer

    mover = turn

    @property
    def start(self) -> "Deal":
        """The deal as it was dealt."""
        return self._start or self

    def states(self) -> tuple["Deal", ...]:
        """The deal before each action of its `history`, and after the last."""
        return tuple(accumulate((action for _, action in self.history), Deal.apply, initial=self.start))

    @property
    def rules(self) -> Rules:
        return self.auction.rules

    @property
    def scores(self) -> tuple[int, ...]:
        """What seats 1 to 4 score. All 0 after four passes, when the cards are dealt again."""
        if self.phase != "over":
            raise ImpossiblePosition(
                tr("the deal has no score yet: it is seat {seat}'s turn", seat=self.turn)
            )
        points = {self.fips: FIPS_SCORE}
        if self.contract and self.play:
            points = {self.play.declarer: self.contract.score(self.play.taken)}
        return tuple(points.get(seat, 0) for seat in SEATS)

    def payoff(self, seat: int) -> float:
        """A seat's score less the mean of the others'."""
        scores = self.scores
        return scores[seat - 1] - (sum(scores) - scores[seat - 1]) / 3

    @property
    def ending(self) -> str | None:
        """`made`, `lost`, `fips` or `passed`; None while the deal goes on."""
        if self.phase != "over":
            return None
        if self.fips or self.play is None:
            return "fips" if self.fips else "passed"
        return "made" if sum(self.scores) > 0 else "lost"

    @property
    def summary(self) -> str:
        """How the deal ended, or whose turn it is."""
        if self.phase != "over":
            return tr("It is seat {seat}'s turn.", seat=self.turn)
        if self.fips:
            return tr("Seat {seat} has a Siebener Fips and scores {score}.", seat=self.fips, score=FIPS_SCORE)
        if self.play is None:
            return tr("All passed, so the cards are dealt again.")
        facts = {"seat": self.play.declarer, "contract": self.contract, "score": sum(self.scores)}
        if self.ending == "made":
            return trn(
                "Seat {seat} made {contract} with {n} trick and scores {score:+}.",
                "Seat {seat} made {contract} with {n} tricks and scores {score:+}.",
                self.play.taken,
                **facts,
            )
        return trn(
            "Seat {seat} lost {contract} with {n} trick and scores {score:+}.",
            "Seat {seat} lost {contract} with {n} tricks and scores {score:+}.",
            self.play.taken,
            **facts,
        )

    def view(self, seat: int) -> View:
        seat = parse_seat(seat)
        drawn, discards = (self.drawn, self.discards) if seat == self.auction.declarer else ((), ())
        public = self.auction, self.took_skat, self.contract, self.play
        history = self.history
        if self.discards and not discards:
            at = len(self.auction.calls) + 1  # after the calls and the taking of the skat
            hidden = [(who, " ".join(FACE_DOWN * len(self.discards))) for who, _ in history[at : at + 1]]
            history = (*history[:at], *hidden, *history[at + 1 :])
        return View(seat, self.phase, self.turn, self.hands[seat - 1], drawn, discards, *public, history)

    def legal_actions(self) -> list[str]:
        return self.view(self.turn).legal_actions() if self.turn else []

    def apply(self, action: str, notation: str | None = None) -> "Deal":
        """The deal after the seat on turn has acted."""
        if self.turn is None:
            raise IllegalMove(
                tr("{action} comes too late. {ending}", action=quoted(action), ending=self.summary)
            )
        view = self.view(self.turn)
        deal, spelled = self._after(view, action, notation)
        return replace(deal, history=(*self.history, (view.seat, spelled)), _start=self.start)

    def _after(self, view: View, action: str, notation: str | None) -> tuple["Deal", str]:
        if self.phase == "auction":
            call = parse_word(action)
            auction = self.auction.after(call)
            auction.check_hand(view.seat, view.hand)
            return replace(self, auction=auction), str(call)
        if self.phase == "discard":
            cards = in_order(read_cards(action, notation, len(self.drawn)))
            return self._discard(view, cards), " ".join(cards)
        if self.phase == "play" and self.play:
            card = parse_card(action, notation, CARDS)
            play = self.play.after(card, view.hand)
            return replace(self._holding(view.seat, without(view.hand, [card])), play=play), card
        word = tidy(action).lower()
        if self.phase == "trumps":
            suit, *rest = word.split() or [""]
            word = " ".join([parse_suit(suit, notation), *rest])
        view.require_legal(word, action)
        return self._decide(view, word), word

    def _holding(self, seat: int, cards: Cards) -> "Deal":
        return replace(self, hands=(*self.hands[: seat - 1], in_order(cards), *self.hands[seat:]))

    def _discard(self, view: View, cards: Cards) -> "Deal":
        if missing := without(cards, view.hand):
            raise IllegalMove(
                tr(
                    "seat {seat} cannot put away {cards}: it holds {hand}",
                    seat=view.seat,
                    cards=" ".join(missing),
                    hand=" ".join(view.hand),
                )
            )
        return replace(self._holding(view.seat, without(view.hand, cards)), discards=cards)

    def _decide(self, view: View, word: str) -> "Deal":
        if self.phase == "trumps":
            contract, trump = view.namings()[word]
            return replace(
                self, contract=contract, play=Play(view.seat, trump, view.rules.first_leader(view.seat))
            )
        if self.phase == "durch" and self.contract:
            return replace(self, stopped=word == STOP, contract=replace(self.contract, durch=word == PLAY_ON))
        if word == LEAVE_SKAT:
            return replace(self, took_skat=False)
        drawn = in_order(self.skat + self.spare) if view.open_contracts()[0].kieker else self.skat
        fips = view.seat if has_siebener_fips(view.hand + drawn) else None
        return replace(self._holding(view.seat, view.hand + drawn), took_skat=True, drawn=drawn, fips=fips)
