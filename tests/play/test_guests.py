"""Players of a user's own: they run as written, give the same games each time, and are named when they fail."""

import json
import logging
import random
import time
from functools import partial
from pathlib import Path

import numpy as np
import pytest

from kiebitz import KiebitzError, schnapsen
from kiebitz.compute.stopping import stop_when
from kiebitz.play import watch

arena = partial(schnapsen.arena, luck_adjusted=False)  # no kernels


def games(result):
    return [game[:5] for game in result.games]


class Dice:
    def choose(self, view, rng):
        moves = view.legal_moves()
        return random.choice(moves) if np.random.random() < 0.5 else moves[0]


def test_global_generators_are_seeded_for_each_game_and_given_back():
    random.seed(1), np.random.seed(1)
    first = arena(Dice, "random", deals=6)
    assert (random.random(), np.random.random()) == (
        random.Random(1).random(),
        np.random.RandomState(1).random(),
    )
    assert games(arena(Dice, "random", deals=6)) == games(first)
    assert games(arena(Dice, "random", deals=2, seed=first.games[4].seed)) == games(first)[4:]


def test_a_file_and_a_module_give_the_same_games_on_any_number_of_cores(bots, monkeypatch):
    monkeypatch.syspath_prepend(bots.parent)
    monkeypatch.delenv("PYTHONHASHSEED", raising=False)
    from_file = arena(f"{bots}:Dice", "random", deals=16, threads=1)
    assert games(arena("guests:Dice", "random", deals=16, threads=2)) == games(from_file)


def test_what_a_player_prints_stays_out_of_the_json(bots, run, capfd):
    result = run("schnapsen arena guests.py:First random --deals 2 --plain --json")
    assert json.loads(result.stdout)["deals"] == 2
    printed = capfd.readouterr()
    assert not printed.out and "thinking aloud" in printed.err and "below Python" in printed.err


def test_a_player_lives_for_one_deal():
    lives = []

    class Counting:
        def __init__(self):
            lives.append(self)
            self.tricks = []

        def choose(self, view, rng):
            self.tricks.append(view.trick_number)
            return view.legal_moves()[0]

    arena(Counting, "random", deals=6)
    seen = [life.tricks for life in lives if life.tricks]
    assert len(seen) == 6 and all(tricks == list(range(1, len(tricks) + 1)) for tricks in seen)


def test_a_death_names_the_player_and_the_seed_that_replays_it(bots, run):
    with pytest.raises(KiebitzError, match="Die died with exit status 3 on a move") as caught:
        arena("random", "guests.py:Die", deals=100, seed=1, threads=2)
    assert (caught.value.code, caught.value.facts["player"]) == ("player_died", "guests.py:Die")
    seed = caught.value.facts["seed"]
    again = run(f"schnapsen arena random guests:Die --plain --deals 2 --seed {seed}")
    assert again.exit_code == 2
    assert f"guests:Die died with exit status 3 on a move in the deal with seed {seed}" in again.stderr
    assert f"--seed {seed} --deals 2" in again.stderr


def test_a_death_before_the_first_move_is_named_too(bots):
    with pytest.raises(KiebitzError, match="DieAtBirth died with .* while being set up"):
        arena("guests.py:DieAtBirth", "random")


def test_a_hanging_player_is_noted_and_then_stopped(bots, monkeypatch, caplog):
    monkeypatch.setattr(watch, "NOTE_SECONDS", 0.2)
    with pytest.raises(KiebitzError, match="Hang took longer than the limit of 1 s .* seed 7") as caught:
        arena("guests.py:Hang", "random", seed=7, move_time=1)
    assert caught.value.code == "player_too_slow"
    assert caplog.text.count("guests.py:Hang has spent 0.2 seconds on a move in the deal with seed 7") == 1


def test_ctrl_c_names_the_player_that_was_thinking(bots, monkeypatch, caplog):
    def interrupt_after_the_note():
        if "on a move" in caplog.text:
            raise KeyboardInterrupt

    class Slow:
        def choose(self, view, rng):
            for _ in range(2000):
                interrupt_after_the_note()
                time.sleep(0.01)

    monkeypatch.setattr(watch, "NOTE_SECONDS", 0.1)
    for player, name in ((Slow, "Slow"), ("guests.py:Hang", "guests.py:Hang")):
        caplog.clear()
        with (
            caplog.at_level(logging.WARNING),
            stop_when(interrupt_after_the_note),
            pytest.raises(KeyboardInterrupt),
        ):
            arena(player, "random", seed=7)
        assert f"{name} was interrupted on a move in the deal with seed 7" in caplog.text


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("vu-rand(rand=random.Random(1))", "rand or rng is supplied"),
        ("guests.py:First(Random(1))", "rand or rng is supplied"),
        ("absent.py:Bot", "there is no file"),
        ("guests.py:Absent", "no attribute 'Absent'"),
        ("guests.py", "module:Class or file.py:Class"),
    ],
)
def test_a_name_that_gives_no_player_says_why(bots, name, cause):
    with pytest.raises(KiebitzError, match=cause):
        schnapsen.make_player(name)


@pytest.mark.parametrize("seconds", ["soon", 0, -1])
def test_a_bad_move_time_is_refused(seconds):
    with pytest.raises(KiebitzError, match="not a number of seconds") as caught:
        arena("random", "random", move_time=seconds)
    assert caught.value.field == "move_time"


@pytest.mark.parametrize(
    ("annotation", "kind"),
    [("pathlib.Path", Path), ("'pathlib.Path | None'", Path), ("str | pathlib.Path", str), ("object", str)],
)
def test_text_becomes_a_path_where_the_parameter_is_one(bots, annotation, kind):
    bots.write_text(
        "import pathlib\nclass Bot:\n    choose = print\n"
        f"    def __init__(self, model: {annotation}):\n        self.model = model"
    )
    for arguments in ("'liking.json'", "model='liking.json'"):
        assert schnapsen.make_player(f"guests.py:Bot({arguments})").model == kind("liking.json")


def test_a_file_imports_from_its_folder_relatively(bots):
    for folder in ("anna", "bert"):
        Path(folder).mkdir()
        Path(folder, "helper.py").write_text(f"NAME = {folder!r}")
        Path(folder, "bot.py").write_text(
            "from .helper import NAME\nclass Bot:\n    name, choose = NAME, print"
        )
        assert schnapsen.make_player(f"{folder}/bot.py:Bot").name == folder


@pytest.mark.parametrize(("loads", "notes"), [(99, 1), (2, 0)])
def test_a_model_that_is_loaded_for_every_deal_is_noted_once(monkeypatch, caplog, loads, notes):
    """With two loads, only the check before the games and the first game are slow."""
    lives = []
    monkeypatch.setattr("kiebitz.play.arena.monotonic", lambda: 0.5 * min(len(lives), loads))

    class Heavy(Dice):
        def __init__(self):
            lives.append(self)

    arena(Heavy, "random", deals=8, threads=1)
    noted = [record.message for record in caplog.records if "functools.cache" in record.message]
    assert len(noted) == notes and all(note.startswith("Heavy takes 0.5 s") for note in noted)
