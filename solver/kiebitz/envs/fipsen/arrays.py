"""Fipsen's observations and actions on the engine's integers. `coding.py` is the readable twin."""

from typing import NamedTuple

import numpy as np

from kiebitz.compute.compiled import Floats, Ints, count, hot, inline, int64, lowest
from kiebitz.envs.fipsen.coding import ACTION_OF, BID, HELD, LAYOUT, PASSED, PHASES
from kiebitz.envs.layouts import NOBODY, Bits
from kiebitz.fipsen.engine.calls import (
    HOLD,
    PASS,
    Calls,
    House,
    after_call,
    commitment,
    heard_by,
    lead_offset,
    no_calls,
    standing_rank,
)
from kiebitz.fipsen.engine.contracts import holds_fips, rank_of, value_of
from kiebitz.fipsen.engine.public import (
    Public,
    Terms,
    after_card,
    all_shown,
    begin,
    in_doubt,
    offers_durch,
    still_needed,
    with_durch,
)
from kiebitz.fipsen.game.codes import COURTS, DIAMONDS, FIPS_SCORE, HAND, KIEKER, RUTEN, SKAT, SPARE
from kiebitz.fipsen.game.contract import ALL_CONTRACTS
from kiebitz.fipsen.rules import Rules

CALLING, TAKING, DISCARDING, NAMING, PLAYING, DARING, OVER = range(len(PHASES) + 1)
# Single actions, and the first of each kind.
FIRST_BID, TAKE, LEAVE, DISCARD, NAME, PLAY, STOP, PLAY_ON = (
    ACTION_OF[name] for name in ("2", "skat", "hand", "discard 7S", "trumps S", "7S", "stop", "durch")
)
_CALL_OF = np.array([PASS, HOLD, *(contract.code for contract in ALL_CONTRACTS)])
ACTION_OF_CALL = np.full(_CALL_OF.max() + 1, NOBODY)
ACTION_OF_CALL[_CALL_OF] = np.arange(len(_CALL_OF))
(
    _HAND,
    _DRAWN,
    _DISCARDS,
    _PLAYED,
    _TRICK,
    _PHASE,
    _SEAT,
    _TO_MOVE,
    _HOLDER,
    _BID,
    _CONTRACT,
    _SKAT,
    _TRUMPS,
    _OPENING_PASSES,
    _CALLS,
    _LEADERS,
    _WINNERS,
    _PLAYS,
) = LAYOUT.starts.values()


class Moment(NamedTuple):
    """A deal, without its pack. `seen` means nothing before trumps are named."""

    phase: int
    calls: Calls
    drawn: int
    discards: int
    seen: Public


def house_of(rules: Rules) -> House:
    return House(int(rules.declarer_leads), int(rules.option_ranking == "count"))


@inline
def mover_of(moment: Moment) -> int:
    if moment.phase == CALLING:
        return moment.calls.turn
    return moment.calls.holder + moment.seen.turn & 3 if moment.phase == PLAYING else moment.calls.holder


@inline
def hand_of(moment: Moment, pack: Ints) -> int:
    """The mover's cards."""
    seat = mover_of(moment)
    cards = pack[seat] | moment.drawn if seat == moment.calls.holder else pack[seat]
    return cards & ~moment.discards & ~all_shown(moment.seen)


@inline
def contract_with(moment: Moment, trump: int) -> int:
    """What the declarer plays by naming a suit; 0 if his call does not allow it."""
    return commitment(moment.calls, (0 if moment.drawn else HAND) | (RUTEN if trump == DIAMONDS else 0))


@inline
def _after(moment: Moment, pack: Ints, action: int) -> Moment:
    phase, calls, drawn, discards, seen = moment
    if phase == CALLING:
        calls = after_call(calls, _CALL_OF[action])
        phase = CALLING if calls.later < 4 else TAKING if calls.bid else OVER
    elif action == TAKE:
        drawn = pack[SKAT] | pack[SPARE] if calls.bid & KIEKER else pack[SKAT]
        phase = OVER if holds_fips(pack[calls.holder] | drawn) else DISCARDING
    elif action == LEAVE:
        phase = NAMING
    elif phase == DISCARDING:
        discards |= 1 << action - DISCARD
        phase = DISCARDING if count(discards) < count(drawn) else NAMING
    elif phase == NAMING:
        trump, offset = action - NAME, lead_offset(calls.house, calls.holder)
        seen = begin(Terms(contract_with(moment, trump), trump, offset, heard_by(calls, calls.holder)))
        phase = PLAYING
    elif phase == PLAYING:
        seen = after_card(seen, action - PLAY)
        phase = PLAYING if in_doubt(seen) else DARING if offers_durch(seen) else OVER
    elif action == PLAY_ON:
        seen, phase = with_durch(seen), PLAYING
    else:
        phase = OVER
    return Moment(phase, calls, drawn, discards, seen)


@inline
def _dealt(house: House) -> Moment:
    zero = int64(0)
    return Moment(int64(CALLING), no_calls(house), zero, zero, begin(Terms(zero, zero, zero, zero)))


