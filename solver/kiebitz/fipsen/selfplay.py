"""Many deals at once, as arrays: shuffle, bid, and play blind or with open cards.

    packs = shuffle_packs(1000, seed)                    # [deal, seats 1-4 | skat | spare]
    outcomes = bid_and_play(packs, Auction(rules), seat_bidders(seed), seed)

`finish_auctions` only bids, and `play_contracts` only plays.
All of it releases the GIL and depends only on its arguments.
"""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from kiebitz.compute.ahead import Ahead
from kiebitz.compute.work import subseed
from kiebitz.fipsen.game.auction import Auction
from kiebitz.fipsen.game.codes import ACES, ANY_SUIT, FIPS, FIPS_SCORE, ONLY_DIAMONDS, RUTEN, SEVENS
from kiebitz.fipsen.policy import bidding as policy
from kiebitz.fipsen.policy.bidder import calls_of
from kiebitz.fipsen.policy.bidding import Ints
from kiebitz.fipsen.policy.networks import card_network
from kiebitz.fipsen.policy.tables import trick_table
from kiebitz.fipsen.rules import Rules

if TYPE_CHECKING:
    from kiebitz.fipsen.cardplay.bidding_out import Auctions
    from kiebitz.fipsen.cardplay.loop import Players, Plays
    from kiebitz.fipsen.policy.auctions import Bidders

SKILL = 32  # the worlds that a blind player solves for each card
EQUAL_SKILLS = (SKILL,) * 4
BY_NETWORK = (0,) * 4
CARD_PLAY = Ahead("card_play", Path(__file__).parent / "cardplay" / "loop.py")


class Outcomes(NamedTuple):
    """One entry a deal. After four passes `declarer` is -1 and the rest 0."""

    declarer: Ints  # 0 to 3
    bid: Ints  # the contract's code (see `game.codes`); FIPS for a Siebener Fips as dealt
    played: Ints  # with Ruten and a late Durch where they were added; FIPS for any Siebener Fips
    trump: Ints
    kept: Ints  # the declarer's five cards
    made: Ints  # 1 if the bid's tricks were taken, even if a late Durch then failed
    score: Ints

    def advantage(self, seat: Ints | int) -> np.ndarray:
        """The score of a seat (1 to 4) less the mean of the others'."""
        return np.where(self.declarer == seat - 1, self.score, -self.score / 3)


def packs_of(cards: Ints) -> Ints:
    """Deal each row of 25 card numbers, as `Deal.from_pack` does."""
    return np.add.reduceat(1 << cards, [0, 5, 10, 15, 20, 22], axis=1)


def shuffle_packs(count: int, seed: int) -> Ints:
    return packs_of(np.random.default_rng(seed).permuted(np.tile(np.arange(25), (count, 1)), axis=1))


def card_players(skills: Ints, seed: int) -> "Players":
    """Players for one thread. The network and the search are compiled in only where `skills` seat them."""
    from kiebitz.fipsen.cardplay.loop import Players
    from kiebitz.fipsen.cardplay.searching import new_search

    if not skills.any():
        CARD_PLAY.wait()
        return Players(card_network(), trick_table())
    search = new_search(skills.max(), subseed(seed, "play"))
    return Players(None if skills.all() else card_network(), trick_table(), search)


def play_contracts(
    packs: Ints,
    declarers: ArrayLike,
    codes: ArrayLike,
    rules: Rules,
    seed: int,
    *,
    skills: ArrayLike | None = EQUAL_SKILLS,
    rows: ArrayLike | None = None,
    suits: ArrayLike = ANY_SUIT,
    keep: ArrayLike = 0,
    said: ArrayLike = 0,
) -> Outcomes:
    """Play a contract on each pack, or on the packs that `rows` names.

    `skills` are the worlds that seats 1 to 4 solve for a card, or 0 for the network, which hears what was
    `said`; there may be a row of them for each contract. None plays with open cards. The declarer names
    trumps out of `suits` (diamonds for a Ruten), and keeps the cards `keep`, or chooses by the table if 0.
    """
    suits = np.where(np.asarray(codes) & RUTEN, ONLY_DIAMONDS, suits)
    columns = np.broadcast_arrays(
        np.arange(len(packs)) if rows is None else rows, declarers, codes, suits, keep
    )
    orders = np.column_stack(columns).astype(np.int64)
    playing = columns[1] >= 0
    results, played = np.zeros_like(orders), np.zeros_like(orders[playing])
    common = np.ascontiguousarray(packs), orders[playing], policy.lead_offsets(rules)
    if skills is None:
        from kiebitz.fipsen.cardplay.open_cards import play_open

        play_open(*common, trick_table(), played, np.zeros(1, np.int64))
    else:
        from kiebitz.fipsen.cardplay.loop import play_orders

        heard = np.broadcast_to(said, len(orders))[playing].astype(np.int64)
        seated = np.broadcast_to(skills, (len(orders), 4))[playing].astype(np.int64)
        play_orders(card_players(np.asarray(skills), seed), *common, heard, seated, played)
    results[playing] = played
    return Outcomes(columns[1].copy(), columns[2].copy(), *results.T)


