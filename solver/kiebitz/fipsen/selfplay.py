"""Many deals at once, as arrays: shuffle, bid from the table, and play blind or with open cards.

    packs = shuffle_packs(1000, seed)                    # [deal, seats 1-4 | skat | spare]
    worth = policy.table_worth(packs[:, :4], rules)      # [deal, seat, contract]; edit it for other bidders
    outcomes = play_deals(packs, worth, rules, seed)

`bid_and_play` seats the networks, and `play_contracts` skips the auction.
All of it releases the GIL and depends only on its arguments.
"""

from collections.abc import Sequence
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
from kiebitz.fipsen.policy.bidding import Ints, Worth
from kiebitz.fipsen.policy.networks import card_network
from kiebitz.fipsen.policy.tables import trick_table
from kiebitz.fipsen.rules import Rules

if TYPE_CHECKING:
    from kiebitz.fipsen.policy.call_network import Bidders

SKILL = 32  # the worlds that a blind player solves for each card
EQUAL_SKILLS = (SKILL,) * 4
BY_NETWORK = (0,) * 4
CARD_PLAY = Ahead("card_play", Path(__file__).parent / "values" / "network_play.py")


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


def shuffle_packs(count: int, seed: int) -> Ints:
    cards = np.random.default_rng(seed).permuted(np.tile(1 << np.arange(25), (count, 1)), axis=1)
    return np.add.reduceat(cards, [0, 5, 10, 15, 20, 22], axis=1)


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
        from kiebitz.fipsen.values.open_play import play_open

        play_open(*common, trick_table(), played, np.zeros(1, np.int64))
    else:
        heard, seated = np.broadcast_to(said, len(orders)), np.broadcast_to(skills, (len(orders), 4))
        _play_blind(*common, heard[playing].astype(np.int64), seated[playing].astype(np.int64), seed, played)
    results[playing] = played
    return Outcomes(columns[1].copy(), columns[2].copy(), *results.T)


def _play_blind(
    packs: Ints, orders: Ints, offsets: Ints, said: Ints, skills: Ints, seed: int, outcomes: Ints
) -> None:
    """Each kernel is loaded only where its players are seated."""
    if not skills.any():
        from kiebitz.fipsen.values.network_play import Players, play_orders

        CARD_PLAY.wait()
        return play_orders(Players(card_network(), trick_table()), packs, orders, offsets, said, outcomes)
    from kiebitz.fipsen.values.blind_play import new_desk, play_blind

    desk = new_desk(skills.max(), subseed(seed, "play"))
    if skills.all():
        return play_blind(packs, orders, offsets, trick_table(), outcomes, skills, desk)
    from kiebitz.fipsen.values.mixed_play import Players, play_mixed

    return play_mixed(
        Players(card_network(), trick_table()), packs, orders, offsets, said, outcomes, skills, desk
    )


def bid_and_play(
    packs: Ints, auction: Auction, bidders: "Bidders", seed: int, skills: ArrayLike | None = BY_NETWORK
) -> Outcomes:
    """Let `bidders` finish an auction on each pack, and play what comes of it."""
    from kiebitz.fipsen.values.network_play import bid_out

    orders, said = np.zeros((len(packs), 5), np.int64), np.zeros(len(packs), np.int64)
    bidders.state[0] = subseed(seed, "calls")
    bid_out(bidders, trick_table(), calls_of(auction), packs, orders, said)
    _, declarers, codes, suits, _ = orders.T
    return play_contracts(packs, declarers, codes, auction.rules, seed, skills=skills, suits=suits, said=said)


def dealt_fips(packs: Ints, outcomes: Outcomes) -> None:
    """Overwrite the outcome of each deal on which somebody was dealt a Siebener Fips."""
    hands = packs[:, :4]
    deals, seats = np.nonzero((hands & SEVENS == SEVENS) & (hands & ACES != 0))
    fips: list[Ints | int] = [seats, FIPS, FIPS, -1, hands[deals, seats], 1, FIPS_SCORE]
    for column, value in zip(outcomes, fips, strict=True):
        column[deals] = value


def play_deals(
    packs: Ints, worth: Worth, rules: Rules, seed: int, *, skills: Sequence[int] | None = EQUAL_SKILLS
) -> Outcomes:
    """Whole deals from the first call to the score, with bidders who go by `worth`."""
    declarers, codes = policy.finish(Auction(rules), np.ascontiguousarray(worth, np.float32))
    outcomes = play_contracts(packs, declarers, codes, rules, seed, skills=skills)
    dealt_fips(packs, outcomes)
    return outcomes
