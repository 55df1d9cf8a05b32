"""The blind players, who decide from their own cards and what the table has seen.

A player deals the unseen cards some number of times (32 by default), solves each of these worlds with open
cards, and plays what does best on average. A defender also believes the declarer: he draws his worlds from
a larger pool, in proportion to how credible the contract is with the hand that each gives the declarer.

`seen` is all that is public, with seats counted from the declarer; the constants below name its places.
`choose_card` and `risks_durch` receive nothing else but the player's own cards, so they cannot peek.
"""

import numpy as np

from kiebitz.compute.compiled import Floats, Ints, count, highest, hot, inline, kernel, lowest
from kiebitz.fipsen.beliefs.dealing import WAYS_SHAPE, count_deals, deal_unseen, others, random_share
from kiebitz.fipsen.engine.bounds import Hands
from kiebitz.fipsen.engine.search import beaters, distinct, makes, playable, suit_of
from kiebitz.fipsen.game.codes import DURCH, FIPS, PACK
from kiebitz.fipsen.policy.declaring import hand_number, need_of
from kiebitz.fipsen.policy.tables import TrickTable
from kiebitz.fipsen.values.open_play import DECLARER, PLAYED, ROW, TRUMP, cards_in_reach, finish, start

SHOWN, BARRED = 0, 4  # for each seat: the cards it has played, and the suits it has shown out of
TABLE, LED, BEAT, WINNER, LEADER, TURN, TAKEN, CONTRACT, TRUMPS, OFFSET, SEEN_SIZE = range(8, 19)

POOL = 4  # a defender draws this many worlds for each that he solves, and so does a declarer pondering Durch
_BID_WORTH = 6  # making the bid, against 1 for keeping all five tricks in reach

Desk = tuple[Floats, Ints, Floats, Ints, Ints]  # scratch space: ways, worlds, weights, nodes, random state


@kernel
def new_desk(worlds: int, seed: int) -> Desk:
    """Scratch space for players who solve at most `worlds` worlds."""
    pool, state = POOL * worlds, np.zeros(1, np.int64)
    state[0] = seed
    return np.zeros(WAYS_SHAPE), np.zeros((pool, 4), np.int64), np.zeros(pool), np.zeros(1, np.int64), state


@hot
def begin(seen: Ints, code: int, trump: int, offset: int) -> None:
    """Set `seen` to the moment before the first lead."""
    for place in range(SEEN_SIZE):
        seen[place] = 0
    seen[LED], seen[BEAT], seen[LEADER], seen[TURN] = PACK, PACK, offset, offset
    seen[CONTRACT], seen[TRUMPS], seen[OFFSET] = code, trump, offset


@hot
def note_card(seen: Ints, card: int) -> None:
    """The seat on turn plays a card."""
    seat = seen[TURN]
    if not seen[TABLE]:
        seen[LED] = suit_of(card)
    elif not seen[LED] >> card & 1:
        seen[BARRED + seat] |= seen[LED]
    if seen[BEAT] >> card & 1:
        seen[WINNER], seen[BEAT] = seat, beaters(card, 255 << 8 * seen[TRUMPS])
    seen[SHOWN + seat] |= 1 << card
    seen[TABLE] |= 1 << card
    seen[TURN] = seat + 1 & 3
    if count(seen[TABLE]) == 4:
        seen[TAKEN] += seen[WINNER] == 0
        seen[TABLE], seen[LED], seen[BEAT] = 0, PACK, PACK
        seen[LEADER] = seen[TURN] = seen[WINNER]


@inline
def _shown(seen: Ints) -> int:
    return seen[SHOWN] | seen[SHOWN + 1] | seen[SHOWN + 2] | seen[SHOWN + 3]


@inline
def tricks_lost(seen: Ints) -> int:
    return count(_shown(seen)) // 4 - seen[TAKEN]


@hot
def _imagine(seen: Ints, hand: int, unseen: int, number: int, desk: Desk) -> None:
    """Deal `number` worlds onto the desk, each as the four hands at the start of the trick."""
    ways, worlds, _, _, state = desk
    seat = seen[TURN]
    shown, barred = others(seen[SHOWN:], seat), others(seen[BARRED:], seat)
    sizes = 5 - count(shown[0]), 5 - count(shown[1]), 5 - count(shown[2])
    count_deals(unseen, sizes, barred, ways)
    deal_unseen(unseen, sizes, barred, ways, state, worlds[:number])
    for world in range(number):
        dealt = worlds[world, 0], worlds[world, 1], worlds[world, 2]
        worlds[world, seat] = hand
        for step in range(3):
            worlds[world, seat + step + 1 & 3] = dealt[step] | shown[step] & seen[TABLE]


@inline
def _believe(seen: Ints, number: int, table: TrickTable, desk: Desk) -> None:
    """Pick `number` worlds from the pool by systematic resampling; `weights` counts the picks."""
    _, worlds, weights, _, state = desk
    total, need = 0.0, need_of(seen[CONTRACT])
    for world in range(POOL * number):
        row = table.classes[hand_number(worlds[world, 0] | seen[SHOWN]), seen[TRUMPS]]
        weights[world] = table.credence[row, seen[OFFSET], need]
        total += weights[world]
    reached = random_share(state)
    for world in range(POOL * number):
        before = int(reached)
        reached += weights[world] * number / total
        weights[world] = int(reached) - before


