"""What the network would do in one position with every hand of a range."""

import numpy as np

from kiebitz.compute.compiled import Floats, Ints, hot
from kiebitz.schnapsen.beliefs.reading import seated
from kiebitz.schnapsen.engine.public import Public
from kiebitz.schnapsen.engine.state import CARD, CLOSE, EXCHANGE, MARRY, load
from kiebitz.schnapsen.policy.network import MOVE, ODDS, Policy, policy_of, total_odds, weigh_moves


@hot
def _choose(policy: Policy, states: Ints, public: Public, hidden: int, hands: Ints, chances: Floats) -> None:
    for place in range(len(hands)):
        choices = weigh_moves(policy, seated(load(states, 0), hands[place], hidden), public)
        for n in range(choices):
            chances[policy.table[MOVE, n], place] = policy.table[ODDS, n] / total_odds(policy, choices)


def network_choices(states: Ints, public: Public, hidden: int, hands: Ints) -> tuple[Ints, Floats]:
    """The moves that any of the hands makes in the one state, and their chances by move and hand.

    `hidden` holds both hands and the face-down cards. The stock is not exhausted.
    """
    chances = np.zeros(((CARD | EXCHANGE | CLOSE | MARRY) + 1, len(hands)))
    _choose(policy_of(), states, public, hidden, hands, chances)
    moves = np.flatnonzero(chances.any(axis=1))
    return moves, chances[moves]
