"""Compiling, or loading, the kernels that the pages need before anybody asks."""

import random

from kiebitz import fipsen, schnapsen


def warm_up() -> None:
    """Ask a small question of each kind, the first page's first."""
    opening = schnapsen.Position.parse(hand="AS TS KS AH QC", trump="JS")
    schnapsen.should_close(opening, samples=1, threads=1)
    fipsen.odds("AS KS 9S AH 7C", 1, samples=1, threads=1)
    schnapsen.make_player("expert").choose(next(schnapsen.positions(1, trick=2)), random.Random(0))
    schnapsen.open_card_values([schnapsen.Deal.shuffled(0).open_cards()])
    deal = fipsen.Deal.shuffled(1)
    while deal.turn:
        fipsen.hint(deal.view(deal.turn), samples=1, threads=1)
        deal = deal.apply(fipsen.ComputerPlayer().act(deal.view(deal.turn)))
