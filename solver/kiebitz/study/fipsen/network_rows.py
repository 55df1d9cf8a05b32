"""Fipsen deals by the networks, into rows. A deal's rows depend only on the rules, the seed and its number."""

from collections.abc import Iterator
from itertools import takewhile

import numpy as np

from kiebitz.cards import SUITS
from kiebitz.compute.stopping import checkpoint
from kiebitz.compute.work import subseed
from kiebitz.fipsen.game.auction import Auction, Call
from kiebitz.fipsen.game.codes import DURCH, FIPS, HAND, KIEKER, NUMBER, SKAT, SPARE
from kiebitz.fipsen.game.deal import LEAVE_SKAT, TAKE_SKAT, Deal
from kiebitz.fipsen.game.pack import CARDS, cards_of
from kiebitz.fipsen.game.tricks import PLAY_ON
from kiebitz.fipsen.policy.bidder import calls_of, seat_bidders, word_of
from kiebitz.fipsen.policy.bidding import Ints, table_worth
from kiebitz.fipsen.policy.networks import WINNERS, card_network
from kiebitz.fipsen.policy.tables import trick_table
from kiebitz.fipsen.rules import Rules
from kiebitz.fipsen.selfplay import BY_NETWORK, Outcomes, dealt_fips, play_contracts
from kiebitz.fipsen.values.network_play import Players
from kiebitz.fipsen.values.open_play import CODE
from kiebitz.results import Json
from kiebitz.study.fipsen import experiments
from kiebitz.study.fipsen.experiments import CONTRACT_NAMES, Block, result_of
from kiebitz.study.fipsen.hands import text_of
from kiebitz.study.fipsen.noting import MOST_CALLS, NOT_OFFERED, Auctions, Rival, bid_noting, play_noting
from kiebitz.study.fipsen.rows import Decision, as_dealt, card_play, shuffled_block
from kiebitz.study.fipsen.valuing import choices

ANALYSED = 400  # of so many deals, the first has all its choices analysed


def play(rules: Rules, seed: int, deals: range) -> dict[str, list[Json]]:
    """The rows of some deals of one block."""
    block = shuffled_block(rules, seed, deals)
    auctions, outcomes = bid_and_play(block, rules)
    players = Players(card_network(), trick_table())
    tables: dict[str, list[Json]] = {"deals": [], "decisions": [], "moves": []}
    for row in block.rows.tolist():
        whole, decisions = _noted_deal(block, row, players, auctions, outcomes)
        moves = list(_analysed(block, row, decisions)) if (block.first + row) % ANALYSED == 0 else []
        rows = {
            "deals": [whole],
            "decisions": _decision_rows(whole["auction"], decisions, moves),
            "moves": moves,
        }
        for name, own in rows.items():
            tables[name] += [{"deal": block.first + row, **one} for one in own]
    trials = experiments.trials(block, table_worth(block.packs[:, :SKAT], rules), BY_NETWORK)
    return tables | {"trials": trials, "replays": experiments.replay_rows(block, _variants(block))}


def bid_and_play(
    block: Block, rules: Rules, rival: Rival | None = None, skill: int = 0
) -> tuple[Auctions, Outcomes]:
    """The block up to its last wanted pack. With a `skill`, the rival solves so many worlds for a card."""
    packs = block.packs[: block.rows.max() + 1]
    size = len(packs)
    noted = Auctions(*(np.zeros((size, *shape), np.int64) for shape in ((5,), (), (), (MOST_CALLS, 2))))
    bidders = seat_bidders(subseed(block.seed, "calls"))
    bid_noting(bidders, trick_table(), calls_of(Auction(rules)), packs, rival or Rival(), noted)
    _, declarers, codes, suits, _ = noted.orders.T
    skills = skill * (np.arange(size)[:, None] % 4 == np.arange(4))
    outcomes = play_contracts(
        packs, declarers, codes, rules, block.seed, skills=skills, suits=suits, said=noted.said
    )._replace(bid=noted.bids.copy())
    dealt_fips(packs, outcomes)
    return noted, outcomes


