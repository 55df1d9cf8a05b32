"""A deal that was played in arrays, as the actions that `Deal.apply` takes."""

from collections.abc import Iterator
from itertools import takewhile
from typing import TYPE_CHECKING, NamedTuple

from kiebitz.cards import SUITS
from kiebitz.fipsen.game.codes import DURCH, FIPS, HAND, KIEKER, NUMBER, SKAT, SPARE
from kiebitz.fipsen.game.deal import LEAVE_SKAT, TAKE_SKAT
from kiebitz.fipsen.game.pack import CARDS, cards_of
from kiebitz.fipsen.game.tricks import PLAY_ON, STOP
from kiebitz.fipsen.policy.bidder import word_of
from kiebitz.fipsen.policy.bidding import Ints
from kiebitz.fipsen.selfplay import Outcomes

if TYPE_CHECKING:
    from kiebitz.fipsen.cardplay.bidding_out import Auctions
    from kiebitz.fipsen.cardplay.loop import Plays


class Step(NamedTuple):
    seat: int  # 0 to 3
    phase: str
    trick: int | None
    hand: int
    action: str


def steps_of(
    packs: Ints, auctions: "Auctions", outcomes: Outcomes, plays: "Plays", row: int
) -> Iterator[Step]:
    """One deal of those that were bid and played with notes. A Siebener Fips as dealt has no steps."""
    hands: list[int] = packs[row].tolist()
    declarer, bid, played, trump, kept = (int(column[row]) for column in outcomes[:5])
    if bid == FIPS:
        return
    for call in takewhile(lambda call: call >= 0, auctions.calls[row].tolist()):
        choice, seat = divmod(call, 4)
        yield Step(seat, "auction", None, hands[seat], str(word_of(choice)))
    if declarer < 0:
        return
    yield Step(declarer, "skat", None, hands[declarer], LEAVE_SKAT if bid & HAND else TAKE_SKAT)
    if played == FIPS:
        return
    in_reach = hands[declarer] | (0 if bid & HAND else hands[SKAT]) | (hands[SPARE] if bid & KIEKER else 0)
    if in_reach != kept:
        yield Step(declarer, "discard", None, in_reach, " ".join(cards_of(in_reach ^ kept)))
    offered = plays.durch_wins[row] >= 0
    announced = played & DURCH and not offered and bid & NUMBER < 5
    yield Step(declarer, "trumps", None, kept, f"{SUITS[trump]} {PLAY_ON}" if announced else SUITS[trump])

    hands[declarer] = kept
    for number, (place, card) in enumerate(plays.cards[row, : plays.lengths[row]].tolist()):
        seat = (declarer + place) % 4
        yield Step(seat, "play", number // 4 + 1, hands[seat], CARDS[card])
        hands[seat] ^= 1 << card
        if offered and number + 1 == 4 * (bid & NUMBER):
            yield Step(
                declarer, "durch", number // 4 + 2, hands[declarer], PLAY_ON if played & DURCH else STOP
            )
