import json

import pytest

from kiebitz import InvalidText
from kiebitz.fipsen import questions as fipsen
from kiebitz.reading.headers import field_meant, match_columns
from kiebitz.reading.rows import parse_rows
from kiebitz.schnapsen.questions import ANALYZE

FIELDS = [field.name for field in ANALYZE.fields]
POSITION = {"hand": "AS TH QC AD KD", "trump": "JD", "unseen": "JH AC TC KC TD QD", "points": "41"}
POSITION |= {"opp_points": "38"}


def without(field):
    return {name: value for name, value in POSITION.items() if name != field}


@pytest.mark.parametrize(
    ("field", "columns"),
    [
        (
            "opp_points",
            "opp's points|Opponent’s Points|opps pts|Points (opp)|opppoints|their points|Punkte Gegner",
        ),
        ("opp_points", "opp. trick points|opponentPoints|opp_point|points of the opponent"),
        ("points", "my points|Trick points|Augen|pts"),
        ("led", "opp lead|opponent's lead|card led|Opp led|lead card"),
        ("rules", "rule set|Ruleset|rule|house rules"),
        ("hand", "my hand|Your cards|cards|Hand:|hand*"),
        ("trump", "trumps|Trump suit|face-up card|Atout"),
        ("unseen", "unseen cards|Concealed cards"),
        ("opp_game_points", "opponent game points|game points (opp)"),
        ("opp_marriages", "opp marriage"),
        ("closed_by", "closer|closedby"),
        ("opp_tricks", "opponent's tricks|opp tricks won"),
    ],
)
def test_a_header_that_plainly_means_a_field_is_read_as_it(field, columns):
    for column in columns.split("|"):
        assert match_columns(without(field) | {column: "1"}, FIELDS)[column] == field, column


@pytest.mark.parametrize("value", ["north", "1", "AS", ""])
def test_innocent_columns_are_copied(value):
    innocent = (
        "player win loss list own lots now hint moves hands trick ending score stick movie date id note"
    )
    innocent += (
        " source expect opponent opp result deal game round band lid red roles shows dealers joints best"
    )
    for column in [*innocent.split(), "my lead", "best lead", "points after", "opp name"]:
        assert column not in match_columns(POSITION | {column: value}, FIELDS), column


@pytest.mark.parametrize(
    ("column", "value", "field"),
    [
        ("trmup", "JD", "trump"),
        ("hnad", "Pik Ass", "hand"),
        ("pionts", "41", "points"),
        ("opponent pionts", "38", "opp_points"),
        ("unsen", "JH", "unseen"),
        ("closed_bi", "me", "closed_by"),
        ("mariages", "S", "marriages"),
        ("lead", "QD", "led"),
        ("closed", "opp", "closed_by"),
        ("opp score", "38", "opp_points"),
        ("points (Tibor)", "38", "points"),
    ],
)
def test_a_doubtful_header_is_refused_by_name_unless_the_field_is_there(column, value, field):
    columns = without(field) | {column: value}
    with pytest.raises(InvalidText) as caught:
        match_columns(columns, FIELDS)
    assert caught.value.facts == {"word": column, "suggestion": field}
    assert column not in match_columns(columns, FIELDS, given=[field])


def test_no_typo_is_suspected_for_a_field_that_is_not_needed():
    assert "paints" not in match_columns(without("points") | {"won": "AH KH", "paints": "3"}, FIELDS)
    fields = [field.name for field in fipsen.ODDS.fields]
    assert list(match_columns({"hand": "AS", "contact": "a@b", "set": "1", "action": "2"}, fields)) == [
        "hand"
    ]


def test_no_name_of_a_field_means_another():
    for fields in (
        FIELDS,
        *([field.name for field in each] for each in (fipsen.ANALYZE.fields, fipsen.SOLVE.fields)),
    ):
        for field in fields:
            assert field_meant(f"{field.replace('_', ' ')}:", fields) == field


def test_each_row_of_json_is_matched_by_itself():
    rows = [POSITION, without("opp_points") | {"opp's points": 5}, without("opp_points") | {"opp_pionts": 5}]
    found = parse_rows("\n".join(map(json.dumps, [*rows, POSITION | {"tag": 1}])), FIELDS)
    assert [row.fields.get("opp_points") for row in found] == ["38", 5, None, "38"]
    assert found[2].error.code == "doubtful_column"
    assert "read as opp_points" in found.notes[0] and "'tag'" in found.notes[1]
