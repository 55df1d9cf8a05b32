"""The play of the cards, as everybody at the table sees it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from kiebitz.cards import Card, Suit
from kiebitz.errors import IllegalMove, ImpossiblePosition, quoted
from kiebitz.fipsen.game.contract import Contract
from kiebitz.fipsen.game.pack import RANKS, Cards, in_order, suit_word
from kiebitz.language import tr, trc, trn

STOP, PLAY_ON = "stop", "durch"


@dataclass(frozen=True)
class Play:
    """The cards played so far, the seat that played each, and the winner of each finished trick."""

    declarer: int
    trump: Suit
    turn: int
    cards: Cards = ()
    seats: tuple[int, ...] = ()
    winners: tuple[int, ...] = ()

    @property
    def trick(self) -> Cards:
        """The cards on the table."""
        return self.cards[4 * len(self.winners) :]

    @property
    def taken(self) -> int:
        """The declarer's tricks."""
        return self.winners.count(self.declarer)

    def played_by(self, seat: int) -> Cards:
        return tuple(card for card, player in zip(self.cards, self.seats, strict=True) if player == seat)

    def legal_cards(self, hand: Cards) -> Cards:
        """Follow suit if able; there is no duty to trump or to beat."""
        following = tuple(card for card in hand if self.trick and card[1] == self.trick[0][1])
        return following or hand

    def voids(self, seat: int) -> set[Suit]:
        """The suits that a seat has shown out of."""
        led = [self.cards[index - index % 4][1] for index in range(len(self.cards))]
        return {
            suit
            for suit, card, player in zip(led, self.cards, self.seats, strict=True)
            if player == seat and card[1] != suit
        }

    def after(self, card: Card, hand: Cards | None = None) -> "Play":
        """The play after the next card. `hand` is what the seat on turn holds, if that is known."""
        if hand is not None and card not in hand:
            raise IllegalMove(
                tr(
                    "{card} is seat {seat}'s to play, who holds {hand}",
                    card=card,
                    seat=self.turn,
                    hand=" ".join(hand) or trc("cards", "nothing"),
                )
            )
        if hand is not None and card not in self.legal_cards(hand):
            legal = " ".join(self.legal_cards(hand))
            raise IllegalMove(
                tr(
                    "seat {seat} must follow suit with one of {legal}, not play {card}",
                    seat=self.turn,
                    legal=legal,
                    card=card,
                )
            )
        if card[1] in self.voids(self.turn):
            raise IllegalMove(
                tr(
                    "seat {seat} cannot play {card} after showing out of {suit}",
                    seat=self.turn,
                    card=card,
                    suit=suit_word(card[1]),
                )
            )
        play = replace(self, cards=(*self.cards, card), seats=(*self.seats, self.turn))
        if len(play.trick) < 4:
            return replace(play, turn=self.turn % 4 + 1)
        led = play.trick[0][1]
        best = max(play.trick, key=lambda card: (card[1] == self.trump, card[1] == led, RANKS.index(card[0])))
        winner = play.seats[play.cards.index(best)]
        return replace(play, turn=winner, winners=(*self.winners, winner))

    def is_decided(self, contract: Contract) -> bool:
        """Whether the contract is made or lost, which stops the play."""
        return self.taken >= contract.need or len(self.winners) - self.taken > 5 - contract.need

    def offers_durch(self, contract: Contract) -> bool:
        """Whether the declarer has just made his bid without losing a trick, and may play on for Durch."""
        return contract.need == self.taken == len(self.winners) < 5 and not self.trick


def replay(start: Play, cards: Cards, hands: dict[int, Cards]) -> tuple[Play, dict[int, Cards]]:
    """Play `cards` from the first trick. Returns the play, and what is left of the hands that are known.

    A hand may be given with or without the cards that it has played.
    """
    if len(cards) > 20:
        raise ImpossiblePosition(tr("{count} cards are too many: five tricks have 20", count=len(cards)))
    play = start
    for card in cards:
        owner = next((seat for seat, hand in hands.items() if card in hand), play.turn)
        if owner != play.turn:
            raise IllegalMove(
                tr(
                    "{card} is seat {owner}'s card, but it is seat {turn}'s turn",
                    card=card,
                    owner=owner,
                    turn=play.turn,
                )
            )
        play = play.after(card)
    left = {seat: _whole_hand(seat, hand, play.played_by(seat)) for seat, hand in hands.items()}
    play = start
    for card in cards:
        play, left = (
            play.after(card, left.get(play.turn)),
            {seat: without(left[seat], [card]) for seat in left},
        )
    return play, left


def _whole_hand(seat: int, hand: Cards, played: Cards) -> Cards:
    whole = in_order({*hand, *played})
    if len(whole) != 5:
        count, cards = len(whole), quoted(" ".join(whole))
        raise ImpossiblePosition(
            trn(
                "seat {seat} needs 5 cards, but has {n} card with those it played: {cards}",
                "seat {seat} needs 5 cards, but has {n} cards with those it played: {cards}",
                count,
                seat=seat,
                cards=cards,
            )
            if played
            else trn(
                "seat {seat} needs 5 cards, but has {n} card: {cards}",
                "seat {seat} needs 5 cards, but has {n} cards: {cards}",
                count,
                seat=seat,
                cards=cards,
            )
        )
    return whole


def without(hand: Cards, gone: Iterable[Card]) -> Cards:
    removed = set(gone)
    return tuple(card for card in hand if card not in removed)
