"""What else could have happened on the same cards: other contracts (`trials`) and other players (`replays`)."""

from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kiebitz.compute.work import subseed
from kiebitz.fipsen import Auction, Rules
from kiebitz.fipsen.advice.rating import SIEBENER_FIPS
from kiebitz.fipsen.cardplay.bidding_out import Auctions
from kiebitz.fipsen.cardplay.orders import DECLARER
from kiebitz.fipsen.game.codes import FIPS, HAND, KIEKER, LONG_SUITS, RUTEN, SKAT
from kiebitz.fipsen.game.contract import ALL_CONTRACTS
from kiebitz.fipsen.game.opponents import Opponents
from kiebitz.fipsen.game.pack import SEATS
from kiebitz.fipsen.play.seating import by_seat, in_turn, seat_by_seat
from kiebitz.fipsen.policy import bidding as policy
from kiebitz.fipsen.policy import tables
from kiebitz.fipsen.policy.bidder import seat_bidders
from kiebitz.fipsen.policy.bidding import CODES, Ints
from kiebitz.fipsen.policy.networks import KINDS, NETWORK, RESPONSE, WINNERS
from kiebitz.fipsen.selfplay import SKILL, Outcomes, finish_auctions, play_auctions, play_contracts
from kiebitz.results import Json
from kiebitz.study.fipsen.hands import shapes_of, text_of
from kiebitz.study.settings import Settings

CONTRACT_NAMES = {contract.code: str(contract) for contract in ALL_CONTRACTS} | {FIPS: SIEBENER_FIPS}
OPTIMISM = {"timid 10": -0.1, "bold 5": 0.05, "bold 10": 0.1, "bold 20": 0.2, "bold 30": 0.3}
OTHER_LEAD, ADVISED = "other lead", "advised"
NOVICE_SKILL = 1
_HANDS_A_SHAPE = 300  # of all 53,130, each shape sends about this many to trial
_KIEKER_SHARE = 0.25


class Block(NamedTuple):
    """Packs shuffled from one seed. Pack 0 is the deal `first`, and only the packs `rows` are wanted."""

    packs: Ints
    first: int
    rows: range
    settings: Settings
    seed: int

    @property
    def skill(self) -> int:
        """The worlds that the players solve for a card; 0 for the network."""
        return 0 if self.settings.by_network else SKILL

    def wanted(self, auctions: Auctions, which: NDArray[np.bool_] | bool = True) -> Auctions:
        """The auctions, with nothing to play on the packs that are not wanted."""
        orders = auctions.orders.copy()
        orders[~(which & (np.arange(len(orders)) >= self.rows.start)), DECLARER] = -1
        return auctions._replace(orders=orders)


class Rival(NamedTuple):
    """How the seat whose turn it is differs from the others. None leaves a thing as it is."""

    kind: int | None = None
    optimism: float = 0.0
    skill: int | None = None
    opposite: int | None = None  # the kind of bidder who sits opposite


USUAL = Rival()


def kinds_at(opponents: Opponents, seat: int) -> list[int]:
    """The kinds of bidder in seats 1 to 4, where one seat has these opponents."""
    own = opponents.seen_from(seat % 4 + 1, seat).at(seat, seat % 4 + 1)
    return [KINDS[own if other == seat else opponents.at(other, seat)] for other in SEATS]


def best_bidder(opponents: Opponents) -> int:
    """The kind of bidder that does best against them, without search."""
    return NETWORK if str(opponents) == "network" else RESPONSE


def bid_block(block: Block, rules: Rules, rival: Rival = USUAL, noting: bool = False) -> Auctions:
    """The auctions up to the block's last wanted pack."""

    def bid(seat: int, rows: Ints) -> Auctions:
        kinds = kinds_at(block.settings.opponents, seat)
        for place, kind in ((seat - 1, rival.kind), ((seat + 1) % 4, rival.opposite)):
            if kind is not None:
                kinds[place] = kind
        bidders, as_listed = seat_bidders(0, kinds), not block.settings.by_network
        bidders.optimism[seat - 1] = rival.optimism
        return finish_auctions(
            block.packs, Auction(rules), bidders, block.seed, rows=rows, as_listed=as_listed, noting=noting
        )

    return seat_by_seat(in_turn(block.rows.stop), bid)


def result_of(outcomes: Outcomes, row: int) -> Json:
    if outcomes.declarer[row] < 0:
        return {"score": 0}
    found = {"declarer": int(outcomes.declarer[row]) + 1, "bid": CONTRACT_NAMES[outcomes.bid[row]]}
    return found | {"made": bool(outcomes.made[row]), "score": int(outcomes.score[row])}


