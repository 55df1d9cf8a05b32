"""Playing, listing, importing and exporting."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

from kiebitz import KiebitzError, schnapsen
from kiebitz.games import parse_record
from kiebitz.keeping import Games, StaleState, UnknownGame, store
from kiebitz.play.match import Sitting

RECORDS = Path(__file__).parents[2] / "data" / "records"
SEED = 987654321
STARTS = [("schnapsen", {"level": "beginner", "rules": "sharp"}), ("fipsen", {"first_lead": "declarer"})]
either_game = pytest.mark.parametrize(("game", "settings"), STARTS)


@either_game
def test_a_game_comes_back_exactly_without_asking_the_computer(games, play, monkeypatch, game, settings):
    kept = play(play(games.start(game, SEED, **settings)), 5)
    monkeypatch.setattr(Sitting, "advance", None)
    again = Games(games.path.parent).get(kept.id)
    assert again == kept and again.match.number == 2
    assert again.to_dict() == kept.to_dict()
    assert settings.items() <= again.match.settings().items()


@either_game
def test_a_running_game_gives_away_no_hidden_card_and_no_seed(games, play, game, settings):
    kept = play(games.start(game, SEED, **settings), 3)
    deal = kept.match.deal
    hidden = (
        {*deal.seats[1].hand, *deal.stock} if game == "schnapsen" else {*sum(deal.hands[1:], ()), *deal.spare}
    )
    if game == "schnapsen":
        hidden -= set(kept.match.view().known)
    running = games.export(kept.id)
    games.finish(kept.id)
    for text in (running, games.export(kept.id), json.dumps(games.list().to_dict())):
        assert str(SEED) not in text
        assert len(hidden) > 8 and not hidden & set(re.findall(r"\w+", text))
    assert str(SEED) not in json.dumps(kept.to_dict()) + repr(kept)
    assert parse_record(running).game == game


@either_game
def test_a_stale_action_changes_nothing(games, play, game, settings):
    first = games.start(game, SEED, **settings)
    second = play(first, 1)
    for call in (
        games.take_back,
        games.finish,
        games.get,
        lambda key, state: games.act(key, "continue", state),
    ):
        with pytest.raises(StaleState) as caught:
            call(first.id, first.state)
        assert caught.value.facts == {"state": second.state}
    with pytest.raises(KiebitzError, match="action: "):
        games.act(first.id, "no such action")
    assert Games(games.path.parent).get(first.id) == second


def test_of_two_actions_chosen_in_one_state_one_is_played(games):
    kept = games.start("fipsen", SEED)

    def click(action):
        try:
            return Games(games.path.parent).act(kept.id, action, kept.state)
        except StaleState:
            return None

    with ThreadPoolExecutor(6) as pool:
        [winner] = filter(None, pool.map(click, kept.match.actions[:6]))
    assert games.get(kept.id) == winner and len(winner.match.log) == 1


def test_a_change_that_comes_while_thinking_wins(games, monkeypatch):
    kept, act = games.start("fipsen", SEED), Sitting.act

    def slow(match, action):
        monkeypatch.setattr(Sitting, "act", act)
        Games(games.path.parent).act(kept.id, "pass")
        return act(match, action)

    monkeypatch.setattr(Sitting, "act", slow)
    with pytest.raises(StaleState):
        games.act(kept.id, "2")
    assert games.get(kept.id).match.log == ("pass",)


@either_game
def test_taking_back_returns_to_my_turn_in_a_new_state(games, play, game, settings):
    before = games.start(game, SEED, **settings)
    while not before.match.is_my_turn:
        before = play(before, 1)
    assert not before.can_take_back
    later = play(before, 1)
    back = games.take_back(later.id, later.state)
    assert later.can_take_back and back.match == before.match and back.state > later.state
    with pytest.raises(KiebitzError, match="its cards are shown"):
        games.take_back(play(back).id)


def test_a_decided_match_is_finished_and_its_export_is_known_again(games, play):
    kept = play(games.start("schnapsen", SEED, level="beginner", game_points=1))
    [entry] = games.list().games
    assert (entry["status"], entry["deals"], entry["score"]) == ("finished", 1, list(kept.match.totals))
    assert entry["result"] == {"me": "won", "opp": "lost"}[kept.match.winner]
    assert (
        games.add(games.export(kept.id)) == games.add(kept.match.record(resumable=True)) == (kept.id, False)
    )
    with pytest.raises(KiebitzError, match="the match is over"):
        games.act(kept.id, "continue")


def test_an_evening_ends_before_its_record_is_too_long(games, play, monkeypatch):
    kept = play(games.start("fipsen", SEED))
    assert kept.status == "running" and len(games.export(kept.id)) * store.MOST_DEALS < 100_000
    monkeypatch.setattr(store, "MOST_DEALS", 2)
    assert play(kept).to_dict()["actions"] == []


def test_a_match_from_elsewhere_is_kept_and_saved(games):
    match = schnapsen.Match("beginner", seed=SEED)
    kept = games.keep(match)
    match.play(match.view().legal_moves()[0]) if match.turn == "me" else match.play_computer()
    games.save(kept.id, match, kept.state)
    assert Games(games.path.parent).get(kept.id).match == match.sitting
    with pytest.raises(KiebitzError, match="does not continue"):
        games.save(kept.id, schnapsen.Match("beginner", seed=1))


def test_importing_listing_and_deleting(games):
    assert games.list().total == 0 and not games.path.exists()
    text, name = (RECORDS / "match.txt").read_text(encoding="utf-8"), "'); DROP TABLE games; --"
    imported, is_new = games.add(text, name)
    running = games.start("fipsen").id
    assert is_new and games.add(text.replace("\n", "\r\n")) == (imported, False)
    assert games.export(imported) == str(parse_record(text))
    assert [entry["id"] for entry in games.list().games] == [running, imported]
    assert [entry["name"] for entry in games.list("schnapsen", "imported").games] == [name]
    assert (games.list(limit=1, offset=1).summary, len(games.list().to_frame())) == ("1 of 2 kept games.", 2)
    with pytest.raises(KiebitzError, match="was imported"):
        games.act(imported, "continue")
    with pytest.raises(UnknownGame):
        games.delete(imported, "nothing \ud800")
    assert games.list().total == 2
    games.delete(imported, running)
    with pytest.raises(UnknownGame):
        games.get(running)


def test_a_game_that_has_grown_is_not_imported_twice(games, play):
    whole = parse_record((RECORDS / "match.txt").read_text(encoding="utf-8"))
    early = replace(whole, deals=whole.deals[:2], comments=())
    imported, _ = games.add(early)
    assert games.add(whole) == games.add(early) == (imported, False)
    assert games.export(imported) == str(whole) and games.leaks("schnapsen").unreviewed == len(whole.deals)
    assert [games.add(replace(whole, name=name))[1] for name in ("Anna", "Somebody else")] == [False, True]
    running = play(play(games.start("fipsen", SEED)), 3)
    assert games.add(games.export(running.id)) == (running.id, False)


@pytest.mark.parametrize(
    ("game", "settings", "message"),
    [
        ("skat", {}, "game: 'skat' is not one of"),
        ("fipsen", {"game_points": 7}, "'game_points' is not a setting of Fipsen"),
        ("schnapsen", {"level": "grand"}, "level: "),
        ("schnapsen", {"seed": -1}, "seed: "),
    ],
)
def test_bad_settings_keep_nothing(games, game, settings, message):
    with pytest.raises(KiebitzError, match=message):
        games.start(game, **settings)
    assert not games.path.exists()


@pytest.mark.parametrize("order", [1, -1])
def test_games_that_differ_only_in_an_unfinished_deal_are_both_kept(games, order):
    start = "name: Anna\ndeal 1\nresult: me 2\ndeal 2\ndealer: opp\n"
    monday = start + "trump: AD\nhand: AS KS QS KH AC\n1. me marry KS, opp TS, draw TH\n"
    friday = start + "trump: JH\nhand: AH TH QC JD JS\n1. me JD, opp AD, draw KC\n2. opp JC, me KC, draw QD\n"
    for text in (monday, friday)[::order]:
        game_id, is_new = games.add(text)
        assert is_new and games.export(game_id) == str(parse_record(text))
    assert games.list().total == 2
