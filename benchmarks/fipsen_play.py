"""Fipsen's card network against the searching players, and the advice against self-play's results.

python benchmarks/fipsen_play.py [speed] [strength] [calibration] [agreement]
"""

import sys
from collections.abc import Iterator
from time import thread_time

import numpy as np

from kiebitz import fipsen
from kiebitz.estimate import mean_of
from kiebitz.fipsen.policy.bidder import seat_bidders
from kiebitz.fipsen.policy.networks import KINDS
from kiebitz.fipsen.selfplay import BY_NETWORK, EQUAL_SKILLS, SKILL, bid_and_play, shuffle_packs


def _mean(samples: list[float] | np.ndarray, digits: int = 3) -> str:
    mean, ci95, _ = mean_of(samples)
    return f"{mean:+.{digits}f} ± {ci95:.{digits}f}"


def speed(seed: int) -> Iterator[str]:
    """A blind Fipsen deal, from the first call to the score, by the networks against the searching players"""
    packs, seconds = shuffle_packs(2000, seed), {}
    for name, skills in [("table", EQUAL_SKILLS), ("network", BY_NETWORK)] * 3:
        started = thread_time()
        bid_and_play(packs, fipsen.Auction(), seat_bidders(seed, [KINDS[name]] * 4), seed, skills)
        seconds[name] = min(seconds.get(name, np.inf), (thread_time() - started) / len(packs))
    ours, theirs = seconds["network"], seconds["table"]
    yield f"{theirs / ours:.0f} times as fast ({1e6 * ours:.1f} µs against {1e6 * theirs:.0f})"


def strength(seed: int, deals: int = 15_000) -> Iterator[str]:
    """What the card network gains on the search, in the declarer's points a deal, after the same auctions"""
    packs = shuffle_packs(deals, seed)
    for name in ("table", "network"):
        table = packs, fipsen.Auction(), seat_bidders(seed, [KINDS[name]] * 4), seed
        searched = bid_and_play(*table, EQUAL_SKILLS)
        declaring = np.arange(4) == searched.declarer[:, None]
        declared, defended = (bid_and_play(*table, SKILL * side).score for side in (~declaring, declaring))
        yield (
            f"after {name} bidders: {_mean(declared - searched.score)} as declarer, "
            f"{_mean(searched.score - defended)} as defenders"
        )


def _played(seed: int) -> fipsen.Deal:
    deal, player = fipsen.Deal.shuffled(seed), fipsen.NetworkPlayer(seed)
    while deal.turn:
        deal = deal.apply(player.act(deal.view(deal.turn)))
    return deal


def _stated(deal: fipsen.Deal, defending: bool) -> float | None:
    """The chance stated before the skat to the declarer, or to the first defender who plays a card."""
    for state, (seat, action) in zip(deal.states(), deal.history, strict=False):
        if defending and state.phase == "play" and seat != deal.auction.declarer:
            return fipsen.hint(state.view(seat), samples=150, threads=1).choice(action).make
        if not defending and state.phase == "skat" and deal.play:
            advice = fipsen.discard(state.hands[seat - 1], auction=str(deal.auction), samples=150, threads=1)
            trump = None if deal.took_skat else deal.play.trump
            rows = [row for row in advice.choices if (row is advice.with_skat) == deal.took_skat]
            return next(row.make for row in rows if trump in (None, row.trump))
    return None


def calibration(seed: int, deals: int = 900) -> Iterator[str]:
    """Chances stated with the finished auction, against how often self-play then makes the bid"""
    played = [deal for n in range(deals) if (deal := _played(seed * deals + n)).play]
    for defending in (False, True):
        pairs = [(_stated(deal, defending), deal.play.taken >= _need(deal)) for deal in played]
        stated, made = np.array(pairs, dtype=float).T
        for low, high in ((0, 1), (0, 0.6), (0.6, 0.8), (0.8, 0.95), (0.95, 1)):
            band = (low <= stated) & (stated <= high)
            yield (
                f"{'defender' if defending else 'declarer'}, {low:.0%} to {high:.0%}: {band.sum()} deals, stated "
                f"{stated[band].mean():.3f}, made {made[band].mean():.3f}, off by {_mean((made - stated)[band])}"
            )


def _need(deal: fipsen.Deal) -> int:
    """The tricks promised before any late Durch."""
    return next(state.contract.need for state in deal.states() if state.contract)


def agreement(seed: int, hands: int = 200, samples: int | None = 100) -> Iterator[str]:
    """`odds` and `bid` on random hands and seats, and `odds` again with a contract asked for by name"""
    numbers, same, unchanged = np.random.default_rng(seed), 0, 0
    for number in range(hands):
        calls = [state for state in _played(seed * hands + number).states() if state.phase == "auction"]
        view = (state := calls[numbers.integers(len(calls))]).view(state.turn)
        question = {"hand": view.hand, "seat": view.seat, "auction": str(view.auction), "samples": samples}
        odds = fipsen.odds(**question)
        named = fipsen.odds(
            **question, contract=odds.contracts[numbers.integers(len(odds.contracts))].contract
        )
        same += odds.call == fipsen.bid(**question).best
        unchanged += (named.contracts, named.highest, named.call) == (odds.contracts, odds.highest, odds.call)
    yield f"of {hands} hands, {same} get the same call, and {unchanged} the same figures and limit"


if __name__ == "__main__":
    for part in (speed, strength, calibration, agreement):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            print(part.__doc__, *(f"  {line}" for line in part(1)), sep="\n", flush=True)
