"""Schnapsen's observations and actions, from a view. `arrays.py` is the compiled twin."""

from collections.abc import Iterable, Sequence

import numpy as np

from kiebitz.cards import Card
from kiebitz.envs.layouts import Bits, Ints, Layout
from kiebitz.schnapsen.game.deal import Deal
from kiebitz.schnapsen.game.history import ME
from kiebitz.schnapsen.game.move import Move
from kiebitz.schnapsen.game.pack import PACK
from kiebitz.schnapsen.game.position import Position
from kiebitz.schnapsen.rules import GOAL, Rules

SEATS: tuple[int, ...] = (0, 1)
LONGEST_DEAL = len(PACK)
_LEADS = [(card, False) for card in PACK] + [(card, True) for card in PACK if card[0] in "KQ"]
MOVES = tuple(
    Move.of(card, exchange=exchange, close=close, marry=marry)
    for exchange in (False, True)
    for close in (False, True)
    for card, marry in _LEADS
)
ACTION_OF = {move: action for action, move in enumerate(MOVES)}
PLACE_OF = {card: place for place, card in enumerate(PACK)}
_CARD_SETS = "hand", "unseen", "known", "not_held", "shown", "trumps", "face_up", "led", "exchanged"
LAYOUT = Layout(
    version=1,
    cards=PACK,
    actions=tuple(map(str, MOVES)),
    parts={
        **dict.fromkeys(_CARD_SETS, (len(PACK),)),
        "points": (2, GOAL),
        "pending": (2, 2),
        "closed_by": (2,),
        "stakes": (2, 3),
        "face_down": (9,),
        "to_move": (1,),
        "moves": (LONGEST_DEAL, len(PACK)),
        "move_flags": (LONGEST_DEAL, 4),
        "draws": (5, len(PACK)),
    },
)


def shuffle(rng: np.random.Generator, count: int) -> Ints:
    """A pack is the cards' places, in the order of `Deal.from_cards`."""
    return rng.random((count, len(PACK))).argsort(axis=1)


def deal_of(pack: Ints, rules: Rules) -> Deal:
    return Deal.from_cards([PACK[place] for place in pack], rules)


def is_view(view: object) -> bool:
    return isinstance(view, Position)


def _places(cards: Iterable[Card | None]) -> list[int]:
    return [PLACE_OF[card] for card in cards if card]


def _face_down(view: Position) -> int:
    """After a lead that ends the deal both seats are `waiting`, and `face_down` takes each for the leader."""
    is_led_to = view.waiting and view.led and view.history and view.history[-1].seat != ME
    return view.face_down + 2 if is_led_to else view.face_down


def observe(view: Position, begun: Sequence[int] = ()) -> Bits:
    observation = np.zeros(LAYOUT.size, np.int8)
    parts = LAYOUT.split(observation)
    for name in ("hand", "unseen", "known", "not_held", "shown"):
        parts[name][_places(getattr(view, name))] = 1
    parts["trumps"][_places(card for card in PACK if card[1] == view.trump)] = 1
    parts["face_up"][_places([view.face_up])] = 1
    parts["led"][_places([view.led])] = 1
    for side, (points, pending) in enumerate(
        [(view.points, view.pending), (view.opp_points, view.opp_pending)]
    ):
        parts["points"][side, :points] = 1
        parts["pending"][side, : pending // 20] = 1
    if view.closed_by:
        closer, (made, failed) = int(view.closed_by != "me"), view.close_stakes()
        parts["closed_by"][closer] = 1
        parts["stakes"][closer, :made] = parts["stakes"][1 - closer, :failed] = 1
    parts["face_down"][: _face_down(view)] = 1
    parts["to_move"][0] = not view.waiting
    for place, (seat, move, drawn, taken) in enumerate(view.events() or ()):
        parts["moves"][place, PLACE_OF[move.card]] = 1
        parts["move_flags"][place] = seat == ME, move.exchange, move.close, move.marry
        parts["exchanged"][_places([taken])] = 1
        if drawn:
            parts["draws"][place // 2, PLACE_OF[drawn]] = 1
    return observation


def legal(view: Position, begun: Sequence[int] = ()) -> list[int]:
    """Every move of `legal_moves`, and each marriage's card led in silence."""
    moves = view.legal_moves()
    silent = (Move.of(move.card, exchange=move.exchange, close=move.close) for move in moves if move.marry)
    return sorted(ACTION_OF[move] for move in (*moves, *silent))


def spelled(view: Position, chosen: Sequence[int]) -> Move:
    return MOVES[chosen[0]]
