"""Taking up a deal in the middle of its play: from a `Play` to the kernels' state, and on to the end."""

import numpy as np

from kiebitz.cards import SUITS
from kiebitz.compute.compiled import Ints, hot
from kiebitz.fipsen.beliefs.dealing import others
from kiebitz.fipsen.engine.bounds import Hands
from kiebitz.fipsen.game.contract import Contract
from kiebitz.fipsen.game.pack import Cards, bit_of
from kiebitz.fipsen.game.tricks import Play
from kiebitz.fipsen.policy.tables import TrickTable
from kiebitz.fipsen.values import blind_play as blind
from kiebitz.fipsen.values.blind_play import CONTRACT, LEADER, SEEN_SIZE, SHOWN, TABLE, TAKEN, TRUMPS, Desk
from kiebitz.fipsen.values.open_play import PLAYED, TRUMP, finish_open, taken_up


def seen_after(play: Play, contract: Contract, cards: Cards = ()) -> Ints:
    """The public state of `blind` for a play, and then some more cards."""
    seen, leader = np.zeros(SEEN_SIZE, np.int64), (*play.seats, play.turn)[0]
    blind.begin(seen, contract.code, SUITS.index(play.trump), (leader - play.declarer) % 4)
    for card in play.cards + cards:
        blind.note_card(seen, bit_of(card))
    return seen


@hot
def resume_open(packs: Ints, declarer: int, seen: Ints, outcomes: Ints, nodes: Ints) -> None:
    """Finish each pack's play from `seen` with open cards. A pack holds the hands as play began."""
    live = ~(seen[SHOWN] | seen[SHOWN + 1] | seen[SHOWN + 2] | seen[SHOWN + 3]) | seen[TABLE]
    for row in range(len(packs)):
        left, across, right = others(packs[row], declarer)
        hands = packs[row, declarer] & live, left & live, across & live, right & live
        outcomes[row, PLAYED], outcomes[row, TRUMP] = seen[CONTRACT], seen[TRUMPS]
        finish_open(hands, seen[LEADER], seen[TABLE], seen[TAKEN], outcomes[row], nodes)


@hot
def resume_blind(
    packs: Ints, declarer: int, seens: Ints, outcomes: Ints, skills: Hands, table: TrickTable, desk: Desk
) -> None:
    """Like `resume_open` with blind players, using up a copy of `seen` for each pack."""
    state = desk[4]
    seed = state[0]
    for row in range(len(packs)):
        pack, code = packs[row], seens[row, CONTRACT]
        state[0] = seed + row
        hands = (pack[declarer], *others(pack, declarer))
        blind.play_out(seens[row], hands, taken_up(pack, code), skills, table, desk, outcomes[row])
