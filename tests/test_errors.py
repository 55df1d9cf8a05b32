import json
import pickle

import pytest

from kiebitz.errors import InvalidText, KiebitzError, blaming
from kiebitz.results import Summary


def test_an_error_keeps_its_facts_through_places_and_processes():
    with pytest.raises(InvalidText) as caught, blaming("hand"):
        raise InvalidText("'Zener' is no rank", code="not_a_card", word="Zener")
    assert (str(caught.value), caught.value.beside_field) == (
        "hand: 'Zener' is no rank",
        "'Zener' is no rank",
    )
    error = pickle.loads(pickle.dumps(caught.value.within("line 3", "record", line=3)))
    assert type(error) is InvalidText
    assert json.loads(json.dumps(error.to_dict())) == {
        "error": "line 3: hand: 'Zener' is no rank",
        "reason": "line 3: hand: 'Zener' is no rank",
        "code": "not_a_card",
        "field": "record",
        "facts": {"word": "Zener", "line": 3},
    }
    assert str(error.reworded("no card")) == "line 3: hand: no card"


def test_each_kind_of_error_has_a_code_of_its_own():
    kinds = [
        KiebitzError,
        *(kind for kind in KiebitzError.__subclasses__() if kind.__module__ == "kiebitz.errors"),
    ]
    assert len({kind("text").code for kind in kinds}) == len(kinds) == 5


def test_the_command_line_names_the_flag_of_the_field(run):
    position = 'schnapsen close --hand "AS TH QC AD KD" --trump JD'
    assert run(f"{position} --opp-points many").stderr.startswith("Error: --opp-points: 'many' is not")
    assert run("schnapsen close --trump JD").stderr.endswith("(--hand)\n")


def test_a_summary_knows_its_headline():
    summary = pickle.loads(pickle.dumps(Summary.of("Play AS: worth +1.5.", "", "It wins.")))
    assert summary == "Play AS: worth +1.5. It wins."
    assert summary.to_dict() == {
        "summary": summary,
        "headline": "Play AS: worth +1.5.",
        "details": "It wins.",
    }
