"""The network that plays the cards: what it sees, and which card it picks.

It is given a `Public` and one seat's own cards, so it cannot peek. It knows suits by their *slot*: trumps, the
side suits with the one led or else the longest first, and diamonds last. It knows a card by how many unseen
cards of the suit are higher. Cards that no such card separates are one *move*, named by the lowest of them.
A score is a move's worth to the player in stakes, up to a constant.
"""

from kiebitz.compute.compiled import count, highest, hot, inline, int64, lowest
from kiebitz.fipsen.engine.bounds import holding
from kiebitz.fipsen.engine.calls import PASSES, STAYS, said_by
from kiebitz.fipsen.engine.certainty import safe_cards, sure_run
from kiebitz.fipsen.engine.public import Public, all_shown, still_needed, tricks_lost
from kiebitz.fipsen.engine.search import distinct, playable, suit_of
from kiebitz.fipsen.game.codes import DIAMONDS, DURCH, HAND, KIEKER, NUMBER, PACK
from kiebitz.fipsen.policy.networks import CARD_GRIDS, CARD_SHAPE, first_rows
from kiebitz.learning.network import Network
from kiebitz.learning.vectors import evaluator

_OWN, _LENGTHS, _VOIDS, _SHOWN, _LED, _TOP, _STAGE, _CONTRACT, _STAY, _PASSED, _RUTEN, _ = first_rows(
    CARD_GRIDS
)
DURCH_STACK = 16  # the others are for each seat at each place in the trick
STOP, PLAY_ON = 0, 1  # the outputs of that stack

evaluate = evaluator(CARD_SHAPE)


@inline
def unseen_by(seen: Public, hand: int, discards: int) -> int:
    """The cards that another seat may hold."""
    seat, barred = seen.turn, seen.barred
    nowhere = barred[seat + 1 & 3] & barred[seat + 2 & 3] & barred[seat + 3 & 3]
    return PACK & ~(all_shown(seen) | hand | discards | nowhere)


@inline
def _winning_card(seen: Public) -> int:
    """As a set, which is empty before the lead."""
    return seen.trick.cards & seen.shown[seen.trick.winner]


@inline
def moves_of(seen: Public, hand: int, unseen: int) -> int:
    return distinct(playable(hand, seen.trick.led), unseen | hand | _winning_card(seen))


@inline
def sound_moves(seen: Public, hand: int, unseen: int, moves: int) -> int:
    """A declarer whose contract is certain keeps it so, whatever the network thinks."""
    safe = safe_cards(seen, hand, unseen, moves) if seen.turn == 0 else 0
    return safe if safe else moves


@inline
def card_for(seen: Public, hand: int, unseen: int, move: int) -> int:
    """Of equal cards, a player leads the highest and follows with the lowest."""
    if seen.trick.cards:
        return move
    higher = unseen & suit_of(move) & -2 << move
    return highest(hand & suit_of(move) & (higher & -higher) - 1)


@inline
def move_for(moves: int, card: int) -> int:
    return highest(moves & (2 << card) - 1)


@hot
def usual_card(seen: Public, hand: int, discards: int, card: int) -> int:
    """The card that is played in place of a legal one."""
    unseen = unseen_by(seen, hand, discards)
    return card_for(seen, hand, unseen, move_for(moves_of(seen, hand, unseen), card))


@inline
def slots_of(seen: Public, hand: int, unseen: int) -> int:
    """Each suit's slot, in two bits a suit."""
    trump, first, second, third = seen.terms.trump, -1, -1, -1
    for suit in range(DIAMONDS):
        own, led = holding(hand, suit), seen.trick.led == 255 << 8 * suit
        key = (
            -1
            if suit == trump
            else led << 22 | count(own) << 18 | own << 10 | holding(unseen, suit) << 2 | suit
        )
        first, second, third = max(first, key), max(second, min(first, key)), max(third, min(second, key))
    return 1 << 2 * (first & 3) | 2 << 2 * (second & 3) | 3 << 2 * (third & 3)  # a missing third is diamonds


@inline
def output_of(seen: Public, moves: int, slots: int, move: int) -> int:
    """By the move's slot, whether it takes the lead in the trick, and its place among moves like that."""
    beats = seen.trick.beat >> move & 1
    alike = moves & suit_of(move) & (seen.trick.beat if beats else ~seen.trick.beat)
    above, below = count(alike >> move + 1), count(alike & (1 << move) - 1)
    place = (above > 0) + 2 * (below > 0) + (above > 1 and below > 0)
    return 10 * (slots >> 2 * (move >> 3) & 3) + 5 * beats + place


