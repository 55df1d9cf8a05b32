import random
import threading
from dataclasses import replace
from functools import cache
from itertools import islice

import numpy as np
import pytest

from kiebitz import schnapsen
from kiebitz.compute.stopping import stop_when
from kiebitz.compute.work import Budget
from kiebitz.errors import LimitExceeded
from kiebitz.schnapsen import Position
from kiebitz.schnapsen.advice.solve import open_card_moves
from kiebitz.schnapsen.beliefs.ranges import ranges_of
from kiebitz.schnapsen.engine.encoding import card_of, mask_of
from kiebitz.schnapsen.engine.state import CLOSE
from kiebitz.schnapsen.equilibrium import building, exhausted, growing, run
from kiebitz.schnapsen.equilibrium.cost import cost_of
from kiebitz.schnapsen.equilibrium.ending import ending_of
from kiebitz.schnapsen.equilibrium.habits import Habit
from kiebitz.schnapsen.equilibrium.limits import DEEPEST
from kiebitz.schnapsen.equilibrium.solver import solve_ending
from tests.schnapsen.equilibrium.naive import WholeGame, random_deals, small_ending

TRICK_5 = Position.parse(
    hand="AS TH QC AD KD", trump="JD", unseen="JH AC TC KC TD QD", points=41, opp_points=38
)
STAGES = {  # which positions, how many hands a side, how many guesses after the first move, and how many endings
    "closed, three cards": (lambda p: p.closed_by and len(p.hand) == 3 and p.face_down > 1, 10, 6, 4),
    "closed, four cards": (
        lambda p: p.closed_by and len(p.hand) == 4 and p.face_down > 1 and p.led,
        13,
        10,
        2,
    ),
    "trick 5, following": (lambda p: p.stock_is_open and p.face_down == 1 and p.led, 6, 0, 3),
    "trick 5, leading": (
        lambda p: p.stock_is_open and p.face_down == 1 and not p.led and p.points > 35,
        4,
        3,
        2,
    ),
    "trick 4": (
        lambda p: p.stock_is_open and p.face_down == 3 and p.led and min(p.points, p.opp_points) > 32,
        3,
        5,
        1,
    ),
}


def with_even_ranges(position):
    return ending_of(position, *ranges_of(position, read=False))


def guesses(solved):
    return sum(
        int((side.sizes > 1).sum()) for piece in solved.game.pieces for side in (piece.mine, piece.theirs)
    )


@cache
def guessing(stage):
    """Small endings in which there are choices that no cut settles, each with its solution."""
    wanted, hands, fewest, count = STAGES[stage]
    endings = (small_ending(seed, wanted, hands) for seed in range(500))
    solutions = (solve_ending(ending, Budget(), recorded=DEEPEST) for ending in endings)
    found = [
        (solved.ending, solved) for solved in islice((s for s in solutions if guesses(s) >= fewest), count)
    ]
    assert len(found) == count
    return found


@pytest.mark.slow
@pytest.mark.parametrize("stage", STAGES)
def test_the_whole_game_confirms_the_value_and_the_bounds(stage):
    for ending, solved in guessing(stage):
        whole, choices = WholeGame(ending), solved.choices()
        assert solved.upper - solved.lower <= 0.001
        assert solved.lower - 1e-5 <= whole.value() <= solved.upper + 1e-5, ending.position.to_dict()
        assert whole.against(0, choices) == pytest.approx(solved.lower, abs=1e-5)
        assert whole.against(1, choices) == pytest.approx(solved.upper, abs=1e-5)


def test_a_single_deal_has_its_open_card_values():
    """Under random switches, at every stage without a hidden draw."""
    deals = (
        deal
        for deal in random_deals(random.Random(1), "mixed")
        if len(deal.stock) < 2 or deal.closer is not None
    )
    for deal in islice(deals, 400):
        position = deal.open_cards()
        ranges = [
            (np.array([mask_of(cards, deal.trump)]), np.ones(1))
            for cards in (position.hand, position.opp_hand)
        ]
        solved = solve_ending(ending_of(position, *ranges), Budget(), most_rounds=1)
        values = {entry.move: entry.value for entry in solved.asked_moves()}
        assert all(values[move] == value for move, value in open_card_moves(position)), position.to_dict()
    # With a second signature, a recursive kernel would crash when it is loaded from the cache.
    assert len(growing.grow.signatures) == 1 >= len(exhausted.open_result.signatures)


def test_bounds_hold_after_a_single_round():
    for ending, _ in guessing("closed, three cards"):
        solved, whole = solve_ending(ending, Budget(), most_rounds=1, recorded=DEEPEST), WholeGame(ending)
        assert whole.against(0, solved.choices()) == pytest.approx(solved.lower, abs=1e-5)
        assert whole.against(1, solved.choices()) == pytest.approx(solved.upper, abs=1e-5)


def test_another_utility_against_a_linear_program():
    utility = np.array([-3, -3, -2.5, 0, 2, 2.2, 3])
    for ending, _ in guessing("trick 5, following"):
        solved, whole = (
            solve_ending(ending, Budget(), utility=utility, measures=[np.arange(-3, 4)]),
            WholeGame(ending, lambda r: utility[r + 3]),
        )
        assert solved.lower - 1e-5 <= whole.value() <= solved.upper + 1e-5
        assert solved.measured[0][0] - 1e-5 <= WholeGame(ending).value() <= solved.measured[0][1] + 1e-5


