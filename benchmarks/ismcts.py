"""A Schnapsen player against OpenSpiel's information-set Monte Carlo tree search, in duplicate deals.

    python benchmarks/ismcts.py [--player master] [--deals 120] [--simulations 1000]

It is OpenSpiel's Python `ISMCTSBot` with one random rollout a leaf. The weight of exploration is not tuned: 4 is about
the textbook's √2 for results of up to 3. It needs the extra `rl`, and over six seconds of CPU time a deal.
"""

import argparse
import json
from typing import Any

import numpy as np
from open_spiel.python.algorithms import ismcts, mcts

from kiebitz import schnapsen
from kiebitz.envs import open_spiel

SEED, EXPLORATION = 2026, 4.0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--player", default="master")
    parser.add_argument("--deals", type=int, default=120)
    parser.add_argument("--simulations", type=int, default=1000)
    parser.add_argument("--threads", type=int)
    asked = parser.parse_args()

    def searcher(game: Any, seed: int) -> ismcts.ISMCTSBot:
        rng = np.random.RandomState(seed)
        rollouts = mcts.RandomRolloutEvaluator(1, rng)
        bot = ismcts.ISMCTSBot(game, rollouts, EXPLORATION, asked.simulations, random_state=rng)
        bot.set_resampler(
            lambda state, player: state.resample_from_infostate(player, rng.uniform)
        )  # else unseeded
        return bot

    opponent = open_spiel.player(searcher, f"ISMCTS({asked.simulations})")
    result = schnapsen.arena(asked.player, opponent, deals=asked.deals, seed=SEED, threads=asked.threads)
    print(json.dumps(result.to_dict(), indent=1))


if __name__ == "__main__":
    main()
