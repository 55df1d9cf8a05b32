"""How far to stay in. The next seat is made to bid that high, which tells of its hand, and the question asked again."""

from collections.abc import Iterator
from dataclasses import replace

from kiebitz.compute.work import Budget
from kiebitz.fipsen.advice.calls import best_call, open_calls
from kiebitz.fipsen.advice.situation import Situation
from kiebitz.fipsen.advice.standing import Standings
from kiebitz.fipsen.game.auction import HOLD, PASS, Auction, Word
from kiebitz.fipsen.game.contract import USUAL_CONTRACTS, Contract
from kiebitz.fipsen.game.pack import Cards, courts_in
from kiebitz.fipsen.policy.bidding import GAMBLE, VALUES, column_of, hand_worth
from kiebitz.fipsen.values.sampling import Effort

_EFFORT = Effort(first=500, most=4_000, open_cards=1)
_MOST_GAIN = 0.75  # that blind play adds to an open-card score, for each point at stake


def _pushes(after: Auction, seat: int, hand: Cards) -> Iterator[tuple[Contract, Auction]]:
    """From the top: each bid above the seat's call, with the auction in which staying in takes just that much."""
    plainest = sorted(USUAL_CONTRACTS, key=lambda contract: (contract.ruten, contract.hand), reverse=True)
    bids = {contract.rank(after.rules): contract for contract in plainest}
    ranks = sorted(
        rank for rank, bid in bids.items() if rank > after.rank and not (bid.kieker and courts_in(hand))
    )
    for below, rank in reversed(list(zip([after.rank, *ranks], ranks, strict=False))):
        if after.earlier == seat:
            yield bids[rank], after.after(bids[rank])
        else:
            yield bids[rank], after.after(HOLD if below == after.rank else bids[below])


def _stays_in(situation: Situation, budget: Budget) -> bool:
    """Calls that the table shows to be gambles are not sampled."""
    auction = situation.auction
    hopes = hand_worth(situation.hand, situation.seat, auction.rules) + _MOST_GAIN * VALUES

    def may_be_sound(word: Word) -> bool:
        return any(hopes[column_of(contract)] > GAMBLE for contract in auction.after(word).commitments())

    words = [word for word in open_calls(situation) if word == PASS or may_be_sound(word)]
    if words == [PASS]:
        return False
    return best_call(situation, words, Standings(situation, budget), budget, _EFFORT)[0] > 0


def limit_after(situation: Situation, word: Word, budget: Budget) -> str:
    """The highest bid at which the advice will be to stay in, after a bid or hold."""
    after, budget = situation.auction.after(word), replace(budget, time=None, progress=None)
    if after.turn:
        for bid, pushed in _pushes(after, situation.seat, situation.hand):
            if _stays_in(replace(situation, auction=pushed), budget):
                return str(bid)
    return str(after.bid)
