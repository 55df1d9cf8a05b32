"""The routes of games in progress."""

import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from io import BytesIO
from zipfile import ZipFile

import pytest

from kiebitz import fipsen, schnapsen
from kiebitz.cards import CARD_CODE
from kiebitz.fipsen.play.match import Sitting
from kiebitz.keeping import Games
from tests.web.conftest import LATE

SEED = 987_654_321


def test_a_schnapsen_match_shows_nothing_but_the_persons_view(post, client):
    """The twin is the same match, played in the library."""
    twin = schnapsen.Match("beginner", seed=SEED, game_points=4)
    state = post("games", game="schnapsen", level="beginner", seed=SEED, game_points=4)
    path = f"games/{state['id']}"
    while not twin.winner:
        view, record = twin.view(), client.get(f"/api/{path}/record").text
        assert state["position"] == view.to_dict()
        hidden = set(view.unseen) - set(view.known) if view.face_down else set()
        shown = json.dumps(state | {"position": None}) + record.rpartition("\ndeal ")[2] * bool(twin.turn)
        assert not hidden & set(CARD_CODE.findall(shown))
        assert str(SEED) not in json.dumps(state) + record
        if twin.turn == "me":
            twin.play(state["actions"][0])
        else:
            (twin.play_computer if twin.turn else twin.next_deal)()
        state = post(path, action=state["actions"][0])
    assert state["deal"] > 1
    assert (state["winner"], state["actions"]) == (twin.winner, [])
    assert client.get(f"/api/{path}").json() == state


def test_fipsen_shows_no_card_that_the_person_has_not_seen(post):
    twin, state = Sitting.start(SEED, level="table"), post("games", game="fipsen", level="table", seed=SEED)
    while twin.number <= 5:
        view = twin.view()
        seen = {*view.hand, *view.discards, *(view.play.cards if view.play else ())}
        assert set(CARD_CODE.findall(json.dumps(state))) == seen
        assert str(SEED) not in json.dumps(state)
        action = fipsen.ComputerPlayer().act(view) if view.turn == view.seat else "continue"
        assert action in state["actions"]
        state = post(f"games/{state['id']}", action=action)
        twin = twin.advance() if action == "continue" else twin.act(action)
    assert [player["total"] for player in state["players"]] == list(twin.totals)


@pytest.mark.parametrize("game", ["schnapsen", "fipsen"])
def test_without_a_seed_every_game_is_new(post, game):
    states = [post("games", game=game) for _ in range(4)]
    assert len({state.get("position", state)["hand"] for state in states}) > 1


def test_a_hint_comes_from_the_view_alone(post):
    state = post("games", game="schnapsen", seed=278)
    expected = schnapsen.analyze(schnapsen.Position.parse(**state["position"]), samples=50)
    assert post(f"games/{state['id']}/hint", samples=50) == expected.to_dict()


@pytest.mark.parametrize(("game", "seed"), [("schnapsen", 278), ("fipsen", 1)])
@pytest.mark.parametrize("action", ["continue", "AS", "", None, ["x"], 7])
def test_an_illegal_action_changes_nothing(post, client, game, seed, action):
    state = post("games", game=game, seed=seed)
    response = client.post(f"/api/games/{state['id']}", json={"action": action})
    assert (response.status_code, response.json()["field"]) == (400, "action")
    assert client.get(f"/api/games/{state['id']}").json() == state


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({}, "game"),
        ({"game": "schnapsen", "level": "random:Random"}, "level"),
        ({"game": "schnapsen", "seed": -1}, "seed"),
        ({"game": "fipsen", "game_points": 7}, "game_points"),
    ],
)
def test_a_game_that_cannot_start_says_why(client, fields, field):
    response = client.post("/api/games", json=fields)
    assert (response.status_code, response.json()["field"]) == (400, field)


