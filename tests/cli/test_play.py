from functools import partial
from pathlib import Path

import pytest

from kiebitz.cards import CARD_CODE
from kiebitz.keeping import Games
from kiebitz.schnapsen import Match, Record, review
from kiebitz.schnapsen.game.pack import PACK

PLAY = "schnapsen play --level beginner --seed 5"  # the first hand is KS JS QH KC JC, under TS
ANY_CARD = "\n".join([*PACK, ""] * 200)


@pytest.fixture(autouse=True)
def in_an_empty_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


def moves_in(name="schnapsen-1.txt"):
    return [move for deal in Record.read(name).deals for seat, move in deal.history if seat == 0]


@pytest.mark.slow
def test_a_whole_match_is_played_saved_and_reviewed(run):
    result = run(f"{PLAY} --game-points 2", input=ANY_CARD)
    assert result.exit_code == 0 and "the match." in result.stdout and "--resume" not in result.stdout
    assert Match.resume(Record.read("schnapsen-1.txt")).winner
    assert "error rate" in run("schnapsen review schnapsen-1.txt --samples 32 --details").stdout


def test_stopping_and_resuming_changes_nothing(run):
    run(f"{PLAY} --out whole.txt", input="JC\nQH\nKC\nquit\n")
    first = run(f"{PLAY} --out parts.txt", input="JC\n")
    assert "--resume parts.txt" in first.stdout and moves_in("parts.txt") == ["JC"]
    run("schnapsen play --resume parts.txt", input="QH\nKC\n")
    assert Path("parts.txt").read_text() == Path("whole.txt").read_text() and len(moves_in("whole.txt")) == 3


def test_neither_the_screen_nor_the_file_shows_a_hidden_card(run):
    shown = run(PLAY, input="JC\ntricks\nquit\n").stdout + Path("schnapsen-1.txt").read_text()
    hidden = Record.read("schnapsen-1.txt").position().unseen
    assert len(hidden) == 11 and not set(hidden) & set(CARD_CODE.findall(shown))


def test_an_exchange_or_close_may_come_before_its_card_and_be_taken_back(run):
    text = run(PLAY, input="close\nback\nexchange\nAS\nnonsense\nts\n").stdout
    assert moves_in() == ["exchange TS"]
    assert "AS is not in the hand" in text and "'exchange nonsense' is not a move" in text


def test_a_marriage_announces_itself(run):
    seed = next(s for s in range(99) if "marry KH" in Match(seed=s).view().legal_moves())
    run(f"schnapsen play --level beginner --seed {seed} --notation german", input="herz könig\n")
    assert moves_in() == ["marry KH"]


def test_hints_and_a_review_between_deals(run, monkeypatch):
    monkeypatch.setattr("kiebitz.games.review", partial(review, samples=32))
    match, moves = Match("beginner", seed=5), []
    while match.turn:
        if match.turn == "me":
            moves.append(match.play(match.view().legal_moves()[-1]))
        else:
            match.play_computer()
    text = run(PLAY, input="\n".join([*moves[:-1], "hint", moves[-1], "review", "quit"])).stdout
    assert "to win the match" in text and "error rate" in text and moves_in() == moves


def test_no_other_game_is_replaced(run):
    run(PLAY, input="JC\n")
    run(PLAY, input="KC\n")
    assert (moves_in(), moves_in("schnapsen-2.txt")) == (["JC"], ["KC"])
    for arguments, message in [
        ("--out schnapsen-1.txt", "exists"),
        ("--resume schnapsen-2.txt --out schnapsen-1.txt", "exists"),
        ("--resume schnapsen-1.txt --level expert", "--level cannot go with it"),
        ("--out nowhere/game.txt", "cannot write"),
    ]:
        result = run(f"schnapsen play {arguments}", input="KS\n")
        assert result.exit_code == 2 and message in result.stderr
    assert moves_in() == ["JC"]


def test_if_the_file_is_changed_meanwhile_the_match_moves_to_a_new_one(run, monkeypatch):
    answers = iter(["JC", "quit"])

    def meddle(prompt):
        Path("schnapsen-1.txt").write_text("something else")
        return next(answers)

    monkeypatch.setattr("builtins.input", meddle)
    assert "Saving to schnapsen-2.txt from now on" in run(PLAY).stdout
    assert Path("schnapsen-1.txt").read_text() == "something else" and moves_in("schnapsen-2.txt") == ["JC"]


def kept_games():
    return Games().list().to_dict()["games"]


def test_a_match_is_kept_once_however_often_its_file_is_resumed(run):
    run(PLAY, input="quit\n")
    assert kept_games() == []
    run("schnapsen play --resume schnapsen-1.txt", input="JC\n")
    run("schnapsen play --resume schnapsen-1.txt", input="QH\n")
    (row,) = kept_games()
    assert Games().get(row["id"]).match == Match.resume(Record.read("schnapsen-1.txt")).sitting
    assert moves_in() == ["JC", "QH"]


def test_a_game_from_the_board_goes_on_in_the_terminal_and_its_seed_stays_hidden(run):
    kept = Games().start("schnapsen", seed=5, level="beginner")
    text = run(f"schnapsen play --resume {kept.id} --out mine.txt", input="JC\n").stdout
    assert f"--resume {kept.id}" in text and "JC" in Games().get(kept.id).match.log
    assert moves_in("mine.txt") == ["JC"] and Record.read("mine.txt").seed is None
    assert "cannot read" in run("schnapsen play --resume nowhere").stderr


def test_if_the_games_cannot_be_kept_the_file_is_enough(run, monkeypatch):
    Path("data").write_text("a file, not a folder")
    monkeypatch.setenv("KIEBITZ_DATA", "data")
    result = run(PLAY, input="JC\nQH\n")
    assert result.exit_code == 0 and result.stdout.count("saved only in its file") == 1
    assert moves_in() == ["JC", "QH"]


def test_a_move_on_the_board_meanwhile_is_not_overwritten(run, monkeypatch):
    def meddle(prompt):
        if not (rows := kept_games()):
            return "JC"
        if moves_in() != ["JC"]:
            return "quit"
        Games().act(rows[0]["id"], "KC")
        return "QH"

    monkeypatch.setattr("builtins.input", meddle)
    assert "saved only in its file" in run(PLAY).stdout
    assert moves_in() == ["JC", "QH"] and Games().get(kept_games()[0]["id"]).match.log[-1] == "KC"


def test_the_released_saved_match_goes_on(run):
    Path("played.txt").write_text((Path(__file__).parents[1] / "schnapsen/records/played-1.txt").read_text())
    before = moves_in("played.txt")
    run("schnapsen play --resume played.txt", input="\n".join(PACK))
    after = moves_in("played.txt")
    assert after[: len(before)] == before and len(after) > len(before)
