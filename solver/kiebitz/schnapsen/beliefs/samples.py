"""Seeded positions from play, and seeded deals that fit a position."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from kiebitz.cards import SUITS, Suit
from kiebitz.compute.work import DEFAULT_SEED, Budget, subseed
from kiebitz.errors import blaming
from kiebitz.reading.fields import is_blank, parse_int
from kiebitz.reading.rows import MAX_ROWS
from kiebitz.schnapsen.game.deal import Deal
from kiebitz.schnapsen.game.pack import in_order
from kiebitz.schnapsen.game.position import Position
from kiebitz.schnapsen.rules import Rules

if TYPE_CHECKING:
    from kiebitz.schnapsen.engine.state import State

_POSITIONS_A_CALL = 100


def positions(
    count: int,
    *,
    trick: int | None = None,
    open_cards: bool = False,
    rules: Rules | str | None = None,
    seed: int = DEFAULT_SEED,
) -> Iterator[Position]:
    """Legal positions, each from a deal of its own, played well but for an occasional random move.

    `trick` (1 to 10) fixes the trick; leads and replies both occur. A larger `count` extends the same series.
    """
    with blaming("count"):
        count = parse_int(count, 1, MAX_ROWS)
    with blaming("trick"):
        trick = 0 if is_blank(trick) else parse_int(trick, 1, 10)
    return _from_play(count, trick, open_cards, Rules.parse(rules), Budget(seed=seed).seed)


def _from_play(count: int, trick: int, open_cards: bool, rules: Rules, seed: int) -> Iterator[Position]:
    import numpy as np

    from kiebitz.schnapsen.engine.encoding import encode_rules
    from kiebitz.schnapsen.engine.state import State
    from kiebitz.schnapsen.policy.instinct import shipped_network
    from kiebitz.schnapsen.policy.selfplay import AT_CLOSE, SHOWN, collect_positions

    rng = np.array([subseed(seed)])
    for first in range(0, count, _POSITIONS_A_CALL):
        rows = np.zeros((min(_POSITIONS_A_CALL, count - first), AT_CLOSE + 2), dtype=np.int64)
        collect_positions(shipped_network(), rng, encode_rules(rules), trick, rows)
        for number, row in enumerate(rows.tolist(), first):
            position = _decode(State(*row[:SHOWN]), row[SHOWN:], SUITS[number % 4], rules)
            yield position if open_cards else position.view()


def _decode(state: "State", facts: list[int], trump: Suit, rules: Rules) -> Position:
    from kiebitz.schnapsen.engine.encoding import card_of, cards_of, decode_stock

    shown, lacking, *at_close = facts if state.closer else (*facts[:2], 0, 0)
    opp_hand, (stock, face_up) = cards_of(state.other, trump), decode_stock(state.stock, trump)
    ruled_out = cards_of(lacking >> 20 * (1 - state.turn), trump)
    return Position(
        hand=cards_of(state.hand, trump),
        trump=trump,
        face_up=face_up,
        unseen=in_order(opp_hand + stock),
        points=state.points,
        opp_points=state.other_points,
        pending=state.pending,
        opp_pending=state.other_pending,
        led=None if state.led < 0 else card_of(state.led, trump),
        closed_by=(None, "me", "opp")[state.closer],
        points_at_close=at_close[state.turn],
        opp_points_at_close=at_close[1 - state.turn],
        known=cards_of(shown & state.other, trump),
        not_held=tuple(card for card in ruled_out if card in stock),
        shown=cards_of(shown & state.hand, trump),
        rules=rules,
        opp_hand=opp_hand,
        stock=stock,
    )


def sample_deal(position: Position, seed: int = DEFAULT_SEED) -> Deal:
    """One fair guess at the hidden cards: a deal that looks like `position` to its seat 0."""
    from kiebitz.schnapsen.beliefs.worlds import OTHER, STOCK, Worlds
    from kiebitz.schnapsen.engine.encoding import cards_of, decode_stock

    (state,) = Worlds(position).sample(1, subseed(seed)).tolist()
    stock, _ = decode_stock(state[STOCK], position.trump)
    return Deal.from_position(replace(position, opp_hand=cards_of(state[OTHER], position.trump), stock=stock))
