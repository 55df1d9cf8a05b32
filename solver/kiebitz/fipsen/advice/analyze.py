"""`analyze`: which card to play, or whether to play on for Durch, from one seat's view."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Unpack

import numpy as np

from kiebitz.cards import SUITS, CardList
from kiebitz.compute.work import Budget, BudgetOptions, subseed
from kiebitz.errors import IllegalMove, ImpossiblePosition, blaming, quoted
from kiebitz.fipsen.advice.rating import figures, percent
from kiebitz.fipsen.beliefs.worlds import Evidence, Worlds
from kiebitz.fipsen.game.auction import Auction
from kiebitz.fipsen.game.contract import Contract
from kiebitz.fipsen.game.pack import Cards, bit_of, in_order, mask_of, parse_seat, read_cards, refuse_overlap
from kiebitz.fipsen.game.tricks import PLAY_ON, STOP, Play, replay
from kiebitz.fipsen.policy.bidding import Ints
from kiebitz.fipsen.policy.tables import trick_table
from kiebitz.fipsen.reading.fields import Calls, Seat, read, read_optional, read_trump, setting
from kiebitz.fipsen.rules import Rules
from kiebitz.fipsen.selfplay import EQUAL_SKILLS
from kiebitz.fipsen.values.sampling import Comparison, leading, plays_blind
from kiebitz.results import Json, Result, listed, rounded

_TIE = 0.005


@dataclass(frozen=True)
class MoveValue:
    """The declarer's chance and expected score after a move, whoever makes it."""

    move: str
    make: float
    ci95: float
    score: float
    score_ci95: float
    blind: bool
    worlds: int

    def to_dict(self) -> Json:
        return vars(self) | {
            key: rounded(getattr(self, key)) for key in ("make", "ci95", "score", "score_ci95")
        }


@dataclass(frozen=True)
class PlayAdvice(Result):
    """The moves of the seat on turn, best first: for a defender, the lowest score comes first."""

    hand: Cards
    discard: Cards
    contract: Contract
    play: Play
    auction: Auction
    moves: tuple[MoveValue, ...]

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
    def summary(self) -> str:
        top = self.moves[0]
        if durch := next((move for move in self.moves if move.move == PLAY_ON), None):
            chance = f"Durch makes {percent(durch.make, durch.ci95)} and needs more than 83%"
            scores = f"{durch.score:+.1f} on average against a sure {self.contract.value:+}"
            return f"{'Stop' if self.best == STOP else 'Play on'}: {chance}. It scores {scores}."
        who = "you then make" if self.seat == self.play.declarer else "the declarer then makes"
        how = "" if top.blind else " with open cards"
        chance = f"{percent(top.make, top.ci95)} of deals{how}"
        return f"Play {listed(self.best_moves, 'or')}: {who} {self.contract} in {chance}."

    def _table(self) -> list[Json]:
        return [move.to_dict() for move in self.moves]

    def to_dict(self) -> Json:
        return {
            **setting(self.hand, self.seat, self.auction),
            "declarer": self.play.declarer,
            "contract": str(self.contract),
            "trump": self.play.trump,
            "plays": " ".join(self.play.cards),
            "discard": " ".join(self.discard),
            "best": self.best,
            "best_moves": self.best_moves,
            **{key: self.moves[0].to_dict()[key] for key in ("make", "ci95", "score")},
            "summary": self.summary,
            "moves": self._table(),
        }


def _evidence(hand: Cards, discards: Cards, contract: Contract, play: Play, auction: Auction) -> Evidence:
    """The others' calls speak of the defenders' hands; the contract speaks of the declarer's."""
    seat, declarer = play.turn, play.declarer
    evidence = Evidence.of(seat, hand + play.played_by(seat), auction, discards)
    evidence.barred[declarer - 1] = 0  # a Kieker may have drawn court cards
    for other in {1, 2, 3, 4} - {seat}:
        evidence.known[other - 1] = mask_of(play.played_by(other))
        evidence.barred[other - 1] |= sum(255 << 8 * SUITS.index(suit) for suit in play.voids(other))
    if seat != declarer:
        table = trick_table()
        rows = table.classes[:, SUITS.index(play.trump)]
        credence = table.credence[rows, auction.rules.lead_offset(declarer), contract.need]
        evidence.weights[declarer - 1] = credence / credence.max()
    return evidence


