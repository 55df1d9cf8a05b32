"""The figures of a range view: the opponent's hand before and after his last move, and the mover's kinds."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from kiebitz.cards import SUITS
from kiebitz.compute.compiled import Floats, Ints
from kiebitz.compute.work import Budget
from kiebitz.language import tr
from kiebitz.results import rounded
from kiebitz.schnapsen.advice.equilibrium_solving import reads_play
from kiebitz.schnapsen.advice.range_view_answer import (
    ACTIONS,
    CardChance,
    Group,
    MarriageChance,
    OppGroup,
    RangeView,
)
from kiebitz.schnapsen.advice.range_view_kinds import actions_of, kinds_of
from kiebitz.schnapsen.beliefs.choosing import network_choices
from kiebitz.schnapsen.beliefs.ranges import ranges_of
from kiebitz.schnapsen.beliefs.reading import Range, Reading, human_reader
from kiebitz.schnapsen.beliefs.worlds import hint_weights
from kiebitz.schnapsen.engine.encoding import cards_of, decode_move, mask_of
from kiebitz.schnapsen.engine.state import CLOSE
from kiebitz.schnapsen.equilibrium.cost import cost_of
from kiebitz.schnapsen.equilibrium.ending import Ending, can_solve, check_solvable, ending_of
from kiebitz.schnapsen.equilibrium.solver import solve_ending
from kiebitz.schnapsen.game.history import OPP
from kiebitz.schnapsen.game.move import Move
from kiebitz.schnapsen.game.pack import couple
from kiebitz.schnapsen.game.position import Cards, Position
from kiebitz.schnapsen.values.blind import table_facts
from kiebitz.schnapsen.values.match_equity import stakes_of

_MOST_VISITS = 100_000_000  # for `auto`: every position from trick 4 on needs fewer
_MOVES_SHOWN = 5
_NEVER = 0.005


class _Choices(NamedTuple):
    moves: Ints
    frequencies: Floats  # by move and hand
    values: Floats | None  # by hand


def _among(held: Range, cards: int) -> Range:
    """The hands that hold none but these cards, with chances that add up to 1."""
    kept = held.hands & ~cards == 0
    return Range(held.hands[kept], held.weights[kept] / held.weights[kept].sum())


def _before_last_move(position: Position) -> tuple[Move, Range] | None:
    """The opponent's last move, and his range just before it. It holds none of the mover's present cards."""
    events = (position.events() or ()) if reads_play(position) else ()
    places = [place for place, event in enumerate(events) if event.seat == OPP]
    if not places:
        return None
    last, later = events[places[-1]], events[places[-1] :]
    taken = [event.taken for event in later if event.taken]
    earlier = replace(position, history=events[: places[-1]], led=None, face_up=(*taken, position.face_up)[0])
    cards = {*position.unseen, last.move.card, *["J" + position.trump] * last.move.exchange}
    held = Reading(earlier, OPP, mask_of(cards, position.trump), human_reader()).range
    weights = held.weights * hint_weights(held.hands, position.own_hints, position.trump)
    return last.move, Range(held.hands, weights / weights.sum())


def _choices(ending: Ending, source: str, budget: Budget) -> _Choices:
    if source == "network":
        public = table_facts(ending.position)
        return _Choices(*network_choices(ending.states, public, ending.pool, ending.mine.hands), None)
    stakes = stakes_of(ending.position)
    solved = solve_ending(ending, budget, utility=stakes.utility)
    in_points = np.nanmax(solved.values, axis=0) if stakes.match_win is None else None
    return _Choices(solved.moves, solved.frequencies, in_points)


def _groups(ending: Ending, choices: _Choices) -> tuple[Group, ...]:
    position, hands, chances = ending.position, ending.mine.hands, ending.chances
    kinds, places = kinds_of(hands, position)
    by_action, by_move = np.zeros((len(kinds), len(ACTIONS))), np.zeros((len(kinds), len(choices.moves)))
    for n, move in enumerate(choices.moves.tolist()):
        np.add.at(by_action, (places, actions_of(move, hands, position)), chances * choices.frequencies[n])
        by_move[:, n] = np.bincount(places, chances * choices.frequencies[n], len(kinds))
    groups = []
    for place, kind in enumerate(kinds):
        members = np.flatnonzero(places == place)
        share, yours = chances[members].sum(), bool(places[ending.asked] == place)
        example = ending.asked if yours else members[chances[members].argmax()]
        actions, moves = by_action[place] / share, by_move[place] / share
        commonest = [n for n in np.argsort(-moves, kind="stable")[:_MOVES_SHOWN] if moves[n] >= _NEVER]
        group = Group(
            kind=kind,
            share=rounded(share),
            hands=len(members),
            example=" ".join(cards_of(int(hands[example]), position.trump)),
            yours=yours,
            close=rounded(moves[choices.moves & CLOSE != 0].sum()),
            value=None
            if choices.values is None
            else rounded((chances * choices.values)[members].sum() / share),
            actions={
                name: rounded(part) for name, part in zip(ACTIONS, actions, strict=True) if rounded(part)
            },
            moves={decode_move(int(choices.moves[n]), position.trump): rounded(moves[n]) for n in commonest},
        )
        groups.append(group)
    return tuple(groups)


def _opp_groups(position: Position, now: Range, before: Range | None) -> tuple[OppGroup, ...]:
    """A card that he has led counts for his hand, so that now and before compare like with like."""
    led = mask_of([position.led] if position.led else [], position.trump)
    hands = [now.hands | led, *([] if before is None else [before.hands])]
    kinds, places = kinds_of(np.concatenate(hands), position)
    shares = np.bincount(places[: len(now.hands)], now.weights, len(kinds))
    earlier = None if before is None else np.bincount(places[len(now.hands) :], before.weights, len(kinds))
    return tuple(
        OppGroup(kind, rounded(shares[n]), None if earlier is None else rounded(earlier[n]))
        for n, kind in enumerate(kinds)
    )


def make_view(position: Position, method: str, budget: Budget) -> RangeView:
    if method == "equilibrium":
        check_solvable(position)
    reading, trump = reads_play(position), position.trump
    mine, theirs = ranges_of(position, reading)
    ending = ending_of(position, mine, theirs)
    if not position.face_down or method == "auto":
        method = (
            "equilibrium" if can_solve(position) and cost_of(ending).visits <= _MOST_VISITS else "network"
        )
    now = _among(theirs, mask_of(position.unseen, trump))
    alike = Range(now.hands, np.full(len(now.hands), 1 / len(now.hands)))
    last_move, before = _before_last_move(position) or (None, None)

    def chances(cards: Cards) -> tuple[float, float | None, float]:
        def chance(held: Range) -> float:
            return rounded(held.weights[~held.hands & mask_of(cards, trump) == 0].sum())

        return chance(now), None if before is None else chance(before), chance(alike)

    groups, notes = _groups(ending, _choices(ending, method, budget)), list(position.notes)
    if position.face_down and not reading and position.events() != ():
        notes.append(
            tr("The play so far was not read, so hands differ only by the known cards and any hints.")
        )
    return RangeView(
        position=position,
        source=method,
        read_play=reading,
        last_move=last_move,
        cards=tuple(CardChance(card, *chances((card,))) for card in position.unseen),
        marriages=tuple(
            MarriageChance(suit, *chances(couple(suit)))
            for suit in SUITS
            if {*couple(suit)} <= {*position.unseen}
        ),
        groups=groups,
        opp_groups=_opp_groups(position, now, before),
        close=rounded(sum(group.share * group.close for group in groups)),
        notes=tuple(notes),
    )
