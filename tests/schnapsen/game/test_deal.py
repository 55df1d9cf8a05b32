"""The readable rules, with the mistakes that are known from other programs."""

import random
from dataclasses import replace

import pytest

from kiebitz import IllegalMove, ImpossiblePosition, InvalidText, schnapsen
from kiebitz.schnapsen import Deal, Move, Outcome, Position, Rules
from kiebitz.schnapsen.advice.solve import with_open_cards
from kiebitz.schnapsen.game.pack import strict_replies
from tests.schnapsen import naive

# Seat 0, seat 1, the stock from the top, the face-up card.
CARDS = "JS KH QH AC JD  KS QS TH KC TD  AH JH TC QC JC AD KD QD TS  AS"
ALL_TRICKS = "AS AH AC AD QH  JS JH JC JD QD  TS KS TH KH TC KC QC TD KD  QS"


def played(moves, rules=None, cards=CARDS):
    deal = Deal.from_cards(cards, rules)
    for move in filter(None, moves.split(", ")):
        deal = deal.play(move)
    return deal


def ending(moves, **fields):
    deal = Deal.from_position(Position.parse(**fields))
    for move in moves.split(", "):
        deal = deal.play(move)
    return deal


@pytest.mark.parametrize(
    ("reply", "winner", "points"), [("TH", 1, 13), ("KS", 1, 7), ("TD", 0, 13), ("KC", 0, 7)]
)
def test_any_card_may_follow_and_the_winner_draws_first(reply, winner, points):
    deal = played(f"QH, {reply}")
    assert (deal.turn, deal.seats[winner].points, deal.seats[1 - winner].points) == (winner, points, 0)
    assert "AH" in deal.seats[winner].hand
    assert "JH" in deal.seats[1 - winner].hand


@pytest.mark.parametrize(
    ("hand", "replies"),
    [
        ("AH JH KS AC", ["AH"]),
        ("JH KS AC AD", ["JH"]),
        ("KS QS AC AD", ["KS", "QS"]),
        ("AC AD", ["AC", "AD"]),
    ],
)
def test_strict_play(hand, replies):
    assert strict_replies(hand.split(), "KH", "S") == replies


def test_a_marriage_is_pending_until_a_trick():
    deal = played("marry QH, TH")
    assert (deal.seats[0].points, deal.seats[0].pending) == (0, 20)
    deal = deal.play("KC").play("AC")
    assert (deal.seats[0].points, deal.seats[0].pending) == (35, 0)


def test_a_marriage_without_a_trick_is_worth_nothing():
    assert played("marry QH, TH, marry KS, JD, AH, JH").outcome == Outcome(1, 3, "66")


def test_under_vu_a_marriage_waits_for_the_next_trick():
    standard, vu = (played("AC, KC, marry KH", rules).seats[0] for rules in ("standard", "vu"))
    assert (standard.points, standard.pending, vu.points, vu.pending) == (35, 0, 15, 20)


def test_the_two_cards_of_a_marriage_can_differ():
    """Each lead catches the jack; the king's extra point is the 66th."""
    fields = {"hand": "KH QH JC", "opp_hand": "JH AS TS", "trump": "S", "points": 40, "opp_points": 48}
    values = dict(schnapsen.solve(Position.parse(**fields)).moves)
    assert (values["marry KH"], values["marry QH"]) == (1, -1)


def test_a_marriage_that_reaches_66_is_not_answered():
    deal = ending("marry QH", hand="KH QH JC", opp_hand="JH AS TS", trump="S", points=46, opp_points=42)
    assert deal.outcome == Outcome(0, 1, "66")


def test_a_losing_marriage_lifts_the_loser_over_33():
    fields = {"hand": "KH QH JC JD", "opp_hand": "AH AS TS AC", "trump": "S", "points": 14, "opp_points": 52}
    assert ending("marry QH, AH", **fields).outcome == Outcome(1, 1, "66")
    assert ending("QH, AH", **fields).outcome == Outcome(1, 2, "66")


def test_shown_cards_and_the_exchange_are_remembered():
    deal = played("exchange marry QH")
    theirs, mine = deal.view(1), deal.view(0)
    assert (theirs.face_up, mine.face_up, theirs.known, mine.shown) == (
        "JS",
        "JS",
        ("AS", "KH"),
        ("AS", "KH"),
    )
    assert (theirs.led, theirs.opp_pending) == ("QH", 20)
    assert all({"AS", "KH"} <= set(schnapsen.sample_deal(theirs, seed).seats[1].hand) for seed in range(30))


def test_half_a_marriage_on_the_table_can_be_typed():
    typed = Position.parse(hand="KS QS TH KC TD", trump="AS", led="QH", opp_marriages="H")
    assert (typed.known, typed.opp_pending, typed.opp_points) == (("KH",), 20, 0)


def test_failures_to_follow_or_beat_are_remembered():
    assert set(played("close JD, TD, KC, AC").view(0).not_held) == set()
    assert set(played("close AC, KC, KH, TH, TD, JD, QS, JS").view(1).not_held) == {"TS", "AD"}


def test_the_last_trick_wins_one_even_with_fewer_points():
    position = Position.parse(hand="JS", opp_hand="JH", trump="S", points=52, opp_points=64)
    solution = schnapsen.solve(position)
    assert solution.outcome == Outcome(0, 1, "last trick")
    assert "nobody reaches 66, so the last trick decides" in solution.summary


