"""Schnapsen with every card dealt by a step of its own, and with hidden steps drawn anew: what OpenSpiel needs.

Cards that are not yet dealt have no order. The engine's stock holds the stand-in `_UNDRAWN` for each, and a hand
that has drawn one is due a card.
"""

import random
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import permutations
from typing import Any, NamedTuple, Self

import numpy as np

from kiebitz.cards import SUITS, Card
from kiebitz.envs.layouts import Bits
from kiebitz.envs.schnapsen import arrays
from kiebitz.envs.schnapsen.coding import ACTION_OF, LAYOUT, MOVES, PLACE_OF
from kiebitz.errors import ImpossiblePosition
from kiebitz.language import tr
from kiebitz.schnapsen.engine.bits import EMPTY_STOCK
from kiebitz.schnapsen.engine.encoding import cards_of, encode_rules, mask_of
from kiebitz.schnapsen.engine.public import public_facts
from kiebitz.schnapsen.engine.state import CARD, MOST_MOVES, NO_CARD, State, list_moves, play
from kiebitz.schnapsen.equilibrium.ending import Ending
from kiebitz.schnapsen.game.history import DRAWING_MOVES, ME, open_moves, rewound, taker
from kiebitz.schnapsen.game.move import ruled_out_by, shown_by
from kiebitz.schnapsen.game.pack import HAND_SIZE, PACK, in_order
from kiebitz.schnapsen.game.position import Position
from kiebitz.schnapsen.rules import Rules

CHANCE, OVER = -1, -4  # in place of a player, as OpenSpiel numbers them
TURNED_UP, HAND, DEALT, DRAWN, MOVE, STRICT_REPLY = range(6)  # the kinds of step
_HIDDEN = (HAND, DEALT, DRAWN)
_UNKNOWN = -1
_UNDRAWN = CARD
_DUE = 1 << _UNDRAWN
_MOVE_OF, _ACTION_OF = arrays.MOVE_OF.tolist(), arrays.ACTION_OF.tolist()
_FIRST_STEPS = [(TURNED_UP, 0), *[(DEALT, 0)] * HAND_SIZE, *[(DEALT, 1)] * HAND_SIZE]


class Event(NamedTuple):
    """A step. Its action is a card's place in the pack, a hand's place in the seat's range, or a move's number."""

    kind: int
    seat: int
    action: int


class Node(NamedTuple):
    """A moment of a deal. `state` is None until both hands are dealt, and `left` are the cards not yet dealt."""

    events: tuple[Event, ...]
    left: tuple[int, ...]
    player: int = CHANCE
    trump: int = 0
    state: State | None = None

    def __deepcopy__(self, memo: Any) -> Self:
        """It never changes, so a clone costs nothing."""
        return self


def _stock(face_down: Sequence[int], face_up: int) -> int:
    stock = EMPTY_STOCK
    for card in reversed([*face_down, face_up]):
        stock = stock << 5 | card
    return stock


def _player(state: State) -> int:
    return OVER if state.result else CHANCE if (state.hand | state.other) & _DUE else state.turn


@lru_cache(maxsize=256)
def _legal_moves(state: State, trump: int) -> tuple[int, ...]:
    """A search asks for them, and then each move is checked against them."""
    moves, actions = np.empty(MOST_MOVES, np.int64), _ACTION_OF[trump]
    return tuple(sorted([actions[move] for move in moves[: list_moves(state, 1, moves)].tolist()]))


