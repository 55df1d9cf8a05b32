"""A computer player, and hints for a person. Both are given a `View`, and so cannot see hidden cards."""

from dataclasses import dataclass
from typing import Unpack

from kiebitz.cards import SUITS
from kiebitz.compute.work import DEFAULT_SEED, Budget, BudgetOptions, subseed
from kiebitz.errors import IllegalMove
from kiebitz.fipsen.advice.analyze import advise_play
from kiebitz.fipsen.advice.bid import advise_call
from kiebitz.fipsen.advice.discard import weigh_discards
from kiebitz.fipsen.advice.odds import odds_of, plans_for
from kiebitz.fipsen.game.contract import Contract
from kiebitz.fipsen.game.deal import LEAVE_SKAT, TAKE_SKAT, View, naming
from kiebitz.fipsen.game.pack import CARDS, Cards, cards_of, in_order, mask_of
from kiebitz.fipsen.game.tricks import PLAY_ON, STOP, Play, without
from kiebitz.fipsen.policy import bidding as policy
from kiebitz.fipsen.policy.tables import hand_numbers, trick_table
from kiebitz.fipsen.reading.fields import read
from kiebitz.fipsen.selfplay import SKILL
from kiebitz.reading.fields import parse_int
from kiebitz.results import Json, Result

MAX_WORLDS = 10_000


def _require_turn(view: View) -> None:
    if view.turn != view.seat:
        raise IllegalMove(f"it is not seat {view.seat}'s turn")


@dataclass(frozen=True)
class ComputerPlayer:
    """Bids, discards and names trumps by the table, and plays blind, solving `worlds` worlds for each card.

    Its action depends on the view and the seed alone.
    """

    seed: int = DEFAULT_SEED
    worlds: int = SKILL

    def __post_init__(self) -> None:
        object.__setattr__(self, "worlds", read("worlds", parse_int, self.worlds, 1, MAX_WORLDS))

    def act(self, view: View) -> str:
        """One of `view.legal_actions()`."""
        _require_turn(view)
        if view.play and view.contract:
            return self._play(view, view.play, view.contract)
        if view.phase in ("discard", "trumps"):
            action, keep = _declaration(view)
            return action if view.phase == "trumps" else " ".join(without(view.hand, keep))
        own = view.hand, view.seat, view.rules
        if view.phase == "auction":
            return str(policy.next_call(view.auction, policy.hand_worth(*own)))
        return LEAVE_SKAT if policy.favourite(view.open_contracts(), *own).hand else TAKE_SKAT

    def _play(self, view: View, play: Play, contract: Contract) -> str:
        from kiebitz.fipsen.values.blind_play import choose_card, new_desk, risks_durch
        from kiebitz.fipsen.values.resuming import seen_after

        desk = new_desk(self.worlds, subseed(self.seed, view.seat, len(play.cards)))
        known = seen_after(play, contract), mask_of(view.hand), mask_of(view.discards), self.worlds
        if view.phase == "durch":
            return PLAY_ON if risks_durch(*known, desk) else STOP
        return CARDS[choose_card(*known, trick_table(), desk)]


def _declaration(view: View) -> tuple[str, Cards]:
    """The naming of trumps and the five cards that the table rates highest."""
    from kiebitz.fipsen.policy.declaring import declare, promise

    table, offset = trick_table(), view.rules.lead_offset(view.seat)
    options = []
    for action, (contract, trump) in view.namings().items():
        kept, suit = declare(mask_of(view.hand), contract.code, 1 << SUITS.index(trump), offset, table)
        options.append((promise(table, int(hand_numbers(kept)), suit, offset, contract.code), action, kept))
    _, action, kept = max(options)
    return action, cards_of(kept)


@dataclass(frozen=True)
class Hint(Result):
    """The advised action, and the full answer behind it."""

    action: str
    text: str
    answer: Result

    @property
    def summary(self) -> str:
        return self.text

    def _table(self) -> list[Json]:
        return list(self.answer._table())

    def to_dict(self) -> Json:
        return {"action": self.action, "summary": self.summary, "answer": self.answer.to_dict()}


def hint(view: View, **budget: Unpack[BudgetOptions]) -> Hint:
    """What `bid`, `odds`, `discard` or `analyze` advises the seat on turn, as one of its legal actions."""
    _require_turn(view)
    work, seat, auction = Budget(**budget), view.seat, view.auction
    if view.play and view.contract:
        card = advise_play(view.hand, view.discards, view.contract, view.play, auction, True, work)
        return Hint(card.best, card.summary, card)
    if view.phase == "auction":
        call = advise_call(view.hand, seat, auction, True, work)
        return Hint(call.best, call.summary, call)
    if view.phase == "skat":
        odds = odds_of(view.hand, seat, auction, plans_for(view.open_contracts()), True, work)
        top = odds.contracts[0]
        action, verb = (LEAVE_SKAT, "Leave") if Contract.parse(top.contract).hand else (TAKE_SKAT, "Take")
        return Hint(action, f"{verb} the skat: {top.name} {top.prospect}.", odds)
    dealt = in_order(without(view.hand + view.discards, view.drawn))
    keep = view.hand if view.phase == "trumps" else ()
    advice = weigh_discards(dealt, view.drawn, seat, auction, view.namings().values(), True, work, keep)
    best = advice.best
    if view.phase == "discard" or best.trump is None:
        return Hint(" ".join(best.discard), advice.summary, advice)
    action = naming(Contract.parse(best.contract), best.trump)
    return Hint(action, advice.trump_advice, advice)
