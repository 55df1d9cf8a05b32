"""Playing Schnapsen deals into rows. A deal's rows depend only on the rules, the seed and its number."""

import numpy as np

from kiebitz.cards import SUITS
from kiebitz.compute.work import subseed
from kiebitz.results import Json
from kiebitz.schnapsen import Deal, Rules, open_card_values
from kiebitz.schnapsen.game.pack import PACK
from kiebitz.schnapsen.values.assessing import Assessor, ByInstinct, ByNetwork
from kiebitz.study.schnapsen.depth import analyse
from kiebitz.study.schnapsen.player import choose

SHARE = 0.25  # of the decisions with more than one legal move, these are analysed in depth
PLAYERS = ("leader", "dealer")
_NOTHING_KNOWN = dict.fromkeys(("known", "not_held", "shown", "hints", "history"), "") | {
    "pending": 0,
    "opp_pending": 0,
}


def _shuffled(rules: Rules, seed: int) -> Deal:
    """A random deal, with the suits turned so that spades are trumps."""
    cards = [PACK[place] for place in np.random.default_rng(seed).permutation(len(PACK))]
    turn = SUITS.index(cards[-1][1])
    return Deal.from_cards([card[0] + SUITS[SUITS.index(card[1]) - turn] for card in cards], rules)


def play(rules: Rules, seed: int, deals: range, kind: type[Assessor] = ByInstinct) -> dict[str, list[Json]]:
    tables: dict[str, list[Json]] = {"deals": [], "decisions": [], "moves": []}
    for number in deals:
        for name, rows in _play_deal(rules, subseed(seed, "deal", number), kind).items():
            tables[name] += [{"deal": number, **row} for row in rows]
    return tables


def play_by_network(rules: Rules, seed: int, deals: range) -> dict[str, list[Json]]:
    return play(rules, seed, deals, ByNetwork)


def _play_deal(rules: Rules, seed: int, kind: type[Assessor]) -> dict[str, list[Json]]:
    start = deal = _shuffled(rules, seed)
    lots = np.random.default_rng(subseed(seed, "share")).random(len(PACK))
    decisions: list[Json] = []
    moves: list[Json] = []
    while deal.outcome is None:
        view, number = deal.view(), len(decisions) + 1
        assessor = kind(view)
        move = choose(assessor, subseed(seed, "play", number))
        analysed = bool(lots[number - 1] < SHARE) and len(view.legal_moves()) > 1
        if analysed:
            moves += [
                {"decision": number, **row} for row in analyse(assessor, subseed(seed, "depth", number))
            ]
        facts = {"decision": number, "player": PLAYERS[deal.turn], "trick": view.trick_number}
        facts |= {"stock_open": view.stock_is_open, "played_move": str(move), "analysed": analysed}
        decisions.append(_NOTHING_KNOWN | view.to_dict() | facts)
        deal = deal.play(move)
    for row in decisions:
        row["result"] = deal.outcome.for_seat(PLAYERS.index(row["player"]))
    whole = {
        "leader_hand": " ".join(start.seats[0].hand),
        "dealer_hand": " ".join(start.seats[1].hand),
        "stock": " ".join(start.stock),
        "trump": start.face_up,
        "moves": ", ".join(move for _, move in deal.history),
        "ending": deal.outcome.reason,
        "closed_by": None if deal.closer is None else PLAYERS[deal.closer],
        "result": deal.outcome.for_seat(0),
        "result_open_cards": int(open_card_values([start.open_cards()], threads=1)[0]),
    }
    return {"deals": [whole], "decisions": decisions, "moves": moves}
