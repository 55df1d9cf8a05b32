import json
import random
from dataclasses import replace
from pathlib import Path

import pytest

from kiebitz import InvalidText, games
from kiebitz.schnapsen import Deal, Position, Record, analyze, make_player, review
from kiebitz.schnapsen.records.record import RecordedDeal

EXAMPLES = Path(__file__).parents[3] / "data" / "records"
QUICK = {"samples": 128}


@pytest.fixture(scope="module")
def match():
    return Record.read(EXAMPLES / "match.txt")


@pytest.fixture(scope="module")
def reviewed(match):
    return review(match, deal=3, **QUICK)


def test_one_seats_view_gives_the_same_losses_as_the_full_record(match, reviewed):
    lines = [line for line in str(match).splitlines() if not line.startswith(("opp hand", "stock"))]
    alone = review(Record.parse("\n".join(lines)), deal=3, **QUICK)
    assert alone.decisions == tuple(decision for decision in reviewed.decisions if decision.seat == "me")
    assert any(decision.loss for decision in alone.decisions)
    assert list(alone.players) == ["me"] and alone.deals[0]["luck"] is None


def test_each_loss_is_that_of_analyze_for_the_position_in_the_json(reviewed):
    for decision in json.loads(json.dumps(reviewed.to_dict()))["decisions"]:
        analysis = analyze(Position.parse(**decision["position"]), move=decision["played"], **QUICK)
        assert decision["loss"] == analysis.loss and decision["best"] in analysis.best_moves
        assert "opp_hand" not in decision["position"]
        assert ("history" in decision["position"]) == (decision["step"] > 0)


def test_a_win_that_the_cards_gave_is_luck():
    cards = "trump JS\nhand AS TS KS QS AH\nopp hand JH QH KH JC QC\nstock TH KC TC AC JD QD KD TD AD"
    record = Record.parse(f"{cards}\nme close AS, JH\nTS, QH\nmarry KS")
    (deal,) = review(record, **QUICK).deals
    assert (deal["result"], deal["dealt"], deal["skill"], deal["luck"]) == (3, 3, 0, 3)


def test_error_rate_luck_and_skill_follow_from_the_decisions(reviewed):
    theirs = [d for d in reviewed.decisions if d.seat == "opp"]
    choices = [d for d in theirs if len(d.position.legal_moves()) > 1]
    assert 0 < len(choices) < len(theirs)
    rate = sum(d.loss for d in theirs) / len(choices)
    assert reviewed.players["opp"]["error_rate"] == pytest.approx(rate, abs=1e-5)
    (deal,) = reviewed.deals
    assert deal["result"] == 2 and deal["skill"] + deal["luck"] == pytest.approx(2)
    mine, theirs = (reviewed.players[seat]["loss"] for seat in ("me", "opp"))
    assert (deal["loss"], deal["opp_loss"], deal["skill"]) == (mine, theirs, pytest.approx(theirs - mine))
    assert len(reviewed.to_frame()) == len(reviewed.decisions) == 16


def test_a_hopeless_close_is_a_blunder():
    (close,) = review(Record.parse("trump JS\nhand TH QH AC QC JD\nme close JD"), **QUICK).decisions
    assert close.blunder and close.judgement == "wrong close" and not close.best.close
    assert close.loss == pytest.approx(close.value - close.played_value) and close.played_value == -3


def test_a_close_is_judged_on_what_could_be_seen_and_not_by_how_it_ended():
    text = (EXAMPLES / "failed-close.txt").read_text()
    whole, so_far = (review(Record.parse(t), **QUICK) for t in (text, text.partition(", opp TC")[0]))
    assert (whole.deals[0]["result"], so_far.deals[0]["result"]) == (-2, None)
    assert whole.decisions[:4] == so_far.decisions and so_far.decisions[3].played == "close AC"


@pytest.mark.slow
def test_random_errs_far_more_than_expert_and_that_is_not_called_luck():
    players, results = [make_player("expert"), make_player("random")], []
    for seed in range(6):
        rng, states = random.Random(seed), [Deal.shuffled(seed, leader=seed % 2)]
        while (deal := states[-1]).outcome is None:
            states.append(deal.play(players[deal.turn].choose(deal.view(), rng)))
        results.append(review(Record(deals=(RecordedDeal(tuple(states), True),)), **QUICK))
    expert, careless = (sum(r.players[seat]["error_rate"] for r in results) for seat in ("me", "opp"))
    assert careless > 4 * expert
    assert sum(result.deals[0]["skill"] for result in results) > 3


