"""One rule for "the same game": no fact is lost, and no deal counts twice."""

import random
from dataclasses import replace
from pathlib import Path

import pytest

from kiebitz import KiebitzError, fipsen, schnapsen
from kiebitz.games import parse_record
from kiebitz.keeping import Games, Trainer, importing, rows

CLOSE = (Path(__file__).parents[2] / "data" / "records" / "failed-close.txt").read_text(encoding="utf-8")
SHEET = "name: Anna\nopp name: Tibor\ndeal 1\nresult: me 2\n"


def played(deal, rng, actions=99):
    """The deal after each of some random actions."""
    states = [deal]
    while states[-1].mover is not None and len(states) <= actions:
        legal = states[-1].legal_actions()
        states.append(states[-1].apply(rng.choice(legal[:3] if isinstance(deal, fipsen.Deal) else legal)))
    return states


def stages(game, seeds, rng):
    """Each state of a game with these shuffles, as its deals so far."""
    done, needs = [], (12, 12)
    for number, seed in enumerate(seeds):
        options = {"leader": number % 2, "game_points": needs} if game is schnapsen else {}
        states = played(game.Deal.shuffled(seed, **options), random.Random(seed) if number == 0 else rng)
        yield from ([*done, state] for state in states)
        done.append(states[-1])
        if game is schnapsen:
            needs = tuple(need - max(0, states[-1].payoff(seat)) for seat, need in enumerate(needs))


def forgetting(text, rng):
    """The same with a `?` for one card that was drawn."""
    places = [at for at in range(len(text)) if text.startswith("draw ", at)]
    at = rng.choice(places[-2:]) if places else None
    return text if at is None else f"{text[:at]}draw ?{text[at + 7 :]}"


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 4))])
def test_games_their_beginnings_and_their_look_alikes_in_any_order(games, seed):
    """The look-alikes share a whole first deal. In the second they have other cards, or play the same otherwise."""
    rng, texts, wholes = random.Random(seed), [], []
    for game in (schnapsen, fipsen):
        first, second, third = (rng.randrange(10**6) for _ in range(3))
        for seeds in ((first, second), (first, second), (first, third), (third,))[: 4 if seed else 3]:
            *early, last = stages(game, seeds, rng)
            wholes.append(game.Record.from_deals(last, name="Anna"))
            texts.append(str(wholes[-1]))
            for deals in rng.sample(early, 3 if seed else 1):
                seen = str(game.Record.from_deals(deals, all_cards=False, name=rng.choice(["Anna", None])))
                texts += [seen, forgetting(seen, rng)] if seed else [seen]
    rng.shuffle(texts)
    for text in texts:
        game_id, _ = games.add(text)
        assert parse_record(games.export(game_id)).holds(parse_record(text))
    assert sorted(one.text for one in games.export_all().games) == sorted(set(map(str, wholes)))
    plays = {str(deal.states[-1].history) + str(deal.states[0]) for whole in wholes for deal in whole.deals}
    with games.database.reading() as connection:
        assert connection.execute("SELECT COUNT(*) FROM deals WHERE NOT repeated").fetchone()[0] == len(plays)
    assert not any(games.add(text)[1] for text in texts[:4])


@pytest.mark.parametrize("start", [SHEET, CLOSE])
def test_the_work_of_an_import_does_not_grow_with_the_games_that_begin_alike(games, start):
    def steps_to_add(seed):
        """Of SQLite's machine, in hundreds."""
        deal = schnapsen.Deal.shuffled(seed)
        record = parse_record(f"{start}deal 2\ntrump: {deal.face_up}\nhand: {' '.join(deal.seats[0].hand)}\n")
        steps = []
        connection.set_progress_handler(lambda: steps.append(1), 100)
        assert importing.add(connection, record, None).new
        return len(steps)

    with games.database.writing() as connection, pytest.MonkeyPatch.context() as patch:
        patch.setattr(rows, "parse_record", None)  # no kept game is read again
        steps = [steps_to_add(seed) for seed in range(40)]
    assert sum(steps[-10:]) < 1.2 * sum(steps[5:15])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (CLOSE[CLOSE.index("2. ") :], ""),
        ("draw QC", "draw ?"),
        ("3. me QS, opp KC", "3. QS ?"),
        ("KH AC", "KH ?"),
        ("trump: AD", "trump: D?"),
        (CLOSE[CLOSE.index("5. ") :], "result: opp 2"),
        ("# One deal as I saw it. Was the close at trick 4 wrong, or unlucky?", ""),
    ],
)
def test_a_record_that_says_more_takes_the_place_of_one_that_says_less(games, old, new):
    less = CLOSE.replace(old, new)
    [first], [second], [third] = (games.import_text(text) for text in (less, CLOSE, less))
    assert [added.outcome for added in (first, second, third)] == ["new", "updated", "known"]
    assert first.id == second.id == third.id and games.export(first.id) == str(parse_record(CLOSE))


