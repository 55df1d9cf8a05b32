"""The figures of a range view: the opponent's hand before and after his last move, and the mover's kinds."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from kiebitz.cards import SUITS
from kiebitz.compute.compiled import Floats, Ints
from kiebitz.compute.work import Budget
from kiebitz.language import say
from kiebitz.results import rounded
from kiebitz.schnapsen.advice.equilibrium.solving import reads_play
from kiebitz.schnapsen.advice.range_view.answer import (
    ACTIONS,
    MANY,
    CardChance,
    Group,
    Kind,
    MarriageChance,
    OppGroup,
    RangeView,
)
from kiebitz.schnapsen.beliefs.inference import Inference, Range, human_play, network_choices
from kiebitz.schnapsen.beliefs.ranges import ranges_of
from kiebitz.schnapsen.beliefs.worlds import hint_weights
from kiebitz.schnapsen.engine.bits import ABOVE, BEATERS, CHEAP_CARDS, QUEENS, TRUMP_JACK, TRUMPS
from kiebitz.schnapsen.engine.encoding import cards_of, decode_move, mask_of
from kiebitz.schnapsen.engine.state import CARD, CLOSE, EXCHANGE, MARRY
from kiebitz.schnapsen.equilibrium.cost import cost_of
from kiebitz.schnapsen.equilibrium.ending import Ending, can_solve, check_solvable, ending_of
from kiebitz.schnapsen.equilibrium.solver import solve_ending
from kiebitz.schnapsen.game.history import OPP
from kiebitz.schnapsen.game.move import Move
from kiebitz.schnapsen.game.pack import couple
from kiebitz.schnapsen.game.position import Cards, Position
from kiebitz.schnapsen.values.blind import table_facts
from kiebitz.schnapsen.values.match_equity import stakes_of

# For `auto`. Every open position from trick 4 on needs fewer. An early close has more guesses in each visit.
_MOST_VISITS, _MOST_CLOSED_VISITS = 100_000_000, 20_000_000
_MOVES_SHOWN = 5
_NEVER = 0.005
_CARDS = np.arange(len(ABOVE))


class _Choices(NamedTuple):
    moves: Ints
    frequencies: Floats  # by move and hand
    values: Floats | None  # by hand


def _holding(hands: Ints) -> Ints:
    """1 or 0, by hand and card."""
    return hands[:, None] >> _CARDS & 1


def _in_play(position: Position) -> int:
    """The cards that may still meet those of a hand."""
    drawable = position.face_up if position.stock_is_open else None
    return mask_of(filter(None, (*position.hand, *position.unseen, position.led, drawable)), position.trump)


def _kinds_of(hands: Ints, position: Position) -> tuple[list[Kind], Ints]:
    """The kinds that occur, the strongest first, and each hand's place among them."""
    held, couples = _holding(hands), hands & hands >> 1 & QUEENS
    tops = (held & (ABOVE & (_in_play(position) & ~hands)[:, None] == 0)).sum(axis=1)
    marriages = np.where(couples & TRUMPS, 40, np.where(couples, 20, 0))
    traits = np.stack([np.minimum(held[:, :5].sum(axis=1), MANY), np.minimum(tops, MANY), marriages], axis=1)
    kinds, places = np.unique(-traits, axis=0, return_inverse=True)
    return [Kind(*kind) for kind in (-kinds).tolist()], places.ravel()


def _actions_of(move: int, hands: Ints, position: Position) -> Ints:
    """What a move is for each hand, as a place in `ACTIONS`."""
    card, place = move & CARD, list(ACTIONS).index
    is_trump, is_cheap = TRUMPS >> card & 1, CHEAP_CARDS >> card & 1
    if position.led is not None:
        led = mask_of([position.led], position.trump).bit_length() - 1
        winning = "take" if ABOVE[led] >> card & 1 else "trump"
        action = winning if BEATERS[led] >> card & 1 else "give_low" if is_cheap else "give_high"
        return np.full(len(hands), place(action))
    if move & MARRY:
        return np.full(len(hands), place("marriage"))
    if move & EXCHANGE and position.face_up:
        hands = hands ^ TRUMP_JACK | mask_of([position.face_up], position.trump)
    top, other = (
        ("top_trump", "low_trump") if is_trump else ("top_card", "low_card" if is_cheap else "high_card")
    )
    return np.where(ABOVE[card] & _in_play(position) & ~hands, place(other), place(top))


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
    earlier = replace(
        position,
        history=events[: places[-1]],
        unseen=(
            *position.unseen,
            *(event.move.card for event in later),
        ),  # so that the shorter history is whole
        led=None,
        face_up=(*taken, position.face_up)[0],
    )
    cards = {*position.unseen, last.move.card, *["J" + position.trump] * last.move.exchange}
    held = Inference(earlier, OPP, mask_of(cards, position.trump), human_play()).range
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
    kinds, places = _kinds_of(hands, position)
    by_action, by_move = np.zeros((len(kinds), len(ACTIONS))), np.zeros((len(kinds), len(choices.moves)))
    for n, move in enumerate(choices.moves.tolist()):
        np.add.at(by_action, (places, _actions_of(move, hands, position)), chances * choices.frequencies[n])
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
    kinds, places = _kinds_of(np.concatenate(hands), position)
    shares = np.bincount(places[: len(now.hands)], now.weights, len(kinds))
    earlier = None if before is None else np.bincount(places[len(now.hands) :], before.weights, len(kinds))
    return tuple(
        OppGroup(kind, rounded(shares[n]), None if earlier is None else rounded(earlier[n]))
        for n, kind in enumerate(kinds)
    )


def make_view(position: Position, method: str, budget: Budget) -> RangeView:
    if method == "equilibrium":
        check_solvable(position)
    reads, trump = reads_play(position), position.trump
    mine, theirs = ranges_of(position, reads)
    ending = ending_of(position, mine, theirs)
    if not position.face_down or method == "auto":
        most = _MOST_VISITS if position.stock_is_open else _MOST_CLOSED_VISITS
        method = "equilibrium" if can_solve(position) and cost_of(ending).visits <= most else "network"
    now = _among(theirs, mask_of(position.unseen, trump))
    alike = Range(now.hands, np.full(len(now.hands), 1 / len(now.hands)))
    last_move, before = _before_last_move(position) or (None, None)

    def chances(cards: Cards) -> tuple[float, float | None, float]:
        def chance(held: Range) -> float:
            return rounded(held.weights[~held.hands & mask_of(cards, trump) == 0].sum())

        return chance(now), None if before is None else chance(before), chance(alike)

    groups, notes = _groups(ending, _choices(ending, method, budget)), list(position.notes)
    if position.face_down and not reads and position.events() != ():
        notes.append(
            say(
                "play_not_read",
                "The play so far was not read, so hands differ only by the known cards and any hints.",
            )
        )
    return RangeView(
        position=position,
        source=method,
        read_play=reads,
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
