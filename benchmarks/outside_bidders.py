"""Three Fipsen bidders that share nothing with Kiebitz's model of people. Nothing may be trained or tuned on them.

Each looks at his five cards once, and lists the contracts that he is willing to play, in the order in which he would
name them. `dice` give him his mood for the deal.
"""

from collections.abc import Callable
from random import Random

from kiebitz.fipsen import Auction, Contract
from kiebitz.fipsen.game.auction import HOLD, PASS, Word
from kiebitz.fipsen.game.pack import Cards

Bidder = Callable[[Cards, Random], list[Contract]]
_RANKS = "AKQJT987"


def _suits(hand: Cards) -> list[str]:
    """The ranks held in spades, hearts and clubs, from the top."""
    return ["".join(rank for rank in _RANKS if rank + suit in hand) for suit in "SHC"]


def _run(ranks: str) -> int:
    """The cards from the ace down without a gap."""
    return max(length for length in range(len(ranks) + 1) if _RANKS.startswith(ranks[:length]))


def _games(*names: str) -> list[Contract]:
    return [Contract.parse(name) for name in names]


def point_count(hand: Cards, dice: Random) -> list[Contract]:
    """Counts as in bridge: 4, 3, 2 and 1 for honours, and 3 for each card of his longest suit past the second.

    He creeps up one step at a time, and leaves the skat only with points to spare.
    """
    honours = sum({"A": 4, "K": 3, "Q": 2, "J": 1}.get(card[0], 0) for card in hand)
    points = honours + 3 * (max(map(len, _suits(hand))) - 2) + dice.uniform(-1.5, 1.5)
    ladder = {"2": 6, "2 hand": 9.5, "3": 9.5, "3 hand": 13, "4": 13, "4 hand": 16, "5": 17}
    games = _games(*(name for name, needed in ladder.items() if points >= needed))
    if "7D" in hand and any(card[0] == "A" for card in hand):
        games.insert(0, Contract.parse("2 ruten"))
    return games


def cautious(hand: Cards, dice: Random) -> list[Contract]:
    """Bids only the tricks that he sees in his hand, all at once, and never counts on the skat."""
    suits = _suits(hand)
    trumps = max(suits, key=lambda ranks: (len(ranks) + _run(ranks), len(ranks)))
    sure = max(_run(trumps), len(trumps) - 2 + min(_run(trumps), 2) - (len(trumps) == 3))
    if sure >= 2:  # enough to draw the trumps that would spoil his side winners
        sure += sum(map(_run, suits)) - _run(trumps)
    in_diamonds = 1 + sum(map(_run, suits)) if "7D" in hand else 0
    if in_diamonds >= max(sure, 2):
        return _games(f"{in_diamonds} hand ruten" if dice.random() < 0.5 else f"{in_diamonds} ruten")
    if sure < 2:
        return []
    return _games(f"{sure} hand") if dice.random() < 0.6 else _games(str(sure), f"{sure} hand")


def loose(hand: Cards, dice: Random) -> list[Contract]:
    """Goes by length, expects the skat to fit, and hates to be outbid. Now and then he tries his luck."""
    suits = _suits(hand)
    hope = max(map(len, suits)) + 0.5 * sum(card[0] in "AK" for card in hand) + dice.uniform(-1.0, 0.5)
    number = min(int(hope), 4 + (hope >= 5.5))
    games = _games(*map(str, range(max(2, number - 1), number + 1)))
    if games and number < 5 and dice.random() < 0.35:
        games += _games(f"{number} hand" if dice.random() < 0.5 else str(number + 1))
    if "7D" in hand and dice.random() < 0.5:
        games.insert(0, Contract.parse("2 ruten"))
    if not any(card[0] in "KQJ" for card in hand) and dice.random() < 0.15:
        games += _games("kieker")
    return games


BIDDERS: dict[str, Bidder] = {"point count": point_count, "cautious": cautious, "loose": loose}


def call_of(games: list[Contract], auction: Auction) -> Word:
    """The first of a bidder's games that keeps him in."""
    for game in games:
        if game.rank(auction.rules) > auction.rank:
            return game
        if game.rank(auction.rules) == auction.rank and auction.may_hold:
            return HOLD
    return PASS
