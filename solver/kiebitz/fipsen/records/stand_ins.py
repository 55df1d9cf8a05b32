"""Hidden cards that suit what one seat saw of a deal, so that `Deal` alone applies the rules to its record.

Every place for a hidden card bars some cards: the suits that its seat has shown out of, and the court cards if it
has bid a Kieker. Filling the places is then a matching.
"""

import random
from collections.abc import Iterator, Sequence

from kiebitz.cards import Card
from kiebitz.errors import ImpossiblePosition
from kiebitz.fipsen.game.auction import Auction
from kiebitz.fipsen.game.pack import CARDS, SEATS, Cards, courts_in, has_siebener_fips, in_order
from kiebitz.fipsen.game.tricks import Play, without
from kiebitz.language import tr

_COURTS = frozenset(courts_in(CARDS))
_TRIES = 20  # to steer clear of a Siebener Fips, which would end the deal
_DISCARDS, _REST = 0, -1

_Place = tuple[int, frozenset[Card]]  # its seat, or one of the two above; and the cards that it bars


def arranged(
    seat: int, hand: Cards, drawn: Cards, auction: Auction, draws: int, play: Play | None
) -> tuple[Cards, Cards]:
    """A pack for `Deal.from_pack`, and the discards of another declarer who has taken up `draws` cards."""
    others = [other for other in SEATS if other != seat]
    shown = {other: play.played_by(other) if play else () for other in others}
    free = list(without(CARDS, [*hand, *drawn, *(card for cards in shown.values() for card in cards)]))
    for places in _places(shown, auction, draws, play):
        places += [(_REST, frozenset())] * (len(free) - len(places))
        for attempt in range(_TRIES):
            rng = random.Random(attempt)  # of its methods, only random() is the same in every Python version
            if (filled := _matching(places, sorted(free, key=lambda _: rng.random()))) is None:
                break
            cards = {
                owner: (
                    *shown.get(owner, ()),
                    *(card for card, at in filled.items() if places[at][0] == owner),
                )
                for owner in (*others, _DISCARDS, _REST)
            }
            hands, taken = {seat: hand} | {other: cards[other] for other in others}, drawn
            if draws and auction.declarer:
                pool = sorted(hands[auction.declarer] + cards[_DISCARDS], key=_COURTS.__contains__)
                hands[auction.declarer], taken = tuple(pool[:5]), tuple(pool[5:])
            pools = [hands[other] + taken * (other == auction.declarer) for other in others]
            if not any(map(has_siebener_fips, pools)):
                pack = (*(card for other in SEATS for card in hands[other]), *taken, *cards[_REST])
                return pack, in_order(cards[_DISCARDS])
    raise ImpossiblePosition(
        tr("no hands of the other seats fit their calls and the suits that they have shown out of"),
        code="no_hands_fit",
    )


def _places(
    shown: dict[int, Cards], auction: Auction, draws: int, play: Play | None
) -> Iterator[list[_Place]]:
    """Each way to say what the hidden places bar. One who drew after a Kieker has five plain cards among all."""
    drawer, kiekers = auction.declarer if draws else None, auction.kieker_seats()
    owed = 5 - len(without(shown[drawer], _COURTS)) if drawer and drawer in kiekers else 0
    for plain_discards in range(min(owed, draws) + 1):
        places = [(_DISCARDS, _COURTS if n < plain_discards else frozenset()) for n in range(draws)]
        for other, cards in shown.items():
            voids = play.voids(other) if play else set()
            barred = frozenset(card for card in CARDS if card[1] in voids)
            plain = owed - plain_discards if other == drawer else 5 * (other in kiekers)
            if plain > 5 - len(cards) and other == drawer:
                break
            places += [(other, barred | _COURTS if n < plain else barred) for n in range(5 - len(cards))]
        else:
            yield places


def _matching(places: Sequence[_Place], cards: Sequence[Card]) -> dict[Card, int] | None:
    """A place for each card, by augmenting paths; None if there is no way."""
    filled: dict[Card, int] = {}

    def fill(at: int, tried: set[Card]) -> bool:
        for card in sorted(cards, key=filled.__contains__):
            if card not in tried and card not in places[at][1]:
                tried.add(card)
                if card not in filled or fill(filled[card], tried):
                    filled[card] = at
                    return True
        return False

    return filled if all(fill(at, set()) for at in range(len(places))) else None
