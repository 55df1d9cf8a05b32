"""Blind play that keeps its cards. It makes the same choices as `blind.play_blind` from the same seed."""

from kiebitz.compute.compiled import Ints, hot
from kiebitz.fipsen.game.codes import DURCH, FIPS
from kiebitz.fipsen.policy.declaring import need_of
from kiebitz.fipsen.policy.tables import TrickTable
from kiebitz.fipsen.values import blind_play as blind
from kiebitz.fipsen.values.open_play import DECLARER, PLAYED, SCORE, TRUMP, cards_in_reach, finish, start

NOT_OFFERED = -1


@hot
def play_recorded(
    pack: Ints,
    order: Ints,
    offset: int,
    skill: int,
    table: TrickTable,
    desk: blind.Desk,
    seen: Ints,
    outcomes: Ints,
    plays: Ints,
) -> tuple[int, int]:
    """Fill `outcomes[0]`, and `plays` with (seat from 0, card). Returns their number and a late Durch's fate.

    That is 1 or 0 wherever a Durch was on offer: one that the declarer declines is played out on the side.
    """
    outcome, aside = outcomes[0], outcomes[1]
    hands = start(pack, order, offset, table, outcome)
    if outcome[PLAYED] == FIPS:
        return 0, NOT_OFFERED
    blind.begin(seen, outcome[PLAYED], outcome[TRUMP], offset)
    discards, bid, played = cards_in_reach(pack, order) & ~hands[0], need_of(outcome[PLAYED]), 0
    while True:
        code, taken, seat = seen[blind.CONTRACT], seen[blind.TAKEN], seen[blind.TURN]
        need, lost, hand = need_of(code), blind.tricks_lost(seen), hands[seat] & ~seen[blind.SHOWN + seat]
        if taken < need and lost <= 5 - need:
            card = blind.choose_card(seen, hand, 0 if seat else discards, skill, table, desk)
            plays[played, 0], plays[played, 1] = seat + order[DECLARER] & 3, card
            played += 1
            blind.note_card(seen, card)
            continue
        finish(outcome, taken >= bid, code, taken >= need)
        if need == 5 or lost:
            return played, int(taken == 5) if need > bid else NOT_OFFERED
        risked = blind.risks_durch(seen, hand, discards, skill, desk)
        seen[blind.CONTRACT] |= DURCH
        if not risked:
            blind.play_out(seen, hands, discards, (skill, skill, skill, skill), table, desk, aside)
            return played, int(aside[SCORE] > 0)
