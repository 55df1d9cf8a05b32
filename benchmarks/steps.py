"""Steps a second of `kiebitz.envs`, observations and masks included, against the readable `Deal`.

    python benchmarks/steps.py

All play is random, on one core, and timed in CPU time. Choosing the actions is left out of every figure.
"""

import random
from time import process_time

import numpy as np

from kiebitz import envs, fipsen, schnapsen

SIZE, STEPS, DEALS = 4096, 100, 200


def random_actions(masks: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """In Fipsen passes and low bids are favoured, or nearly every deal would be a 5 that is lost at once."""
    weights = rng.random(masks.shape, np.float32) + 0.01
    if masks.shape[1] == len(envs.layout("fipsen").actions):
        weights[:, :3] *= 2
    return (masks * weights).argmax(axis=1)


def on_arrays(game: str, opponent: str | None) -> float:
    games, rng, seconds = envs.batch(game, SIZE, opponent=opponent), np.random.default_rng(0), 0.0
    step = games.step(random_actions(games.reset().action_masks, rng))
    for _ in range(STEPS):
        actions = random_actions(step.action_masks, rng)
        seconds -= process_time()
        step = games.step(actions)
        seconds += process_time()
    return SIZE * STEPS / seconds


def on_deals(game: str) -> float:
    """A view, its legal actions and one of them applied. No observation is made."""
    kind, rng, steps, started = (
        (schnapsen if game == "schnapsen" else fipsen).Deal,
        random.Random(0),
        0,
        process_time(),
    )
    for seed in range(DEALS):
        deal = kind.shuffled(seed)
        while deal.mover is not None:
            deal, steps = deal.apply(rng.choice(deal.view(deal.mover).legal_actions())), steps + 1
    return steps / (process_time() - started)


def main() -> None:
    for game in ("schnapsen", "fipsen"):
        plain, arrays, opposed = on_deals(game), on_arrays(game, None), on_arrays(game, "network")
        print(
            f"{game}: Deal {plain:,.0f}; arrays {arrays:,.0f}, {arrays / plain:.0f} times as many; ", end=""
        )
        print(f"against network {opposed:,.0f} of the agent's own")


if __name__ == "__main__":
    main()
