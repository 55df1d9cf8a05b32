"""Fipsen's players that need no search, for many deals at once: `network`, and those who bid like people."""

import numpy as np

from kiebitz.compute.compiled import Ints, hot, int64, lowest
from kiebitz.envs.fipsen.arrays import (
    ACTION_OF_CALL,
    CALLING,
    DARING,
    DISCARD,
    DISCARDING,
    LEAVE,
    NAME,
    PLAY,
    PLAY_ON,
    PLAYING,
    STOP,
    TAKE,
    TAKING,
    Moment,
    contract_with,
    hand_of,
    mover_of,
    replayed,
)
from kiebitz.fipsen.engine.calls import House, lead_offset
from kiebitz.fipsen.game.codes import DIAMONDS
from kiebitz.fipsen.policy.auctions import Bidders, choose, seat_people
from kiebitz.fipsen.policy.bidder import seat_bidders
from kiebitz.fipsen.policy.call_network import call_of, contracts_of
from kiebitz.fipsen.policy.card_network import pick_card, plays_on
from kiebitz.fipsen.policy.declaring import declare, honour
from kiebitz.fipsen.policy.networks import KINDS, PEOPLE, WITH_SKAT, card_network
from kiebitz.fipsen.policy.tables import TrickTable, trick_table
from kiebitz.learning.network import Network
from kiebitz.reading.fields import parse_choice


@hot
def _before_play(bidders: Bidders, table: TrickTable, moment: Moment, pack: Ints, seed: int) -> int:
    """The seed fixes the people for a whole deal, and the winner's choice for all his steps."""
    calls, dealt = moment.calls, pack[mover_of(moment)]
    bidders.state[0] = seed
    seat_people(bidders, calls.house, pack)
    bidders.state[0] = seed ^ calls.said
    choice = choose(bidders, calls, dealt)
    if moment.phase == CALLING:
        return ACTION_OF_CALL[call_of(choice)]
    if moment.phase == TAKING:
        return TAKE if choice == WITH_SKAT else LEAVE
    if (choice == WITH_SKAT) == (moment.drawn == 0):  # he advises somebody who chose otherwise
        plain, ruten = contract_with(moment, int64(0)), contract_with(moment, int64(DIAMONDS))
    else:
        plain, ruten = contracts_of(calls, choice)
    cards, offset = hand_of(moment, pack), lead_offset(calls.house, calls.holder)
    code, suits = honour(cards, plain, ruten, offset, table)
    kept, trump = declare(cards, code, suits, offset, table)
    return DISCARD + lowest(cards & ~kept) if moment.phase == DISCARDING else NAME + trump


@hot
def _choose(
    bidders: Bidders,
    network: Network,
    table: TrickTable,
    packs: Ints,
    logs: Ints,
    house: House,
    rows: Ints,
    seeds: Ints,
    actions: Ints,
) -> None:
    for n, row in enumerate(rows):
        moment = replayed(packs[row], logs[row], house)
        seen, hand = moment.seen, hand_of(moment, packs[row])
        if moment.phase == PLAYING:
            actions[n] = PLAY + pick_card(network, seen, hand, 0 if seen.turn else moment.discards)
        elif moment.phase == DARING:
            actions[n] = PLAY_ON if plays_on(network, seen, hand, moment.discards) else STOP
        else:
            actions[n] = _before_play(bidders, table, moment, packs[row], seeds[row])


class Opponent:
    def __init__(self, name: str) -> None:
        kind = KINDS[parse_choice(name, ("network", *PEOPLE))]
        self._players = seat_bidders(0, [kind] * 4), card_network(), trick_table()

    def actions(self, packs: Ints, logs: Ints, rules: House, rows: Ints, seeds: Ints) -> Ints:
        actions = np.zeros(len(rows), np.int64)
        _choose(*self._players, packs, logs, rules, rows, seeds, actions)
        return actions