class WholeDeal:
    """Chance turns up a card, deals five to player 0 and five to player 1, and later each card that is drawn."""

    def __init__(self, rules: Rules) -> None:
        self.root, self.most_outcomes = Node((), tuple(range(len(PACK)))), len(PACK)
        self._rules, self._public = (
            encode_rules(rules),
            public_facts(Position(hand=(), trump="S", face_up=None, unseen=())),
        )
        self._first_steps = _FIRST_STEPS

    def next_step(self, node: Node) -> tuple[int, int]:
        """Its kind, and whose it is. The trick's winner is on turn, and draws first."""
        if (state := node.state) is None:
            return self._first_steps[len(node.events)]
        if node.player == CHANCE:
            return DRAWN, state.turn if state.hand & _DUE else 1 - state.turn
        is_strict = state.led != NO_CARD and (state.closer != 0 or state.stock == EMPTY_STOCK)
        return STRICT_REPLY if is_strict else MOVE, state.turn

    def outcomes(self, node: Node) -> list[tuple[int, float]]:
        return [(card, 1 / len(node.left)) for card in node.left]

    def legal(self, node: Node) -> Sequence[int]:
        if node.player == CHANCE:
            return node.left
        return () if node.player == OVER else _legal_moves(node.state, node.trump)

    def after(self, node: Node, action: int) -> Node:
        """The node after a legal action."""
        event = Event(*self.next_step(node), action)
        events, left, _, trump, state = (*node.events, event), *node[1:]
        if event.kind >= MOVE:
            assert state is not None
            state = play(state, _MOVE_OF[trump][action])
            return Node(events, left, _player(state), trump, state)
        received = self._received(event)
        left = tuple([card for card in left if card not in received])
        trump = action // 5 if event.kind == TURNED_UP else trump
        if state is not None:
            change = _DUE | 1 << _MOVE_OF[trump][action]
            if event.seat == state.turn:
                state = State(state.hand ^ change, *state[1:])
            else:
                state = State(state.hand, state.other ^ change, *state[2:])
        elif len(events) == len(self._first_steps):
            state = self._start(events, trump, [_UNDRAWN] * len(left))
        return Node(events, left, CHANCE if state is None else _player(state), trump, state)

    def _received(self, event: Event) -> Sequence[int]:
        return (event.action,)

    def _start(self, events: Sequence[Event], trump: int, face_down: Sequence[int]) -> State:
        face_up, *cards = (_MOVE_OF[trump][event.action] for event in events[: len(_FIRST_STEPS)])
        hand, other = (sum(1 << card for card in five) for five in (cards[:HAND_SIZE], cards[HAND_SIZE:]))
        return State(hand, other, _stock(face_down, face_up), 0, 0, 0, 0, NO_CARD, 0, 0, 0, self._rules, 0, 0)

    def name_of(self, event: Event) -> str:
        if event.kind >= MOVE:
            return LAYOUT.actions[event.action]
        return " ".join(PACK[card] for card in self._received(event))

    def told(self, node: Node, seat: int | None) -> str:
        """All that a seat has seen, in order; with None, everything."""
        words, hands = [], ([], [])  # type: list[str], tuple[list[int], list[int]]
        for event in node.events:
            if event.kind >= MOVE:
                words.append(f"{event.seat}: {LAYOUT.actions[event.action]}")
            elif event.kind == TURNED_UP:
                words.append(f"trump {PACK[event.action]}")
            elif seat not in (None, event.seat):
                continue
            elif event.kind == DRAWN:
                words.append(f"{event.seat} draws {PACK[event.action]}")
            else:
                hands[event.seat].extend(self._received(event))
        dealt = [f"{n} has {' '.join(PACK[card] for card in sorted(hands[n]))}" for n in (0, 1) if hands[n]]
        return ", ".join([*dealt, *words])

    def observation(self, node: Node, seat: int) -> Bits:
        """That of `kiebitz.envs`. It is empty until the hands are dealt, and shows a trick once its draws are made."""
        out = np.zeros(LAYOUT.size, np.int8)
        if node.state is not None:
            drawn = [event.action for event in node.events if event.kind == DRAWN]
            face_down = [_MOVE_OF[node.trump][card] for card in (*drawn, *node.left)]
            log = [event.action for event in node.events if event.kind >= MOVE]
            log = log[:-1] if node.player == CHANCE else log
            start = self._start(node.events, node.trump, face_down)
            arrays.write_observation(out, start, self._public, node.trump, np.array(log, np.int64), seat)
        return out

    def resampled(self, events: Sequence[Event], seat: int, rng: random.Random) -> list[int]:
        """Actions that look the same to `seat`, each series as likely as chance makes it."""
        places = [n for n, event in enumerate(events) if event.kind in _HIDDEN and event.seat != seat]
        actions = [event.action for event in events]
        for place, action in zip(places, self._hidden_actions(events, seat, places, rng), strict=True):
            actions[place] = action
        return actions

    def _hidden_actions(
        self, events: Sequence[Event], seat: int, places: Sequence[int], rng: random.Random
    ) -> Sequence[int]:
        """Each card that was shown takes any free place before that moment, the earliest first. That leaves the
        later ones equally many, whichever it takes, so all ways are equally likely.
        """
        shown, possible = self._evidence(events, seat)
        cards: dict[int, int] = {}
        for card, moment in shown.items():
            cards[rng.choice([place for place in places if place < moment and place not in cards])] = card
        others = iter(rng.sample(sorted(possible), len(places) - len(cards)))
        return [cards[place] if place in cards else next(others) for place in places]

    def _evidence(self, events: Sequence[Event], seat: int) -> tuple[dict[int, int], set[int]]:
        """Of the cards that chance hid from `seat`: when the other first showed each, and which more he may hold."""
        hidden, shown, trump = set(self.root.left), {}, SUITS[self.root.trump]
        lacking: set[Card] = set()
        for moment, event in enumerate(events):
            if event.kind == TURNED_UP:
                trump = PACK[event.action][1]
            if event.kind == TURNED_UP or (event.kind in _HIDDEN and event.seat == seat):
                hidden.difference_update(self._received(event))
            elif event.kind >= MOVE and event.seat != seat:
                move = MOVES[event.action]
                for card in in_order({move.card, *shown_by(move, "J" + trump)}):
                    if PLACE_OF[card] in hidden:
                        hidden.remove(PLACE_OF[card])
                        shown[PLACE_OF[card]] = moment
                if event.kind == STRICT_REPLY:
                    lacking |= ruled_out_by(self._led_before(events, moment), move.card, trump)
        return shown, {card for card in hidden if PACK[card] not in lacking}

    def _led_before(self, events: Sequence[Event], moment: int) -> Card:
        return MOVES[events[moment - 1].action].card


