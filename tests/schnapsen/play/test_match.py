import json
import random
import re
from dataclasses import replace

import pytest

from kiebitz import IllegalMove, InvalidText, KiebitzError
from kiebitz.cards import CARD_CODE
from kiebitz.schnapsen import LEVELS, Match, Record, analyze, make_player


def steps(match):
    """Plays the match out, and yields before each step."""
    while not match.winner:
        yield
        if match.turn == "me":
            match.play(make_player("heuristic").choose(match.view(), random.Random(0)))
        elif match.turn == "opp":
            match.play_computer()
        else:
            match.next_deal()


def finished(match):
    for _ in steps(match):
        pass
    return match


@pytest.mark.parametrize("rules", ["standard", "sharp", "vu"])
def test_a_match_counts_down_and_the_deal_alternates(rules):
    match = finished(Match("beginner", seed=3, rules=rules))
    deals = match.record().deals
    leaders = [deal.history[0][0] for deal in deals]
    assert len(deals) >= 3 and all(a != b for a, b in zip(leaders, leaders[1:], strict=False))
    won = [sum(deal.outcome.game_points for deal in deals if deal.outcome.winner == seat) for seat in (0, 1)]
    assert match.needs == tuple(max(0, 7 - points) for points in won)
    assert match.winner == ("me" if won[0] >= 7 else "opp")
    with pytest.raises(IllegalMove, match="match is over"):
        match.next_deal()


@pytest.mark.parametrize("level", LEVELS)
def test_each_level_plays_the_same_match_from_the_same_seed(level):
    first, second = (finished(Match(level, seed=1, game_points=1)) for _ in range(2))
    assert first.record() == second.record() and first.winner


def test_without_a_seed_each_match_is_new():
    assert len({Match().view().hand for _ in range(5)}) > 1


def test_nothing_shows_a_hidden_card_while_the_deal_lasts():
    whole, match = finished(Match("beginner", seed=8)).record(), Match("beginner", seed=8)
    for _ in steps(match):
        if match.turn is None:
            continue
        record, table = match.record(), match.to_dict()
        truth = whole.deals[len(record.deals) - 1].states[len(record.deals[-1].history)]
        hidden = set(truth.seats[1].hand + truth.stock) - truth.seats[1].shown
        text = re.split(r"deal \d+", str(match.record(resumable=True)))[-1]
        position = table.pop("position")
        assert not hidden & set(CARD_CODE.findall(text + json.dumps(table)))
        assert position == truth.view(0, hints=False).to_dict() and not position.keys() & {
            "opp_hand",
            "stock",
        }
        assert record.seed is None and not record.deals[-1].all_cards
    assert all(deal.all_cards for deal in whole.deals)


def test_a_hint_is_the_analysis_of_the_players_view():
    match = Match("beginner", seed=2)
    moves = steps(match)
    while match.turn != "me" or match.view().trick_number < 3:
        next(moves)
    assert match.hint(samples=64) == analyze(match.record().position(), samples=64)


def test_a_match_resumed_at_any_step_goes_on_as_it_would_have():
    match = Match("club", seed=4, game_points=3)
    saved = [str(match.record(resumable=True)) for _ in steps(match)]
    for text in saved[::5]:
        assert finished(Match.resume(Record.parse(text))).record() == match.record()


def test_resuming_keeps_names_and_remarks():
    text = (
        str(Match(seed=1).record(resumable=True)).replace("rules:", "name: Table 2\nrules:") + "# nervous\n"
    )
    assert str(Match.resume(Record.parse(text)).record(resumable=True)) == text


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"seed": 2}, "deal 1 is not the one"),
        ({"seed": None}, "no seed"),
        ({"level": "os:getcwd"}, "not one of"),
    ],
)
def test_an_edited_or_foreign_record_is_not_resumed(change, cause):
    with pytest.raises(InvalidText, match=cause):
        Match.resume(replace(Match(seed=1).record(resumable=True), **change))


def test_a_wrong_call_changes_nothing():
    match = Match("beginner", seed=5)
    before = match.to_dict()
    assert match.turn == "me"
    for call in (match.play_computer, match.next_deal, lambda: match.play("AS"), lambda: match.play("")):
        with pytest.raises(KiebitzError):
            call()
    assert match.to_dict() == before