def _variants(block: Block) -> dict[str, Outcomes]:
    ways = {name: (block.rules, Rival(optimism=own), 0) for name, own in experiments.OPTIMISM.items()} | {
        "winners": (block.rules, Rival(WINNERS), 0),
        "novice": (block.rules, Rival(WINNERS), experiments.NOVICE_SKILL),
        experiments.OTHER_LEAD: (experiments.other_lead(block.rules), Rival(), 0),
    }
    return {name: bid_and_play(block, *way)[1] for name, way in ways.items()}


def _noted_deal(
    block: Block, row: int, players: Players, auctions: Auctions, outcomes: Outcomes
) -> tuple[Json, list[Decision]]:
    hands: list[int] = block.packs[row].tolist()
    declarer, bid, played, trump, kept = (int(column[row]) for column in outcomes[:5])
    whole = as_dealt(hands) | result_of(outcomes, row) | {"contract": CONTRACT_NAMES.get(played)}
    if bid == FIPS:
        return whole, []
    calls = list(takewhile(lambda call: call[0] >= 0, auctions.calls[row].tolist()))
    decisions: list[Decision] = [(seat, "auction", None, hands[seat], str(word_of(n))) for seat, n in calls]
    whole["auction"] = ", ".join(str(Call(seat + 1, word_of(choice))) for seat, choice in calls)
    if declarer < 0:
        return whole, decisions
    decisions.append((declarer, "skat", None, hands[declarer], LEAVE_SKAT if bid & HAND else TAKE_SKAT))
    if played == FIPS:
        return whole, decisions

    order, plays = auctions.orders[row], np.zeros((20, 2), np.int64)
    offset, late = block.rules.lead_offset(declarer + 1), bool(played & ~order[CODE] & DURCH)
    count, durch_wins = play_noting(
        players, block.packs[row], order, offset, auctions.said[row], late, np.zeros(5, np.int64), plays
    )
    in_reach = hands[declarer] | (0 if bid & HAND else hands[SKAT]) | (hands[SPARE] if bid & KIEKER else 0)
    whole |= {"trump": SUITS[trump], "discard": text_of(in_reach ^ kept), "plays": _cards_of(plays[:count])}
    if in_reach != kept:
        decisions.append((declarer, "discard", None, in_reach, text_of(in_reach ^ kept)))
    announced = order[CODE] & DURCH and bid & NUMBER < 5
    decisions.append(
        (declarer, "trumps", None, kept, f"{SUITS[trump]} {PLAY_ON}" if announced else SUITS[trump])
    )
    hands[declarer], offer_after = kept, 0
    if durch_wins != NOT_OFFERED:
        whole["durch_wins"], offer_after = bool(durch_wins), 4 * (bid & NUMBER)
    return whole, [*decisions, *card_play(hands, plays[:count], declarer, offer_after, late)]


def _cards_of(plays: Ints) -> str:
    return " ".join(CARDS[card] for card in plays[:, 1])


def _decision_rows(auction: str, decisions: list[Decision], moves: list[Json]) -> list[Json]:
    analysed, rows, calls, cards = {move["decision"] for move in moves}, [], "", ""
    for number, (seat, phase, trick, hand, choice) in enumerate(decisions, 1):
        rows.append(
            {"decision": number, "seat": seat + 1, "phase": phase, "trick": trick, "hand": text_of(hand)}
            | {"choice": choice, "calls_so_far": calls, "plays_so_far": cards, "analysed": number in analysed}
        )
        if phase == "auction":
            calls = ", ".join(auction.split(", ")[:number])
        elif phase == "play":
            cards = f"{cards} {choice}".lstrip()
    return rows


def _analysed(block: Block, row: int, decisions: list[Decision]) -> Iterator[Json]:
    """Each action is picked on some worlds and judged on others."""
    pack = tuple(card for cards in block.packs[row].tolist() for card in cards_of(cards))
    deal = Deal.from_pack(pack, block.rules)
    for number, (seat, *_, choice) in enumerate(decisions, 1):
        checkpoint()
        view = deal.view(seat + 1)
        if len(legal := view.legal_actions()) > 1:
            picks, values = (
                choices(view, subseed(block.seed, use, row, number)) for use in ("pick", "judge")
            )
            for action in legal:
                if action in picks and action in values:
                    figures = {key: getattr(values[action], key) for key in ("value", "ci95", "make")}
                    yield {"decision": number, "move": action, "pick": picks[action].value} | figures
        deal = deal.apply(choice)