class FromEnding(WholeDeal):
    """Chance deals player 0 a hand of his range, then player 1, with the weights of the solver's game."""

    def __init__(self, ending: Ending) -> None:
        position = ending.position
        self._ending, self._public = ending, public_facts(position)
        self._first_steps, self._ranges = [(HAND, 0), (HAND, 1)], (ending.mine, ending.theirs)
        self._hands = [[self._places(hand) for hand in side.hands.tolist()] for side in self._ranges]
        self.root = Node((), self._places(ending.pool), CHANCE, SUITS.index(position.trump))
        self.most_outcomes = max(len(PACK), *map(len, self._hands))

    def _places(self, cards: int) -> tuple[int, ...]:
        return tuple(PLACE_OF[card] for card in cards_of(cards, self._ending.position.trump))

    def _mask(self, places: Sequence[int] | set[int]) -> int:
        return mask_of((PACK[place] for place in places), self._ending.position.trump)

    def outcomes(self, node: Node) -> list[tuple[int, float]]:
        if node.state is not None:
            return super().outcomes(node)
        weights = self._ending.chances
        if node.events:
            mine, theirs = self._ranges
            weights = theirs.weights * (theirs.hands & mine.hands[node.events[0].action] == 0)
        return [(hand, chance) for hand, chance in enumerate((weights / weights.sum()).tolist()) if chance]

    def legal(self, node: Node) -> Sequence[int]:
        return super().legal(node) if node.state else [hand for hand, _ in self.outcomes(node)]

    def _received(self, event: Event) -> Sequence[int]:
        return self._hands[event.seat][event.action] if event.kind == HAND else (event.action,)

    def _start(self, events: Sequence[Event], trump: int, face_down: Sequence[int]) -> State:
        hand, other = (int(self._ranges[n].hands[events[n].action]) for n in (0, 1))
        state, face_up = State(*self._ending.states[0].tolist()), self._ending.position.face_up
        stock = EMPTY_STOCK if face_up is None else _stock(face_down, _MOVE_OF[trump][PLACE_OF[face_up]])
        return state._replace(hand=hand, other=other, stock=stock)

    def _led_before(self, events: Sequence[Event], moment: int) -> Card:
        if moment == len(self._first_steps) and self._ending.position.led:
            return self._ending.position.led
        return super()._led_before(events, moment)

    def _hidden_actions(
        self, events: Sequence[Event], seat: int, places: Sequence[int], rng: random.Random
    ) -> Sequence[int]:
        """An ending has at most two draws a player, so every hand is tried with every series of them."""
        if not places:
            return []
        (shown, possible), (hands, weights) = self._evidence(events, seat), self._ranges[1 - seat]
        allowed = self._mask(possible | shown.keys())
        ways: list[tuple[int, ...]] = []
        for draws in permutations(sorted(possible | shown.keys()), len(places) - 1):
            if all(
                place < shown.get(card, len(events)) for place, card in zip(places[1:], draws, strict=True)
            ):
                needed, barred = self._mask(shown.keys() - set(draws)), ~allowed | self._mask(draws)
                fitting = np.flatnonzero((hands & needed == needed) & (hands & barred == 0))
                ways += [(hand, *draws) for hand in fitting.tolist()]
        return rng.choices(ways, weights[[way[0] for way in ways]].tolist())[0]


