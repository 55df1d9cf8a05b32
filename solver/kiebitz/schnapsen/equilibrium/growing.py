"""Growing the game below one first move: one walk of the public tree, with all its deals at each node.

Most choices in Schnapsen are no guess, and the walk keeps only those that are. Each deal reports the outcomes
that it can still have, and three cuts follow, from the leaves up:

1. A move is dropped for a hand if, in each of that hand's deals, its best outcome is no better than the worst
   outcome of one other move.
2. A deal with one outcome becomes a leaf, as high in the tree as that holds.
3. A hand that has found a sure way to the most that it can get tries no further move.

No cut assumes anything about the ranges' weights, or that a player guesses well. So a best response in what
remains is a best response in the whole game, and bounds that are proved here hold there.
"""

from kiebitz.compute.compiled import Ints, count, highest, hot, inline, int64, lowest
from kiebitz.schnapsen.engine.bits import EMPTY_STOCK, JACKS, TRUMP_JACK, TRUMPS, face_up_card, stock_size
from kiebitz.schnapsen.engine.state import (
    CARD,
    CLOSE,
    EXCHANGE,
    MARRY,
    MOST_MOVES,
    NO_CARD,
    State,
    is_drawing,
    play,
)
from kiebitz.schnapsen.equilibrium.dealing import add_settled, draw
from kiebitz.schnapsen.equilibrium.exhausted import open_result
from kiebitz.schnapsen.equilibrium.habits import MARRIED, move_at, moves_with
from kiebitz.schnapsen.equilibrium.settled import settled_result
from kiebitz.schnapsen.equilibrium.workspace import (
    CARDS,
    CHOICES_SHIFT,
    DEPTH,
    DROPPED,
    FIRST,
    FLAGS,
    HAND,
    HEAD,
    HOLDING,
    LEAVES,
    LINES,
    MOVES,
    NEXT,
    OUTCOMES_WIDTH,
    OVERFLOW,
    PATH,
    REPORT,
    SEQUENCE,
    SEQUENCE_SHIFT,
    SEQUENCES,
    TRIED,
    VISITS,
    Node,
    Task,
    Workspace,
    add_leaf,
    add_sequence,
    group_by_hand,
    has_room,
    holding_of,
    slot_of,
)
from kiebitz.schnapsen.rules import game_points_against

_OPTIONS = (0, EXCHANGE, CLOSE, EXCHANGE | CLOSE)
_ACES, _TENS = JACKS << 4, JACKS << 3
_game_points_against = inline(game_points_against)


@inline
def _with_cards(state: State, hand: int, other: int) -> State:
    """A node's state is that of any one of its deals: this makes it another's."""
    counts = state.points, state.other_points, state.pending, state.other_pending
    stakes = state.gain, state.loss, state.closer
    return State(hand, other, state.stock, *counts, state.led, *stakes, state.rules, state.turn, state.result)


@inline
def _kinds_of_move(state: State) -> int:
    """How many of the `_OPTIONS` can occur."""
    return len(_OPTIONS) if state.led == NO_CARD and is_drawing(state) else 1


@inline
def _best_outcome(state: State) -> int:
    """The most that the mover can get, as a set of outcomes. The other's close may fail, while that may come."""
    if state.closer:
        most = state.gain
    else:
        most = 3 if stock_size(state.stock) > 2 else _game_points_against(state.other_points)
    return 1 << 3 + (-most if state.turn else most)


@inline
def _likely_best(moves: int) -> int:
    """The place of the move to try next: marriages, trumps and high cards are most often sure."""
    return highest(moves & ~CARDS or moves & TRUMPS or moves & _ACES or moves & _TENS or moves)


@inline
def _add_decisions(work: Workspace, task: Task, state: State, node: Node, hands_end: int) -> None:
    """List each hand's moves, and give them sequences if there is a choice. All count as dropped until kept."""
    for hand in range(node.first_hand, hands_end):
        holding, choices = work.hands[hand, HOLDING], 0
        own = _with_cards(state, holding & CARDS, state.other)
        for kind in range(_kinds_of_move(state)):
            moves = moves_with(own, _OPTIONS[kind], task.habit)
            if node.depth == 0:
                asked = _OPTIONS[kind] == task.move & (EXCHANGE | CLOSE)
                moves &= int(asked) << (task.move & CARD) + (MARRIED if task.move & MARRY else 0)
            work.hands[hand, MOVES + kind] = moves
            choices += count(moves)
        work.hands[hand, FIRST], work.hands[hand, TRIED] = work.counts[SEQUENCES] if choices > 1 else 0, 0
        for n in range(choices if choices > 1 else 0):
            flags = state.turn | DROPPED | (0 if n else choices << CHOICES_SHIFT)
            add_sequence(work, holding >> SEQUENCE_SHIFT, flags)


