import pytest

from kiebitz import InvalidText
from kiebitz.fipsen.game.opponents import Opponents

MIXED = Opponents(("bold", "network", "timid"))


@pytest.mark.parametrize(
    "given", ["bold, network, timid", "Bold network/TIMID", ["bold", "network", "timid"]]
)
def test_three_names_run_from_the_left(given):
    assert Opponents.parse(given) == MIXED == Opponents.parse(str(MIXED))
    assert [MIXED.at(seat, my_seat=3) for seat in (4, 1, 2)] == ["bold", "network", "timid"]


def test_one_name_is_for_all():
    assert (
        str(Opponents.parse("bold, bold, bold")) == "bold" and Opponents.parse("bold").names == ("bold",) * 3
    )


@pytest.mark.parametrize(
    ("given", "code"),
    [("bold, timid", "wrong_count"), ("bold " * 4, "wrong_count"), ("Jürgen", "not_a_choice")],
)
def test_anything_else_is_refused(given, code):
    with pytest.raises(InvalidText) as caught:
        Opponents.parse(given)
    assert caught.value.code == code


def test_each_seat_has_its_own_opponents():
    assert MIXED.seen_from(3, my_seat=3) == MIXED
    assert MIXED.seen_from(4, my_seat=3).names == ("network", "timid", "honest")
    assert str(Opponents.parse("table").seen_from(1, my_seat=3)) == "table"