@pytest.mark.parametrize("route", ["", "/hint", "/check", "/finish"])
def test_what_was_chosen_in_an_earlier_state_changes_nothing(post, client, route):
    first = post("games", game="fipsen", seed=5)
    path = f"games/{first['id']}"
    second = post(path, action="pass", state=first["state"])
    stale = {"state": first["state"]} | ({"action": "continue"} if route in ("", "/check") else {})
    response = client.post(f"/api/{path}{route}", json=stale)
    assert (response.status_code, response.json()["code"]) == (409, "stale_state")
    assert client.get(f"/api/{path}").json() == second


def test_of_the_same_action_sent_many_times_at_once_one_is_played(post, client):
    game = post("games", game="fipsen", seed=5)
    game = post(f"games/{game['id']}", action="pass")
    sent = {"action": "continue", "state": game["state"]}
    with ThreadPoolExecutor(6) as pool:
        responses = pool.map(lambda _: client.post(f"/api/games/{game['id']}", json=sent), range(6))
    assert sorted(response.status_code for response in responses) == [200] + [409] * 5


@pytest.mark.parametrize("game", ["schnapsen", "fipsen"])
def test_no_route_gives_away_the_seed_or_a_hidden_card_of_a_running_game(post, client, served, game):
    key = post("games", game=game, seed=SEED)["id"]
    for _ in range(3):
        state = client.get(f"/api/games/{key}").json()
        post(f"games/{key}", action=state["actions"][0])
    deal = served[0].games.get(key).match.deal
    hidden = (
        set(deal.seats[1].hand + deal.stock) - deal.seats[1].shown
        if game == "schnapsen"
        else set(sum(deal.hands[1:], deal.skat))
    )
    with ZipFile(BytesIO(client.get("/api/games/export").content)) as archive:
        texts = [archive.read(name).decode() for name in archive.namelist()]
    texts += [
        client.get(f"/api/{path}").text for path in ("games", f"games/{key}/record", f"leaks?game={game}")
    ]
    assert hidden and not hidden & set(CARD_CODE.findall(" ".join(texts)))
    assert str(SEED) not in " ".join(texts)


def test_a_second_server_says_so_and_shares_the_games_safely(launch):
    (first, one), (second, other) = launch(review=True), launch(review=True)
    assert (first.trouble, second.trouble.code) == (None, "second_server")
    game = one.post("/api/games", json={"game": "fipsen", "seed": 5}).json()
    sent = {"action": "pass", "state": game["state"]}
    assert [client.post(f"/api/games/{game['id']}", json=sent).status_code for client in (other, one)] == [
        200,
        409,
    ]


def test_a_newer_file_is_left_alone_and_questions_are_still_answered(launch):
    games = Games()
    games.start("fipsen")
    with closing(sqlite3.connect(games.path)) as connection:
        connection.execute("PRAGMA user_version = 999")
    before = games.path.read_bytes()
    server, client = launch(review=True)
    response = client.post("/api/games", json={"game": "fipsen"})
    assert (response.status_code, response.json()["code"], server.trouble.code) == (503, *["newer_file"] * 2)
    assert client.post("/api/schnapsen/board", json=LATE).status_code == 200
    assert games.path.read_bytes() == before


def test_a_deleted_game_is_a_404(post, client):
    path = f"/api/games/{post('games', game='fipsen')['id']}"
    assert [client.request(method, path).status_code for method in ("DELETE", "GET", "DELETE")] == [
        200,
        404,
        404,
    ]


RECORD = "schnapsen record 1\nname: {}\ntrump: JS\nhand: AS TS KS AH JC\n1. me AS, opp JH, draw QC\n"


def test_a_file_of_several_games_is_imported_and_one_is_replaced(client, served):
    answer = client.post("/api/games/import", content=RECORD.format("A") + RECORD.format("B")).json()
    first, second = answer["games"]
    assert (answer["id"], answer["new"], second["alike"]) == (first["id"], True, [first["id"]])
    path = f"/api/games/{first['id']}/record"
    assert client.post(path, content=RECORD.format("C")).json()["outcome"] == "replaced"
    assert "name: C" in client.get(path).text
    assert served[0].games.list().total == 2