@inline
def _on_offer(work: Workspace, node: Node, hands_end: int, kind: int) -> int:
    moves = 0
    for hand in range(node.first_hand, hands_end):
        moves |= work.hands[hand, MOVES + kind]
    return moves


@inline
def _sequence_of(work: Workspace, hand: int, n: int) -> int:
    """The sequence after the hand's move `n`, counted as tried."""
    first = work.hands[hand, FIRST]
    return first + n if first else work.hands[hand, HOLDING] >> SEQUENCE_SHIFT


@inline
def _note(work: Workspace, cards: int, sequence: int, depth: int) -> None:
    line = work.counts[LINES]
    if line == len(work.diary):
        work.counts[OVERFLOW] = 1
        return
    work.diary[line, HAND], work.diary[line, SEQUENCE], work.diary[line, DEPTH] = cards, sequence, depth
    for step in range(depth + 1):
        work.diary[line, PATH + step] = work.diary[0, PATH + step]
    work.counts[LINES] += 1


@inline
def _result_now(memory: Ints, task: Task, before: State, after: State, pool: int, guess: int) -> int:
    """Seat 0's result if a deal needs no node after this move, else 0. Its last draw is still to be made."""
    sign = -1 if after.turn else 1
    if after.result:
        return sign * after.result
    if after.closer:
        return sign * settled_result(after)
    if after.stock != EMPTY_STOCK:
        return 0
    if before.stock != EMPTY_STOCK:  # after the last draw nothing is hidden
        after = _with_cards(after, pool & ~after.other, after.other | 1 << face_up_card(before.stock))
    return open_result(memory, after, task.habit, guess)


@inline
def _any_deal_with(work: Workspace, state: State, node: Node, kind: int, place: int) -> State:
    """The state of a deal in which the mover has this move."""
    hand = node.first_hand
    while not work.hands[hand, MOVES + kind] >> place & 1:
        hand += 1
    other = work.deals[work.hands[hand, HEAD], 1 - state.turn]
    return _with_cards(state, work.hands[hand, HOLDING] & CARDS, other & CARDS)


@inline
def _make_move(
    work: Workspace, memory: Ints, task: Task, state: State, node: Node, hands_end: int, kind: int, place: int
) -> tuple[State, Node]:
    """Make one move with every hand that has it. Deals that it settles report at once; the rest are stacked."""
    move, seat, top, result = move_at(place, _OPTIONS[kind]), state.turn, node.end, int64(0)
    changed = 1 << (move & CARD) ^ (TRUMP_JACK ^ 1 << face_up_card(state.stock) if move & EXCHANGE else 0)
    after, pool = play(_any_deal_with(work, state, node, kind, place), move), node.pool ^ changed
    work.diary[0, PATH + node.depth] = move
    for hand in range(node.first_hand, hands_end):
        if not work.hands[hand, MOVES + kind] >> place & 1:
            continue
        holding, n, deal = work.hands[hand, HOLDING], work.hands[hand, TRIED], work.hands[hand, HEAD]
        sequence, cards = _sequence_of(work, hand, n), holding & CARDS ^ changed
        work.hands[hand, TRIED] += 1
        if node.depth < task.recorded:
            _note(work, holding & CARDS, sequence, node.depth)
        while deal >= 0:
            other = work.deals[deal, 1 - seat]
            held = (cards, other & CARDS) if after.turn == seat else (other & CARDS, cards)
            result = _result_now(memory, task, state, _with_cards(after, *held), pool, result)
            if result:
                work.outcomes[deal * OUTCOMES_WIDTH + n] = 1 << 3 + result
            else:
                work.deals[top, seat] = holding_of(sequence, slot_of(holding), cards)
                work.deals[top, 1 - seat], work.deals[top, REPORT] = other, deal * OUTCOMES_WIDTH + n
                top += 1
            deal = work.deals[deal, NEXT]
    return after, Node(node.end, top, hands_end, pool, node.depth + 1)


