"""The whole blind game on the readable rules, with no cut and no merging: a linear program and best responses."""

import random
from collections import defaultdict
from dataclasses import replace
from itertools import permutations

import numpy as np
from scipy.optimize import linprog
from scipy.sparse import coo_array, hstack

from kiebitz.schnapsen import Deal, open_card_values
from kiebitz.schnapsen.engine.encoding import cards_of, encode_moves, mask_of
from kiebitz.schnapsen.equilibrium.ending import ending_of
from kiebitz.schnapsen.equilibrium.solved import Spot
from kiebitz.schnapsen.game.pack import in_order
from tests.schnapsen.naive import all_moves, rules_named


def random_deals(rng, rules):
    """Every stage of one random deal after another. Only a player with some points closes."""
    while True:
        deal = Deal.shuffled(rng.getrandbits(40), rules_named(rules, rng))
        while deal.outcome is None:
            yield deal
            may_close = deal.seats[deal.turn].points > 20 and rng.random() < 0.4
            deal = deal.play(rng.choice([move for move in deal.legal_moves() if may_close or not move.close]))


def small_ending(seed, wanted, hands, rules="mixed"):
    """The first random position that is `wanted`, with a few hands a side.

    Each differs from the real hand by one card, of the other's or of two in the stock: like hands make for guesses.
    """
    rng = random.Random(seed)
    deal = next(deal for deal in random_deals(rng, rules) if wanted(deal.view(deal.turn)))
    position = replace(deal.view(deal.turn), known=(), shown=(), not_held=(), hints=(), history=())
    ranges = []
    for seat in (deal.turn, 1 - deal.turn):
        real, spare = deal.seats[seat].hand, (*deal.stock[:2], deal.seats[1 - seat].hand[0])
        others = [{*real, new} - {old} for old in real for new in spare]
        chosen = [real, *rng.sample(others, min(hands - 1, len(others)))]
        masks = [mask_of(cards, position.trump) for cards in chosen]
        ranges.append((np.array(masks), np.array([rng.uniform(1, 4) for _ in masks])))
    return ending_of(position, *ranges)


class WholeGame:
    """Sequence form. `allowed(deal, moves)` may take moves from seat 1. Sequence 0 is the empty one."""

    def __init__(self, ending, utility=lambda result: result, allowed=None):
        self.utility, self.allowed, self.trump = utility, allowed, ending.position.trump
        self.decisions = (
            {},
            {},
        )  # by all that the seat has seen: the parent, the spot, and each move's sequence
        self.sizes, self.leaves = [1, 1], defaultdict(float)
        deals = list(self._deals(ending))
        total = sum(weight for _, weight in deals)
        for deal, weight in deals:
            self._walk(deal, weight / total, (0, 0), ((), ()), ())

    def _deals(self, ending):
        position = ending.position
        for mine, weight in zip(*ending.mine, strict=True):
            for theirs, opp_weight in zip(*ending.theirs, strict=True):
                if not mine & theirs:
                    hand, other = cards_of(mine, self.trump), cards_of(theirs, self.trump)
                    rest = cards_of(ending.pool & ~mine & ~theirs, self.trump)
                    for stock in permutations(rest) if position.stock_is_open else [rest]:
                        cards = {
                            "hand": hand,
                            "opp_hand": other,
                            "stock": stock,
                            "unseen": in_order(other + rest),
                        }
                        yield Deal.from_position(replace(position, **cards)), weight * opp_weight

    def _moves(self, deal):
        return self.allowed(deal, all_moves(deal)) if self.allowed and deal.turn else all_moves(deal)

    def _open_result(self, deal, low=-3, high=3):
        if deal.outcome is not None:
            return deal.outcome.for_seat(0)
        if not self.allowed:  # the search has a twin of its own
            return int(open_card_values([deal.open_cards()])[0]) * (-1 if deal.turn else 1)
        for move in self._moves(deal):
            result = self._open_result(deal.play(move), low, high)
            low, high = (low, min(high, result)) if deal.turn else (max(low, result), high)
            if low >= high:
                break
        return high if deal.turn else low

    def _walk(self, deal, chance, sequences, hands_seen, path):
        if deal.outcome is not None or deal.face_up is None:
            self.leaves[sequences] += chance * self.utility(self._open_result(deal))
            return
        seat, hand = deal.turn, deal.seats[deal.turn].hand
        hands_seen = tuple((*seen, side.hand) for seen, side in zip(hands_seen, deal.seats, strict=True))
        moves = self._moves(deal)
        codes = encode_moves(moves, self.trump).tolist()
        if (path, hands_seen[seat]) not in self.decisions[seat]:
            numbers = dict(zip(codes, range(self.sizes[seat], self.sizes[seat] + len(codes)), strict=True))
            spot = Spot(seat, path, mask_of(hand, self.trump))
            self.decisions[seat][path, hands_seen[seat]] = sequences[seat], spot, numbers
            self.sizes[seat] += len(codes)
        numbers = self.decisions[seat][path, hands_seen[seat]][2]
        for move, code in zip(moves, codes, strict=True):
            after = (sequences[0], numbers[code]) if seat else (numbers[code], sequences[1])
            self._walk(deal.play(move), chance, after, hands_seen, (*path, code))

    def _payoffs(self):
        places = tuple(zip(*self.leaves, strict=True))
        return coo_array((list(self.leaves.values()), places), shape=self.sizes).tocsr()

    def _flows(self, seat):
        """A plan times this matrix is 1, 0, 0, ..."""
        entries = [(1, 0, 0)]
        for row, (parent, _, numbers) in enumerate(self.decisions[seat].values(), 1):
            entries += [(-1, row, parent), *((1, row, number) for number in numbers.values())]
        factors, rows, columns = zip(*entries, strict=True)
        return coo_array((factors, (rows, columns)))

    def value(self):
        """Over seat 0's plan and a value for each of seat 1's decisions."""
        mine, theirs = self._flows(0), self._flows(1)
        plans, values = mine.shape[1], theirs.shape[0]
        solved = linprog(
            -1.0 * (np.arange(plans + values) == plans),
            A_ub=hstack([-self._payoffs().T, theirs.T]),
            b_ub=np.zeros(theirs.shape[1]),
            A_eq=hstack([mine, coo_array((mine.shape[0], values))]),
            b_eq=np.arange(mine.shape[0]) == 0,
            bounds=[(0, 1)] * plans + [(None, None)] * values,
        )
        return -solved.fun

    def against(self, seat, choices):
        """Seat 0's payoff when the other seat answers this seat's `choices` as well as possible."""
        plan = np.zeros(self.sizes[seat])
        plan[0] = 1
        for parent, spot, numbers in self.decisions[seat].values():
            for move, share in choices.get(spot, {min(numbers): 1}).items():
                plan[numbers[move]] = plan[parent] * share
        gains = self._payoffs() @ plan if seat else self._payoffs().T @ plan
        for parent, _, numbers in reversed(self.decisions[1 - seat].values()):
            gains[parent] += (max if seat else min)(gains[number] for number in numbers.values())
        return gains[0]