@inline
def _look_at_suit(
    network: Network, used: int, seen: Public, own: int, unseen: int, suit: int, slot: int
) -> int:
    inputs, seat = network.inputs, seen.turn
    kind, voids = 4 * (seat != 0) + slot, 0
    inputs[used] = _LENGTHS + (kind * 6 + count(own)) * 9 + count(unseen)
    used += 1
    for place in range(count(own)):
        card = highest(own)
        own ^= 1 << card
        inputs[used] = _OWN + (kind * 5 + place) * 8 + count(unseen >> card)
        used += 1
    for other in range(4):
        shown = holding(seen.shown[other], suit)
        voids |= (other != seat and holding(seen.barred[other], suit) != 0) << other
        lower = min(count(unseen & (shown & -shown) - 1), 3)
        inputs[used] = _SHOWN + ((kind * 4 + other) * 3 + min(count(shown), 3) - 1) * 4 + lower
        used += shown != 0 and other != seat
    inputs[used] = _VOIDS + (seat * 4 + slot) * 16 + voids
    return used + (voids != 0)


@hot
def look(network: Network, seen: Public, hand: int, unseen: int, slots: int) -> int:
    """Fill the network's inputs, and return their number."""
    inputs, seat, trick, (code, trump, _, said) = network.inputs, seen.turn, seen.trick, seen.terms
    role, used = int(seat != 0), 2
    stage = (count(hand) - 1) * 6 + still_needed(seen)
    inputs[0] = _STAGE + (role * 2 + (tricks_lost(seen) == 0)) * 30 + stage
    source = 2 if code & KIEKER else int(code & HAND != 0)
    contract = ((code & NUMBER) - 2) * 2 + (code & DURCH != 0)
    inputs[1] = _CONTRACT + ((role * 2 + (trump == DIAMONDS)) * 3 + source) * 8 + contract
    for suit in range(4):
        own, others = holding(hand, suit), holding(unseen, suit)
        used = _look_at_suit(network, used, seen, own, others, suit, slots >> 2 * suit & 3)
    if trick.cards:
        top, led = lowest(_winning_card(seen)), slots >> 2 * (lowest(trick.led) >> 3) & 3
        higher = suit_of(top) & -2 << top
        ruffed = trick.led >> top & 1 == 0
        inputs[used] = _LED + ((seat * 4 + trick.winner) * 4 + led) * 2 + ruffed
        beaten = min(count(hand & higher), 3) * 8 + count(unseen & higher)
        inputs[used + 1] = _TOP + ((role * 2 + (trick.winner == 0)) * 2 + (top >> 3 == trump)) * 32 + beaten
        used += 2
    for other in range(4):
        if said and other != seat:
            (stay, passed, ruten, _), whose = said_by(said, other), 4 * role + other
            inputs[used] = _STAY + STAYS * whose + stay
            inputs[used + 1] = _PASSED + PASSES * whose + passed
            inputs[used + 2] = _RUTEN + whose
            used += 2 + ruten
    return used


@inline
def stack_of(seen: Public) -> int:
    return 4 * seen.turn + count(seen.trick.cards)


@hot
def think(network: Network, used: int, stack: int) -> None:
    evaluate(network, used, stack)


@inline
def best_move(network: Network, seen: Public, moves: int, sound: int, slots: int) -> int:
    """The one of `sound` that the scores favour."""
    best, choice = -(1 << 20), 0
    while sound:
        move = lowest(sound)
        sound &= sound - 1
        score = network.scores[output_of(seen, moves, slots, move)]
        if score > best:
            best, choice = score, move
    return choice


@hot
def pick_card(network: Network, seen: Public, hand: int, discards: int) -> int:
    """The card that the seat on turn plays from `hand`."""
    unseen = unseen_by(seen, hand, discards)
    moves = moves_of(seen, hand, unseen)
    sound = sound_moves(seen, hand, unseen, moves) if count(moves) > 1 else moves
    if count(sound) == 1:
        return card_for(seen, hand, unseen, lowest(sound))
    slots = slots_of(seen, hand, unseen)
    think(network, look(network, seen, hand, unseen, slots), stack_of(seen))
    return card_for(seen, hand, unseen, best_move(network, seen, moves, sound, slots))


@inline
def claims_the_rest(seen: Public, hand: int, discards: int) -> bool:
    """Whether the declarer is on lead and sure of every remaining trick."""
    on_lead = seen.turn == 0 and seen.trick.cards == 0
    return on_lead and sure_run(hand, unseen_by(seen, hand, discards), seen.terms.trump) == count(hand)


@hot
def plays_on(network: Network, seen: Public, hand: int, discards: int) -> bool:
    """Whether a declarer who is offered a late Durch takes it."""
    if claims_the_rest(seen, hand, discards):
        return True
    unseen = unseen_by(seen, hand, discards)
    think(network, look(network, seen, hand, unseen, slots_of(seen, hand, unseen)), int64(DURCH_STACK))
    return network.scores[PLAY_ON] > network.scores[STOP]