def test_progress_rises_and_can_cancel(match):
    shares = []

    def stop_half_way(done):
        shares.append(done)
        if done > 0.5:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        review(match, deal=3, progress=stop_half_way, **QUICK)
    assert shares[0] < 0.5 < shares[-1] < 1


def test_a_record_without_moves_has_nothing_to_review(match):
    unplayed = replace(match, deals=(RecordedDeal(match.deals[0].states[:1], True),))
    with pytest.raises(InvalidText, match="nothing to review"):
        review(unplayed)


def test_the_facts_say_what_kind_of_choice_it_was():
    start = "trump JS\nhand AS KH QH TC JD\n"
    (lead,) = review(Record.parse(f"{start}me KH"), **QUICK).decisions
    assert (lead.phase, lead.facts["played"], lead.facts["stage"]) == ("lead", ["break_marriage"], "open")
    assert lead.facts["could"] == ["close", "marry", "trump"]
    (reply,) = review(Record.parse(f"{start}opp AD, me AS, draw JH"), **QUICK).decisions
    assert (reply.phase, reply.step, reply.facts["played"]) == ("reply", 1, ["take", "trump"])
    assert [option.action for option in reply.options if option.loss == 0] == [reply.best]


def test_a_record_from_memory_is_judged_where_it_can_be_and_the_rest_is_named():
    text = (EXAMPLES / "from-memory.txt").read_text()
    result = review(Record.parse(text.replace("me close AC", "me close ?")), samples=32)
    assert [(d.trick, d.rough) for d in result.decisions] == [(1, False), (2, False), (3, True)]
    assert result.unjudged == ((1, 4, "forgotten"), (2, None, "no cards")) and len(result.notes) == 2
    known = review(Record.parse(text.partition("3. me")[0].replace("draw ?", "draw QC")), samples=32)
    assert [d.played for d in known.decisions] == [d.played for d in result.decisions[:2]]


def test_a_rough_loss_is_the_mean_difference_to_the_best_move_that_was_surely_there():
    text = (EXAMPLES / "failed-close.txt").read_text().partition("6. opp")[0]
    record = Record.parse(text.replace("me KH, opp AH", "me AS").replace("draw JC", "draw ?"))
    views = [way[8].view(hints=False) for way in record.deals[0].ways]
    options = [games.judge("schnapsen", view, "AS", samples=32).options for view in views]
    means = {
        move: sum(one.loss for each in options for one in each if one.action.card == move) / len(views)
        for move in ("AS", "KH", "QC")
    }
    rough = review(record, samples=32).decisions[-1]
    assert (
        len({view.hand for view in views}) > 3 and {option.action for option in rough.options} == means.keys()
    )
    assert rough.rough and rough.loss == pytest.approx(
        means["AS"] - min(means.values()), abs=0.01 + rough.ci95
    )


@pytest.mark.slow
def test_a_forgotten_card_is_never_the_better_move():
    text = (EXAMPLES / "failed-close.txt").read_text().partition("5. me")[0]
    record = Record.parse(text.replace("draw QC", "draw ?") + "result: opp 2")
    rough = review(record, samples=128, threads=1).decisions[2:]
    for decision, held in zip(rough, ({"AS", "QS", "KH", "AC"}, {"AS", "KH", "AC", "JC"}), strict=True):
        assert decision.rough and {option.action[-2:] for option in decision.options} == held
        assert decision.options[0] == (decision.best, decision.value, 0, 0)
        assert decision.value - decision.played_value == pytest.approx(decision.loss, abs=1e-4)
    assert rough[1].best == rough[1].comment.facts["best"] == "close AS" and rough[1].loss > 0.1


def test_a_late_claim_is_reviewed_up_to_66_with_a_note():
    late = "dealer: opp\ntrump: JS\nhand: AS TS KS QS AH\nAS JH draw TH\nTS QH draw AC\nmarry KS KH draw TC\nQS JD"
    result = review(Record.parse(late), samples=32)
    assert [d.played for d in result.decisions] == ["AS", "TS", "marry KS"]
    assert "you reached 66 at trick 3" in result.notes[0] and result.deals[0]["result"] == 3


def test_a_bad_number_of_threads_is_named(match):
    with pytest.raises(InvalidText, match="threads: 'abc' is not a whole number"):
        review(match, threads="abc")
