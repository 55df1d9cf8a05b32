"""What else could have happened on the same cards: other contracts (`trials`) and other players (`replays`)."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kiebitz.compute.work import subseed
from kiebitz.fipsen import Auction, Rules
from kiebitz.fipsen.advice.rating import SIEBENER_FIPS
from kiebitz.fipsen.game.codes import FIPS, HAND, KIEKER, LONG_SUITS, RUTEN, SKAT
from kiebitz.fipsen.game.contract import ALL_CONTRACTS
from kiebitz.fipsen.policy import bidding as policy
from kiebitz.fipsen.policy import tables
from kiebitz.fipsen.policy.bidding import CODES, Ints, Worth
from kiebitz.fipsen.selfplay import EQUAL_SKILLS, SKILL, Outcomes, play_contracts
from kiebitz.results import Json
from kiebitz.study.fipsen.hands import shapes_of, text_of

CONTRACT_NAMES = {contract.code: str(contract) for contract in ALL_CONTRACTS} | {FIPS: SIEBENER_FIPS}
OPTIMISM = {"timid 10": -0.1, "bold 5": 0.05, "bold 10": 0.1, "bold 20": 0.2, "bold 30": 0.3}
OTHER_LEAD = "other lead"
NOVICE_SKILL = 1
_HANDS_A_SHAPE = 300  # of all 53,130, each shape sends about this many to trial
_KIEKER_SHARE = 0.25


class Block(NamedTuple):
    """Packs shuffled from one seed. Pack 0 is the deal `first`, and only the packs `rows` are wanted."""

    packs: Ints
    first: int
    rows: Ints
    rules: Rules
    seed: int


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


def trials(block: Block, worth: Worth, skills: tuple[int, ...] = EQUAL_SKILLS) -> list[Json]:
    """Some hands declare without an auction: 2 to 5 with and without the skat, two Ruten games, and Kieker."""
    hands = block.packs[:, :SKAT]
    chances = _trial_chances()[tables.hand_numbers(hands)]
    drawn = np.random.default_rng(subseed(block.seed, "trials")).random(hands.shape) < chances
    menu = np.broadcast_to(CODES & (RUTEN | KIEKER) == 0, worth.shape).copy()
    menu |= (CODES & KIEKER != 0) & (shapes_of(hands).kieker[..., None] == 1)
    for options in (RUTEN, RUTEN | HAND):
        favourite = np.where(options == CODES & (RUTEN | HAND | KIEKER), worth, -np.inf).argmax(axis=-1)
        menu |= favourite[..., None] == np.arange(len(CODES))
    places, seats, columns = np.nonzero((menu & drawn[..., None])[block.rows])
    rows, codes = block.rows[places], CODES[columns]
    outcomes = play_contracts(
        block.packs, seats, codes, block.rules, block.seed, skills=skills, rows=rows, suits=LONG_SUITS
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


def replayed(block: Block, usual: Outcomes, worth: Worth, rules: Rules, skill: int = SKILL) -> Outcomes:
    """The block again, with bidders who go by `worth`, and with `skill` for the seat whose turn it is to differ.

    A deal is played only if something changes: with the same random numbers it would end as `usual` did.
    """
    declarers, bids = policy.finish(Auction(rules), np.ascontiguousarray(worth, np.float32))
    changed = (declarers != usual.declarer) | (bids != usual.bid) | (skill != SKILL)
    changed |= policy.lead_offsets(rules)[declarers] != policy.lead_offsets(block.rules)[declarers]
    outcomes = Outcomes(*(column.copy() for column in usual))
    for seat in range(4):
        rows = block.rows[(changed & (usual.bid != FIPS))[block.rows] & (block.rows % 4 == seat)]
        skills = [skill if other == seat else SKILL for other in range(4)]
        fresh = play_contracts(
            block.packs, declarers[rows], bids[rows], rules, block.seed, skills=skills, rows=rows
        )
        for column, values in zip(outcomes, fresh, strict=True):
            column[rows] = values
    return outcomes


def in_turn(own: Worth, others: Worth) -> Worth:
    """One bidder takes seat 1 on the first deal, seat 2 on the next, and so on round the table."""
    return np.where((np.arange(len(own))[:, None] % 4 == np.arange(4))[..., None], own, others)


def other_lead(rules: Rules) -> Rules:
    return replace(rules, first_lead="forehand" if rules.declarer_leads else "declarer")


def replays(block: Block, usual: Outcomes) -> list[Json]:
    """Each deal again with one seat bidding or playing differently, and under the other first-lead rule."""
    hands, rules = block.packs[:, :SKAT], block.rules
    table, counter = policy.table_worth(hands, rules), policy.winners_worth(hands)
    other = other_lead(rules)
    variants = {
        name: replayed(block, usual, in_turn(policy.table_worth(hands, rules, optimism), table), rules)
        for name, optimism in OPTIMISM.items()
    }
    variants["winners"] = replayed(block, usual, in_turn(counter, table), rules)
    variants["novice"] = replayed(block, usual, in_turn(counter, table), rules, NOVICE_SKILL)
    variants[OTHER_LEAD] = replayed(block, usual, policy.table_worth(hands, other), other)
    return replay_rows(block, variants)


def replay_rows(block: Block, variants: Mapping[str, Outcomes]) -> list[Json]:
    return [
        {"deal": block.first + row, "variant": name, "seat": None if name == OTHER_LEAD else row % 4 + 1}
        | result_of(outcomes, row)
        for row in block.rows.tolist()
        for name, outcomes in variants.items()
    ]
