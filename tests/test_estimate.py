import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest

from kiebitz.estimate import Share


@given(st.integers(1, 100_000).flatmap(lambda trials: st.tuples(st.integers(0, trials), st.just(trials))))
def test_a_counted_share_has_wilsons_bounds_and_prints_none_narrower(counts):
    share = Share.of(*counts)
    wilson = binomtest(*counts).proportion_ci(method="wilson")
    assert (share.low, share.high) == pytest.approx(wilson, abs=1e-6)
    assert 0 <= share.low <= share.share <= share.high <= 1
    assert share.ci95 == pytest.approx(max(share.high - share.share, share.share - share.low))
    low, high = map(float, re.search(r"\((.*)–(.*)%\)", str(share)).groups())
    assert 0 <= low <= 100 * share.low + 1e-4 and 100 * share.high - 1e-4 <= high <= 100


@pytest.mark.parametrize(
    ("share", "text"),
    [
        (Share.of(18, 20), "90% (69–98%)"),
        (Share.of(3, 3), "100% (43–100%)"),
        (Share.of(9999, 10000), ">99.9% (99.9–100.0%)"),
        (Share.around(0.9, 0.272), "90% (62–100%)"),
        (Share.around(0.454, 0.003), "45.4% (45.1–45.7%)"),
        (Share.around(0.25), "25%"),
        (Share.around(0.998), "99.8%"),
    ],
)
def test_shares_are_printed_one_way(share, text):
    assert str(share) == text


def test_bounds_go_beside_the_interval():
    expected = {"win": 0.9, "win_ci95": 0.2, "win_low": 0.7, "win_high": 1.0}
    assert Share.around(0.9, 0.2).to_dict("win") == expected