@cache
def _trial_chances() -> NDArray[np.float64]:
    """Each hand's chance of a trial. Rare shapes are favoured, by nothing but the hand itself."""
    hands = tables.all_hands()
    shapes = shapes_of(hands)
    kind = 100 * shapes.length + 10 * shapes.head + shapes.side_aces
    chances = np.maximum(_HANDS_A_SHAPE / np.bincount(kind)[kind], _KIEKER_SHARE * shapes.kieker)
    return np.minimum(chances, 1)


def trials(block: Block) -> list[Json]:
    """Some hands declare without an auction: 2 to 5 with and without the skat, two Ruten games, and Kieker."""
    hands, rules = block.packs[:, :SKAT], block.settings.rules
    worth = policy.table_worth(hands, rules)
    chances = _trial_chances()[tables.hand_numbers(hands)]
    drawn = np.random.default_rng(subseed(block.seed, "trials")).random(hands.shape) < chances
    menu = np.broadcast_to(CODES & (RUTEN | KIEKER) == 0, worth.shape).copy()
    menu |= (CODES & KIEKER != 0) & (shapes_of(hands).kieker[..., None] == 1)
    for options in (RUTEN, RUTEN | HAND):
        favourite = np.where(options == CODES & (RUTEN | HAND | KIEKER), worth, -np.inf).argmax(axis=-1)
        menu |= favourite[..., None] == np.arange(len(CODES))
    places, seats, columns = np.nonzero((menu & drawn[..., None])[block.rows])
    rows, codes = block.rows.start + places, CODES[columns]
    outcomes = play_contracts(
        block.packs, seats, codes, rules, block.seed, skills=block.skill, rows=rows, suits=LONG_SUITS
    )
    return [
        {
            "deal": block.first + row,
            "seat": seat + 1,
            "hand": text_of(int(hands[row, seat])),
            "weight": 1 / chances[row, seat],
            "contract": CONTRACT_NAMES[CODES[column]],
            "pick": float(worth[row, seat, column]),
            "made": bool(made),
            "score": score,
        }
        for row, seat, column, made, score in np.column_stack(
            [rows, seats, columns, outcomes.made, outcomes.score]
        ).tolist()
    ]


def _replayed(block: Block, auctions: Auctions, usual: Outcomes, rules: Rules, rival: Rival) -> Outcomes:
    """The block again, with a rival or under other rules.

    A deal is played only if something changes: with the same random numbers it would end as `usual` did.
    """
    fresh = bid_block(block, rules, rival)
    changed = (fresh.orders != auctions.orders).any(axis=1) | (fresh.said != auctions.said)
    moved = policy.lead_offsets(rules) != policy.lead_offsets(block.settings.rules)
    changed |= moved[fresh.orders[:, DECLARER]] | (rival.skill is not None)
    undealt = usual.bid != FIPS
    skills = block.skill if rival.skill is None else by_seat(in_turn(len(changed)), rival.skill, block.skill)
    played = play_auctions(block.packs, block.wanted(fresh, changed), rules, block.seed, skills)
    outcomes = Outcomes(*np.where(changed & undealt, played, usual))
    return outcomes._replace(bid=np.where(undealt, fresh.bids, FIPS))


def other_lead(rules: Rules) -> Rules:
    return replace(rules, first_lead="forehand" if rules.declarer_leads else "declarer")


def replays(block: Block, auctions: Auctions, usual: Outcomes) -> list[Json]:
    """Each deal again with one seat bidding or playing differently, and under the other first-lead rule."""
    rules = block.settings.rules
    rivals = {name: Rival(optimism=optimism) for name, optimism in OPTIMISM.items()}
    good = best_bidder(block.settings.opponents) if block.settings.by_network else None
    rivals |= {"winners": Rival(WINNERS, opposite=good), "novice": Rival(WINNERS, 0.0, NOVICE_SKILL, good)}
    if good == RESPONSE:  # at the other tables the usual players are the good ones
        rivals[ADVISED] = Rival(good)
    variants = {name: _replayed(block, auctions, usual, rules, rival) for name, rival in rivals.items()}
    variants[OTHER_LEAD] = _replayed(block, auctions, usual, other_lead(rules), USUAL)
    return [
        {"deal": block.first + row, "variant": name, "seat": None if name == OTHER_LEAD else row % 4 + 1}
        | result_of(outcomes, row)
        for row in block.rows
        for name, outcomes in variants.items()
    ]
