"""What a seat's calls say about its hand, by the kind of bidder who made them."""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from kiebitz.fipsen.game.auction import HOLD, PASS, Auction, Call, Word
from kiebitz.fipsen.game.codes import COURTS, DIAMONDS
from kiebitz.fipsen.game.contract import Contract
from kiebitz.fipsen.game.opponents import Opponents
from kiebitz.fipsen.game.pack import SEATS
from kiebitz.fipsen.policy import bidding, networks, tables
from kiebitz.fipsen.policy.bidder import calls_of, codes_of, house_of
from kiebitz.fipsen.policy.bidding import Ints
from kiebitz.fipsen.policy.networks import HOLDING, PASSING, PEOPLE, STANCES, WITH_SKAT

Weights = NDArray[np.float64]

# A network's call is read as a mix of nearly its own choice, a careless one, and the table's opinion, which also
# speaks of calls that the network never makes.
_TEMPERATURES, _SHARES, _TABLE_SHARE = np.array([0.08, 0.6]), np.array([0.9, 0.09]), 0.01
_ODD_WAY = 0.02
_PERSONS = 24  # for each of the 9,380 classes of hands, and no two classes share one


def _choice_of(word: Word) -> int:
    return bidding.column_of(word) if isinstance(word, Contract) else HOLDING if word == HOLD else PASSING


def _network_chances(auction: Auction, choice: int) -> Weights:
    """For each class of hands, the softened chance that the network makes a choice."""
    from kiebitz.fipsen.policy.call_network import chances_of

    hands = tables.classify(DIAMONDS)[0]
    chances = np.zeros((len(hands), len(_TEMPERATURES)))
    chances_of(
        networks.call_network(), networks.book(), calls_of(auction), choice, hands, _TEMPERATURES, chances
    )
    return chances[:, 0] * _SHARES[0] + chances[:, 1] * _SHARES[1]


@lru_cache(maxsize=64)
def _network_fit(before: Auction, word: Word) -> Weights:
    return _network_chances(before, _choice_of(word)) + _TABLE_SHARE * bidding.fit_of(before, word)


@cache
def _persons(name: str, lead_offset: int) -> Ints:
    """[person, class of hands]: the stances of some people who hold such a hand."""
    from kiebitz.fipsen.policy.people import draw_stances

    hands = tables.classify(DIAMONDS)[0]
    stances = np.zeros((len(hands), _PERSONS), np.int64)
    counts = np.ascontiguousarray(networks.book().counts[:, lead_offset])
    draw_stances(PEOPLE[name], hands, counts, np.zeros(1, np.int64), stances)
    return np.ascontiguousarray(stances.T)


def _stance_fits(auction: Auction, seat: int, *way: int) -> Weights:
    """How well each stance fits a seat's calls, and the winner's `way` to play."""
    from kiebitz.fipsen.engine.calls import House
    from kiebitz.fipsen.policy.people import fit_stances

    choices, fits = [*(_choice_of(word) for _, word in auction.calls), *way], np.ones(STANCES)
    fit_stances(
        House(*house_of(auction.rules)), codes_of(auction), np.array(choices, np.int64), seat - 1, fits
    )
    return fits


def fitting_stances(auction: Auction) -> Weights:
    """`Bidders.fits`, so that the people who are still in an auction go on as they began."""
    fits = np.ones((4, STANCES))
    for seat in {seat for seat, _ in auction.calls if Call(seat, PASS) not in auction.calls}:
        own = _stance_fits(auction, seat)
        fits[seat - 1] = own / own.max()
    return fits


def _people_fit(name: str, auction: Auction, seat: int, *way: int) -> Weights:
    return (
        _stance_fits(auction, seat, *way).take(_persons(name, auction.rules.lead_offset(seat))).mean(axis=0)
    )


def _fit(name: str, auction: Auction, seat: int) -> Weights:
    """For each class of hands, how well it fits a seat's calls."""
    fit = np.ones(len(tables.classify(DIAMONDS)[0]))
    if all(call.seat != seat for call in auction.calls):
        return fit
    if name in PEOPLE:
        return _people_fit(name, auction, seat)
    if name == "table":
        return bidding.calls_fit(auction, seat)
    for before, (caller, word) in auction.steps():
        if caller == seat:
            fit *= _network_fit(before, word)
    return fit


def _by_hand(fit: Weights, auction: Auction, seat: int) -> Weights:
    """From classes to hand numbers, with the best fit at 1."""
    hands, classes = tables.classify(DIAMONDS)
    if seat in auction.kieker_seats():
        fit = fit * (hands & COURTS == 0)
    return (fit / fit.max())[classes]


def likelihoods(auction: Auction, my_seat: int, opponents: Opponents) -> Weights:
    """[seat, hand number]: how likely each dealt hand is to make that seat's calls. My own are not read."""
    weights = np.ones((4, len(tables.all_hands())))
    for seat in SEATS:
        if seat != my_seat:
            weights[seat - 1] = _by_hand(_fit(opponents.at(seat, my_seat), auction, seat), auction, seat)
    return weights


def declarer_likelihoods(auction: Auction, declarer: int, contract: Contract, name: str) -> Weights:
    """The same for the declarer, with his choice of skat or Hand; without the whole auction, with his contract."""
    way = WITH_SKAT + contract.hand * (1 + contract.ruten)
    if auction.declarer and name in PEOPLE:
        return _by_hand(_people_fit(name, auction, declarer, way), auction, declarer)
    if auction.declarer and name == "network":
        chosen = _network_chances(auction, way) + _ODD_WAY
    else:
        chosen = bidding.contract_fit(contract, declarer, auction.rules)
    return _by_hand(_fit(name, auction, declarer), auction, declarer) * chosen[networks.book().classes]
