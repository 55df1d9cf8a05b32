"""Duplicate games: on every shuffle two players take the same seat in turn, and their results are compared."""

import random
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, redirect_stdout
from functools import partial, reduce
from queue import Empty, SimpleQueue
from time import monotonic
from types import TracebackType
from typing import NamedTuple, Self

from kiebitz.compute.cores import all_cores
from kiebitz.compute.stopping import checkpoint
from kiebitz.compute.work import MAX_SECONDS, Answer, Budget, ordered_map, subseed
from kiebitz.errors import blaming
from kiebitz.play.process import PlayerProcess
from kiebitz.play.referee import Clock, PlayerFault, Referee
from kiebitz.play.roster import PlayerSpec, Roster, name_of
from kiebitz.play.watch import Activity, Watch, note_slow_setups
from kiebitz.protocols import Deal
from kiebitz.reading.fields import is_blank, parse_int, parse_positive

MAX_DEALS = 1_000_000
_GAMES_A_BATCH = 10
_FEWEST_BATCHES_FOR_PROCESSES = 4


class Fixture(NamedTuple):
    """A game to play: `player` has the referee's compared seat, and `others` every other.

    In a match, `needs` are the points that each seat still needs.
    """

    seed: int
    player: PlayerSpec
    others: PlayerSpec
    needs: tuple[int, int] | None = None


class Played(NamedTuple):
    """A finished game, from the compared seat. Seconds are CPU time."""

    seed: int
    seat: int
    result: float
    luck: float
    ending: str
    moves: str
    seconds: float
    decisions: int
    others_seconds: float
    others_decisions: int
    setups: tuple[tuple[str, float], ...] = ()  # each guest, and how long it took to make, by the wall clock


