"""Fipsen's observations and actions, from a view. `arrays.py` is the compiled twin.

The declarer discards one card at a time. Seats are counted from the observer's own, to the left.
"""

from collections.abc import Iterable, Sequence

import numpy as np

from kiebitz.cards import SUITS, Card
from kiebitz.envs.layouts import Bits, Ints, Layout
from kiebitz.fipsen.game import pack as packs
from kiebitz.fipsen.game.auction import HOLD, PASS
from kiebitz.fipsen.game.codes import ACES, SEVENS
from kiebitz.fipsen.game.contract import ALL_CONTRACTS, Contract
from kiebitz.fipsen.game.deal import LEAVE_SKAT, TAKE_SKAT, Deal, View
from kiebitz.fipsen.game.pack import CARDS, bit_of, cards_of
from kiebitz.fipsen.game.tricks import PLAY_ON, STOP, Play
from kiebitz.fipsen.rules import Rules

SEATS: tuple[int, ...] = packs.SEATS
LONGEST_DEAL = (
    17 * 2 + 3 + 1 + 5 + 1 + 20 + 1
)  # each rank bid and held, passes, skat, discards, trumps, cards, Durch
PHASES = "auction", "skat", "discard", "trumps", "play", "durch"
_ACTIONS = (
    *(PASS, HOLD, *map(str, ALL_CONTRACTS)),
    *(TAKE_SKAT, LEAVE_SKAT),
    *(f"discard {card}" for card in CARDS),
    *(f"trumps {suit}" for suit in SUITS),
    *CARDS,
    *(STOP, PLAY_ON),
)
ACTION_OF = {name: action for action, name in enumerate(_ACTIONS)}
_CONTRACT_OF = {contract: number for number, contract in enumerate(ALL_CONTRACTS)}
LAYOUT = Layout(
    version=1,
    cards=CARDS,
    actions=_ACTIONS,
    parts={
        **dict.fromkeys(("hand", "drawn", "discards", "played", "trick"), (len(CARDS),)),
        "phase": (len(PHASES),),
        **dict.fromkeys(("seat", "to_move", "holder"), (4,)),
        **dict.fromkeys(("bid", "contract"), (len(ALL_CONTRACTS),)),
        "skat": (2,),
        "trumps": (len(SUITS),),
        "opening_passes": (4,),
        "calls": (len(ALL_CONTRACTS), 3, 4),
        "leaders": (5, 4),
        "winners": (5, 4),
        "plays": (5, 4, len(CARDS)),
    },
)
BID, HELD, PASSED = range(3)  # the middle axis of `calls`


def shuffle(rng: np.random.Generator, count: int) -> Ints:
    """A pack is a mask for each seat, the skat and the spare cards. A dealt Siebener Fips is dealt again."""
    order = rng.random((count, len(CARDS))).argsort(axis=1)
    piles = np.add.reduceat(1 << order, [0, 5, 10, 15, 20, 22], axis=1)
    hands = piles[:, :4]
    piles = piles[~((hands & SEVENS == SEVENS) & (hands & ACES != 0)).any(axis=1)]
    return piles if len(piles) == count else np.concatenate([piles, shuffle(rng, count - len(piles))])


def deal_of(pack: Ints, rules: Rules) -> Deal:
    return Deal.from_pack(tuple(card for pile in pack.tolist() for card in cards_of(pile)), rules)


def is_view(view: object) -> bool:
    return isinstance(view, View)


def _bits(cards: Iterable[Card]) -> list[int]:
    return [bit_of(card) for card in cards]


def _last_words(actions: Sequence[int]) -> list[str]:
    return [_ACTIONS[action].split()[-1] for action in actions]


def observe(view: View, begun: Sequence[int]) -> Bits:
    observation = np.zeros(LAYOUT.size, np.int8)
    parts, auction, going = LAYOUT.split(observation), view.auction, _last_words(begun)
    parts["hand"][_bits(card for card in view.hand if card not in going)] = 1
    parts["drawn"][_bits(view.drawn)] = 1
    parts["discards"][_bits([*view.discards, *going])] = 1
    parts["seat"][view.seat - 1] = 1
    if view.turn:
        parts["phase"][PHASES.index(view.phase)] = 1
        parts["to_move"][(view.turn - view.seat) % 4] = 1
    if auction.holder and auction.bid:
        parts["holder"][(auction.holder - view.seat) % 4] = 1
        parts["bid"][_CONTRACT_OF[auction.bid]] = 1
    if view.took_skat is not None:
        parts["skat"][int(not view.took_skat)] = 1
    standing = None
    for seat, word in auction.calls:
        standing = word if isinstance(word, Contract) else standing
        if standing is None:
            parts["opening_passes"][(seat - view.seat) % 4] = 1
        else:
            kind = PASSED if word == PASS else HELD if word == HOLD else BID
            parts["calls"][_CONTRACT_OF[standing], kind, (seat - view.seat) % 4] = 1
    if view.play and view.contract:
        parts["contract"][_CONTRACT_OF[view.contract]] = 1
        _observe_play(parts, view.play, view.seat)
    return observation


def _observe_play(parts: dict[str, np.ndarray], play: Play, observer: int) -> None:
    parts["trumps"][SUITS.index(play.trump)] = 1
    parts["played"][_bits(play.cards)] = 1
    parts["trick"][_bits(play.trick)] = 1
    for place, (seat, card) in enumerate(zip(play.seats, play.cards, strict=True)):
        parts["plays"][place // 4, (seat - observer) % 4, bit_of(card)] = 1
    for name, seats in (("leaders", play.seats[::4]), ("winners", play.winners)):
        for trick, seat in enumerate(seats):
            parts[name][trick, (seat - observer) % 4] = 1


def legal(view: View, begun: Sequence[int]) -> list[int]:
    if view.turn != view.seat:
        return []
    if view.phase == "discard":
        names = [f"discard {card}" for card in view.hand if card not in _last_words(begun)]
    elif view.phase == "trumps":
        names = [f"trumps {suit}" for _, suit in view.namings().values()]
    else:
        names = view.legal_actions()
    return sorted(ACTION_OF[name] for name in names)


def spelled(view: View, chosen: Sequence[int]) -> str | None:
    """Naming trumps announces Durch where the declarer's call leaves no other way."""
    if view.phase == "discard":
        return " ".join(packs.in_order(_last_words(chosen))) if len(chosen) == len(view.drawn) else None
    if view.phase == "trumps":
        return next(text for text, (_, suit) in view.namings().items() if [suit] == _last_words(chosen))
    return _ACTIONS[chosen[0]]
