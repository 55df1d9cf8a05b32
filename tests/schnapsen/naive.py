"""Slow, obvious twins of the kernels, built on the readable rules, and seeded positions to compare them on."""

import random
from dataclasses import replace
from itertools import permutations

import numpy as np
from scipy.optimize import linprog
from scipy.sparse import dok_array

from kiebitz.schnapsen import Deal, Move, Position, Rules, open_card_values
from kiebitz.schnapsen.game.pack import in_order
from kiebitz.schnapsen.rules import FAILED_CLOSE_RULES, PRESETS, SWITCHES

RULE_SETS = [*PRESETS, "mixed"]


def rules_named(name, rng):
    """A preset, or for "mixed" every switch at random."""
    if name != "mixed":
        return PRESETS[name]
    switches = {switch: rng.random() < 0.5 for switch in SWITCHES}
    return Rules(**switches | {"failed_close": rng.choice(FAILED_CLOSE_RULES)})


def random_deal(seed, moves, rules="standard"):
    """An unfinished deal after so many random moves, few of which close."""
    rng = random.Random(f"{seed} {moves} {rules}")
    while True:
        deal = Deal.shuffled(rng.getrandbits(40), rules_named(rules, rng))
        while deal.outcome is None and len(deal.history) < moves:
            deal = deal.play(rng.choice([m for m in deal.legal_moves() if not m.close or rng.random() < 0.1]))
        if deal.outcome is None:
            return deal


def all_moves(deal):
    """The legal moves, and marriages led without announcing them."""
    moves = deal.legal_moves()
    return moves + [Move(move.replace("marry ", "")) for move in moves if move.marry]


def value(deal, seat, low=-3, high=3):
    """A seat's game points by textbook alpha-beta."""
    if deal.outcome is not None:
        return deal.outcome.for_seat(seat)
    for move in all_moves(deal):
        result = value(deal.play(move), seat, low, high)
        low, high = (max(low, result), high) if deal.turn == seat else (low, min(high, result))
        if low >= high:
            break
    return low if deal.turn == seat else high


def worlds(view: Position):
    """Every deal that looks like the view, stock orders included while cards are drawn."""
    size, placings = view.opp_hand_size, {}
    for cards in permutations(view.unseen):
        hand, stock = in_order(cards[:size]), cards[size:]
        if set(view.known) <= set(hand) and not set(view.not_held) & set(hand):
            placings[hand, stock if view.stock_is_open else in_order(stock)] = None
    return [Deal.from_position(replace(view, opp_hand=hand, stock=stock)) for hand, stock in placings]


def guaranteed(view, move, utility=lambda result: result):
    """The guaranteed value as a linear program over the whole, unpruned game.

    The variables are the chance of each run of seat 0's choices, and a value for each choice of the opponent.
    """
    variables, at_most, equal = {(): 0}, [], {None: {0: 1}}

    def variable(key):
        return variables.setdefault(key, len(variables))

    def worth(deal, sequence, seen):
        """The weighted value of a deal, as {variable: factor}."""
        if deal.outcome is not None:
            return {sequence: utility(deal.outcome.for_seat(0))}
        if deal.face_up is None:  # nothing is hidden any more, and the search has a twin of its own
            result = int(open_card_values([deal.open_cards()])[0])
            return {sequence: utility(-result if deal.turn else result)}
        seen = (*seen, deal.history[-1], deal.seats[0].hand)
        if deal.turn == 1:
            own = variable(("value", len(variables)))
            for reply in all_moves(deal):
                below = worth(deal.play(reply), sequence, seen)
                at_most.append({own: 1} | {key: -factor for key, factor in below.items()})
            return {own: 1}
        choices = {choice: variable((seen, choice)) for choice in deal.legal_moves()}
        equal[seen] = {sequence: -1} | dict.fromkeys(choices.values(), 1)
        return {k: f for c, s in choices.items() for k, f in worth(deal.play(c), s, seen).items()}

    deals = worlds(view)
    totals = [worth(deal.play(move), 0, ()) for deal in deals]

    def matrix(rows):
        filled = dok_array((len(rows), len(variables)))
        for number, row in enumerate(rows):
            for column, factor in row.items():
                filled[number, column] = factor
        return filled.tocsr()

    bounds = [(None, None) if key[:1] == ("value",) else (0, 1) for key in variables]
    solved = linprog(
        -matrix(totals).sum(axis=0) / len(deals),
        A_ub=matrix(at_most or [{}]),
        b_ub=np.zeros(len(at_most) or 1),
        A_eq=matrix(list(equal.values())),
        b_eq=np.arange(len(equal)) == 0,
        bounds=bounds,
    )
    return -solved.fun
