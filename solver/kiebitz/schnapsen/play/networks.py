"""Arena games between two networks, compiled. They are the games that the referee would get, move for move."""

import random
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from time import thread_time

import numpy as np

from kiebitz.cards import SUITS
from kiebitz.compute.compiled import Floats, Ints, hot, inline, int64
from kiebitz.compute.work import ordered_map, subseed
from kiebitz.play.arena import Fixture, Played
from kiebitz.play.roster import PlayerSpec
from kiebitz.schnapsen.engine.bits import EMPTY_STOCK
from kiebitz.schnapsen.engine.encoding import decode_move, encode_rules
from kiebitz.schnapsen.engine.public import Public, after_move, packed_needs
from kiebitz.schnapsen.engine.search import value_for
from kiebitz.schnapsen.engine.state import (
    CARD,
    MARRY,
    MOST_MOVES,
    NO_CARD,
    STATE_SIZE,
    State,
    list_moves,
    load,
    play,
)
from kiebitz.schnapsen.engine.transpositions import thread_memory
from kiebitz.schnapsen.game.pack import HAND_SIZE, PACK
from kiebitz.schnapsen.policy.network import MOVE, ODDS, Policy, policy_of, total_odds, weigh_moves
from kiebitz.schnapsen.policy.weights import Model
from kiebitz.schnapsen.rules import GOAL, Rules

_GAMES_A_PIECE = 2000
_TRICKS = len(PACK) // 2
_ENDINGS = ("66", "last trick", "close made", "close failed")
# The columns of a game. The first three are given, and the moves follow the last.
_NEEDS, _LEADER, _TRUMP, _RESULT, _ENDING, _LEADERS_MOVES, _DEALERS_MOVES, _MOVES = range(8)


@inline
def _drawn_move(policy: Policy, state: State, public: Public, lot: float) -> int:
    """The move that `random.choices` gives `NetworkPlayer` when it draws the number `lot`."""
    choices = weigh_moves(policy, state, public)
    odds, total, passed = total_odds(policy, choices), 0.0, 0.0
    for n in range(choices):
        total += policy.table[ODDS, n] / odds
    for n in range(choices - 1):
        passed += policy.table[ODDS, n] / odds
        if lot * total < passed:
            return policy.table[MOVE, n]
    return policy.table[MOVE, choices - 1]


@inline
def _exact_move(memory: Ints, state: State, trump: int, moves: Ints) -> int:
    """The best move once nothing is hidden; of equal ones, that whose card comes first in the pack."""
    found = list_moves(state, int64(0), moves)
    best, best_order, value = moves[0], -1 << 20, int64(0)
    for move in moves[: found if found > 1 else 0]:
        card, value = move & CARD, value_for(memory, play(state, move), state.turn, value)
        order = len(PACK) * value - (5 * ((card // 5 + trump) % 4) + 4 - card % 5)
        if order > best_order:
            best, best_order = move, order
    return best


@inline
def _ending(state: State) -> int:
    if state.closer:
        return 2 if state.closer * state.result > 0 else 3
    return 0 if max(state.points, state.other_points) >= GOAL else 1


@hot
def _play_all(
    first: Policy, second: Policy, memory: Ints, states: Ints, lots: Floats, games: Ints, moves: Ints
) -> None:
    """`lots` are each game's random numbers, by seat and trick."""
    for row in range(len(games)):
        game, state, played = games[row], load(states, row), 0
        public = Public(int64(0), int64(0), game[_NEEDS])
        while not state.result:
            if state.stock == EMPTY_STOCK:
                move = _exact_move(memory, state, game[_TRUMP], moves)
            else:
                policy = first if state.turn == game[_LEADER] else second
                move = _drawn_move(policy, state, public, lots[row, state.turn, played // 2])
            game[_MOVES + played], played = move, played + 1
            game[_LEADERS_MOVES + state.turn] += 1
            public, state = after_move(public, state, move), play(state, move)
        game[_RESULT], game[_ENDING] = -state.result if state.turn else state.result, _ending(state)


def _random_numbers(seed: int, count: int) -> list[float]:
    draw = random.Random(seed).random
    return [draw() for _ in range(count)]


def _dealt(seeds: Sequence[int], rules: Rules) -> tuple[Ints, Ints]:
    """The states of `Deal.shuffled`, and their trump suits."""
    places = np.argsort([_random_numbers(seed, len(PACK)) for seed in seeds], axis=1, kind="stable")
    trumps = places[:, -1] // 5
    cards = 5 * ((places // 5 - trumps[:, None]) % 4) + 4 - places % 5
    hand, other, stock = np.split(cards, [HAND_SIZE, 2 * HAND_SIZE], axis=1)
    fields = {
        "hand": (1 << hand).sum(axis=1),
        "other": (1 << other).sum(axis=1),
        "stock": (stock << 5 * np.arange(_TRICKS)).sum(axis=1) | EMPTY_STOCK << 5 * _TRICKS,
        "led": NO_CARD,
        "rules": encode_rules(rules),
    }
    states = np.zeros((len(seeds), STATE_SIZE), dtype=np.int64)
    for name, values in fields.items():
        states[:, State._fields.index(name)] = values
    return states, trumps


@cache
def _move_names(trump: int) -> dict[int, str]:
    return {code: decode_move(code, SUITS[trump]) for code in range(2 * MARRY) if code & CARD < len(PACK)}


def _play_piece(
    models: Mapping[PlayerSpec, Model], rules: Rules, fixtures: Sequence[Fixture]
) -> list[Played]:
    (first, model), *_, (_, other_model) = [*models.items()] * 2
    seeds, shuffles = np.unique([fixture.seed for fixture in fixtures], return_inverse=True)
    states, trumps = _dealt(seeds.tolist(), rules)
    lots = np.array(
        [
            [_random_numbers(subseed(seed, "seat", seat), _TRICKS) for seat in (0, 1)]
            for seed in seeds.tolist()
        ]
    )
    games = np.zeros((len(fixtures), _MOVES + len(PACK)), dtype=np.int64)
    games[:, _NEEDS] = [packed_needs(*fixture.needs or (0, 0)) for fixture in fixtures]
    games[:, _LEADER], games[:, _TRUMP] = [fixture.player != first for fixture in fixtures], trumps[shuffles]
    room = thread_memory(), states[shuffles], lots[shuffles], games, np.zeros(MOST_MOVES, dtype=np.int64)
    started = thread_time()
    _play_all(policy_of(model), policy_of(other_model), *room)
    seconds = (thread_time() - started) / int(games[:, _LEADERS_MOVES:_MOVES].sum())

    played = []
    for fixture, game in zip(fixtures, games.tolist(), strict=True):
        own, others = game[_LEADERS_MOVES], game[_DEALERS_MOVES]
        moves = ", ".join(map(_move_names(game[_TRUMP]).__getitem__, game[_MOVES : _MOVES + own + others]))
        times = seconds * own, own, seconds * others, others
        played.append(Played(fixture.seed, 0, game[_RESULT], 0.0, _ENDINGS[game[_ENDING]], moves, *times))
    return played


def play_compiled(
    models: Mapping[PlayerSpec, Model], rules: Rules, fixtures: Sequence[Fixture], threads: int | None
) -> Iterator[Played]:
    """The games, in order. `models` has those of the two players. All moves count as equally long."""
    pieces = (fixtures[n : n + _GAMES_A_PIECE] for n in range(0, len(fixtures), _GAMES_A_PIECE))
    for games in ordered_map(lambda piece: _play_piece(models, rules, piece), pieces, threads):
        yield from games
