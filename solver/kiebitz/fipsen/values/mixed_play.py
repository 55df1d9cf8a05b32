"""Deals in which some seats play by the network and the others search, to measure one against the other."""

from kiebitz.compute.compiled import Ints, hot
from kiebitz.fipsen.engine.contracts import need_of
from kiebitz.fipsen.engine.public import (
    Terms,
    after_card,
    begin,
    in_doubt,
    offers_durch,
    still_needed,
    with_durch,
)
from kiebitz.fipsen.game.codes import FIPS
from kiebitz.fipsen.policy.card_network import pick_card, plays_on
from kiebitz.fipsen.values.blind_play import Desk, choose_card, risks_durch
from kiebitz.fipsen.values.network_play import Players
from kiebitz.fipsen.values.open_play import DECLARER, PLAYED, ROW, TRUMP, cards_in_reach, finish, start


@hot
def play_mixed(
    players: Players,
    packs: Ints,
    orders: Ints,
    offsets: Ints,
    said: Ints,
    outcomes: Ints,
    skills: Ints,
    desk: Desk,
) -> None:
    """Like `play_orders`. `skills[order, seat]` are the worlds that a seat solves, or 0 for the network."""
    seed, (network, table) = desk.state[0], players
    for index in range(len(orders)):
        order, outcome = orders[index], outcomes[index]
        pack, declarer = packs[order[ROW]], order[DECLARER]
        hands = start(pack, order, offsets[declarer], table, outcome)
        code, discards = outcome[PLAYED], cards_in_reach(pack, order) & ~hands[0]
        if code == FIPS:
            continue
        desk.state[0] = seed + order[ROW]
        seen = begin(Terms(code, outcome[TRUMP], offsets[declarer], said[index]))
        while in_doubt(seen) or offers_durch(seen):
            seat, skill = seen.turn, skills[index, declarer + seen.turn & 3]
            hand, aside = hands[seat] & ~seen.shown[seat], 0 if seat else discards
            if in_doubt(seen):
                card = (
                    choose_card(seen, hand, aside, skill, table, desk)
                    if skill
                    else pick_card(network, seen, hand, aside)
                )
                seen = after_card(seen, card)
            elif (
                risks_durch(seen, hand, aside, skill, desk) if skill else plays_on(network, seen, hand, aside)
            ):
                seen = with_durch(seen)
            else:
                break
        finish(outcome, seen.taken >= need_of(code), seen.terms.code, still_needed(seen) <= 0)
