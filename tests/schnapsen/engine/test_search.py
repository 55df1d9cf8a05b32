import json
import random
from dataclasses import replace
from pathlib import Path

import numba
import numpy as np
import pytest

from kiebitz import ImpossiblePosition, schnapsen
from kiebitz.schnapsen import Deal, Position, bench
from kiebitz.schnapsen.engine import state
from kiebitz.schnapsen.engine.encoding import decode_move, encode, encode_moves, mask_of
from kiebitz.schnapsen.engine.public import Public, after_move, public_facts
from kiebitz.schnapsen.rules import PRESETS
from tests.schnapsen import naive


def kernel_value(deal, seat):
    if deal.outcome is not None:
        return deal.outcome.for_seat(seat)
    return int(schnapsen.open_card_values([deal.open_cards()])[0]) * (1 if deal.turn == seat else -1)


@pytest.mark.parametrize("rules", naive.RULE_SETS)
@pytest.mark.parametrize(("moves", "count"), [(8, 2), (9, 4), *((n, 8) for n in range(10, 20))])
def test_naive_twin_agrees(rules, moves, count):
    for seed in range(count):
        deal = naive.random_deal(seed, moves, rules)
        assert kernel_value(deal, 0) == naive.value(deal, 0), deal.open_cards().to_dict()


@pytest.mark.parametrize("rules", naive.RULE_SETS)
@pytest.mark.parametrize("moves", range(10))
def test_early_values_follow_from_those_a_move_later(rules, moves):
    """Where the twin is too slow, it makes one move by the readable rules, and the kernel values the rest."""
    for seed in range(12):
        deal = naive.random_deal(seed, moves, rules)
        after = {move: kernel_value(deal.play(move), deal.turn) for move in naive.all_moves(deal)}
        assert kernel_value(deal, deal.turn) == max(after.values()), deal.open_cards().to_dict()
        assert dict(schnapsen.solve(deal.open_cards()).moves).items() <= after.items()


@pytest.mark.parametrize("rules", naive.RULE_SETS)
def test_compiled_rules_play_like_the_readable_ones(rules):
    rng, listed = random.Random(rules), np.zeros(state.MOST_MOVES, dtype=np.int64)
    for seed in range(60):
        deal = naive.random_deal(seed, 0, rules)
        compiled = state.State(*encode([deal.open_cards()])[0].tolist())
        while deal.outcome is None:
            codes = listed[: state.list_moves(compiled, 1, listed)].tolist()
            assert {decode_move(code, deal.trump) for code in codes} == set(naive.all_moves(deal))
            assert (compiled.turn, compiled.points) == (deal.turn, deal.seats[deal.turn].points)
            assert compiled[:-2] == tuple(encode([deal.open_cards()])[0, :-2])  # all but turn and result
            move = rng.choice([m for m in naive.all_moves(deal) if not m.close or rng.random() < 0.1])
            deal, compiled = deal.play(move), state.play(compiled, encode_moves([move], deal.trump)[0])
        assert compiled.result == deal.outcome.for_seat(compiled.turn)


@numba.njit
def public_after(public, compiled, move):
    return after_move(public, compiled, move)


@pytest.mark.parametrize("rules", ["standard", "mixed"])
def test_a_move_reveals_the_same_in_kernels_and_in_views(rules):
    for seed in range(30):
        end = naive.random_deal(seed, 8 + seed % 10, rules)
        compiled, public = state.State(*encode([end.start.open_cards()])[0].tolist()), Public(0, 0, 0)
        for (_, move), deal in zip(end.history, end.states()[1:], strict=True):
            code = encode_moves([move], deal.trump)[0]
            public, compiled = public_after(public, compiled, code), state.play(compiled, code)
            view = deal.view(0)
            unseen, held = (mask_of(cards, deal.trump) for cards in (view.unseen, view.unseen + view.hand))
            assert public_facts(view) == (public.shown & held, public.lacking & unseen << 20, 0)


def test_reference_values_when_points_count_after_a_close():
    lines = (Path(__file__).parents[1] / "cases" / "schnapsen_counting_on.jsonl").read_text().splitlines()
    rows, changed = [json.loads(line) for line in lines], 0
    for row in rows:
        expected = row.pop("expect")
        assert dict(schnapsen.solve(Position.parse(**row)).moves) == expected
        changed += (
            dict(schnapsen.solve(Position.parse(**row | {"count_after_close": "no"})).moves) != expected
        )
    assert len(rows) == 100 and changed > 10


def renamed(text, suits):
    return " ".join(word[:-1] + suits.get(word[-1], word[-1]) for word in text.split())


@pytest.mark.parametrize("moves", range(0, 16, 3))
def test_suits_can_be_renamed(moves):
    for seed in range(8):
        position = replace(naive.random_deal(seed, moves, "mixed").open_cards(), history=())
        suits = dict(zip("SHCD", random.Random(seed).sample("SHCD", 4), strict=True))
        fields = {k: renamed(v, suits) if isinstance(v, str) else v for k, v in position.to_dict().items()}
        ours, twin = schnapsen.solve(position), schnapsen.solve(Position.parse(**fields))
        assert {renamed(move, suits): value for move, value in ours.moves} == dict(twin.moves)


@pytest.mark.parametrize("rules", naive.RULE_SETS)
def test_the_best_line_ends_in_the_value(rules):
    for moves in range(20):
        solution = schnapsen.solve(naive.random_deal(0, moves, rules).open_cards())
        deal = Deal.from_position(solution.position)
        for move in solution.line:
            deal = deal.play(move)
        assert (solution.line[0], deal.outcome.for_seat(0)) == (solution.best, solution.value)


def test_one_table_serves_every_rule_set():
    cards = [Deal.shuffled(seed).open_cards() for seed in range(30)]
    mixed = [replace(p, rules=rules) for p in cards for rules in PRESETS.values()]
    alone = [bench.run([position.to_dict()])["checksum"] for position in mixed]
    assert schnapsen.open_card_values(mixed, threads=1).tolist() == alone


def test_solve_needs_open_cards_until_the_stock_is_exhausted():
    with pytest.raises(ImpossiblePosition, match="give opp_hand and stock"):
        schnapsen.solve(Deal.shuffled(1).view())
    ending = Position.parse(hand="JS JC JD", trump="H", unseen="QC AD TD", points=59, opp_points=51)
    assert schnapsen.solve(ending).value == naive.value(naive.worlds(ending)[0], 0)
