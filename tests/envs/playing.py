"""Random play that reaches every stage of a deal, under random house rules."""

import random

import numpy as np

from kiebitz import envs, fipsen
from kiebitz.envs.stepping import Progress, coding_of, mask_of
from tests.schnapsen.naive import rules_named

GAMES = ("schnapsen", "fipsen")


def random_rules(game, seed):
    if game == "schnapsen":
        return rules_named("mixed", random.Random(seed))
    return fipsen.Rules(("forehand", "declarer")[seed % 2], ("equal", "count")[seed // 2 % 2])


def liking(game):
    """Plain random play would close at once, or bid 5 and lose it in the first trick."""

    def weight(name):
        if game == "schnapsen":
            return 0.03 if "close" in name else 4 if "marry" in name else 1
        if name in ("pass", "hold"):
            return 12
        return 0.3 if name.startswith(("2", "kieker")) else 0.04 if name[0] in "345" else 1

    return np.array([weight(name) for name in envs.layout(game).actions])


def random_actions(masks, weights, rng):
    return (masks * weights / rng.exponential(size=masks.shape)).argmax(axis=-1)


def random_deal(game, seed):
    """A finished one."""
    coding, rng, weights = coding_of(game), np.random.default_rng(seed), liking(game)
    progress = Progress(coding.deal_of(coding.shuffle(rng, 1)[0], random_rules(game, seed)))
    while (seat := progress.deal.mover) is not None:
        mask = mask_of(coding.LAYOUT, coding.legal(progress.deal.view(seat), progress.begun))
        progress = progress.after(coding, random_actions(mask, weights, rng))
    return progress.deal
