"""The lines of one deal, turned into its cards and its actions."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from kiebitz.cards import Card, Suit, parse_suit, scan
from kiebitz.errors import IllegalMove, ImpossiblePosition, InvalidText, KiebitzError, quoted
from kiebitz.fipsen.game.auction import Auction
from kiebitz.fipsen.game.contract import Contract
from kiebitz.fipsen.game.deal import LEAVE_SKAT, TAKE_SKAT, Deal, View, naming
from kiebitz.fipsen.game.pack import (
    CARDS,
    Cards,
    courts_in,
    four_hands,
    read_cards,
    read_hand,
    refuse_overlap,
)
from kiebitz.fipsen.game.tricks import PLAY_ON, STOP, Play, without
from kiebitz.fipsen.records.record import PLAYERS, seat_of
from kiebitz.fipsen.records.stand_ins import arranged
from kiebitz.fipsen.rules import Rules
from kiebitz.language import tr, tr_later, trn
from kiebitz.reading.fields import parse_bool
from kiebitz.reading.lines import Block, on_line
from kiebitz.reading.vocabulary import PLAYER_WORDS, TRICK_WORDS
from kiebitz.results import listed

_PLAYERS = "|".join([*PLAYERS, *" ".join(PLAYER_WORDS.values()).split()])
WHO = rf"(?:(?:seat|platz) ?)?[1-4]|{_PLAYERS}"
_PLAYER = re.compile(rf"\b({_PLAYERS})\b ?:?", re.IGNORECASE)
_SEAT = re.compile(r"(?<![0-9])([1-4]) ?:")
_NUMBER = re.compile(r"(?:trick|stich) ?([0-9]) ?[.):]?|([1-6])(?: ?[.)]| (?!:))", re.IGNORECASE)
_TRICK_WORDS = {
    "?": "?",
    "": f"plays played leads led spiele spielt mit zu {TRICK_WORDS['give']} {TRICK_WORDS['']}",
}
_AFTER_THE_AUCTION = ("declarer", "took_skat", "discard", "contract", "trump", "durch")


def numbered(text: str, my_seat: int) -> str:
    """With each player's word as a seat, such as `2:`."""
    text = re.sub(r"\b(?:seat|platz) ?([1-4]) ?:?", r"\1:", text, flags=re.IGNORECASE)
    return _PLAYER.sub(lambda match: f"{seat_of(match[1], my_seat)}:", text)


def cards_of_trick(
    text: str, my_seat: int, trump: Suit, number: int | None = None
) -> list[tuple[int | None, Card]]:
    """The cards of a line, each with its seat if that is written. `number` is the trick that is due."""
    written = _NUMBER.match(text)
    if written and number not in (None, found := int(written[1] or written[2])):
        raise InvalidText(
            tr("this is numbered {written}, but trick {number} comes next", written=found, number=number)
        )
    first, *rest = _SEAT.split(numbered(text[written.end() if written else 0 :], my_seat))
    parts = [(None, first), *zip(map(int, rest[::2]), rest[1::2], strict=True)]
    if not (written or first) and rest[:-1] == [str(number)]:  # "2:" is the trick's number here
        parts = [(None, rest[1])]
    cards = [
        (seat if at == 0 else None, card)
        for seat, words in parts
        for at, (card, _) in enumerate(scan(words, _TRICK_WORDS, pack=CARDS, trump=trump))
    ]
    if any(card == "?" for _, card in cards):
        fault = tr("a Fipsen record cannot hold a forgotten card; stop before it, and add the deal's result")
        raise InvalidText(fault, code="forgotten_card")
    if not 1 <= len(cards) <= 4 or (number or 0) > 5:
        raise InvalidText(
            tr(
                "{text} is not one of the five tricks; write its four cards as they fell, as in 'KC 9C AC 7C'",
                text=quoted(text),
            )
        )
    return cards


class _Step(NamedTuple):
    line: int
    action: str | None  # None for a discard that was not seen