def finish_auctions(
    packs: Ints,
    auction: Auction,
    bidders: "Bidders",
    seed: int,
    *,
    rows: ArrayLike | None = None,
    as_listed: bool = False,
    noting: bool = False,
) -> "Auctions":
    """Let `bidders` finish an auction on each pack, or on those that `rows` names. See `bid_out`."""
    from kiebitz.fipsen.cardplay.bidding_out import Auctions, bid_out
    from kiebitz.fipsen.cardplay.orders import ROW

    wanted = np.arange(len(packs)) if rows is None else np.asarray(rows)
    widths = (5,), (), (), (len(bidders.log) if noting else 0,)
    auctions = Auctions(*(np.zeros((len(wanted), *width), np.int64) for width in widths))
    auctions.orders[:, ROW], bidders.state[0] = wanted, subseed(seed, "calls")
    bid_out(bidders, trick_table(), calls_of(auction), np.ascontiguousarray(packs), as_listed, auctions)
    return auctions


def play_auctions(
    packs: Ints, auctions: "Auctions", rules: Rules, seed: int, skills: ArrayLike | None = BY_NETWORK
) -> Outcomes:
    """Play what came of some auctions."""
    rows, declarers, codes, suits, _ = auctions.orders.T
    return play_contracts(
        packs, declarers, codes, rules, seed, skills=skills, rows=rows, suits=suits, said=auctions.said
    )


def play_noted(
    packs: Ints, auctions: "Auctions", rules: Rules, seed: int, skills: ArrayLike
) -> tuple[Outcomes, "Plays"]:
    """The same deals as `play_auctions` plays, with a note of every card."""
    from kiebitz.fipsen.cardplay.loop import NOT_OFFERED, Plays, play_noting

    _, declarers, codes, _, _ = auctions.orders.T.copy()
    playing, size = declarers >= 0, len(declarers)
    outcomes, seated = np.zeros((size, 5), np.int64), np.broadcast_to(skills, (size, 4)).astype(np.int64)
    plays = Plays(np.zeros((size, 20, 2), np.int64), np.zeros(size, np.int64), np.full(size, NOT_OFFERED))
    played, noted = outcomes[playing], Plays(*(column[playing] for column in plays))
    players = card_players(np.asarray(skills), seed)._replace(log=np.zeros((20, 2), np.int64))
    orders = np.ascontiguousarray(packs), auctions.orders[playing], policy.lead_offsets(rules)
    play_noting(
        players, *orders, auctions.said[playing], seated[playing], played, noted, np.zeros(5, np.int64)
    )
    for whole, part in zip((outcomes, *plays), (played, *noted), strict=True):
        whole[playing] = part
    return Outcomes(declarers, codes, *outcomes.T), plays


def bid_and_play(
    packs: Ints, auction: Auction, bidders: "Bidders", seed: int, skills: ArrayLike | None = BY_NETWORK
) -> Outcomes:
    """Let `bidders` finish an auction on each pack, and play what comes of it."""
    return play_auctions(packs, finish_auctions(packs, auction, bidders, seed), auction.rules, seed, skills)


def dealt_fips(packs: Ints, outcomes: Outcomes) -> None:
    """Overwrite the outcome of each deal on which somebody was dealt a Siebener Fips."""
    hands = packs[:, :4]
    deals, seats = np.nonzero((hands & SEVENS == SEVENS) & (hands & ACES != 0))
    fips: list[Ints | int] = [seats, FIPS, FIPS, -1, hands[deals, seats], 1, FIPS_SCORE]
    for column, value in zip(outcomes, fips, strict=True):
        column[deals] = value
