import pytest

from kiebitz import KiebitzError
from kiebitz.games import game_named
from kiebitz.keeping import Trainer
from kiebitz.keeping.sheet import exercise


@pytest.mark.parametrize(
    "kind", ["bid", *(pytest.param(k, marks=pytest.mark.slow) for k in ("close", "card"))]
)
def test_an_exercise_is_the_trainers_puzzle_if_it_is_of_the_sort_wanted(games, kind):
    found, trainer = exercise(kind, seed=4), Trainer(games)
    puzzle = trainer.next(kind, seed=4)
    assert found.position == puzzle.position and found.solved.lead > 0.2
    assert found.solved.headline == trainer.answer(puzzle.id, puzzle.choices[0])["summary"].headline

    plain = found.solved.lead >= game_named(found.game).puzzles.PLAIN
    own, other = ("plain", "fine") if plain else ("fine", "plain")
    assert exercise(kind, seed=4, reason=found.solved.explanation[0].code, clarity=own) == found
    assert exercise(kind, seed=4, clarity=other) is exercise(kind, seed=4, reason="last_trick") is None


@pytest.mark.parametrize("fields", [{"kind": "mistake"}, {"kind": "bid", "clarity": "hard"}])
def test_an_unknown_sort_is_refused(fields):
    with pytest.raises(KiebitzError) as caught:
        exercise(**fields)
    assert caught.value.field == list(fields)[-1]