def count_shuffles(referee: type[Referee], deals: object) -> int:
    with blaming("deals"):
        return -(-parse_int(deals, 1, MAX_DEALS) // referee.deals_a_shuffle)


def shuffle_seed(seed: int, number: int) -> int:
    """The first shuffle has the run's own seed, so that any game's seed replays that game."""
    return subseed(seed, number) if number else seed


def duplicates(
    a: PlayerSpec, b: PlayerSpec, seeds: Iterable[int], others: PlayerSpec | None = None
) -> list[Fixture]:
    """For each seed A's game and then B's: against `others`, or else against each other."""
    pair = (a, others or b), (b, others or a)
    return [Fixture(seed, player, rest) for seed in seeds for player, rest in pair]


def replayed(referee: Referee, seed: int, moves: str) -> Deal:
    """The finished deal of a game."""
    return reduce(
        lambda deal, move: deal.apply(move), filter(None, moves.split(", ")), referee.shuffled(seed)
    )


@contextmanager
def _own_global_generators() -> Iterator[None]:
    """Players may draw from Python's and numpy's global generators. The caller gets them back as they were."""
    import numpy as np

    plain, arrays = random.getstate(), np.random.get_state()
    try:
        yield
    finally:
        random.setstate(plain)
        np.random.set_state(arrays)


def _seed_global_generators(seed: int) -> None:
    import numpy as np

    random.seed(subseed(seed, "global"))
    np.random.seed(subseed(seed, "global") % 2**32)
    if torch := sys.modules.get("torch"):
        torch.manual_seed(subseed(seed, "global"))


@contextmanager
def hosting(roster: Roster, specs: Iterable[PlayerSpec], watch: Watch) -> Iterator[None]:
    """Load any guests among the players, and keep what they print and draw away from the caller."""
    with ExitStack() as stack:
        if guests := [spec for spec in specs if roster.is_guest(spec)]:
            stack.enter_context(redirect_stdout(sys.stderr))
            stack.enter_context(_own_global_generators())
        for spec in guests:
            _seed_global_generators(0)
            watch.set(Activity(name_of(spec), None, is_move=False))
            roster.load(spec)
            watch.set(None)
        yield


def _play(referee: Referee, fixture: Fixture, guests: Sequence[PlayerSpec], watch: Watch) -> Played:
    seed, seat = fixture.seed, referee.compared_seat(fixture.seed)
    if guests:
        _seed_global_generators(seed)
    players, clocks, setups = {}, {}, []
    for place in referee.seats:
        spec = fixture.player if place == seat else fixture.others
        clock = clocks[place] = Clock(
            Activity(name_of(spec), seed, is_move=True), watch if spec in guests else None
        )
        if clock.watch:
            watch.set(clock.activity._replace(is_move=False))
        started = monotonic()
        players[place] = referee.make_player(spec, subseed(seed, "player", place))
        if clock.watch:
            setups.append((name_of(spec), monotonic() - started))
            watch.set(None)
    start = referee.shuffled(seed) if fixture.needs is None else referee.shuffled_at(seed, fixture.needs)
    deal = referee.play_out(start, players, clocks, seed)
    own, moves = clocks.pop(seat), ", ".join(move for _, move in deal.history)
    others = sum(clock.seconds for clock in clocks.values()), sum(clock.moves for clock in clocks.values())
    result, luck = (
        deal.payoff(seat),
        referee.luck(deal, seat, seed, players) if referee.measures_luck else 0.0,
    )
    return Played(
        seed, seat, result, luck, referee.ending(deal), moves, own.seconds, own.moves, *others, tuple(setups)
    )


def _play_batch(referee: Referee, fixtures: Sequence[Fixture], watch: Watch) -> list[Played]:
    specs = {id(spec): spec for fixture in fixtures for spec in (fixture.player, fixture.others)}.values()
    guests, games = [spec for spec in specs if referee.roster.is_guest(spec)], []
    with hosting(referee.roster, guests, watch):
        for fixture in fixtures:
            checkpoint()
            games.append(_play(referee, fixture, guests, watch))
    return games


class Arena:
    """Where games are played: in this process, or in processes of their own on all cores. Use it in a `with` block.

    A guest that is given by name plays only in those, as does every guest with a `move_time` or if `apart`.
    """

    def __init__(
        self,
        roster: Roster,
        specs: Sequence[PlayerSpec],
        threads: int | None = None,
        move_time: float | str | None = None,
        apart: bool = False,
    ) -> None:
        with blaming("move_time"):
            self._move_time = (
                None if is_blank(move_time) else parse_positive(move_time, MAX_SECONDS, "seconds")
            )
        guests = [spec for spec in specs if roster.is_guest(spec)]
        self._apart = any(apart or self._move_time or not roster.in_hand(spec) for spec in guests)
        self._threads = threads or all_cores()
        self._watch, self._is_warm, self._is_closed = Watch(), False, False
        self._slow_to_set_up: set[str] = set()
        self._processes: list[PlayerProcess] = []
        self._idle: SimpleQueue[PlayerProcess] = SimpleQueue()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, error: object, trace: TracebackType | None) -> None:
        self._is_closed = True
        for process in self._processes:
            process.close()
        if kind is KeyboardInterrupt:
            for watch in (self._watch, *(process.watch for process in self._processes)):
                watch.note_interruption()

    def run(self, job: Callable[[Watch], Answer]) -> Answer:
        """Run code that touches the players, where they are allowed to be."""
        if self._apart:
            return self._in_other_process(job)
        with self._watch.looked_after():
            return job(self._watch)

    def _in_other_process(self, job: Callable[[Watch], Answer]) -> Answer:
        try:
            process = self._idle.get_nowait()
        except Empty:
            self._processes.append(process := PlayerProcess(self._move_time))
        if self._is_closed:  # this thread was abandoned while it opened the process
            process.close()
        answer = process.run(job)
        self._idle.put(process)
        return answer

    def _noted(self, batch: list[Played]) -> list[Played]:
        note_slow_setups((setup for game in batch for setup in game.setups), self._slow_to_set_up)
        return batch

    def play(self, referee: Referee, fixtures: Sequence[Fixture]) -> Iterator[Played]:
        """The games, in order. They are the same wherever they are played."""
        try:
            if not self._is_warm:  # a pair alone, so that kernels are compiled once and a fault shows at once
                yield from self._noted(self.run(partial(_play_batch, referee, fixtures[:2])))
                self._is_warm, fixtures = True, fixtures[2:]
            worth_it = self._processes or len(fixtures) > (_FEWEST_BATCHES_FOR_PROCESSES - 1) * _GAMES_A_BATCH
            threads = self._threads if worth_it else 1
            size = max(2, min(_GAMES_A_BATCH, len(fixtures) // (2 * threads)))
            jobs = (
                partial(_play_batch, referee, fixtures[n : n + size]) for n in range(0, len(fixtures), size)
            )
            with closing(
                ordered_map(self._in_other_process if threads > 1 else self.run, jobs, threads)
            ) as batches:
                for batch in batches:
                    yield from self._noted(batch)
        except PlayerFault as fault:
            if (seed := fault.facts["seed"]) is not None:
                fault.facts["options"] = {"seed": seed, "deals": referee.deals_a_shuffle}
            raise

    def duel(
        self,
        referee: Referee,
        a: PlayerSpec,
        b: PlayerSpec,
        shuffles: int,
        budget: Budget,
        others: PlayerSpec | None = None,
    ) -> list[Played]:
        """The `duplicates` on so many shuffles."""
        fixtures = duplicates(a, b, (shuffle_seed(budget.seed, number) for number in range(shuffles)), others)
        games = []
        for game in self.play(referee, fixtures):
            games.append(game)
            budget.report(len(games) / len(fixtures))
        return games
