"""The one list of what to compile: a small question of each kind, which leaves its kernels in the cache.

`kiebitz prepare` and the board ask them all. `python -m kiebitz.preparing NAME` asks one; see `compute/ahead.py`.
"""

import logging
import random
import sys
from collections.abc import Callable, Generator
from tempfile import TemporaryDirectory

from kiebitz import fipsen, schnapsen
from kiebitz.compute.cores import all_cores
from kiebitz.compute.processes import process_map
from kiebitz.games import GAMES


def opening() -> None:
    position = schnapsen.Position.parse(hand="AS TS KS AH QC", trump="JS")
    schnapsen.should_close(position, samples=1, threads=1).to_dict()


def odds() -> None:
    fipsen.odds("AS KS 9S AH 7C", 1, samples=1, threads=1)


def endings() -> None:
    """A rough solution of this one mixes its moves, which takes one more kernel."""
    position = schnapsen.Position.parse(
        hand="QS KH QC AD KD", trump="KC", unseen="AS TS KS QH JH TC", points=27, opp_points=24
    )
    schnapsen.solve_equilibrium(position, gap=1, threads=1)


def late_close() -> None:
    position = schnapsen.Position.parse(
        hand="AS TH QC AD KD", trump="JD", unseen="JH AC TC KC TD QD", points=41, opp_points=38
    )
    schnapsen.should_close(position, threads=1)
    schnapsen.view_ranges(position, threads=1)


def schnapsen_players() -> None:
    for name in ("expert", "master", "network"):
        schnapsen.make_player(name).choose(next(schnapsen.positions(1, trick=2)), random.Random(0))
    schnapsen.open_card_values([schnapsen.Deal.shuffled(0).open_cards()])


def fipsen_players() -> None:
    fipsen.discard("AS KS 9S AH 7C", "QS 8H", 1, 4, against="AS KS", samples=64, threads=1).to_dict()
    deal = fipsen.Deal.shuffled(1)
    while deal.turn:
        view = deal.view(deal.turn)
        fipsen.hint(view, samples=1, threads=1).to_dict()
        fipsen.NetworkPlayer().act(view)
        deal = deal.apply(fipsen.ComputerPlayer().act(view))


def schnapsen_contests() -> None:
    schnapsen.arena("network", "network", deals=4, game_points=1, threads=1)
    schnapsen.arena("expert", "heuristic", deals=4, threads=1)
    schnapsen.exploitability(deals=4, samples=8, threads=1)


def fipsen_contests() -> None:
    fipsen.arena("network", "table", 4, others="honest", threads=1)
    for method in ("determinization", "rollout", "network"):
        fipsen.odds("AS KS 9S AH 7C", 1, method=method, samples=1, threads=1)
        fipsen.discard("AS KS 9S AH 7C", "QS 8H", 1, 4, method=method, samples=1, threads=1)


def studies() -> None:
    from kiebitz import study

    for game in GAMES:
        with TemporaryDirectory() as folder:
            study.run(game, folder, 4, threads=1).findings(threads=1)


def arrays() -> None:
    from kiebitz import envs

    for game in GAMES:
        deals = envs.batch(game, 4, seed=0, opponent="network")
        deals.step(deals.reset().action_masks.argmax(axis=1))


def floors() -> None:
    """The part of `opening` that it needs last."""
    import numpy as np

    from kiebitz.compute.work import Budget
    from kiebitz.schnapsen.engine.encoding import encode, encode_moves
    from kiebitz.schnapsen.game.deal import Deal
    from kiebitz.schnapsen.values.guaranteed import guarantee
    from kiebitz.schnapsen.values.sampling import RESULTS

    position = Deal.shuffled(0).open_cards()
    close = next(move for move in position.legal_moves() if move.close)
    (code,) = encode_moves([close], position.trump)
    guarantee(encode([position]), np.ones(1), code, RESULTS[-1:], RESULTS.astype(float), Budget())


def card_play() -> None:
    """The part of `odds` that it needs last."""
    from kiebitz.fipsen.selfplay import BY_NETWORK, play_contracts, shuffle_packs

    for skills in (None, BY_NETWORK):
        play_contracts(shuffle_packs(1, 0), 0, 2, fipsen.Rules(), 0, skills=skills)


# What the board's pages need, the first page's first.
QUESTIONS: tuple[Callable[[], None], ...] = (
    opening,
    odds,
    endings,
    late_close,
    schnapsen_players,
    fipsen_players,
)
EVERYTHING = (*QUESTIONS, schnapsen_contests, fipsen_contests, studies, arrays)


def _ask_quietly(question: Callable[[], None]) -> None:
    logging.getLogger("kiebitz").addFilter(lambda record: record.levelno > logging.WARNING)
    question()


def compile_everything() -> Generator[None, None, None]:
    """Yields as each of `EVERYTHING` is done. More processes than these would compile the same parts."""
    return process_map(_ask_quietly, EVERYTHING, min(all_cores(), 3))


if __name__ == "__main__":
    globals()[sys.argv[1]]()
