"""Compiling, or loading, the kernels that the pages need before anybody asks."""

import random

from kiebitz import fipsen, schnapsen

_ENDING = {
    "hand": "AS TH QC AD KD",
    "trump": "JD",
    "unseen": "JH AC TC KC TD QD",
    "points": 41,
    "opp_points": 38,
}


def warm_up() -> None:
    """Ask a small question of each kind, the first page's first."""
    opening = schnapsen.Position.parse(hand="AS TS KS AH QC", trump="JS")
    ending = schnapsen.Position.parse(**_ENDING)
    for position in (opening, ending):
        schnapsen.should_close(position, samples=1, threads=1)
    fipsen.odds("AS KS 9S AH 7C", 1, samples=1, threads=1)
    schnapsen.view_ranges(ending, threads=1)
    schnapsen.make_player("expert").choose(next(schnapsen.positions(1, trick=2)), random.Random(0))
    schnapsen.open_card_values([schnapsen.Deal.shuffled(0).open_cards()])
    deal = fipsen.Deal.shuffled(1)
    while deal.turn:
        view = deal.view(deal.turn)
        fipsen.hint(view, samples=1, threads=1)
        fipsen.NetworkPlayer().act(view)
        deal = deal.apply(fipsen.ComputerPlayer().act(view))
