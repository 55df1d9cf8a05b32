"""`analyze`: which card to play, or whether to play on for Durch, from one seat's view."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Unpack

import numpy as np

from kiebitz.cards import Card, CardList
from kiebitz.compute.work import Budget, BudgetOptions
from kiebitz.errors import IllegalMove, ImpossiblePosition, blaming, quoted
from kiebitz.fipsen.advice.explained import Explained, next_idea
from kiebitz.fipsen.advice.rating import MoveValue, certain, figures
from kiebitz.fipsen.advice.reasons.cards import between_cards
from kiebitz.fipsen.advice.situation import Model
from kiebitz.fipsen.beliefs.ranges import after_cards, as_declared
from kiebitz.fipsen.beliefs.worlds import Evidence, Worlds
from kiebitz.fipsen.game.auction import Auction
from kiebitz.fipsen.game.contract import Contract
from kiebitz.fipsen.game.deal import View
from kiebitz.fipsen.game.opponents import HONEST, Company
from kiebitz.fipsen.game.pack import (
    CARDS,
    Cards,
    bit_of,
    in_order,
    mask_of,
    parse_seat,
    read_cards,
    refuse_overlap,
)
from kiebitz.fipsen.game.tricks import PLAY_ON, STOP, Play, replay
from kiebitz.fipsen.policy.bidder import said_in
from kiebitz.fipsen.policy.bidding import Ints
from kiebitz.fipsen.policy.seeing import seen_after
from kiebitz.fipsen.reading.fields import SETTING, Calls, Seat, read, read_action, read_optional, read_trump
from kiebitz.fipsen.rules import Rules
from kiebitz.fipsen.selfplay import BY_NETWORK, EQUAL_SKILLS, card_players
from kiebitz.fipsen.values.sampling import (
    NETWORK,
    ROLLOUT,
    Comparison,
    Effort,
    Sampled,
    Source,
    leading,
)
from kiebitz.language import tr, tr_later, trc
from kiebitz.results import SUMMARY, Json, Key, Part, Summary, as_text, listed, spaced

if TYPE_CHECKING:
    from kiebitz.fipsen.engine.public import Public

_TIE = 0.005
_EFFORT = Effort(first=10_000, most=10_000, open_cards=5_000)
# By whether the seat declares, and whether the figure is blind.
_ADVICE = {
    (True, True): tr_later("Play {cards}: you then make {contract} in {chance} of deals."),
    (True, False): tr_later("Play {cards}: you then make {contract} in {chance} of deals with open cards."),
    (False, True): tr_later("Play {cards}: the declarer then makes {contract} in {chance} of deals."),
    (False, False): tr_later(
        "Play {cards}: the declarer then makes {contract} in {chance} of deals with open cards."
    ),
}


@dataclass(frozen=True)
class PlayAdvice(Explained[MoveValue]):
    """The moves of the seat on turn, best first: for a defender, the lowest score comes first.

    `move` is the one of them that the question named.
    """

    hand: Cards
    discard: Cards
    contract: Contract
    play: Play
    auction: Auction
    moves: tuple[MoveValue, ...]
    move: MoveValue | None = None
    opponents: str = HONEST

    KEYS = (
        *SETTING,
        Key("declarer", int, lambda advice: advice.play.declarer),
        as_text("contract"),
        Key("trump", str, lambda advice: advice.play.trump),
        Key("plays", str, lambda advice: " ".join(advice.play.cards)),
        spaced("discard"),
        "best",
        "best_moves",
        Part(MoveValue, lambda advice: advice.moves[0], ("make", "ci95", "make_low", "make_high", "score")),
        "move",
        SUMMARY,
        "moves",
        "opponents",
        "explanation",
    )

    def _two_sides(self) -> tuple[MoveValue, MoveValue | None]:
        if self.move in (None, self.moves[0]):
            return self.moves[0], next_idea(self.moves)
        return self.move or self.moves[0], self.moves[0]

    @property
    def seat(self) -> int:
        return self.play.turn

    @property
    def best(self) -> str:
        return self.moves[0].move

    @property
    def best_moves(self) -> list[str]:
        return [move.move for move in self.moves if abs(move.score - self.moves[0].score) <= _TIE]

    @property
    def summary(self) -> Summary:
        top = self.moves[0]
        if durch := next((move for move in self.moves if move.move == PLAY_ON), None):
            advice = (
                tr_later("Stop: Durch makes {chance} and needs more than 83%.")
                if self.best == STOP
                else tr_later("Play on: Durch makes {chance} and needs more than 83%.")
            )
            scores = tr(
                "It scores {score:+.1f} on average against a sure {sure:+}.",
                score=durch.score,
                sure=self.contract.value,
            )
            return Summary.of(tr(advice, chance=durch.chance), scores, self._verdict())
        advice = _ADVICE[self.seat == self.play.declarer, top.blind]
        cards = listed(self.best_moves, "or")
        return Summary.of(tr(advice, cards=cards, contract=self.contract, chance=top.chance), self._verdict())

    def _verdict(self) -> str:
        if self.move is None:
            return ""
        move = self.move
        name = {STOP: tr("Stopping"), PLAY_ON: tr("Playing on")}.get(move.move, move.move)
        if move.move in self.best_moves:
            return trc("fipsen", "{move} is right.", move=name)
        if move.loss <= move.loss_ci95:
            return trc("fipsen", "{move} is about as good.", move=name)
        cost = (
            tr_later("{move} costs you {loss:.2f} ± {ci95:.2f} points.")
            if self.seat == self.play.declarer
            else tr_later("{move} gives the declarer {loss:.2f} ± {ci95:.2f} points.")
        )
        return tr(cost, move=name, loss=move.loss, ci95=move.loss_ci95)

    def _table(self) -> list[Json]:
        return [move.to_dict() for move in self.moves]


def _play_to_the_end(packs: Ints, declarer: int, seen: "Public", seed: int, method: str | None) -> Ints:
    """[score | made, world], blind by a method or else with open cards."""
    from kiebitz.fipsen.cardplay.open_cards import resume_open
    from kiebitz.fipsen.cardplay.orders import MADE, SCORE

    outcomes = np.zeros((len(packs), 5), np.int64)
    if method:
        from kiebitz.fipsen.cardplay.loop import resume

        players = card_players(np.array(BY_NETWORK if method == NETWORK else EQUAL_SKILLS), seed)
        resume(players, packs, declarer - 1, seen, outcomes)
    else:
        resume_open(packs, declarer - 1, seen, outcomes, np.zeros(1, np.int64))
    return outcomes[:, [SCORE, MADE]].T


def _usual_card(card: Card, view: View, seen: "Public") -> Card:
    """The card that the network plays in place of an equal one."""
    from kiebitz.fipsen.policy.card_network import usual_card

    return CARDS[usual_card(seen, mask_of(view.hand), mask_of(view.discards), bit_of(card))]


def _worlds(view: View, play: Play, contract: Contract, model: Model) -> Source:
    evidence = Evidence.in_play(view.hand, view.discards, play, view.auction)
    if model.by_table:
        return Worlds(evidence.by_table(view.auction, contract, play))
    return after_cards(evidence, contract, play, view.auction, model.opponents)


def _sample_moves(
    view: View, play: Play, contract: Contract, worlds: Source, said: int, method: str, budget: Budget
) -> dict[str, Sampled]:
    """Samples of (the score as the seat likes it, made) after each legal card, or after playing on."""
    sign = 1 if play.turn == play.declarer else -1
    if play.offers_durch(contract):
        afters = {PLAY_ON: seen_after(play, replace(contract, durch=True), (), said)}
    else:
        cards = sorted(
            play.legal_cards(view.hand), key=lambda card: (card[1] == play.trump, bit_of(card) % 8)
        )
        usual = {
            card: _usual_card(card, view, seen_after(play, contract)) if method == NETWORK else card
            for card in cards
        }
        cards.sort(key=lambda card: usual[card] != card)
        afters = {card: seen_after(play, contract, (usual[card],), said) for card in cards}
    seens = list(dict.fromkeys(afters.values()))

    def measure(packs: Ints, choices: Sequence[int], seed: int, blind: bool) -> Ints:
        ends = [
            _play_to_the_end(packs, play.declarer, seens[n], seed, method if blind else None) for n in choices
        ]
        return np.array(ends) * np.array([[sign], [1]])

    comparison, everyone = Comparison(worlds, measure, len(seens), budget), range(len(seens))
    if method == NETWORK:
        sampled = comparison.race(_EFFORT, lambda _: everyone)
    else:
        sampled = comparison.shortlist(method == ROLLOUT, lambda _: everyone)
    return {move: sampled[seens.index(seen)] for move, seen in afters.items()}


def advise_play(
    view: View, model: Model, budget: Budget, move: str | None = None, against: str | None = None
) -> PlayAdvice:
    """`analyze` for the view of a seat that is to play a card, or is offered a late Durch."""
    play, contract = view.play, view.contract
    assert play is not None and contract is not None
    worlds = _worlds(view, play, contract, model)
    said = said_in(view.auction, as_declared(contract, play, view.auction), play.declarer)
    found = _sample_moves(view, play, contract, worlds, said, model.method, budget)
    moves, sampled = zip(*found.items(), strict=True)
    order, sign = leading(sampled), 1 if play.turn == play.declarer else -1
    values = [MoveValue(moves[n], **figures(sampled[n], sampled[order[0]], contract, sign)) for n in order]
    if play.offers_durch(contract):
        durch = values[0]
        best, other = sorted(
            [MoveValue(STOP, **certain(contract.value, durch.blind)), durch], key=lambda v: -v.score
        )
        values = [best, replace(other, loss=best.score - other.score, loss_ci95=durch.score_ci95)]
    named = {value.move: value for value in values}
    return PlayAdvice(
        view.hand,
        view.discards,
        contract,
        play,
        view.auction,
        tuple(values),
        named.get(move or ""),
        str(model.opponents),
        against=named.get(against or ""),
        explain=partial(between_cards, worlds, budget.seed, view.hand, play, contract, said),
    )


def _contract_in_force(contract: Contract, start: Play, cards: Cards) -> Contract:
    """The contract after some cards. A declarer who led again after making his bid has added Durch."""
    play = start
    for card in (*cards, None):
        if play.offers_durch(contract):
            contract = replace(contract, durch=card is not None)
        elif play.is_decided(contract):
            fault = (
                tr_later("play stopped after trick {trick}, when {contract} was made")
                if play.taken >= contract.need
                else tr_later("play stopped after trick {trick}, when {contract} was lost")
            )
            raise IllegalMove(tr(fault, trick=len(play.winners), contract=contract))
        play = play.after(card) if card else play
    return contract


def analyze(
    hand: CardList,
    seat: Seat,
    declarer: Seat | None = None,
    contract: str | int | None = None,
    trump: str | None = None,
    plays: CardList | None = None,
    *,
    discard: CardList | None = None,
    auction: Calls = None,
    move: str | None = None,
    first_lead: str | None = None,
    option_ranking: str | None = None,
    method: str | None = None,
    notation: str | None = None,
    opponents: Company = None,
    against: str | None = None,
    **budget: Unpack[BudgetOptions],
) -> PlayAdvice:
    """Advice for the seat on turn after `plays`, all cards so far in their order.

    `hand` may include the cards that it has played. Only the declarer can give a `discard`. A finished
    `auction` names the declarer. The answer says what a `move` costs against the best, and why that move,
    or else the best, differs from the one `against`. For `opponents`, see `bid`.
    """
    calls = read("auction", Auction.parse, auction, Rules.parse(first_lead, option_ranking))
    place = read("seat", parse_seat, seat)
    soloist = read_optional("declarer", parse_seat, declarer) or read("declarer", parse_seat, calls.declarer)
    bid = read("contract", Contract.parse, contract)
    start = Play(soloist, read_trump(trump, bid, notation), calls.rules.first_leader(soloist))
    bid = read("contract", bid.with_trump, start.trump)
    read("contract", calls.check_declaration, soloist, [bid])
    held, cards = read("hand", read_cards, hand, notation), read("plays", read_cards, plays, notation)
    play, left = read("plays" if cards else "hand", replay, start, cards, {place: held})
    if place != soloist or bid.hand:
        read("hand", calls.check_hand, place, left[place] + play.played_by(place))
    with blaming("plays"):
        bid = _contract_in_force(bid, start, cards)
        if play.turn != place:
            raise IllegalMove(
                tr(
                    "it is seat {turn}'s turn, not seat {seat}'s; give every card played so far",
                    turn=play.turn,
                    seat=place,
                )
            )
    with blaming("discard"):
        discards = in_order(read_cards(discard, notation))
        if discards and (place != soloist or bid.hand):
            raise ImpossiblePosition(
                tr("{contract} has no discard; leave it out", contract=quoted(bid))
                if bid.hand
                else tr("only the declarer knows the discard; leave it out")
            )
        refuse_overlap(read_cards(discards, size=bid.draws if discards else 0), {*held, *cards})
    view = View(
        place,
        "durch" if play.offers_durch(bid) else "play",
        place,
        left[place],
        (),
        discards,
        calls,
        not bid.hand,
        bid,
        play,
    )
    asked = read_optional("move", read_action, move, view, notation)
    other = read_optional("against", read_action, against, view, notation)
    return advise_play(view, Model.read(method, opponents), Budget(**budget), asked, other)
