"""From the text of a record to a `Record`: every deal is played through, so that it is known to be legal."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from kiebitz.cards import as_typed, parse_notation, parse_suit
from kiebitz.errors import IllegalMove, ImpossiblePosition, InvalidText, blaming, quoted
from kiebitz.fipsen.game.auction import parse_word
from kiebitz.fipsen.game.codes import FIPS_SCORE
from kiebitz.fipsen.game.contract import ALL_CONTRACTS, Contract
from kiebitz.fipsen.game.deal import Deal
from kiebitz.fipsen.game.opponents import Opponents
from kiebitz.fipsen.game.pack import CARDS, parse_seat, read_cards
from kiebitz.fipsen.game.tricks import PLAY_ON, STOP
from kiebitz.fipsen.records.account import WHO, Account, cards_of_trick, numbered
from kiebitz.fipsen.records.record import PLAYERS, Outcome, Record, RecordedDeal, next_seat, seat_of
from kiebitz.fipsen.rules import DEFAULT_RULES, Rules
from kiebitz.language import tr, tr_later
from kiebitz.reading.fields import parse_bool
from kiebitz.reading.lines import TRICK, AfterFault, Block, Format, Layout
from kiebitz.reading.vocabulary import RESULT_WORDS, fold, meanings
from kiebitz.records.record import heading

_RULE_KEYS = ("first_lead", "option_ranking")
FORMAT = Format(
    game="fipsen",
    version=2,
    names=("name", *(f"{player}_name" for player in PLAYERS[1:])),
    header_keys=("notation", *_RULE_KEYS, "opponents", "level", "seed"),
    deal_keys=(
        *("seat", "hand", "hands", "skat", "auction", "declarer", "took_skat", "discard"),
        *("contract", "trump", "durch", "result"),
    ),
    needs=tr_later("seat, hand and auction"),
    begins_trick=re.compile(WHO, re.IGNORECASE).fullmatch,
)
_RESULT = re.compile(rf"(?:({WHO})(?: ?[:,] ?| |(?=[+-])))?([+-]?) ?([0-9]{{1,3}})")
_PASSED = re.compile(r"(?:all )?pass(?:ed)?(?: out)?|0|(?:alle )?(?:passen|gepasst|eingepasst|weg|weiter)")
_VERBS = meanings(RESULT_WORDS)


def parse_record(text: str, notation: str | None, rules: Rules | None) -> Record:
    layout = Layout.of(text, FORMAT)
    header, rules = layout.header, rules or DEFAULT_RULES
    with blaming("notation"):
        notation = layout.setting("notation", parse_notation) or parse_notation(notation)
    for key, line in header.fields.items():
        if key in _RULE_KEYS:
            with layout.noting(), header.at(key):
                rules = replace(rules, **{key: line.text})
    said, opponents = heading(layout), layout.setting("opponents", Opponents.parse)
    deals: list[RecordedDeal | None] = []  # None if it could not be read
    for block in layout.deals:
        whole = partial(_next_deal, deals, rules, notation, block is not layout.deals[-1])
        deals.append(layout.read(block, whole, _readers))
    layout.raise_faults()
    return Record(deals=tuple(filter(None, deals)), opponents=opponents, **said)


def _next_deal(
    deals: list[RecordedDeal | None], rules: Rules, notation: str, followed: bool, block: Block
) -> RecordedDeal:
    before = deals[-1] if deals else None
    if before and before.outcome is None:
        raise IllegalMove(
            tr(
                "deal {deal} is not over; add its last tricks, or its result, as in 'result: seat 2 +6'",
                deal=len(deals),
            )
        )
    with as_typed():
        seat = block.read("seat", parse_seat) or (next_seat(before.seat) if before else None)
        if deals and seat is None:
            raise AfterFault
        return _deal(block, seat, rules, notation, followed)


def _readers(block: Block) -> dict[str, Callable[[str], object]]:
    """For lines taken alone, where any seat and any trump will do."""
    return {
        **dict.fromkeys(("hand", "skat", "discard"), read_cards),
        **dict.fromkeys(("took_skat", "durch"), parse_bool),
        "seat": parse_seat,
        "hands": lambda text: [read_cards(hand) for hand in re.split(r"[/|]", text)],
        "auction": _read_calls,
        "declarer": partial(seat_of, my_seat=1),
        "contract": Contract.parse,
        "trump": parse_suit,
        "result": partial(_parse_result, my_seat=1),
        TRICK: partial(cards_of_trick, my_seat=1, trump="S"),
    }


def _read_calls(text: str) -> None:
    for call in re.split(r"[,;]", numbered(text, 1)):
        if (word := call.rpartition(":")[2].strip()).lower() not in ("", "-", "none"):
            parse_word(word)


def _deal(block: Block, seat: int | None, rules: Rules, notation: str, followed: bool) -> RecordedDeal:
    if seat is None and "hands" not in block.fields:
        raise InvalidText(
            tr("this deal does not say where you sat; add 'seat: 1' for forehand, up to 4 for the dealer")
        )
    seat = seat or 1
    written = block.read("result", lambda text: _parse_result(text, seat))
    if written and not block.tricks and block.fields.keys() <= {"seat", "result"}:
        deal = RecordedDeal((Deal.from_pack(CARDS, rules),), seat, all_cards=False, own_cards=False)
    else:
        account = Account(block, seat, rules, notation, written.score if written else 0)
        states = account.states()
        last = states[-1]
        if last.phase == "durch" and last.contract and (written or followed):
            played_on = written and written.score != last.contract.value
            states = (*states, last.apply(PLAY_ON if played_on else STOP))
        deal = RecordedDeal(
            states, seat, "hands" in block.fields, surplus=tuple(account.surplus), revoked=account.revoked
        )
    with block.at("result"), blaming("result"):
        return replace(deal, stated=_stated(written, deal)) if written else deal


def _parse_result(text: str, my_seat: int) -> Outcome:
    """The seat is None if it was left out."""
    if _PASSED.fullmatch(text.lower()):
        return Outcome(None, 0)
    verbs = {_VERBS.get(fold(word)) for word in text.split()}
    rest = " ".join(word for word in text.lower().split() if fold(word) not in _VERBS)
    if (match := _RESULT.fullmatch(rest)) is None:
        raise InvalidText(
            tr("{text} is not a seat and its score, such as 'seat 2 +6', or 'passed'", text=quoted(text))
        )
    sign = "-" if "lose" in verbs else match[2]
    return Outcome(seat_of(match[1], my_seat) if match[1] else None, int(sign + match[3]))


def _stated(written: Outcome, deal: RecordedDeal) -> Outcome | None:
    """The written result, if the deal does not give one; if it does, the two must agree."""
    last = deal.states[-1]
    declarer = last.fips or last.auction.declarer
    if written.score and not (written.seat or declarer):
        raise InvalidText(tr("say who scored {score:+}, as in 'seat 2 {score:+}'", score=written.score))
    stated = Outcome(written.seat or declarer, written.score) if written.score else written
    if outcome := Outcome.of(last):
        if outcome != stated:
            raise ImpossiblePosition(
                tr(
                    "{result} does not agree with the play. {ending}",
                    result=quoted(stated),
                    ending=last.summary[:-1],
                )
            )
        return None
    if declarer not in (None, stated.seat) or (last.auction.bid and not stated.seat):
        raise ImpossiblePosition(
            tr(
                "{result} does not agree with the auction: {outcome}",
                result=quoted(stated),
                outcome=last.auction.outcome,
            )
        )
    if stated.seat and stated.score not in (scores := _possible_scores(last)):
        fault = (
            tr_later("this deal cannot score {score:+}; it can be {scores}")
            if last.contract
            else tr_later("this deal cannot score {score:+}")
        )
        possible = ", ".join(f"{score:+}" for score in sorted(scores))
        raise ImpossiblePosition(tr(fault, score=stated.score, scores=possible))
    return stated


def _possible_scores(deal: Deal) -> set[int]:
    if deal.contract:
        contracts = [deal.contract, replace(deal.contract, durch=True)]
    else:
        contracts = list(deal.auction.commitments() if deal.auction.declarer else ALL_CONTRACTS)
    scores = {contract.score(tricks) for contract in contracts for tricks in (0, 5)}
    return scores if deal.contract else scores | {FIPS_SCORE}
