"""Fipsen deals by the networks, into rows. A deal's rows depend only on the rules, the seed and its number."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

import numpy as np

from kiebitz.compute.stopping import checkpoint
from kiebitz.compute.work import subseed
from kiebitz.fipsen.advice.rating import SIEBENER_FIPS
from kiebitz.fipsen.game.codes import SKAT
from kiebitz.fipsen.game.contract import Contract
from kiebitz.fipsen.game.deal import Deal, View
from kiebitz.fipsen.game.pack import SEATS, cards_of
from kiebitz.fipsen.game.tricks import PLAY_ON
from kiebitz.fipsen.players.computer import NetworkPlayer, WinnersPlayer
from kiebitz.fipsen.policy.bidding import table_worth
from kiebitz.fipsen.rules import Rules
from kiebitz.fipsen.selfplay import BY_NETWORK, shuffle_packs
from kiebitz.results import Json
from kiebitz.study.fipsen.experiments import NOVICE_SKILL, OPTIMISM, OTHER_LEAD, Block, other_lead, trials
from kiebitz.study.fipsen.rivals import BoldBidder, CountingBidder
from kiebitz.study.fipsen.valuing import choices, trick_of

BLOCK = 1000  # deals that are shuffled together, as for the released players
ANALYSED = 10  # of the decisions with a choice, one in so many is analysed
Table = Mapping[int, Callable[[View], str]]  # who acts in each seat


def play(rules: Rules, seed: int, deals: range) -> dict[str, list[Json]]:
    """The rows of some deals of one block."""
    first = deals.start - deals.start % BLOCK
    seed = subseed(seed, "block", first)
    block = Block(shuffle_packs(BLOCK, seed), first, np.array(deals) - first, rules, seed)
    tables: dict[str, list[Json]] = {"deals": [], "decisions": [], "moves": [], "replays": []}
    for row in block.rows.tolist():
        checkpoint()
        pack = tuple(card for cards in block.packs[row].tolist() for card in cards_of(cards))
        for name, rows in _play_deal(pack, rules, SEATS[row % 4], subseed(seed, "deal", row)).items():
            tables[name] += [{"deal": first + row, **own} for own in rows]
    return tables | {"trials": trials(block, table_worth(block.packs[:, :SKAT], rules), BY_NETWORK)}


def _states(deal: Deal, table: Table) -> Iterator[Deal]:
    yield deal
    while deal.turn:
        deal = deal.apply(table[deal.turn](deal.view(deal.turn)))
        yield deal


def _as_bid(end: Deal, declarer: int) -> Contract:
    """The contract that the declarer chose on his first five cards: without a Ruten or Durch that came later."""
    allowed, played = end.view(declarer).open_contracts(), end.contract
    if played is None:  # a Siebener Fips from the skat
        return allowed[0]
    named = played if played in allowed else replace(played, durch=False)
    plain = replace(named, ruten=False)
    return plain if end.took_skat and plain in allowed else named


def _result(end: Deal) -> Json:
    declarer = end.fips or end.auction.declarer
    if declarer is None:
        return {"score": 0}
    bid = _as_bid(end, declarer) if end.auction.declarer else None
    made = bid is None or end.play is None or end.play.taken >= bid.need
    return {"declarer": declarer, "bid": str(bid or SIEBENER_FIPS), "made": made, "score": sum(end.scores)}


def _play_deal(pack: tuple[str, ...], rules: Rules, odd_seat: int, seed: int) -> dict[str, list[Json]]:
    table = dict.fromkeys(SEATS, NetworkPlayer(seed).act)
    states = list(_states(Deal.from_pack(pack, rules), table))
    start, end = states[0], states[-1]
    whole: Json = {f"hand_{seat}": " ".join(start.hands[seat - 1]) for seat in SEATS}
    whole |= {
        "skat": " ".join(start.skat),
        "spare": " ".join(start.spare),
        "auction": str(end.auction),
        "plays": "",
    }
    if end.fips:
        whole["contract"] = SIEBENER_FIPS
    elif end.play:
        whole |= {"contract": str(end.contract), "trump": end.play.trump, "discard": " ".join(end.discards)}
        whole["plays"] = " ".join(end.play.cards)
    decisions: list[Json] = []
    moves: list[Json] = []
    for number, (state, (seat, action)) in enumerate(zip(states, end.history, strict=False), 1):
        view = state.view(seat)
        analysed = subseed(seed, "share", number) % ANALYSED == 0 and len(view.legal_actions()) > 1
        if analysed:
            moves += [{"decision": number, **row} for row in _analyse(view, subseed(seed, "depth", number))]
        if view.phase == "durch":
            *_, played_on = _states(state.apply(PLAY_ON), table)
            whole["durch_wins"] = sum(played_on.scores) > 0
        facts = {"decision": number, "seat": seat, "phase": view.phase, "trick": trick_of(view)}
        facts |= {
            "calls_so_far": str(view.auction),
            "plays_so_far": " ".join(view.play.cards) if view.play else "",
        }
        decisions.append(facts | {"hand": " ".join(view.hand), "choice": action, "analysed": analysed})
    replays = _replays(pack, end, table, odd_seat, seed)
    return {"deals": [whole | _result(end)], "decisions": decisions, "moves": moves, "replays": replays}


def _analyse(view: View, seed: int) -> list[Json]:
    """Each action is picked on some worlds and judged on others."""
    picks, values = (choices(view, subseed(seed, use)) for use in ("pick", "judge"))
    return [
        {"move": action, "pick": picks[action].value}
        | {key: getattr(values[action], key) for key in ("value", "ci95", "make")}
        for action in view.legal_actions()
        if action in picks and action in values
    ]


def _replays(pack: tuple[str, ...], usual: Deal, table: Table, seat: int, seed: int) -> list[Json]:
    """The deal again with one seat bidding or playing differently, and under the other first-lead rule."""
    bidders = {name: BoldBidder(seed, optimism).act for name, optimism in OPTIMISM.items()}
    ends = {}
    for name, rival in (bidders | {"winners": CountingBidder(seed).act}).items():
        for state in _states(usual.start, {**table, seat: rival}):
            if state.play and state.history == usual.history[: len(state.history)]:
                state = usual  # the same players go on from the same start of play
                break
        ends[name] = state
    *_, ends["novice"] = _states(usual.start, {**table, seat: WinnersPlayer(seed, NOVICE_SKILL).act})
    *_, ends[OTHER_LEAD] = _states(Deal.from_pack(pack, other_lead(usual.rules)), table)
    return [
        {"variant": name, "seat": None if name == OTHER_LEAD else seat} | _result(end)
        for name, end in ends.items()
    ]
