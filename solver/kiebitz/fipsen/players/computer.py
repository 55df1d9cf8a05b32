"""The computer players. Each is given a `View`, and so cannot see hidden cards."""

import random
from dataclasses import dataclass

import numpy as np

from kiebitz.cards import SUITS
from kiebitz.compute.work import DEFAULT_SEED, subseed
from kiebitz.fipsen.advice.hint import weigh_actions
from kiebitz.fipsen.beliefs.ranges import as_declared
from kiebitz.fipsen.game.auction import PASS
from kiebitz.fipsen.game.contract import Contract
from kiebitz.fipsen.game.deal import LEAVE_SKAT, TAKE_SKAT, View
from kiebitz.fipsen.game.pack import CARDS, cards_of, mask_of
from kiebitz.fipsen.game.tricks import PLAY_ON, STOP, Play, without
from kiebitz.fipsen.policy import bidder, networks
from kiebitz.fipsen.policy import bidding as policy
from kiebitz.fipsen.policy.seeing import seen_after
from kiebitz.fipsen.policy.tables import hand_numbers, trick_table
from kiebitz.fipsen.reading.fields import read, require_turn
from kiebitz.fipsen.selfplay import SKILL
from kiebitz.reading.fields import parse_int

MAX_WORLDS = 10_000


class _Seeded:
    """A player whose action depends on the view and its own seed alone."""

    def act(self, view: View) -> str:
        raise NotImplementedError

    def choose(self, view: View, rng: random.Random) -> str:
        return self.act(view)


@dataclass(frozen=True)
class ComputerPlayer(_Seeded):
    """Bids, discards and names trumps by the table, and plays blind, solving `worlds` worlds for each card."""

    seed: int = DEFAULT_SEED
    worlds: int = SKILL

    def __post_init__(self) -> None:
        object.__setattr__(self, "worlds", read("worlds", parse_int, self.worlds, 1, MAX_WORLDS))

    def act(self, view: View) -> str:
        """One of `view.legal_actions()`."""
        require_turn(view)
        if view.play and view.contract:
            return self._play(view, view.play, view.contract)
        if view.phase in ("discard", "trumps"):
            return _declaring(view, view.namings())
        if view.phase == "auction":
            return str(bidder.listed_call(view.auction, self._worth(view)))
        contracts = view.open_contracts()
        return LEAVE_SKAT if contracts[int(policy.best_of(contracts, self._worth(view)))].hand else TAKE_SKAT

    def _worth(self, view: View) -> policy.Worth:
        return policy.hand_worth(view.hand, view.seat, view.rules)

    def _play(self, view: View, play: Play, contract: Contract) -> str:
        from kiebitz.fipsen.cardplay.searching import choose_card, new_search, risks_durch

        search = new_search(self.worlds, subseed(self.seed, view.seat, len(play.cards)))
        known = seen_after(play, contract), mask_of(view.hand), mask_of(view.discards)
        if view.phase == "durch":
            return PLAY_ON if risks_durch(*known, search) else STOP
        return CARDS[choose_card(*known, trick_table(), search)]


class WinnersPlayer(ComputerPlayer):
    """Bids the winners that he counts and takes the skat, and otherwise plays like `ComputerPlayer`."""

    def _worth(self, view: View) -> policy.Worth:
        return policy.winners_worth(np.array([mask_of(view.hand)]))[0]


@dataclass(frozen=True)
class NetworkPlayer(_Seeded):
    """Bids and plays by the two networks, without search. The table picks his discard and trumps."""

    seed: int = DEFAULT_SEED

    def act(self, view: View) -> str:
        """One of `view.legal_actions()`."""
        require_turn(view)
        if view.play and view.contract:
            return self._play(view, view.play, view.contract)
        if view.took_skat:
            return _declaring(view, view.namings())
        choice = self._choice(view)
        if view.phase == "auction":
            return str(bidder.word_of(choice))
        if view.phase == "skat":
            return TAKE_SKAT if choice == networks.WITH_SKAT else LEAVE_SKAT
        meant = {
            action: named
            for action, named in view.namings().items()
            if named[0].ruten == (choice == networks.HAND_RUTEN)
        }
        return _declaring(view, meant or view.namings())

    def _choice(self, view: View) -> int:
        return bidder.choice_of(
            view.auction, view.hand, subseed(self.seed, view.seat, len(view.auction.calls))
        )

    def _play(self, view: View, play: Play, contract: Contract) -> str:
        from kiebitz.fipsen.policy.card_network import pick_card, plays_on

        said = bidder.said_in(view.auction, as_declared(contract, play, view.auction), play.declarer)
        known = (
            networks.card_network(),
            seen_after(play, contract, (), said),
            mask_of(view.hand),
            mask_of(view.discards),
        )
        if view.phase == "durch":
            return PLAY_ON if plays_on(*known) else STOP
        return CARDS[pick_card(*known)]


class HonestPlayer(NetworkPlayer):
    """Bids like a person who counts his tricks, and plays like `NetworkPlayer`. Seed and seat say which person."""

    _KIND = networks.HONEST

    def _choice(self, view: View) -> int:
        return bidder.choice_of(view.auction, view.hand, subseed(self.seed, view.seat), self._KIND)


class TimidPlayer(HonestPlayer):
    """One of the most careful of the honest players."""

    _KIND = networks.TIMID


class BoldPlayer(HonestPlayer):
    """One of the most daring of the honest players."""

    _KIND = networks.BOLD


@dataclass(frozen=True)
class Adviser(_Seeded):
    """Does what `hint` advises, against these opponents, with this method and budget for each decision."""

    seed: int = DEFAULT_SEED
    samples: int | None = None
    time: float | None = None
    method: str | None = None
    opponents: str | None = None

    def act(self, view: View) -> str:
        """One of `view.legal_actions()`."""
        require_turn(view)
        actions = view.legal_actions()
        if len(actions) == 1:
            return actions[0]
        choices = weigh_actions(
            view,
            method=self.method,
            opponents=self.opponents,
            samples=self.samples,
            time=self.time,
            seed=self.seed,
        )
        return choices[0].action


class CallAdviser(Adviser):
    """Calls as `bid` advises, and does all else like `ComputerPlayer`."""

    def act(self, view: View) -> str:
        return super().act(view) if view.phase == "auction" else ComputerPlayer(self.seed).act(view)


class RandomPlayer:
    """Any legal action. Most calls are reckless, so he passes half the time."""

    def choose(self, view: View, rng: random.Random) -> str:
        return PASS if view.phase == "auction" and rng.random() < 0.5 else rng.choice(view.legal_actions())


def _declaring(view: View, namings: dict[str, tuple[Contract, str]]) -> str:
    """The discard, or after it the one of `namings`, that the table rates highest."""
    from kiebitz.fipsen.policy.declaring import declare, promise

    table, offset = trick_table(), view.rules.lead_offset(view.seat)
    options = []
    for action, (contract, trump) in namings.items():
        kept, suit = declare(mask_of(view.hand), contract.code, 1 << SUITS.index(trump), offset, table)
        options.append((promise(table, int(hand_numbers(kept)), suit, offset, contract.code), action, kept))
    _, action, kept = max(options)
    return action if view.phase == "trumps" else " ".join(without(view.hand, cards_of(kept)))
