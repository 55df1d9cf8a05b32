"""Fipsen deals by the released players, into rows. A deal's rows depend only on the rules, the seed and its number."""

from collections.abc import Iterator

import numpy as np

from kiebitz.cards import SUITS
from kiebitz.compute.work import subseed
from kiebitz.fipsen import Auction, Rules
from kiebitz.fipsen.game.codes import (
    ANY_SUIT,
    DURCH,
    FIPS,
    HAND,
    KIEKER,
    NUMBER,
    ONLY_DIAMONDS,
    RUTEN,
    SKAT,
    SPARE,
)
from kiebitz.fipsen.game.pack import CARDS
from kiebitz.fipsen.game.tricks import PLAY_ON, STOP
from kiebitz.fipsen.policy import bidding as policy
from kiebitz.fipsen.policy.bidding import Ints, Worth
from kiebitz.fipsen.policy.tables import trick_table
from kiebitz.fipsen.selfplay import SKILL, Outcomes, dealt_fips, shuffle_packs
from kiebitz.fipsen.values.blind_play import NOT_OFFERED, new_desk, play_recorded
from kiebitz.results import Json
from kiebitz.study.fipsen.experiments import CONTRACT_NAMES, Block, replays, result_of, trials
from kiebitz.study.fipsen.hands import text_of
from kiebitz.study.settings import GAMES

_BLOCK = GAMES["fipsen"].chunk


def shuffled_block(rules: Rules, seed: int, deals: range) -> Block:
    """The block in which some deals lie. It is always shuffled whole."""
    first = deals.start - deals.start % _BLOCK
    seed = subseed(seed, "block", first)
    return Block(shuffle_packs(_BLOCK, seed), first, np.array(deals) - first, rules, seed)


def as_dealt(hands: list[int]) -> Json:
    """A deal's row before the first call."""
    whole: Json = {f"hand_{seat + 1}": text_of(hands[seat]) for seat in range(4)}
    return whole | {"skat": text_of(hands[SKAT]), "spare": text_of(hands[SPARE]), "auction": "", "plays": ""}


def play(rules: Rules, seed: int, deals: range) -> dict[str, list[Json]]:
    """The rows of some deals of one block."""
    block = shuffled_block(rules, seed, deals)
    first = block.first
    worth = policy.table_worth(block.packs[:, :SKAT], rules)
    declarers, bids = policy.finish(Auction(rules), worth)
    outcomes = Outcomes(declarers, bids, *np.zeros((5, _BLOCK), np.int64))
    dealt_fips(block.packs, outcomes)
    tables: dict[str, list[Json]] = {"deals": [], "decisions": []}
    for row in block.rows.tolist():
        whole, decisions = _play_deal(block, row, worth[row], outcomes)
        tables["deals"].append({"deal": first + row, **whole})
        for number, (seat, phase, trick, hand, choice) in enumerate(decisions, 1):
            made = {"seat": seat + 1, "phase": phase, "trick": trick, "hand": text_of(hand), "choice": choice}
            tables["decisions"].append({"deal": first + row, "decision": number, **made})
    return tables | {"trials": trials(block, worth), "replays": replays(block, outcomes)}


Decision = tuple[int, str, int | None, int, str]  # seat from 0, phase, trick, hand and choice


def _auction(rules: Rules, worth: Worth) -> Auction:
    auction = Auction(rules)
    while auction.turn:
        auction = auction.after(policy.next_call(auction, worth[auction.turn - 1]))
    return auction


def _play_deal(block: Block, row: int, worth: Worth, outcomes: Outcomes) -> tuple[Json, list[Decision]]:
    """A deal's row and its decisions. Its entry in `outcomes` comes with the auction's result, and is completed."""
    declarer, bid = int(outcomes.declarer[row]), int(outcomes.bid[row])
    hands: list[int] = block.packs[row].tolist()
    whole = as_dealt(hands)
    decisions: list[Decision] = []
    if bid != FIPS:
        auction = _auction(block.rules, worth)
        whole["auction"] = str(auction)
        decisions += [(seat - 1, "auction", None, hands[seat - 1], str(word)) for seat, word in auction.calls]
    if bid != FIPS and declarer >= 0:
        plays, durch_wins = _play_cards(block, row, outcomes)
        played, kept = outcomes.played[row], int(outcomes.kept[row])
        in_reach = (
            hands[declarer] | (0 if bid & HAND else hands[SKAT]) | (hands[SPARE] if bid & KIEKER else 0)
        )
        if played != FIPS:
            whole |= {"trump": SUITS[outcomes.trump[row]], "discard": text_of(in_reach ^ kept)}
            whole["plays"] = " ".join(CARDS[card] for card in plays[:, 1])
            whole["durch_wins"] = None if durch_wins == NOT_OFFERED else bool(durch_wins)
            if in_reach != kept:
                decisions.append((declarer, "discard", None, in_reach, whole["discard"]))
            decisions.append((declarer, "trumps", None, kept, whole["trump"]))
            hands[declarer] = kept
            offer_after = 0 if durch_wins == NOT_OFFERED else 4 * (bid & NUMBER)
            decisions += card_play(hands, plays, declarer, offer_after, bool(played & DURCH))
    whole["contract"] = CONTRACT_NAMES.get(outcomes.played[row])
    return whole | result_of(outcomes, row), decisions


def _play_cards(block: Block, row: int, outcomes: Outcomes) -> tuple[Ints, int]:
    declarer, bid = outcomes.declarer[row], outcomes.bid[row]
    order = np.array([row, declarer, bid, ONLY_DIAMONDS if bid & RUTEN else ANY_SUIT, 0])
    offset, results = block.rules.lead_offset(int(declarer) + 1), np.zeros((2, 5), np.int64)
    desk = new_desk(SKILL, subseed(block.seed, "play") + row)
    count, durch_wins = play_recorded(block.packs[row], order, offset, SKILL, trick_table(), desk, results)
    desk.plays[:, 0] = desk.plays[:, 0] + declarer & 3
    for column, value in zip(outcomes[2:], results[0], strict=True):
        column[row] = value
    return desk.plays[:count], durch_wins


def card_play(
    hands: list[int], plays: Ints, declarer: int, offer_after: int, risked: bool
) -> Iterator[Decision]:
    for number, (seat, card) in enumerate(plays.tolist()):
        yield seat, "play", number // 4 + 1, hands[seat], CARDS[card]
        hands[seat] ^= 1 << card
        if number + 1 == offer_after:
            yield declarer, "durch", number // 4 + 2, hands[declarer], PLAY_ON if risked else STOP