def events_seen(view: Position) -> Iterator[Event]:
    """A whole deal's steps so far, from the view of the seat to move. The other's cards are not known."""
    if (history := view.events()) is None:
        raise ImpossiblePosition(tr("this needs the whole play of the deal"), "history")
    me = history[0].seat if history else ME  # player 0 is the first leader
    face_up = next((event.taken for event in history if event.taken), view.face_up) or _last_drawn(view)
    hand, history = rewound(view.hand, history, face_up)
    own = iter(hand)
    yield Event(TURNED_UP, 0, PLACE_OF[face_up])
    for kind, seat in _FIRST_STEPS[1:]:
        yield Event(kind, seat, PLACE_OF[next(own)] if seat == me else _UNKNOWN)
    drawing = open_moves(history)
    for place, event in enumerate(history):
        is_reply = place % 2 == 1
        yield Event(
            STRICT_REPLY if is_reply and place >= drawing else MOVE, event.seat ^ me, ACTION_OF[event.move]
        )
        if is_reply and place < drawing and event.drawn:
            winner = taker(history[place - 1], event, view.trump) ^ me
            for seat in (winner,) if place == DRAWING_MOVES - 1 else (winner, 1 - winner):
                yield Event(DRAWN, seat, PLACE_OF[event.drawn] if seat == me else _UNKNOWN)


def _last_drawn(view: Position) -> Card:
    """The card that lay face up, once the stock is exhausted and nobody exchanged.

    If the opponent drew it, the view does not tell, and any trump that he held at that moment will do.
    """
    lead, reply = view.history[DRAWING_MOVES - 2 : DRAWING_MOVES]
    if taker(lead, reply, view.trump) != ME and reply.drawn:
        return reply.drawn
    earlier, later = view.history[:DRAWING_MOVES], view.history[DRAWING_MOVES:]
    held = {*view.unseen, *(event.move.card for event in later if event.seat != ME)}
    held = held.difference(*(shown_by(event.move, None) for event in earlier))
    return next(card for card in in_order(held) if card[1] == view.trump)