@hot
def replayed(pack: Ints, log: Ints, house: House) -> Moment:
    moment = _dealt(house)
    for action in log:
        if action == NOBODY:
            break
        moment = _after(moment, pack, action)
    return moment


@inline
def _score(moment: Moment) -> int:
    """The declarer's, in a finished deal. One that ends between the auction and the play is a Siebener Fips."""
    code = moment.seen.terms.code
    if code == 0:
        return FIPS_SCORE
    return value_of(code) if still_needed(moment.seen) <= 0 else -2 * value_of(code)


@hot
def settle(packs: Ints, logs: Ints, house: House, rows: Ints, movers: Ints, payoffs: Floats) -> None:
    for row in rows:
        moment = replayed(packs[row], logs[row], house)
        movers[row] = NOBODY if moment.phase == OVER else mover_of(moment)
        if moment.phase == OVER and moment.calls.bid:
            for seat in range(4):
                payoffs[row, seat] = _score(moment) if seat == moment.calls.holder else -_score(moment) / 3


@inline
def _mark_cards(out: Bits, start: int, cards: int) -> None:
    while cards:
        out[start + lowest(cards)] = 1
        cards &= cards - 1


@inline
def _contract_number(code: int) -> int:
    return ACTION_OF_CALL[code] - FIRST_BID


@inline
def _mark_history(out: Bits, pack: Ints, log: Ints, house: House, observer: int) -> Moment:
    """Returns the moment after the last action."""
    moment = _dealt(house)
    for action in log:
        if action == NOBODY:
            break
        seat, after = mover_of(moment) - observer & 3, _after(moment, pack, action)
        if moment.phase == CALLING and after.calls.bid == 0:
            out[_OPENING_PASSES + seat] = 1
        elif moment.phase == CALLING:
            call = _CALL_OF[action]
            kind = PASSED if call == PASS else HELD if call == HOLD else BID
            out[_CALLS + 4 * (3 * _contract_number(after.calls.bid) + kind) + seat] = 1
        elif moment.phase == TAKING:
            out[_SKAT + action - TAKE] = 1
        elif moment.phase == PLAYING:
            trick = count(all_shown(moment.seen)) // 4
            out[_PLAYS + 25 * (4 * trick + seat) + action - PLAY] = 1
            if moment.seen.trick.cards == 0:
                out[_LEADERS + 4 * trick + seat] = 1
            if after.seen.trick.cards == 0:
                out[_WINNERS + 4 * trick + (after.calls.holder + after.seen.turn - observer & 3)] = 1
        moment = after
    return moment


@inline
def _mark_present(out: Bits, moment: Moment, hand: int) -> None:
    seat, calls, seen = mover_of(moment), moment.calls, moment.seen
    _mark_cards(out, _HAND, hand)
    if seat == calls.holder:
        _mark_cards(out, _DRAWN, moment.drawn)
        _mark_cards(out, _DISCARDS, moment.discards)
    out[_PHASE + moment.phase] = out[_SEAT + seat] = out[_TO_MOVE] = 1
    if calls.bid:
        out[_HOLDER + (calls.holder - seat & 3)] = out[_BID + _contract_number(calls.bid)] = 1
    if seen.terms.code:
        out[_CONTRACT + _contract_number(seen.terms.code)] = out[_TRUMPS + seen.terms.trump] = 1
        _mark_cards(out, _PLAYED, all_shown(seen))
        _mark_cards(out, _TRICK, seen.trick.cards)


@inline
def _mark_calls(mask: Bits, calls: Calls, hand: int) -> None:
    barred = KIEKER if hand & COURTS else 0
    mask[ACTION_OF_CALL[PASS]] = 1
    mask[ACTION_OF_CALL[HOLD]] = calls.turn == calls.earlier and not calls.bid & barred
    for action in range(FIRST_BID, TAKE):
        code = _CALL_OF[action]
        mask[action] = rank_of(code, calls.house.counting) > standing_rank(calls) and not code & barred


@inline
def _mark_legal(mask: Bits, moment: Moment, hand: int) -> None:
    if moment.phase == CALLING:
        _mark_calls(mask, moment.calls, hand)
    elif moment.phase == TAKING:
        for action, options in ((TAKE, 0), (LEAVE, HAND)):
            mask[action] = commitment(moment.calls, options) | commitment(moment.calls, options | RUTEN) != 0
    elif moment.phase == DISCARDING:
        _mark_cards(mask, DISCARD, hand)
    elif moment.phase == NAMING:
        for trump in range(4):
            mask[NAME + trump] = contract_with(moment, trump) != 0
    elif moment.phase == PLAYING:
        _mark_cards(mask, PLAY, hand & moment.seen.trick.led or hand)
    else:
        mask[STOP] = mask[PLAY_ON] = 1


@hot
def observe(packs: Ints, logs: Ints, house: House, movers: Ints, observations: Bits, masks: Bits) -> None:
    for row in range(len(packs)):
        moment = _mark_history(observations[row], packs[row], logs[row], house, movers[row])
        hand = hand_of(moment, packs[row])
        _mark_present(observations[row], moment, hand)
        _mark_legal(masks[row], moment, hand)
