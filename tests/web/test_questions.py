"""The routes that keep no state."""

import shlex
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from kiebitz import fipsen, schnapsen
from kiebitz_web.app import STATIC
from kiebitz_web.questions import QUESTIONS
from tests.web.conftest import LATE

OPENING = {"hand": "AS TS KS AH QC", "trump": "JS", "samples": 40}
FIPSEN = {"hand": "AS KS 9S AH 7C", "seat": 2, "samples": 20}
FIELDS = {route.path: route.fields for route in QUESTIONS}
VALID = {
    "schnapsen/close": LATE,
    "schnapsen/analyze": LATE,
    "schnapsen/board": LATE,
    "schnapsen/puzzle": {"seed": 4},
    "fipsen/odds": FIPSEN,
    "fipsen/bid": FIPSEN | {"auction": "2"},
    "fipsen/discard": FIPSEN | {"skat": "QS 8H", "contract": 4},
    "fipsen/board": {"hand": FIPSEN["hand"], "seat": 2},
}


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        ("schnapsen/close", OPENING | {"seed": 3, "rules": "sharp"}),
        ("schnapsen/close", LATE | {"move": "close Karo Ass", "notation": "german", "late_close": "yes"}),
        ("schnapsen/close", OPENING | {"tricks": 2, "opp_points": "10-30", "positions": 4}),
        ("schnapsen/analyze", OPENING | {"led": "QH", "method": "determinization"}),
        *((path, VALID[path]) for path in ("fipsen/odds", "fipsen/bid", "fipsen/discard")),
    ],
)
def test_a_route_returns_the_command_lines_json(post, ask, path, fields):
    flags = " ".join(
        f"--{name.replace('_', '-')} {shlex.quote(str(value))}" for name, value in fields.items()
    )
    assert [post(path, **fields)] == ask(f"{path.replace('/', ' ')} {flags}")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_record_is_reviewed_as_on_the_command_line_however_it_was_saved(client, ask, tmp_path, encoding):
    text = (STATIC / "examples" / "schnapsen.txt").read_text().replace("\n", "\nname: Grün\n", 1)
    (path := tmp_path / "game.txt").write_text(text, encoding="utf-8")
    saved = text.replace("\n", "\r\n").encode(encoding)
    answer = client.post("/api/schnapsen/review?samples=32&seat=me", content=saved).json()
    assert [answer] == ask(f"schnapsen review {shlex.quote(str(path))} --samples 32 --seat me")
    assert answer["players"]["me"]["name"] == "Grün"


def test_twenty_requests_at_once_all_get_right_answers(post):
    questions = [("schnapsen/analyze", position.to_dict()) for position in schnapsen.positions(14)]
    questions += [("fipsen/odds", {"hand": fipsen.Deal.shuffled(n).hands[0], "seat": 3}) for n in range(6)]
    with ThreadPoolExecutor(20) as pool:
        answers = list(pool.map(lambda question: post(question[0], **question[1], samples=100), questions))
    for (path, fields), answer in zip(questions, answers, strict=True):
        ask = (
            schnapsen.advise(fields, samples=100)
            if "schnapsen" in path
            else fipsen.odds(**fields, samples=100)
        )
        assert answer == ask.to_dict()


@pytest.mark.parametrize(
    ("path", "change", "field", "words"),
    [
        ("schnapsen/close", {"hand": "AS XX"}, "hand", "'XX' is not a card"),
        ("schnapsen/close", {"hand": None}, "hand", "hand is missing"),
        ("schnapsen/close", {"threads": 9}, "threads", "not a field"),
        ("schnapsen/close", {"hand": {"AS": 1}}, "hand", "should be text"),
        ("schnapsen/close", {"samples": 50_001}, "samples", "limit of 50,000"),
        ("schnapsen/close", {"time": 31}, "time", "limit of 30"),
        ("schnapsen/analyze", {"move": "KS"}, "move", "not in the hand"),
        ("schnapsen/board", {"line": "QC, AS"}, "line", "step 2"),
        ("schnapsen/board", {"line": "QC", "unseen": None, "points": "30-45"}, "line", "complete position"),
        ("schnapsen/puzzle", {"rules": "vu"}, "rules", "no closing"),
        ("fipsen/odds", {"seat": None}, "seat", "none is given"),
        ("fipsen/discard", {"skat": "AS QS"}, "skat", "two places"),
        ("fipsen/board", {"auction": "3, 2"}, "auction", "does not outrank"),
    ],
)
def test_bad_input_names_its_field_and_the_cause(client, path, change, field, words):
    response = client.post(f"/api/{path}", json=VALID[path] | change)
    assert (response.status_code, response.json()["field"]) == (400, field)
    assert words in response.json()["error"]
    quiet = client.post(f"/api/{path}", json=VALID[path] | change, headers={"Kiebitz-Errors": "200"})
    assert (quiet.status_code, quiet.json()) == (200, response.json())


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"[]",
        b"{",
        b"[" * 50_000,
        b"\x00\x01\xff",
        b'{"\\ud800": 1}',
        b'{"points": ' + b"9" * 9000 + b"}",
    ],
    ids=len,
)
@pytest.mark.parametrize("path", ["schnapsen/close", "schnapsen/review", "review", "games", "games/import"])
def test_a_body_that_makes_no_sense_is_a_400(client, path, body):
    response = client.post(f"/api/{path}", content=body)
    assert response.status_code == 400
    assert response.json()["error"]


_WORDS = ["", "-", "AS", "S", "me", "kieker", "1-3", "nan", "inf", "1e999", "draw AS", "JS: 0.5", "²", ","]
_VALUES = st.sampled_from([None, True, False, -1, 0, 1, 1.5, 10**30, [], ["AS"], [""], [1], {}, *_WORDS])


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.data())
def test_no_value_in_any_field_causes_a_server_error(client, data):
    path = data.draw(st.sampled_from(list(VALID)))
    names = [name for name in FIELDS[path] if name not in ("samples", "time")]
    change = data.draw(st.dictionaries(st.sampled_from(names), _VALUES, min_size=1, max_size=2))
    small = {"positions": 2, "samples": 8} if "positions" in names else {}
    response = client.post(f"/api/{path}", json=VALID[path] | small | change)
    assert (response.status_code, "error" in response.json()) in ((200, False), (400, True))
