"""The description of the routes. The client checks each answer against it, here and in the other tests."""

import pytest
from jsonschema import Draft202012Validator

from kiebitz_web.app import STATIC
from tests.web.conftest import LATE
from tests.web.described import closed, faults

SMALL = {"samples": 8}
PLAYED = {
    "hand": "AH JH AC KS QS",
    "trump": "JS",
    "history": "me TH, opp KH, draw KS; me QC, opp KC, draw QS; opp JD",
}
MATCH = {"game_points": 3, "opp_game_points": 5, "late_exchange": False}
WON = {"hand": "AS KS QS AH 7C", "seat": 1, "auction": "3, pass, pass, pass"} | SMALL
HANDS = "AS KS 9S AH 7C / QS 8S KH 9H AC / JS QH 7H KC 9C / TS JH QC 8C 7D"
DIAGRAM = (
    "Unseen cards: ♥ J ♣ ATK ♦ TQ\nYour cards: ♠ A ♥ T ♣ Q ♦ AK\nTrump: ♦J\nTrick points: Opponent 38, You 41"
)
RECORDS = {path.stem: path.read_text() for path in (STATIC / "examples").iterdir()}
QUESTIONS = [
    ("schnapsen/close", LATE | MATCH | {"move": "close AD"}),
    (
        "schnapsen/close",
        {"hand": "AS TS KS AH QC", "trump": "JS", "tricks": 2, "positions": 4, "move": "AH"} | SMALL,
    ),
    ("schnapsen/analyze", PLAYED | {"hints": "TS: 2"} | SMALL),
    ("schnapsen/ranges", PLAYED),
    ("schnapsen/what-if", {"hand": "AS TS KS AH QC", "trump": "JS", "vary": "score"} | SMALL),
    ("exercise", {"kind": "bid", "seed": 4}),
    ("schnapsen/equilibrium", LATE | MATCH | {"opp_habit": "never close", "range": {LATE["hand"]: 2}}),
    ("schnapsen/solve", LATE | {"opp_hand": "AC TC KC TD QD"}),
    ("schnapsen/board", LATE | {"line": "QC, JH"}),
    ("schnapsen/board", LATE | {"unseen": None, "points": "30-45"}),
    ("schnapsen/puzzle", {"seed": 4}),
    ("schnapsen/diagram", DIAGRAM),
    ("schnapsen/review?samples=8", RECORDS["schnapsen"]),
    ("fipsen/odds", WON),
    ("fipsen/odds", {"hand": "7S 7H 7C 7D AS", "seat": 1}),
    ("fipsen/bid", WON | {"auction": ""}),
    ("fipsen/discard", WON),
    ("fipsen/discard", WON | {"skat": "JS TS"}),
    ("fipsen/analyze", WON | {"contract": "3 hand", "trump": "S", "move": "AH"}),
    ("fipsen/solve", {"hands": HANDS, "trump": "S", "seat": 1, "contract": 4}),
    ("fipsen/score", {"contract": 3, "tricks": 3}),
    ("fipsen/board", WON | {"samples": None}),
    ("fipsen/review?samples=8", RECORDS["fipsen"]),
    ("review?samples=8", RECORDS["fipsen"]),
    ("text", "Grün"),
]


@pytest.fixture
def description(client):
    return client.get("/api/openapi.json").json()


def test_every_route_answers_as_it_is_described(client, description):
    tried = {("GET", "/api/openapi.json")}

    def ask(method, path, body=None, key=None):
        tried.add((method, f"/api/{path.partition('?')[0]}"))
        sent = (
            {"content": body}
            if isinstance(body, str)
            else {"json": body and {k: v for k, v in body.items() if v is not None}}
        )
        response = client.request(method, f"/api/{path.format(key=key)}", **sent)
        assert response.status_code == 200, response.text
        if "content-disposition" not in response.headers:
            assert faults(closed(description), method, response.url.path, response.json()) == []
            return response.json()
        return None

    for path, body in QUESTIONS:
        ask("POST", path, body)
    for game, settings in (("schnapsen", {"level": "beginner", "seed": 278}), ("fipsen", {"seed": 5})):
        view = ask("POST", "games", {"game": game} | settings)
        key = view["id"]
        ask("POST", "games/{key}/hint", SMALL, key)
        ask("POST", "games/{key}/check", SMALL | {"action": view["actions"][-1]}, key)
        while view["result"] is None:
            view = ask("POST", "games/{key}", {"action": view["actions"][0]}, key)
        ask("POST", "games/{key}/finish", {}, key)
        for path in ("games/{key}", "games/{key}/record"):
            ask("GET", path, key=key)
    ask("POST", "games/{key}/review", {}, key)
    puzzle = ask("POST", "puzzles", {"kind": "mistake"})["puzzle"]
    ask("GET", "puzzles/{key}", key=puzzle["id"])
    ask("POST", "puzzles/{key}", {"choice": puzzle["choices"][0]}, puzzle["id"])
    ask("POST", "games/{key}/reviews", {}, key)
    job = ask("POST", "reviews?samples=8", RECORDS["fipsen"])
    for method in ("GET", "DELETE"):
        ask(method, "reviews/{key}", key=job["id"])
    imported = ask("POST", "games/import?name=mine", RECORDS["schnapsen"])
    ask("POST", "games/{key}/record", RECORDS["schnapsen"], imported["id"])
    for path in ("status", "messages?lang=de", "games", "games/export", "leaks?game=fipsen", "trainer"):
        ask("GET", path)
    ask("DELETE", "games/{key}", key=key)
    assert tried == {
        (method.upper(), path) for path, methods in description["paths"].items() for method in methods
    }


@pytest.mark.parametrize(
    ("change", "fault"), [({"turn": "you"}, "turn"), ({"extra": 1}, "extra"), ({"options": [1]}, "options")]
)
def test_an_answer_that_differs_is_found(post, description, change, fault):
    answer = post("schnapsen/board", **LATE) | change
    assert fault in faults(closed(description), "POST", "/api/schnapsen/board", answer)[0]


def test_a_request_without_a_required_field_or_past_a_bound_is_refused_for_that(client, description):
    valid = {path: body for path, body in reversed(QUESTIONS) if isinstance(body, dict)}
    valid |= {"games": {"game": "fipsen"}, "puzzles": {"kind": "bid"}}
    tried = set()
    for path, body in valid.items():
        request = description["paths"][f"/api/{path}"]["post"]["requestBody"]
        schema = request["content"]["application/json"]["schema"]
        wrong = [(name, None) for name in schema["required"]] + [
            (name, kind[bound] + beyond)
            for name, kind in schema["properties"].items()
            for bound, beyond in (("minimum", -1), ("maximum", 1))
            if bound in kind and name != "positions"  # which only a rough position reads
        ]
        for name, value in wrong:
            sent = {key: given for key, given in (body | {name: value}).items() if given is not None}
            response = client.post(f"/api/{path}", json=sent)
            assert (response.status_code, response.json().get("field")) == (400, name), (path, value)
            tried.add(name)
    assert tried >= {"hand", "trump", "seat", "game", "kind", "samples", "time", "seed", "points", "tricks"}


def test_the_schemas_are_valid(description):
    for shape in description["components"]["schemas"].values():
        Draft202012Validator.check_schema(shape)
