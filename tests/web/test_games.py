"""The routes of games in progress."""

import json

import pytest

from kiebitz import fipsen, schnapsen
from kiebitz.cards import CARD_CODE
from kiebitz.fipsen.play.match import Sitting
from kiebitz_web.settings import Limits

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
    twin, state = Sitting.start(SEED), post("games", game="fipsen", seed=SEED)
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
        ({"game": "fipsen", "level": "club"}, "level"),
    ],
)
def test_a_game_that_cannot_start_says_why(client, fields, field):
    response = client.post("/api/games", json=fields)
    assert (response.status_code, response.json()["field"]) == (400, field)


def test_the_game_untouched_for_longest_makes_room(launch):
    _, client = launch(limits=Limits(games=2))

    def start():
        return f"/api/games/{client.post('/api/games', json={'game': 'fipsen'}).json()['id']}"

    first, second = start(), start()
    client.get(first)
    third = start()
    assert [client.get(path).status_code for path in (first, second, third)] == [200, 404, 200]
    assert "keeps its last 2 games" in client.get(second).json()["error"]