def test_the_last_trick_does_not_save_the_closer():
    deal = played("close AS, JS, AH, JH, AC, JC, AD, JD, QH, QD", cards=ALL_TRICKS)
    assert (deal.seats[0].points, deal.seats[1].points, deal.outcome) == (
        58,
        0,
        Outcome(1, 3, "close failed"),
    )


def test_the_defender_reaching_66_ends_the_deal():
    deal = played("close JD, TD, marry KS, JS, TH, QH")
    assert (deal.outcome, len(deal.seats[0].hand)) == (Outcome(1, 3, "close failed"), 2)


def test_a_close_scores_by_the_count_at_closing():
    cards = "AS TS KS QS JH  AH KD JC JD QD  TH KH QH AC TC KC QC AD TD  JS"
    deal = played("close JH, AH, JC, AS, marry KS, JD, TS, QD", cards=cards)
    assert (deal.seats[1].points, deal.outcome) == (13, Outcome(0, 3, "close made"))


@pytest.mark.parametrize(
    ("rule", "closer", "defender", "cost"),
    [
        ("standard", 50, 0, 3),
        ("standard", 10, 4, 2),
        ("closer-points", 32, 40, 3),
        ("closer-points", 33, 0, 2),
    ],
)
def test_the_cost_of_a_failed_close(rule, closer, defender, cost):
    assert Rules.parse(rule).failed_close_cost(closer, defender) == cost


def test_a_marriage_with_the_closing_lead_counts_only_with_a_trick():
    assert played("AC, KC, close marry KH", "closer-points").seats[0].points_at_close == 35
    assert played("close marry KH", "closer-points").seats[0].points_at_close == 0


def test_the_end_of_the_stock():
    fields = {"hand": "JS KH QH AC JD", "opp_hand": "KS TH KC TD JH", "stock": "QD", "trump": "AS"}
    fields |= {"points": 32, "opp_points": 22}
    assert "exchange close marry KH" in played("").legal_moves()
    assert "exchange close marry KH" in Position.parse(**fields).legal_moves()
    assert Position.parse(**fields, rules="sharp").legal_moves() == ["JS", "marry KH", "QH", "AC", "JD"]
    deal = ending("JD, TD", **fields)
    assert ("AS" in deal.seats[0].hand, "QD" in deal.seats[1].hand, deal.face_up) == (True, True, None)


def test_what_the_presets_allow_at_the_first_trick():
    cards = ["JS", "KH", "QH", "AC", "JD"]
    assert played("", "sharp").legal_moves() == cards + [f"close {card}" for card in cards]
    assert not any(move.close or move.endswith("marry QH") for move in played("", "vu").legal_moves())


@pytest.mark.parametrize(
    ("before", "move", "error", "message"),
    [
        ("", "marry AC", IllegalMove, "king and queen"),
        ("", "AS", IllegalMove, "not in the hand"),
        ("", "exchange JS", IllegalMove, "not in the hand"),
        ("", "", InvalidText, "not a move"),
        ("", "close", InvalidText, "not a move"),
        ("JD", "marry KS", IllegalMove, "only the leader"),
        ("JD, TD", "exchange TH", IllegalMove, "needs JS"),
        ("close QH", "KC", IllegalMove, "must be answered with TH"),
        ("close AC, KC", "exchange JD", IllegalMove, "already closed"),
        ("close AC, KC", "close JD", IllegalMove, "already closed"),
    ],
)
def test_a_refused_move_changes_nothing(before, move, error, message):
    deal = played(before)
    with pytest.raises(error, match=message):
        deal.play(move)
    assert deal == played(before)


def test_moves_are_read_in_any_spelling():
    assert Move.parse("Close  EXCHANGE 10♥") == "exchange close TH"
    assert Move.parse("marry Herz König", "german") == "marry KH"


@pytest.mark.parametrize("rules", naive.RULE_SETS)
def test_every_position_of_random_play_can_be_printed_and_read_back(rules):
    rng = random.Random(rules)
    for seed in range(40):
        deal = naive.random_deal(seed, 0, rules)
        while deal.outcome is None:
            view, open_cards = (
                replace(position, history=()) for position in (deal.view(), deal.open_cards())
            )
            assert Position.parse(**view.to_dict()) == view
            assert with_open_cards(Position.parse(**open_cards.to_dict())) == open_cards
            deal = deal.play(
                rng.choice([m for m in naive.all_moves(deal) if not m.close or rng.random() < 0.1])
            )
        assert deal.legal_moves() == []


@pytest.mark.parametrize(("count_after_close", "game_points"), [(False, 3), (True, 2)])
def test_a_trick_taken_after_the_close_counts_only_under_that_switch(count_after_close, game_points):
    cards = "AS TS KS QS JH  QH KH JC QC KC  JD AH TH AC TC AD TD KD QD  JS"
    deal = Deal.from_cards(cards, Rules(count_after_close=count_after_close))
    for move in ("close JH", "QH", "JC", "AS", "TS", "QC", "marry KS"):
        deal = deal.play(move)
    assert deal.outcome == Outcome(0, game_points, "close made")


def test_a_close_may_need_a_trick():
    deal = Deal.shuffled(1, Rules(close_needs_trick=True))
    assert not any(move.close for move in deal.legal_moves())
    with pytest.raises(IllegalMove, match="no closing before the player has a trick"):
        deal.play(f"close {deal.view().hand[0]}")
    with pytest.raises(ImpossiblePosition, match="no closing before the player has a trick"):
        Position.parse(**deal.view().to_dict(), closed_by="me")
    for _ in range(2):
        deal = deal.play(deal.legal_moves()[0])
    assert any(move.close for move in deal.legal_moves())