class Account:
    """Follows what the whole table saw, line by line. `states` then deals cards to suit, and plays them."""

    def __init__(self, block: Block, seat: int, rules: Rules, notation: str, score: int = 0) -> None:
        """`score` is the declarer's, if the result is written."""
        self._block, self._seat, self._notation, self._score = block, seat, notation, score
        self.revoked: int | None = None
        self._all_cards = "hands" in block.fields
        self._hands, self._skat = self._cards()
        calls = block.read("auction", lambda text: Auction.parse(numbered(text, seat), rules))
        self._auction = calls or Auction(rules)
        self._steps: list[_Step] = []
        self._draws = 0
        self._play: Play | None = None
        self.surplus: list[Cards] = []
        for call in self._auction.calls:
            self._add("auction", str(call.word))
        if declarer := self._auction.declarer:
            self._declare(declarer)
        else:
            self._refuse(
                _AFTER_THE_AUCTION, tr("the auction has no winner: {outcome}", outcome=self._standing())
            )
        if self._skat and not (self._all_cards or (self._draws and declarer == seat)):
            self._refuse(
                ("skat",), tr("only a declarer who takes it up sees the skat; or give all four hands")
            )

    def states(self) -> tuple[Deal, ...]:
        """The deal before each action, and after the last."""
        discards: Cards = ()
        if self._all_cards:
            known = (*(card for hand in self._hands.values() for card in hand), *self._skat)
            pack = (*known, *without(CARDS, known))
        else:
            draws = self._draws * (self._auction.declarer != self._seat)
            pack, discards = arranged(
                self._seat, self._hands[self._seat], self._skat, self._auction, draws, self._play
            )
        states = [Deal.from_pack(pack, self._auction.rules)]
        for line, action in self._steps:
            with on_line(line):
                states.append(states[-1].apply(action or " ".join(discards)))
        return tuple(states)

    def _add(self, key: str, action: str | None) -> None:
        self._steps.append(_Step(self._block.fields.get(key, self._block).number, action))

    def _refuse(self, keys: tuple[str, ...], reason: str) -> None:
        """Fail at the first of these fields, or of the tricks, that is there."""
        lines = [self._block.fields[key] for key in keys if key in self._block.fields]
        for line in sorted(lines) or self._block.tricks:
            with on_line(line.number):
                raise IllegalMove(reason)

    def _standing(self) -> str:
        if self._auction.turn:
            return tr("it is seat {seat}'s turn; give every call, passes included", seat=self._auction.turn)
        return self._auction.outcome

    def _cards(self) -> tuple[dict[int, Cards], Cards]:
        block, notation = self._block, self._notation
        own = block.read("hand", lambda text: read_hand(text, notation))
        hands = block.read("hands", self._four_hands) or ({self._seat: own} if own else {})
        if not hands:
            raise InvalidText(
                tr("this deal has no hand line; it needs your five cards as dealt, or all four hands")
            )
        if own and own != hands[self._seat]:
            with block.at("hand"):
                raise ImpossiblePosition(
                    tr("this is not the hand that the hands line gives seat {seat}", seat=self._seat)
                )
        skat = block.read("skat", lambda text: read_cards(text, notation)) or ()
        with block.at("skat"):
            refuse_overlap(skat, *hands.values())
            if len(skat) not in (2, 5) and (skat or self._all_cards):
                raise ImpossiblePosition(
                    trn(
                        "skat has {n} card, but should have 2, or 5 for a Kieker",
                        "skat has {n} cards, but should have 2, or 5 for a Kieker",
                        len(skat),
                    )
                )
        return hands, skat

    def _four_hands(self, text: str) -> dict[int, Cards]:
        parts = four_hands(re.split(r"[/|]", text))
        hands = {seat: read_hand(part, self._notation) for seat, part in enumerate(parts, 1)}
        refuse_overlap(*hands.values())
        return hands

    def _declare(self, declarer: int) -> None:
        block, shown = self._block, declarer in self._hands
        if block.read("declarer", lambda text: seat_of(text, self._seat)) not in (None, declarer):
            self._refuse(
                ("declarer",), tr("that is not the declarer: {outcome}", outcome=self._auction.outcome)
            )
        written = block.read("contract", Contract.parse)
        took = block.read("took_skat", parse_bool)
        if took is None and written:
            took = not written.hand
        elif took is None and ("discard" in block.fields or (self._skat and not self._all_cards)):
            took = True
        elif took is None and "trump" in block.fields and len(ways := self._hand_or_not()) == 1:
            took = not ways.pop()
        if took is None:
            self._refuse(("trump", "durch"), tr("the contract is missing; add it, as in 'contract: 3 hand'"))
            return
        key = next(
            (key for key in ("took_skat", "contract", "discard", "skat") if key in block.fields), "trump"
        )
        view = View(declarer, "trumps", declarer, (), (), (), self._auction, took, None, None)
        if not view.open_contracts():
            fault = (
                tr_later("the skat cannot be taken: {outcome}, which allows {allowed}")
                if took
                else tr_later("the skat cannot be left: {outcome}, which allows {allowed}")
            )
            allowed = listed(self._auction.commitments(), "or")
            self._refuse((key,), tr(fault, outcome=self._auction.outcome, allowed=allowed))
        self._add(key, TAKE_SKAT if took else LEAVE_SKAT)
        self._draws = view.open_contracts()[0].draws
        if self._draws and shown and not self._all_cards and len(self._skat) != self._draws:
            with block.at("skat"):
                raise InvalidText(
                    tr("a skat line should give the {count} cards that you took up", count=self._draws)
                )
        trump = block.read("trump", lambda text: parse_suit(text, self._notation))
        trump = trump or ("D" if written and written.ruten else None)
        self._discard(shown, named=trump is not None)
        if trump is None:
            self._refuse(("contract", "durch"), tr("the trumps are missing; add them, as in 'trump: S'"))
            return
        with block.at("contract" if written else "trump"):
            contract = self._named(view, written, trump)
        self._add("trump", naming(contract, trump))
        durch = block.read("durch", parse_bool)
        late = bool(written and written.durch and not contract.durch)
        self._tricks(
            Play(declarer, trump, view.rules.first_leader(declarer)), contract, True if late else durch
        )

    def _hand_or_not(self) -> set[bool]:
        return {contract.hand for contract in self._auction.commitments()}

    def _discard(self, shown: bool, named: bool) -> None:
        cards = self._block.read("discard", lambda text: read_cards(text, self._notation))
        if cards and not (self._draws and shown):
            reason = (
                tr("only the declarer knows the discard; leave it out")
                if self._draws
                else tr("a Hand game has no discard; leave it out")
            )
            self._refuse(("discard",), reason)
        if self._draws and shown and named and not cards:
            self._refuse(("trump", "contract"), tr("the discard is missing; add it, as in 'discard: 8H 7C'"))
        if self._draws and (cards or named):
            self._add("discard", " ".join(cards) if cards else None)

    def _named(self, view: View, written: Contract | None, trump: Suit) -> Contract:
        """The contract as it is named. A Durch that the calls did not demand is added later."""
        offered = [contract for contract, suit in view.namings().values() if suit == trump]
        wanted = written and written.with_trump(trump)
        fitting = [c for c in offered if wanted in (None, c, replace(c, durch=True))]
        if not fitting:
            raise self._auction.forbidding(wanted or tr("that suit"), view.open_contracts())
        return fitting[0]

    def _tricks(self, play: Play, contract: Contract, durch: bool | None) -> None:
        """`durch` is what the record says of playing on; further tricks say so too."""
        asked, revoke = False, self._revoke(play) if self._score else None
        for number, line in enumerate([*self._block.tricks, None], 1):
            if play.offers_durch(contract) and not asked and (line or durch is not None):
                asked, contract = True, replace(contract, durch=durch is not False)
                self._add("durch", PLAY_ON if contract.durch else STOP)
            if line is None:
                break
            if revoke and revoke[0] == number and not (play.is_decided(contract) or self.surplus):
                self.revoked = revoke[1]
                self._after_revoke(number, play.trump)
                return
            with on_line(line.number):
                if play.trick:
                    raise InvalidText(
                        trn(
                            "trick {trick} has only {n} card",
                            "trick {trick} has only {n} cards",
                            len(play.trick),
                            trick=number - 1,
                        )
                    )
                over = play.is_decided(contract) or bool(self.surplus)
                cards = cards_of_trick(line.text, self._seat, play.trump, number)
                for seat, card in cards:
                    play = self._after(play, seat, card)
            if over:
                self.surplus.append(tuple(card for _, card in cards))
            else:
                self._steps += [_Step(line.number, card) for _, card in cards]
                self._play = play
        if durch and not contract.durch and play.taken < len(play.winners):
            reason = tr("Durch can be added only by a declarer who has made the bid without losing a trick")
            self._refuse(("durch",) if "durch" in self._block.fields else ("contract",), reason)

    def _revoke(self, play: Play) -> tuple[int, int] | None:
        """The trick and the seat of the first revoke: a card of another suit, though one of the suit led was held.

        A slip of the pen looks the same, so it is believed only if the written score goes against that seat.
        """
        held = {seat: set(hand) for seat, hand in self._hands.items()}
        if self._draws and play.declarer in held:
            discards = self._block.read("discard", read_cards) or ()
            held[play.declarer] = {*held[play.declarer], *self._skat[: self._draws]} - set(discards)
        played: list[tuple[int, Card]] = []
        with suppress(KiebitzError):
            for number, line in enumerate(self._block.tricks, 1):
                for _, card in cards_of_trick(line.text, self._seat, play.trump, number):
                    played.append((play.turn, card))
                    play = replace(
                        play, cards=play.trick, seats=play.seats[4 * len(play.winners) :], winners=()
                    )
                    play = play.after(card)
        for at, (seat, card) in enumerate(played):
            suit, later = played[at - at % 4][1][1], {other for who, other in played[at:] if who == seat}
            left = held[seat] - {other for _, other in played[:at]} if seat in held else later
            if card[1] != suit and card in left and any(other[1] == suit for other in left):
                is_against = self._score < 0 if seat == play.declarer else self._score > 0
                return (at // 4 + 1, seat) if is_against else None
        return None

    def _after_revoke(self, first: int, trump: Suit) -> None:
        """The tricks from a revoke on are kept, and not played through."""
        seen = set(self._play.cards if self._play else ())
        for number, line in enumerate(self._block.tricks[first - 1 :], first):
            with on_line(line.number):
                self.surplus.append(
                    tuple(card for _, card in cards_of_trick(line.text, self._seat, trump, number))
                )
                for card in self.surplus[-1]:
                    if card in seen:
                        raise IllegalMove(tr("{card} has been played", card=card))
                    seen.add(card)

    def _after(self, play: Play, seat: int | None, card: Card) -> Play:
        if seat not in (None, play.turn):
            raise IllegalMove(tr("seat {turn} plays here, not seat {seat}", turn=play.turn, seat=seat))
        if card in play.cards:
            raise IllegalMove(tr("{card} has been played", card=card))
        mine = (*self._hands[self._seat], *(self._skat if not self._all_cards else ()))
        if card in mine and play.turn != self._seat:
            raise IllegalMove(
                tr("{card} is your card, but it is seat {seat}'s turn", card=card, seat=play.turn)
            )
        has_drawn = self._draws and play.turn == play.declarer
        if courts_in([card]) and play.turn in self._auction.kieker_seats() and not has_drawn:
            raise IllegalMove(
                tr("seat {seat} bid a Kieker, and so cannot hold {card}", seat=play.turn, card=card)
            )
        return play.after(card)
