"""The slow, obvious twin of the search, built on the readable rules; and seeded positions for it."""

import random

from kiebitz.fipsen import Deal, Rules
from kiebitz.fipsen.game.codes import DURCH, HAND, KIEKER, NUMBER, RUTEN
from kiebitz.fipsen.game.contract import Contract
from kiebitz.fipsen.game.pack import CARDS, SEATS
from kiebitz.fipsen.game.tricks import Play, without


def makes(play, hands, need):
    if play.taken >= need or len(play.winners) - play.taken > 5 - need:
        return play.taken >= need
    hand = hands[play.turn]
    results = (
        makes(play.after(card), hands | {play.turn: without(hand, [card])}, need)
        for card in play.legal_cards(hand)
    )
    return any(results) if play.turn == play.declarer else all(results)


def random_position(seed, played, first_lead="forehand"):
    """A random deal after `played` random cards: the dealt hands, the play, and the hands that are left."""
    numbers = random.Random(seed)
    pack = numbers.sample(CARDS, 20)
    dealt = {seat: tuple(pack[5 * seat - 5 : 5 * seat]) for seat in SEATS}
    declarer, hands = numbers.choice(SEATS), dict(dealt)
    play = Play(declarer, numbers.choice("SHCD"), Rules(first_lead).first_leader(declarer))
    for _ in range(played):
        card = numbers.choice(play.legal_cards(hands[play.turn]))
        hands[play.turn] = without(hands[play.turn], [card])
        play = play.after(card)
    return dealt, play, hands


def stacked(*hands, skat="", rules=None):
    """A deal whose first hands, and skat, are given; the other cards fill up in the pack's order."""
    given, skat = " ".join(hands).split(), skat.split()
    rest = [card for card in CARDS if card not in given + skat]
    missing = 20 - len(given)
    return Deal.from_pack((*given, *rest[:missing], *skat, *rest[missing:]), rules or Rules())


def after(deal, actions):
    for action in actions.split(","):
        deal = deal.apply(action.strip())
    return deal


def contract_of(code):
    """The contract that a kernel's code stands for."""
    return Contract(int(code & NUMBER), *(bool(code & flag) for flag in (HAND, RUTEN, DURCH, KIEKER)))
