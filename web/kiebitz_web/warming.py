"""Compiling, or loading, the kernels that the pages need before anybody asks."""

import random
import time
from collections.abc import Iterator

from kiebitz import fipsen, schnapsen
from kiebitz_web.jobs import Jobs

_GIVE_WAY_SECONDS = 60.0  # in all, since no deadline holds until the warm-up is over
_ENDING = {
    "hand": "AS TH QC AD KD",
    "trump": "JD",
    "unseen": "JH AC TC KC TD QD",
    "points": 41,
    "opp_points": 38,
}


def _questions() -> Iterator[object]:
    """The answers to a small question of each kind, the first page's first."""
    opening = schnapsen.Position.parse(hand="AS TS KS AH QC", trump="JS")
    ending = schnapsen.Position.parse(**_ENDING)
    for position in (opening, ending):
        yield schnapsen.should_close(position, samples=1, threads=1)
    yield fipsen.odds("AS KS 9S AH 7C", 1, samples=1, threads=1)
    yield schnapsen.view_ranges(ending, threads=1)
    yield schnapsen.make_player("expert").choose(next(schnapsen.positions(1, trick=2)), random.Random(0))
    yield schnapsen.open_card_values([schnapsen.Deal.shuffled(0).open_cards()])
    deal = fipsen.Deal.shuffled(1)
    while deal.turn:
        view = deal.view(deal.turn)
        yield fipsen.hint(view, samples=1, threads=1)
        yield fipsen.NetworkPlayer().act(view)
        deal = deal.apply(fipsen.ComputerPlayer().act(view))


def warm_up(jobs: Jobs) -> None:
    """numba compiles one kernel at a time, so between two questions the requests go first."""
    patience = _GIVE_WAY_SECONDS
    for _ in _questions():
        while jobs.running and patience > 0:
            time.sleep(0.1)
            patience -= 0.1