def _play_to_the_end(packs: Ints, declarer: int, seen: Ints, seed: int, blind: bool) -> Ints:
    """[score | made, world]."""
    from kiebitz.fipsen.values.blind_play import new_desk
    from kiebitz.fipsen.values.open_play import MADE, SCORE
    from kiebitz.fipsen.values.resuming import resume_blind, resume_open

    outcomes = np.zeros((len(packs), 5), np.int64)
    if blind:
        desk, seens = new_desk(max(EQUAL_SKILLS), subseed(seed, "play")), np.tile(seen, (len(packs), 1))
        resume_blind(packs, declarer - 1, seens, outcomes, EQUAL_SKILLS, trick_table(), desk)
    else:
        resume_open(packs, declarer - 1, seen, outcomes, np.zeros(1, np.int64))
    return outcomes[:, [SCORE, MADE]].T


def advise_play(
    hand: Cards,
    discards: Cards,
    contract: Contract,
    play: Play,
    auction: Auction,
    blind: bool,
    budget: Budget,
) -> PlayAdvice:
    """`analyze` for validated input; `hand` is what the seat on turn still holds."""
    from kiebitz.fipsen.values.resuming import seen_after

    if play.offers_durch(contract):
        seens = {PLAY_ON: seen_after(play, replace(contract, durch=True))}
    else:
        cards = sorted(play.legal_cards(hand), key=lambda card: (card[1] == play.trump, bit_of(card) % 8))
        seens = {card: seen_after(play, contract, (card,)) for card in cards}
    moves, sign = list(seens), 1 if play.turn == play.declarer else -1

    def measure(packs: Ints, choices: Sequence[int], seed: int, blind: bool) -> Ints:
        ends = [_play_to_the_end(packs, play.declarer, seens[moves[index]], seed, blind) for index in choices]
        return np.array(ends) * np.array([[sign], [1]])

    worlds = Worlds(_evidence(hand, discards, contract, play, auction))
    sampled = Comparison(worlds, measure, budget).run(len(moves), blind, lambda _: range(len(moves)))
    values = [MoveValue(moves[index], *figures(sampled[index], contract, sign)) for index in leading(sampled)]
    if PLAY_ON in seens:
        stop = MoveValue(STOP, 1.0, 0.0, float(contract.value), 0.0, blind, 0)
        values = sorted([stop, *values], key=lambda value: -value.score)
    return PlayAdvice(hand, discards, contract, play, auction, tuple(values))


def _contract_in_force(contract: Contract, start: Play, cards: Cards) -> Contract:
    """The contract after some cards. A declarer who led again after making his bid has added Durch."""
    play = start
    for card in (*cards, None):
        if play.offers_durch(contract):
            contract = replace(contract, durch=card is not None)
        elif play.is_decided(contract):
            result = "made" if play.taken >= contract.need else "lost"
            raise IllegalMove(f"play stopped after trick {len(play.winners)}, when {contract} was {result}")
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
    first_lead: str | None = None,
    option_ranking: str | None = None,
    method: str | None = None,
    notation: str | None = None,
    **budget: Unpack[BudgetOptions],
) -> PlayAdvice:
    """Advice for the seat on turn after `plays`, all cards so far in their order.

    `hand` may include the cards that it has played. Only the declarer can give a `discard`. A finished
    `auction` names the declarer.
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
                f"it is seat {play.turn}'s turn, not seat {place}'s; give every card played so far"
            )
    with blaming("discard"):
        discards = in_order(read_cards(discard, notation))
        if discards and (place != soloist or bid.hand):
            why = f"{quoted(bid)} has no discard" if bid.hand else "only the declarer knows the discard"
            raise ImpossiblePosition(f"{why}; leave it out")
        refuse_overlap(read_cards(discards, size=bid.draws if discards else 0), {*held, *cards})
    return advise_play(left[place], discards, bid, play, calls, plays_blind(method), Budget(**budget))