@pytest.mark.parametrize(
    ("old", "new"),
    [("opp KC", "opp QH"), ("unlucky", "mad"), ("dealer", "failed close: closer-points\ndealer")],
)
def test_in_doubt_both_are_kept_and_the_user_is_told(games, old, new):
    [first], [second] = games.import_text(CLOSE), games.import_text(CLOSE.replace(old, new))
    assert second.new and second.alike == (first.id,) and second.note.code == "kept_beside_alike"
    assert games.export(first.id) == str(parse_record(CLOSE)) and first.note is None


def test_bare_results_are_the_same_game_only_as_the_start_of_a_like_sheet(games):
    with_cards = f"name: Anna\nopp name: Tibor\n{CLOSE}"
    lost = SHEET.replace("me 2", "opp 2")
    texts = (
        lost,
        with_cards,
        SHEET,
        SHEET + "deal 2\ndealer: me\nresult: opp 1",
        SHEET.replace("Tibor", "Vera"),
    )
    added = [games.import_text(text)[0] for text in texts]
    assert [one.outcome for one in added] == ["new", "new", "new", "updated", "new"]
    assert added[1].alike == (added[0].id,)


@pytest.mark.parametrize("game", ["schnapsen", pytest.param("fipsen", marks=pytest.mark.slow)])
def test_an_imported_record_that_is_played_on_stays_one_game_with_its_name_and_remarks(
    games, play, tmp_path, game
):
    elsewhere = Games(tmp_path / "elsewhere")
    kept = elsewhere.start(game, 3, level="beginner" if game == "schnapsen" else None)
    for _ in range(5):
        kept = elsewhere.act(kept.id, kept.match.actions[0])
    record = parse_record(f"{replace(kept.match.record(resumable=True), name='Anna')}# to be continued\n")
    game_id, _ = games.add(record)
    assert games.keep(type(kept.match).resume(record)).id == game_id
    for actions in (2, None):
        play(games.get(game_id), actions)
        assert games.add(record) == games.add(games.export(game_id)) == (game_id, False)
        assert parse_record(games.export(game_id)).holds(replace(record, seed=None))
    with pytest.raises(KiebitzError, match="still running"):
        games.replace(game_id, record)


def test_a_review_belongs_to_the_text_that_it_judged(games, reviewed):
    game_id, _ = games.add(CLOSE)
    games.review(game_id)
    puzzle = Trainer(games).next("mistake")
    assert games.replace(game_id, f"name: Anna\n{CLOSE}# a remark").outcome == "replaced"
    assert games.review(game_id)["players"]["me"]["name"] == "Anna" and len(reviewed) == 1

    games.replace(game_id, CLOSE.partition("7. ")[0] + "result: opp 2")
    assert games.leaks("schnapsen").unreviewed == 1 and Trainer(games).next("mistake") == puzzle

    games.review_all("schnapsen")
    assert games.add(f"game points: 1\n{CLOSE}") == (game_id, False)
    assert games.leaks("schnapsen").unreviewed == 1 and Trainer(games).next("mistake") is None
    assert games.review(game_id)["decisions"][0]["position"]["game_points"] == 1


def test_a_record_that_is_replaced_during_its_review_does_not_get_that_review(games, reviewed):
    waiting = [games.add(CLOSE)[0]]
    games.review_next(progress=lambda _: waiting and games.replace(waiting.pop(), CLOSE.replace("KC", "QH")))
    assert (games.leaks("schnapsen").deals, games.leaks("schnapsen").unreviewed) == (0, 1)


def test_a_deal_that_two_games_hold_counts_once_while_either_is_kept(games, reviewed):
    first, _ = games.add(CLOSE)
    games.review_all("schnapsen")
    alone = games.leaks("schnapsen")
    games.add(CLOSE.replace("unlucky", "mad"))
    games.review_all("schnapsen")
    assert games.leaks("schnapsen") == replace(alone, left_out=1)
    games.delete(first)
    assert games.leaks("schnapsen").rating == alone.rating
