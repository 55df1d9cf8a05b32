import json
from dataclasses import replace

import pytest

from kiebitz import KiebitzError, schnapsen
from kiebitz.schnapsen import Deal, Position, solve_equilibrium, view_ranges
from kiebitz.schnapsen.beliefs.ranges import belief_of
from kiebitz.schnapsen.engine.encoding import decode_move
from kiebitz.schnapsen.play.board import Line
from kiebitz.schnapsen.values.blind import opinion

TRICK_5 = Position.parse(
    hand="AS TH QC AD KD", trump="JD", unseen="JH AC TC KC TD QD", points=41, opp_points=38
)


def views_of(seed):
    """Every decision of a deal in which the network plays its favourite moves."""
    deal = Deal.shuffled(seed)
    while deal.outcome is None:
        view = deal.view(hints=False)
        yield view
        if view.face_down:
            moves, scores, _ = opinion(view)
            deal = deal.play(decode_move(int(moves[scores.argmax()]), deal.trump))
        else:
            deal = deal.play(deal.legal_moves()[0])


@pytest.mark.parametrize("seed", [1, 2])
def test_every_point_of_a_deal_adds_up(seed):
    for position in views_of(seed):
        view = view_ranges(position, method="network" if position.face_down > 1 else "auto")
        assert sum(entry.chance for entry in view.cards) == pytest.approx(position.opp_hand_size, abs=1e-4)
        assert sum(group.share for group in view.groups) == pytest.approx(1, abs=1e-4)
        assert sum(group.share for group in view.opp_groups) == pytest.approx(1, abs=1e-4)
        assert all(sum(group.actions.values()) == pytest.approx(1, abs=1e-4) for group in view.groups)
        assert [group.example for group in view.groups if group.yours] == [" ".join(position.hand)]
        expected = belief_of(position, read=True).opp_cards()
        assert {entry.card: entry.chance for entry in view.cards} == pytest.approx(expected, abs=1e-5)
        assert json.loads(json.dumps(view.to_dict(), allow_nan=False))["headline"]


def test_the_first_trick_comes_from_the_network_and_says_so():
    view = view_ranges(Position.parse(hand="AS TH QC AD KD", trump="JD"))
    assert (view.source, view.to_dict()["hands"], view.last_move) == ("network", 11_628, None)
    assert "from the network" in view.summary
    assert {entry.chance for entry in view.cards} == {round(5 / 14, 6)}
    assert [(entry.suit, entry.chance) for entry in view.marriages] == [("S", 0.10989), ("H", 0.10989)]
    assert len(view.groups) < 40
    strong, weak = view.groups[0], view.groups[-1]
    assert (strong.kind.label, weak.kind.label) == ("3+ trumps, 3+ top cards, a 40", "no trump, no top card")
    assert strong.close > weak.close
    with pytest.raises(KiebitzError, match="trick 4 at least"):
        view_ranges(view.position, method="equilibrium")


def test_a_marriage_shows_in_what_the_last_move_changed():
    position = Position.parse(hand="AS TH QC AD KD", trump="JD", history="opp marry QH")
    view = view_ranges(position)
    king = next(entry for entry in view.cards if entry.card == "KH")
    assert (view.last_move, king.chance, king.before) == ("marry QH", 1, pytest.approx(5 / 14, abs=1e-6))
    assert (
        view.headline
        == "Since the opponent played marry QH, the chance that he holds KH went from 36% to 100%."
    )
    assert view_ranges(replace(position, read_play=False)).cards[0].before is None


def test_before_remembers_the_play_up_to_the_last_move():
    start = Position.parse(hand="KS QS JH TC JD", trump="AH")
    position = Line.parse(start, "exchange marry QS,TS,draw TD,marry QC,TC,draw AS,JD,QD,draw AC,JS").position
    cards = {entry.card: entry for entry in view_ranges(position, method="network").cards}
    assert cards["KC"].before == cards["KC"].chance == 1
    assert len({entry.before for entry in cards.values()}) == len(cards)


def test_groups_are_the_equilibrium_summed_up():
    view, solved = view_ranges(TRICK_5), solve_equilibrium(TRICK_5)
    lines = solved.strategy_frame()
    played = lines.chance * lines.frequency
    assert view.source == "equilibrium"
    assert view.close == pytest.approx(played[lines.move.str.contains("close")].sum(), abs=1e-4)
    assert sum(group.share * group.value for group in view.groups) == pytest.approx(solved.value, abs=0.002)
    marrying = sum(group.share * group.actions.get("marriage", 0) for group in view.groups)
    assert marrying == pytest.approx(played[lines.move.str.contains("marry")].sum(), abs=1e-4)
    # AS is the last spade, TH the highest heart left, and AD the top trump.
    assert [group.kind for group in view.groups if group.yours] == [(2, 3, 0)]


def test_hidden_cards_change_nothing():
    one, other = (
        view_ranges(schnapsen.sample_deal(TRICK_5, seed).open_cards(), method="network") for seed in (0, 2)
    )
    assert one.groups == other.groups


def test_it_draws_itself():
    view = view_ranges(TRICK_5)
    assert view.to_frame().filter(like="action_").sum(axis=1).to_numpy() == pytest.approx(1, abs=1e-4)
    assert "<svg" in view._repr_html_()
    assert any(
        tick.get_text().startswith("hands like yours: 2 trumps")
        for tick in view.plot().axes[1].get_yticklabels()
    )
