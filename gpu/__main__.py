"""Train a Schnapsen network by self-play, train a best response to one, or let two meet."""

import argparse
import time

import torch

from gpu.device import CRITIC_BITS, VIEW_BITS
from gpu.fitting import Fitter, Learner
from gpu.networks import HAS_GPU, Player, Wide, load_player, load_wide, save
from gpu.playing import Contest, Examples, Mix, examples_of, gain_of

_BATCH = 16384 if HAS_GPU else 1024
_WARMING_STEPS = 200
_COOLING = 0.6  # of the time, after which the temperature has come down
_OPTIONS = {
    "seconds": (60.0, "how long to learn"),
    "rate": (5e-4, "the learning rate at the start; it falls evenly"),
    "critic_rate": (0.0, "the critic's, if it differs"),
    "temperature": (0.02, "the player's, in game points"),
    "first_temperature": (0.02, "the player's at the start"),
    "rival_temperature": (0.02, "the rival's"),
    "trace": (0.6, "how much of a result is carried back over each decision"),
    "correcting": (0.3, "how far a result may correct the critic's value of the move made"),
    "mixed": (0, "deals in 100 under other rules than the standard"),
    "forgetting": (0, "deals in 100 in which wide networks see no history"),
    "matches": (0, "deals in 100 with a random match score"),
    "score": (0, "the score of all deals, such as 12 where the player needs 1 and its rival 2"),
    "width": (768, "of new wide networks"),
    "blocks": (2, "of new wide networks"),
    "critic": ("", "the checkpoint with the critic, if that is not the player's"),
    "against": ("", "a rival for the reports on the way"),
    "reports": (4, "how many"),
}


def _contest(job: argparse.Namespace, rival: Player | None) -> Contest:
    mix = Mix(job.mixed, job.forgetting, job.matches, job.score)
    return Contest(mix, job.temperature, rival, job.rival_temperature)


def learn(
    job: argparse.Namespace, player: Player, critic: Wide, rival: Player | None = None
) -> tuple[Player, Wide]:
    """It stops by the clock, so no two runs give the same weights."""
    fitter, critic_fitter = Fitter(player, job.rate), Fitter(critic, job.critic_rate or job.rate)
    learner, contest = Learner(fitter, critic_fitter, job.correcting), _contest(job, rival)
    measure = Contest(
        Mix(), job.temperature, load_player(job.against) if job.against else rival, job.rival_temperature
    )
    start, steps, reports, done = time.time(), 0, 0, 0.0
    seed = int(start) << 8 & (1 << 39) - 1
    while done < 1:
        heat = (job.first_temperature - job.temperature) * max(0, 1 - done / _COOLING) ** 2
        seed += 1
        examples = examples_of(
            seed, player, critic, contest._replace(temperature=job.temperature + heat), job.trace
        )
        order = torch.randperm(len(examples.moves))
        for rows in order.tensor_split(max(1, len(order) // _BATCH)):
            steps += 1
            pace = min(1, steps / _WARMING_STEPS) * max(0.01, 1 - done)
            learner.fit(Examples(*(column[rows[:_BATCH]] for column in examples)), pace)
        done = (time.time() - start) / job.seconds
        if done * job.reports >= reports + 1:
            reports += 1
            line = f"{time.time() - start:4.0f} s, {steps * _BATCH:,} decisions, critic's error {learner.error:.4f}"
            if measure.rival is not None:
                line += f", gain {gain_of(fitter.mean, measure, rounds=6)}"
            print(line, flush=True)
    return fitter.mean, critic_fitter.mean


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("python -m gpu", description=__doc__)
    parser.add_argument("verb", choices=["train", "respond", "match"])
    parser.add_argument(
        "player", help="a weights file (.npz) or a checkpoint; for train also `wide`, a new one"
    )
    parser.add_argument("other", help="for train the file to write, else the rival")
    for name, (default, meaning) in _OPTIONS.items():
        parser.add_argument(f"--{name.replace('_', '-')}", type=type(default), default=default, help=meaning)
    return parser


def main() -> None:
    job = _parser().parse_args()
    torch.set_default_device("cuda" if HAS_GPU else "cpu")
    if job.verb == "train" and job.player == "wide":
        player, critic = (Wide(inputs, job.width, job.blocks) for inputs in (VIEW_BITS, CRITIC_BITS))
        save(job.other, *learn(job, player, critic))
    elif job.verb == "train":
        save(job.other, *learn(job, load_player(job.player), load_wide(job.critic or job.player, "critic")))
    else:
        player, rival = load_player(job.player), load_player(job.other)
        if job.verb == "respond":
            player, _ = learn(job, player, load_wide(job.critic or job.player, "critic"), rival)
        print("gain", gain_of(player, _contest(job, rival), rounds=24))


if __name__ == "__main__":
    main()
