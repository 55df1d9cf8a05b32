"""Training the bidding network beside a probe, which keeps learning to exploit it and then sits at its table."""

from pathlib import Path

from kiebitz.compute.work import Budget, subseed
from kiebitz.fipsen.policy.networks import NETWORK
from kiebitz.fipsen.training.courses import ALL_HOUSES, call_course, probe_course
from kiebitz.learning.network import Shorts
from kiebitz.learning.trainer import Training

_STEPS_A_PROBE_STEP = 2
_STEPS_A_CHECKPOINT = 250


def train_calls(cards: Shorts, examples: int, budget: Budget, folder: Path) -> Shorts:
    """The weights after about so many examples. A run goes on from the last checkpoint in its `folder`.

    The probe runs half of its course, so it still learns fast while the network settles. Otherwise the two
    would chase each other in circles.
    """
    bidder: Training = Training(call_course(cards, lambda: probe.weights), examples, budget.seed)
    exploiting = probe_course(cards, bidder.weights, ALL_HOUSES, NETWORK, rate=1.5e-3)
    probe = Training(exploiting, 2 * examples // _STEPS_A_PROBE_STEP, subseed(budget.seed, "probe"))
    folder.mkdir(parents=True, exist_ok=True)
    checkpoint = folder / "bidder.npz"
    if checkpoint.exists():
        bidder.resume(checkpoint)
        probe.resume(folder / f"probe-{bidder.done}.npz")
    while bidder.done < bidder.steps:
        if bidder.done % _STEPS_A_PROBE_STEP == 0:
            probe.step(budget.threads)
        bidder.step(budget.threads)
        if bidder.done % _STEPS_A_CHECKPOINT == 0 or bidder.done == bidder.steps:
            # The bidder's file names the probe's, so that an interruption never leaves a pair that does not match.
            probe.save(latest := folder / f"probe-{bidder.done}.npz")
            bidder.save(checkpoint)
            for earlier in set(folder.glob("probe-*.npz")) - {latest}:
                earlier.unlink()
        budget.report(bidder.done / bidder.steps)
    return bidder.weights
