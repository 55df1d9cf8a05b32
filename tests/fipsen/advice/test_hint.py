import pytest

from kiebitz import IllegalMove, fipsen
from kiebitz.fipsen.advice.hint import weigh_actions
from tests.fipsen import naive


def dealt(actions):
    return naive.after(naive.stacked("AS KS QS AH 7C", skat="JS 8H"), actions)


@pytest.mark.slow
def test_hints_value_the_legal_actions_of_every_phase():
    phases = set()
    for actions in ("2, pass, pass, pass, skat", "2, 2 hand, hold, pass, pass, pass, skat", "2", "3 durch"):
        deal = dealt(actions)
        while deal.turn:
            view = deal.view(deal.turn)
            last = view.legal_actions()[-1]
            hint = fipsen.hint(view, last, samples=10)
            valued = {choice["action"] for choice in hint.to_dict()["choices"]}
            assert {hint.action, last} <= valued <= set(view.legal_actions())
            assert view.phase in ("auction", "discard") or valued == set(view.legal_actions())
            assert hint.choices[0].loss == 0 and all(choice.loss >= 0 for choice in hint.choices)
            phases.add(deal.phase)
            deal = deal.apply(hint.action)
    assert len(phases) == 6


def test_an_odd_move_is_valued_when_it_is_named():
    view = dealt("4, pass, pass, pass, skat").view(1)
    hint = fipsen.hint(view, "ks as", samples=200)
    silly = hint.choice("AS KS")
    assert silly.loss == pytest.approx(hint.choices[0].value - silly.value) and silly.loss > silly.loss_ci95
    with pytest.raises(IllegalMove, match="move"):
        fipsen.hint(view, "9S 9H")


def test_a_defender_bears_a_third_of_the_score():
    deal = dealt("4, pass, pass, pass, hand, S, AS")
    hint = fipsen.hint(deal.view(2), samples=50)
    assert hint.choices[0].value == pytest.approx(-hint.answer.moves[0].score / 3)


def test_the_choices_alone_are_those_of_the_hint():
    view = dealt("2").view(2)
    assert weigh_actions(view, "3 durch", samples=30) == fipsen.hint(view, "3 durch", samples=30).choices
