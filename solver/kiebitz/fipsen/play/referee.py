"""Fipsen as the arena and a tournament see it, and the luck of the skat, which results can be cleared of.

Once the hands are dealt, the skat is any two of the other five cards, and nobody has seen it. So what a
declarer's skat is worth, less the mean over the ten that he could have found, is 0 on average. It is measured by
the network's play of the number bid.
"""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kiebitz.compute.work import DEFAULT_SEED, Budget, Progress, subseed
from kiebitz.fipsen.game.codes import FIPS, HAND, KIEKER, NUMBER, SKAT, SPARE
from kiebitz.fipsen.game.deal import Deal
from kiebitz.fipsen.game.pack import SEATS, mask_of
from kiebitz.fipsen.players.computer import Adviser
from kiebitz.fipsen.policy.bidding import Ints
from kiebitz.fipsen.records.record import Record
from kiebitz.fipsen.roster import ROSTER, make_player
from kiebitz.fipsen.rules import Rules
from kiebitz.fipsen.selfplay import BY_NETWORK, play_contracts
from kiebitz.play.referee import Referee
from kiebitz.play.roster import PlayerSpec
from kiebitz.play.tournament import Tournament, round_robin
from kiebitz.protocols import Player

# What advice rests on, oldest first: the bidding network alone, and then the best response to people too.
_WEIGHTS = ("calls1", "responses1")
_PAIRS = np.array(list(combinations(range(5), 2)))


def skat_luck(
    packs: Ints, declarers: Ints, bids: Ints, seat: Ints | int, rules: Rules
) -> NDArray[np.float64]:
    """For each pack, what the skat gave a seat (1 to 4) above its expectation."""
    luck, drawing = np.zeros(len(packs)), (declarers >= 0) & (bids & (HAND | KIEKER | FIPS) == 0)
    rest = packs[drawing, SKAT] | packs[drawing, SPARE]
    cards = (1 << np.nonzero(rest[:, None] >> np.arange(25) & 1)[1]).reshape(-1, 5)
    skats, others = cards[:, _PAIRS].sum(axis=2), np.repeat(packs[drawing], len(_PAIRS), axis=0)
    others[:, SKAT], others[:, SPARE] = skats.ravel(), (rest[:, None] ^ skats).ravel()
    who, numbers = (np.repeat(column[drawing], len(_PAIRS)) for column in (declarers, bids & NUMBER))
    scores = play_contracts(others, who, numbers, rules, 0, skills=BY_NETWORK).score.reshape(skats.shape)
    luck[drawing] = scores[skats == packs[drawing, SKAT, None]] - scores.mean(axis=1)
    return np.where(declarers == seat - 1, luck, -luck / 3)


@dataclass(frozen=True)
class FipsenReferee(Referee):
    game, roster, seats = "fipsen", ROSTER, SEATS
    unit, span, deals_a_shuffle = "points", 10.0, 1

    rules: Rules

    def shuffled(self, seed: int) -> Deal:
        return Deal.shuffled(seed, self.rules)

    def shipped_weights(self) -> Sequence[str]:
        return _WEIGHTS

    def make_player(self, spec: PlayerSpec, seed: int) -> Player:
        player = make_player(spec, seed)
        if self.weights == _WEIGHTS[0] and isinstance(player, Adviser) and player.method in (None, "auto"):
            return replace(player, method="network")
        return player

    def compared_seat(self, seed: int) -> int:
        return SEATS[subseed(seed, "compared") % 4]

    def ending(self, deal: Any) -> str:
        return deal.ending

    def luck(self, deal: Any, seat: int, seed: int, players: Mapping[int, Any]) -> float:
        dealt, auction = deal.start, deal.auction
        if not (deal.took_skat and auction.bid and auction.declarer):
            return 0.0
        pack = np.array([[mask_of(pile) for pile in (*dealt.hands, dealt.skat, dealt.spare)]])
        bid = np.array([auction.bid.code & ~HAND])  # a held Hand may be honoured with the skat
        return float(skat_luck(pack, np.array([auction.declarer - 1]), bid, seat, deal.rules)[0])

    def record(self, deal: Any, seat: int, name: str, others: str) -> Record:
        return Record.from_deal(
            deal, seat, name=name, left_name=others, across_name=others, right_name=others
        )


def tournament(
    players: Sequence[PlayerSpec],
    *,
    deals: int = 1000,
    first_lead: str | None = None,
    option_ranking: str | None = None,
    out: str | os.PathLike[str] | None = None,
    scheduler: str | None = None,
    move_time: float | None = None,
    seed: int = DEFAULT_SEED,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Tournament:
    """On each of `deals` shuffles, each player sits alone among three of every other, in the same seat.

    The folder `out` keeps the games, so that the same call resumes or extends the tournament. `scheduler` is the
    address of a Dask cluster to play on.
    """
    table = FipsenReferee(Rules.parse(first_lead, option_ranking))
    budget = Budget(seed=seed, threads=threads, progress=progress)
    return round_robin(
        FipsenReferee,
        lambda *_: table,
        players,
        deals,
        budget,
        out=out,
        scheduler=scheduler,
        move_time=move_time,
    )