@inline
def _cross_off(work: Workspace, state: State, node: Node, hands_end: int, kind: int, tried: int) -> int:
    """Cross off the move just `tried`, and all moves of a hand for which it is sure. Returns the moves left."""
    left, best = 0, _best_outcome(state)
    for hand in range(node.first_hand, hands_end):
        if work.hands[hand, MOVES + kind] & tried:
            work.hands[hand, MOVES + kind] ^= tried
            deal, n = work.hands[hand, HEAD], work.hands[hand, TRIED] - 1
            while deal >= 0 and work.outcomes[deal * OUTCOMES_WIDTH + n] == best:
                deal = work.deals[deal, NEXT]
            if deal < 0:
                for any_kind in range(len(_OPTIONS)):
                    work.hands[hand, MOVES + any_kind] = 0
        left |= work.hands[hand, MOVES + kind]
    return left


@inline
def _never_better(work: Workspace, seat: int, deal: int, n: int, rival: int) -> bool:
    """Whether move `n` at its best is no better than the rival at its worst, in a whole chain of deals."""
    lesser, greater = (rival, n) if seat else (n, rival)
    while deal >= 0:
        first = deal * OUTCOMES_WIDTH
        if highest(int64(work.outcomes[first + lesser])) > lowest(int64(work.outcomes[first + greater])):
            return False
        deal = work.deals[deal, NEXT]
    return True


@inline
def _moves_worth_keeping(work: Workspace, seat: int, hand: int) -> int:
    """A bit for each of the hand's moves that no other dominates. Among equals the first stays."""
    tried, head = work.hands[hand, TRIED], work.hands[hand, HEAD]
    kept = (1 << tried) - 1
    for n in range(tried - 1, -1, -1):
        rivals = kept ^ 1 << n
        while rivals and not _never_better(work, seat, head, n, lowest(rivals)):
            rivals &= rivals - 1
        if rivals:
            kept ^= 1 << n
    return kept


@inline
def _report(work: Workspace, seat: int, hand: int, kept: int) -> None:
    """Report each of the hand's deals to the node above. In one that is still open, settled moves get leaves."""
    deal, moves = work.hands[hand, HEAD], kept if work.hands[hand, FIRST] else 0
    while moves:
        work.sequences[work.hands[hand, FIRST] + lowest(moves), FLAGS] &= ~DROPPED
        moves &= moves - 1
    while deal >= 0:
        leaves, possible, moves = work.counts[LEAVES], 0, kept
        while moves:
            outcomes = int64(work.outcomes[deal * OUTCOMES_WIDTH + lowest(moves)])
            if count(outcomes) == 1:
                other = work.deals[deal, 1 - seat] >> SEQUENCE_SHIFT
                add_leaf(work, seat, _sequence_of(work, hand, lowest(moves)), other, lowest(outcomes))
            possible |= outcomes
            moves &= moves - 1
        if count(possible) == 1:
            work.counts[LEAVES] = leaves
        work.outcomes[work.deals[deal, REPORT]] = possible
        deal = work.deals[deal, NEXT]


@hot
def grow(work: Workspace, memory: Ints, task: Task, state: State, node: Node) -> bool:
    """Add the game below a node, if it fits. Every deal reports its outcomes; one with several has its leaves."""
    # 1. The mover's hands and their moves.
    sequences, leaves = work.counts[SEQUENCES], work.counts[LEAVES]
    most_added = (node.end - node.first) * _kinds_of_move(state) * MOST_MOVES // len(_OPTIONS)
    if not has_room(work, most_added):
        return False
    work.counts[VISITS] += node.end - node.first
    hands_end = group_by_hand(work, node, state.turn)
    _add_decisions(work, task, state, node, hands_end)

    # 2. Each move that anybody has.
    for kind in range(_kinds_of_move(state)):
        moves = _on_offer(work, node, hands_end, kind)
        while moves:
            place = _likely_best(moves)
            after, below = _make_move(work, memory, task, state, node, hands_end, kind, place)
            draws = below.end > below.first and state.led != NO_CARD and is_drawing(state)
            below = draw(work, below) if draws else below
            if below.end > below.first and not grow(work, memory, task, after, below):
                return False
            if draws:
                add_settled(work, below)
            moves = _cross_off(work, state, node, hands_end, kind, 1 << place)

    # 3. The choices that remain.
    if not has_room(work, most_added):
        return False
    for hand in range(node.first_hand, hands_end):
        _report(work, state.turn, hand, _moves_worth_keeping(work, state.turn, hand))
    if work.counts[LEAVES] == leaves and node.depth >= task.recorded:
        work.counts[SEQUENCES] = sequences
    return True
