"""What following `fipsen bid` gains among bidders that Kiebitz has never met.

python benchmarks/fipsen_advice.py FOLDER [--deals 3000] [--samples 250] [default] [determinization] [network]

On each deal one seat, in turn, follows the advice among three bidders of a kind. Its gain is counted against such a
bidder in the same seat, as its score less the mean of the others'. Whatever the method, the score table picks between
the skat and Hand. The network plays the cards, with each of the ten skats that the four hands leave. The advice is
kept in FOLDER, so a run can be resumed or extended.
"""

import argparse
import json
from collections.abc import Sequence
from itertools import combinations
from pathlib import Path
from random import Random

import numpy as np

from kiebitz import fipsen
from kiebitz.compute.work import subseed
from kiebitz.estimate import mean_of
from kiebitz.fipsen.advice.hint import weigh_actions
from kiebitz.fipsen.game.pack import SEATS, mask_of
from kiebitz.fipsen.policy.bidder import said_in
from kiebitz.fipsen.policy.bidding import favourite
from kiebitz.fipsen.selfplay import BY_NETWORK, play_contracts
from outside_bidders import BIDDERS, call_of

METHODS = ("default", "determinization", "network")
_SEED = 2210  # of deals that nothing else uses
_BLOCK = 250


class Advice:
    """The advice of a method. A question is asked once, whichever bidders lead to it."""

    def __init__(self, method: str, samples: int, folder: Path) -> None:
        self._method, self._samples = None if method == "default" else method, samples
        self._file = folder / f"{method}-{samples}.jsonl"
        lines = self._file.read_text(encoding="utf-8").splitlines() if self._file.exists() else []
        self._calls: dict[str, str] = dict(map(json.loads, lines))
        self._waiting: dict[str, fipsen.View] = {}

    def call(self, view: fipsen.View) -> str | None:
        """None until `catch_up` has asked."""
        question = f"{view.auction} / {' '.join(view.hand)}"
        if question not in self._calls:
            self._waiting[question] = view
        return self._calls.get(question)

    def catch_up(self) -> bool:
        """Ask what is waiting, if anything. Those about one auction come together, so its calls are read once."""
        waiting, self._waiting = sorted(self._waiting.items()), {}
        for question, view in waiting:
            budget = {"samples": self._samples, "seed": subseed(_SEED, question), "threads": 1}
            self._calls[question] = weigh_actions(view, method=self._method, **budget)[0].action
            with self._file.open("a", encoding="utf-8") as kept:
                print(json.dumps([question, self._calls[question]]), file=kept)
        return bool(waiting)


class Sitting:
    """One deal at a table of outside bidders. The compared seat follows `advice`, or else bids like them."""

    def __init__(self, number: int, table: str, advice: Advice | None) -> None:
        self._deal, self._own = fipsen.Deal.shuffled(subseed(_SEED, "deal", number)), SEATS[number % 4]
        self._advice, self._games = (
            advice,
            {
                seat: BIDDERS[table](hand, Random(subseed(_SEED, table, number, seat)))
                for seat, hand in zip(SEATS, self._deal.hands, strict=True)
                if not (advice and seat == self._own)
            },
        )

    def bid_on(self) -> None:
        """To the end of the auction, or to a question that has not been asked yet."""
        while self._deal.phase == "auction":
            seat, auction = self._deal.turn, self._deal.auction
            if seat in self._games:
                call = call_of(self._games[seat], auction)
            elif not (call := self._advice.call(self._deal.view(seat))):
                return
            self._deal = self._deal.apply(str(call))

    def payoff(self) -> float:
        deal, auction = self._deal, self._deal.auction
        if deal.fips or not (declarer := auction.declarer):
            return 0.0
        meant = [game for game in self._games.get(declarer, ()) if game in auction.commitments()]
        contract = favourite(meant or auction.commitments(), deal.hands[declarer - 1], declarer, deal.rules)
        hands, rest = [mask_of(hand) for hand in deal.hands], deal.skat + deal.spare
        packs = [[*hands, mask_of(skat), mask_of(rest) ^ mask_of(skat)] for skat in combinations(rest, 2)]
        heard = {"skills": BY_NETWORK, "said": said_in(auction, contract, declarer)}
        score = play_contracts(
            np.array(packs), declarer - 1, contract.code, deal.rules, 0, **heard
        ).score.mean()
        return score if declarer == self._own else -score / 3


def payoffs(numbers: range, advice: Advice | None) -> np.ndarray:
    """[deal, table]."""
    sittings = [Sitting(number, table, advice) for number in numbers for table in BIDDERS]
    while True:
        for sitting in sittings:
            sitting.bid_on()
        if not (advice and advice.catch_up()):
            return np.reshape([sitting.payoff() for sitting in sittings], (len(numbers), len(BIDDERS)))


def _shown(samples: np.ndarray) -> str:
    mean, ci95, _ = mean_of(samples)
    return f"{mean:+.2f} ± {ci95:.2f}"


def compare(folder: Path, methods: Sequence[str], deals: int, samples: int) -> None:
    advisers = [None, *(Advice(method, samples, folder) for method in methods)]
    blocks = [range(first, min(first + _BLOCK, deals)) for first in range(0, deals, _BLOCK)]
    results = np.vstack([np.dstack([payoffs(block, advice) for advice in advisers]) for block in blocks])
    print(f"Points a deal, on {deals:,} deals at {samples} samples")
    for table, own in (
        *zip(BIDDERS, results.swapaxes(0, 1), strict=True),
        ("all three", results.mean(axis=1)),
    ):
        print(f"{table}:")
        for column, method in enumerate(methods, 1):
            behind = f"; {methods[0]} leads it by {_shown(own[:, 1] - own[:, column])}" if column > 1 else ""
            print(f"  {method} gains {_shown(own[:, column] - own[:, 0])}{behind}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("methods", nargs="*", default=METHODS)
    parser.add_argument("--deals", type=int, default=3000)
    parser.add_argument("--samples", type=int, default=250)
    asked = parser.parse_intermixed_args()
    asked.folder.mkdir(parents=True, exist_ok=True)
    compare(asked.folder, asked.methods, asked.deals, asked.samples)
