import pytest

from kiebitz.schnapsen import should_close
from kiebitz.schnapsen.play.puzzles import MARGIN, TEMPTING, puzzle


@pytest.mark.slow
def test_puzzles_have_both_answers_and_each_holds_under_another_seed():
    verdicts = set()
    for seed in range(3, 9):
        advice = puzzle(seed).advice
        again = should_close(advice.position, seed=99)
        assert again.verdict == advice.verdict
        assert abs(advice.close.guaranteed - advice.open.value) >= MARGIN
        assert advice.close.win >= TEMPTING
        verdicts.add(advice.verdict)
    assert verdicts == {"close", "open"}


def test_a_seed_and_the_rules_fix_the_puzzle_and_its_json_keeps_the_answer_back():
    first = puzzle(4, rules="sharp").to_dict()
    assert first == puzzle(4, rules="sharp").to_dict()
    assert first["position"]["rules"] == "sharp"
    assert first.keys() == {"seed", "position", "table"}


def test_the_search_can_be_abandoned():
    def abandon(_done):
        raise TimeoutError

    with pytest.raises(TimeoutError):
        puzzle(1, progress=abandon)
