"""The search while the stock is open: does the leader get at least `target` game points?

That too is a race, to goals set by the target. Winning 2 means reaching 66 before the opponent has 33, and
losing at most 2 means taking a trick before the opponent has 66. Counts include pending marriages.
"""

from kiebitz.compute.compiled import Ints, inline, inner, int64
from kiebitz.schnapsen.engine.bits import (
    BEATERS,
    CARD_POINTS,
    CLOSING,
    COUNT_AFTER_CLOSE,
    EMPTY_STOCK,
    LATE_CLOSE,
    LATE_EXCHANGE,
    MARRIAGE_WAITS,
    TRUMP_JACK,
    best_marriage,
    face_up_card,
    marriage_leads,
    married,
    stock_after_exchange,
    stock_allows,
)
from kiebitz.schnapsen.engine.ordering import (
    FIRST,
    lead_history,
    next_best,
    rank_leads,
    rank_replies,
    reply_history,
)
from kiebitz.schnapsen.engine.strict_play import FOLLOWER, LAST_TRICK, LEADER, leader_wins
from kiebitz.schnapsen.engine.transpositions import (
    NO_BOUNDS,
    NODES,
    UNKNOWN,
    learn,
    open_entry,
    recall,
    with_bound,
)
from kiebitz.schnapsen.rules import GOAL, SCHNEIDER


@inline
def goal_for(target: int) -> int:
    """The count that secures `target`, from -2 to 3. The opponent's goal is that for `1 - target`."""
    return GOAL if target >= 0 else SCHNEIDER if target == -1 else 1


@inline
def head_start(target: int, rules: int) -> int:
    """What to add to the count of a close's defender, so that 66 in the race is the goal for `target`.

    Where points count after the close, the defender holds the closer to 2 with a trick, and to 1 with 33.
    """
    return GOAL - goal_for(target) if rules & COUNT_AFTER_CLOSE else 0


@inner
def leader_reaches(
    memory: Ints, hand: int, other: int, points: int, other_points: int, stock: int, target: int, rules: int
) -> bool:
    """Whether the leader can force `target` game points, in a deal that is not closed.

    Neither player has reached the goal yet. Rules that need a trick first are the caller's business: after
    the first trick, every leader has one.
    """
    goal, other_goal = goal_for(target), goal_for(1 - target)

    # 1. With the stock exhausted, the last trick is worth just 1.
    if stock == EMPTY_STOCK:
        fallback = FOLLOWER if target > 1 else LEADER if target < 0 else LAST_TRICK
        mine, theirs = points + GOAL - goal, other_points + GOAL - other_goal
        return leader_wins(memory, hand, other, mine, theirs, fallback, rules)

    # 2. A marriage that counts at once.
    counts_at_once = points > 0 and not rules & MARRIAGE_WAITS
    if counts_at_once and points + best_marriage(married(hand)) >= goal:
        return True
    memory[NODES] += 1

    # 3. The table.
    key = hand | other << 20 | target + 2 << 40 | rules << 43
    entry, favourite = open_entry(key, stock), -1
    if memory[entry] == key and memory[entry + 2] == stock:
        answer, favourite = recall(memory[entry + 1], points, other_points), memory[entry + 3]
        if answer != UNKNOWN:
            return answer == 1

    # 4. With the exchange, and then without it.
    reaches, led = False, favourite
    for exchange in range(hand & TRUMP_JACK if stock_allows(stock, rules, LATE_EXCHANGE) else 0, -1, -1):
        held = hand ^ TRUMP_JACK | 1 << face_up_card(stock) if exchange else hand
        pile = stock_after_exchange(stock) if exchange else stock

        # 5. Closing. A close that is made earns the target, as the opponent is short of the goal; one that
        # fails misses it, as a leader who could afford to lose 2 has no trick, and would lose 3.
        reaches = counts_at_once and points + best_marriage(married(held)) >= goal
        if not reaches and rules & CLOSING and stock_allows(stock, rules, LATE_CLOSE):
            theirs = other_points + head_start(1 - target, rules)
            reaches = leader_wins(memory, held, other, points, theirs, int64(FOLLOWER), rules)
        if reaches:
            break

        # 6. One lead must stand against every reply.
        first_draw, second_draw, rest = 1 << (pile & 31), 1 << (pile >> 5 & 31), pile >> 10
        leads, lead = rank_leads(memory, held, other, pile, favourite), FIRST
        for _ in range(5):
            lead = next_best(leads, lead)
            led = lead & 31
            mine, kept = points + best_marriage(marriage_leads(held, rules) & 1 << led), held ^ 1 << led
            replies, ranked = rank_replies(memory, other, led, pile), FIRST
            for _ in range(5):
                ranked = next_best(replies, ranked)
                reply = ranked & 31
                trick, left = CARD_POINTS[led] + CARD_POINTS[reply], other ^ 1 << reply
                if BEATERS[led] >> reply & 1:
                    theirs = other_points + trick
                    reaches = theirs < other_goal and not leader_reaches(
                        memory, left | first_draw, kept | second_draw, theirs, mine, rest, 1 - target, rules
                    )
                else:
                    reaches = mine + trick >= goal or leader_reaches(
                        memory,
                        kept | first_draw,
                        left | second_draw,
                        mine + trick,
                        other_points,
                        rest,
                        target,
                        rules,
                    )
                learn(memory, reply_history(pile, led, reply), not reaches)
                if not reaches:
                    break
            learn(memory, lead_history(pile, led), reaches)
            if reaches:
                break
        if reaches:
            break

    bounds = memory[entry + 1] if memory[entry] == key and memory[entry + 2] == stock else NO_BOUNDS
    memory[entry], memory[entry + 1] = key, with_bound(bounds, points, other_points, reaches)
    memory[entry + 2], memory[entry + 3] = stock, led if reaches else favourite
    return reaches