@pytest.mark.parametrize("stage", ["closed, three cards", "trick 5, following"])
def test_keeping_a_card_against_a_linear_program(stage):
    gains = []
    for ending, free in guessing(stage):
        number = int(ending.theirs.hands[0]).bit_length() - 1
        card = card_of(number, ending.position.trump)
        whole = WholeGame(
            ending, allowed=lambda _, moves, card=card: [m for m in moves if m.card != card] or moves
        )
        solved = solve_ending(ending, Budget(), habit=Habit(kept=1 << number))
        assert solved.lower - 1e-5 <= whole.value() <= solved.upper + 1e-5
        gains.append(solved.lower - free.upper)
    assert max(gains) > 0.01


def test_an_opponent_who_never_closes_does_not():
    ending = small_ending(
        3, lambda p: p.stock_is_open and p.face_down == 3 and p.led and p.opp_points > 30, 6, "standard"
    )

    def closes(habit):
        choices = solve_ending(ending, Budget(), habit=habit, recorded=2).choices()
        return {spot.seat for spot, moves in choices.items() if any(move & CLOSE for move in moves)}

    assert closes(Habit()) == {0, 1}
    assert closes(Habit(shunned=CLOSE)) == {0}


@pytest.mark.parametrize("trick", [4, 5, 6])
def test_a_known_hand_gets_its_guaranteed_value(trick):
    """At trick 4 it may get more, as its draw stays hidden."""
    positions = [replace(p, hints=()) for p in schnapsen.positions(12, trick=trick, seed=2)]
    for position in positions[: 3 if trick == 4 else None]:
        own = np.array([mask_of(position.hand, position.trump)]), np.ones(1)
        solved = solve_ending(ending_of(position, own, ranges_of(position, read=False)[1]), Budget())
        entries = schnapsen.analyze(position, method="guaranteed").moves
        assert solved.upper >= max(entry.guaranteed for entry in entries) - 1e-4
        if position.face_down < 3 or position.closed_by:
            assert solved.lower <= max(entry.guaranteed_upper for entry in entries) + 1e-4


def test_the_asked_hand_has_no_regret_and_its_figures_agree():
    solved = solve_ending(with_even_ranges(TRICK_5), Budget(), gap=0.002)
    entries = solved.asked_moves()
    best = max(entry.value for entry in entries)
    assert {entry.move for entry in entries} == set(TRICK_5.legal_moves())
    assert sum(entry.frequency * (best - entry.value) for entry in entries) <= solved.regret + 1e-6 <= 0.002
    for entry in entries:
        assert entry.chances @ np.arange(-3, 4) == pytest.approx(entry.value, abs=1e-5)
    assert solved.lower <= solved.chances @ np.arange(-3, 4) <= solved.upper


def test_equal_moves_are_not_mixed():
    sure = replace(TRICK_5, hand=("AS", "AD", "TD", "KD", "QD"), unseen=("TH", "JH", "AC", "TC", "KC", "QC"))
    assert solve_ending(with_even_ranges(sure), Budget()).asked_moves()[0][:2] == ("marry QD", 1)


def test_the_work_is_pinned_and_threads_change_nothing(monkeypatch):
    monkeypatch.setattr(run, "_SMALL_GAME", 0)
    one, three = (solve_ending(with_even_ranges(TRICK_5), Budget(threads=n)) for n in (1, 3))
    assert (one.visits, sum(len(piece.outcomes) for piece in one.game.pieces), one.rounds) == (
        190_551,
        32_365,
        8,
    )
    assert (one.lower, one.upper, one.visits) == (three.lower, three.upper, three.visits)
    assert np.array_equal(one.frequencies, three.frequencies)
    assert one.visits / 3 < cost_of(one.ending).visits < one.visits * 3


def test_a_workspace_that_is_too_small_grows(monkeypatch):
    ending = small_ending(0, STAGES["trick 4"][0], 3)
    roomy = solve_ending(ending, Budget())
    monkeypatch.setattr(building, "_LEAST_CAPACITY", 10)
    assert solve_ending(ending, Budget()).lower == roomy.lower


def test_too_large_an_ending_is_refused_at_once():
    first_trick = Position.parse(hand="AS TS KS AH QC", trump="JS", closed_by="me")
    with pytest.raises(LimitExceeded, match=r"needs about \d+ GB") as refused:
        solve_ending(with_even_ranges(first_trick), Budget())
    assert (refused.value.code, refused.value.field) == ("too_large", "memory")


def test_a_long_walk_can_be_stopped(monkeypatch):
    position = Position.parse(hand="AS TS KS AH QC", trump="JS", played="JH QH", points=5, closed_by="me")
    walking, visits = threading.Event(), []

    def watched(work, *question):
        walking.set()
        real(work, *question)
        visits.append(work.counts[building.ws.VISITS] / len(question[-1]))

    def check():
        if walking.is_set():
            raise KeyboardInterrupt

    real = building._walk
    solve_ending(with_even_ranges(TRICK_5), Budget())  # compiles
    monkeypatch.setattr(building, "_walk", watched)
    with stop_when(check), pytest.raises(KeyboardInterrupt):
        solve_ending(with_even_ranges(position), Budget(threads=1), memory=10**11)
    assert len(visits) == 1
    assert visits[0] < 10_000  # the whole walk makes some 30,000 for each hand