@inline
def _shortfall(seen: Ints, hands: Hands, card: int, nodes: Ints) -> int:
    """How far a world, played with open cards after a card, falls short of the best for the seat on turn."""
    table, need, left = seen[TABLE] | 1 << card, need_of(seen[CONTRACT]) - seen[TAKEN], count(hands[0])
    durch_open, worth = need < left and tricks_lost(seen) == 0, 0
    if makes(hands, seen[TRUMPS], seen[LEADER], table, need, nodes):
        worth = _BID_WORTH + (durch_open and makes(hands, seen[TRUMPS], seen[LEADER], table, left, nodes))
    return worth if seen[TURN] else _BID_WORTH + durch_open - worth


@inline
def _reluctance(seen: Ints, card: int) -> float:
    """Decides between cards that do equally well: follow low, lead high; only the declarer leads trumps."""
    rank, is_trump = card & 7, card >> 3 == seen[TRUMPS]
    if seen[TABLE]:
        return (rank + 8 * is_trump) / 100
    return (7 - rank + 8 * (is_trump == (seen[TURN] != 0))) / 100


@hot
def choose_card(seen: Ints, hand: int, discards: int, number: int, table: TrickTable, desk: Desk) -> int:
    """The card that the seat on turn plays from `hand`, judged on `number` worlds."""
    _, worlds, weights, nodes, _ = desk
    unseen = PACK & ~(_shown(seen) | hand | discards)
    moves = distinct(playable(hand, seen[LED]), unseen | hand | seen[TABLE])
    if count(moves) == 1:
        return lowest(moves)
    defending = seen[TURN] != 0
    pool = POOL * number if defending else number
    _imagine(seen, hand, unseen, pool, desk)
    if defending:
        _believe(seen, number, table, desk)
    least, choice = np.inf, 0
    while moves:
        card = lowest(moves) if seen[TABLE] else highest(moves)
        moves ^= 1 << card
        cost = _reluctance(seen, card)
        for world in range(pool):
            weight = weights[world] if defending else 1.0
            if weight and cost < least:
                hands = worlds[world, 0], worlds[world, 1], worlds[world, 2], worlds[world, 3]
                cost += weight * _shortfall(seen, hands, card, nodes)
        if cost < least:
            least, choice = cost, card
    return choice


@hot
def risks_durch(seen: Ints, hand: int, discards: int, number: int, desk: Desk) -> bool:
    """Whether the declarer plays on: Durch wins 1 more stake or loses 5, so its chance must exceed 5/6.

    Cashing from the top needs no sight of the other hands, so open cards do not flatter this chance.
    """
    _, worlds, _, nodes, _ = desk
    pool, wins = POOL * number, 0
    _imagine(seen, hand, PACK & ~(_shown(seen) | hand | discards), pool, desk)
    for world in range(pool):
        hands = worlds[world, 0], worlds[world, 1], worlds[world, 2], worlds[world, 3]
        wins += makes(hands, seen[TRUMPS], seen[LEADER], seen[TABLE], count(hand), nodes)
    return 6 * wins > 5 * pool


@hot
def play_out(
    seen: Ints, hands: Hands, discards: int, skills: Hands, table: TrickTable, desk: Desk, outcome: Ints
) -> None:
    """Let four blind players finish the deal. `skills` are the numbers of worlds that they solve."""
    bid = need_of(seen[CONTRACT])
    while True:
        need, lost, seat = need_of(seen[CONTRACT]), tricks_lost(seen), seen[TURN]
        hand = hands[seat] & ~seen[SHOWN + seat]
        if seen[TAKEN] < need and lost <= 5 - need:
            note_card(seen, choose_card(seen, hand, 0 if seat else discards, skills[seat], table, desk))
        elif need < 5 and lost == 0 and risks_durch(seen, hand, discards, skills[0], desk):
            seen[CONTRACT] |= DURCH
        else:
            finish(outcome, seen[TAKEN] >= bid, seen[CONTRACT], seen[TAKEN] >= need)
            return


@hot
def play_blind(
    packs: Ints,
    orders: Ints,
    offsets: Ints,
    table: TrickTable,
    outcomes: Ints,
    skills: Ints,
    seen: Ints,
    desk: Desk,
) -> None:
    """Like `trials.play_open`, with blind players. All orders on one pack share their random numbers."""
    state = desk[4]
    seed = state[0]
    for index in range(len(orders)):
        order, outcome = orders[index], outcomes[index]
        pack, declarer = packs[order[ROW]], order[DECLARER]
        hands = start(pack, order, offsets[declarer], table, outcome)
        if outcome[PLAYED] != FIPS:
            state[0] = seed + order[ROW]
            begin(seen, outcome[PLAYED], outcome[TRUMP], offsets[declarer])
            by_place = (skills[declarer], *others(skills, declarer))
            play_out(seen, hands, cards_in_reach(pack, order) & ~hands[0], by_place, table, desk, outcome)
