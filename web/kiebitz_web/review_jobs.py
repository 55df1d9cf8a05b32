"""Reviews as jobs: made deal by deal on one thread, with no deadline, whether or not anybody is watching."""

import hashlib
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from kiebitz import games
from kiebitz.compute.stopping import stop_when
from kiebitz.compute.work import Budget, Progress
from kiebitz.errors import InvalidText, quoted
from kiebitz.language import current, speaking, tr
from kiebitz.language.messages import Text
from kiebitz.language.sentences import stored, worded
from kiebitz.records.record import GameRecord
from kiebitz.results import Json, rounded
from kiebitz_web.replies import Refused

MOST_JOBS = 20
RUNNING, STOPPED, DONE = "running", "stopped", "done"
_FIRST_SAMPLES = 64


class Part(NamedTuple):
    """One deal's `review`, or None if it has nothing to judge. One that is not `final` is a first estimate."""

    deal: int
    review: Json | None
    final: bool = True


Parts = dict[int, Part]
Work = Callable[
    [Parts, Progress], Iterator[Part]
]  # yields what the parts so far lack; its progress is the whole's


def parts_of_record(
    record: GameRecord[Any], options: Json, done: Parts, progress: Progress
) -> Iterator[Part]:
    """Under the default budget a first estimate of every deal comes first: it costs a tenth."""

    def reviewed(deal: int, **budget: Any) -> Json | None:
        try:
            return games.review(record, deal=deal, **options, **budget).to_dict()
        except InvalidText as error:
            if error.code != "nothing_to_review":
                raise
            return None

    whole = Budget(progress=progress)
    for deal in record.deal_numbers():
        if deal not in done and "samples" not in options:
            yield Part(deal, reviewed(deal, samples=_FIRST_SAMPLES), final=False)
    for deal in record.deal_numbers():
        if deal not in done or not done[deal].final:
            share = whole.part((deal - 1) / len(record.deals), deal / len(record.deals))
            yield Part(deal, reviewed(deal, progress=share.progress))


def _reworded(value: Any) -> Any:
    """JSON with its sentences in the language that is spoken now."""
    if isinstance(value, Text):
        return worded(stored(value))
    if isinstance(value, dict):
        return {key: _reworded(inner) for key, inner in value.items()}
    return [_reworded(inner) for inner in value] if isinstance(value, list | tuple) else value


@dataclass
class Job:
    id: str
    deals: int
    work: Work
    status: str = RUNNING
    state: int = 0  # rises with every part
    parts: Parts = field(default_factory=dict)  # replaced, never changed, so that any thread may read it
    failure: Exception | None = None
    share: float = 0  # of the work, as it last reported

    def __post_init__(self) -> None:
        self._language = current()  # that of its request, for a failure
        self._coming: Iterator[Part] | None = None

    def advance(self, check: Callable[[], None]) -> None:
        """Make the next part. If `check` interrupts it, the next call begins that part again."""
        try:
            with speaking(self._language), stop_when(check):
                self._advance()
        except CancelledError:
            self._coming = None
        except Exception as error:  # whoever asks gets it, as if the request had done the work
            self.failure, self.status = error, DONE

    def _advance(self) -> None:
        self._coming = self._coming or self.work(self.parts, lambda share: setattr(self, "share", share))
        part = next(self._coming, None)
        if part:
            self.parts = self.parts | {part.deal: part}
            self.state += 1
        elif any(part.review for part in self.parts.values()):
            self.status = DONE
        else:
            fault = tr("there is nothing to review: the record has no move with that player's cards")
            raise InvalidText(fault, "record", code="nothing_to_review")

    def to_dict(self, known_state: int | None = None) -> Json:
        """The `review` of the deals so far is left out for a client that has it."""
        status, state, parts = self.status, self.state, self.parts  # in this order, none is ahead of the next
        if self.failure:
            raise self.failure
        reviewed = [deal for deal, part in sorted(parts.items()) if part.final]
        found = [part.review for _, part in sorted(parts.items()) if part.review]
        return {
            "id": self.id,
            "status": status,
            "state": state,
            "progress": rounded(max(len(reviewed) / self.deals, self.share)),
            "deals": self.deals,
            "reviewed": reviewed,
            "review": games.joined(_reworded(found)) if found and state != known_state else None,
        }


class ReviewJobs:
    """The job that was last asked after gets the next turn, and one that is started interrupts the deal in hand."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._jobs: dict[str, Job] = {}  # the last asked after comes last
        self._interrupted = threading.Event()
        self._thread: threading.Thread | None = None

    @property
    def busy(self) -> bool:
        return self._thread is not None

    def start(self, subject: object, deals: int, work: Work) -> Job:
        """The same `subject` gives the same job, which goes on if it was stopped and starts again if it failed."""
        key = hashlib.blake2b(ascii(subject).encode(), digest_size=8).hexdigest()
        with self._lock:
            job = self._jobs.pop(key, None)
            if job is None or job.failure:
                self._make_room()
                job = Job(key, deals, work, STOPPED)
            self._jobs[key] = job
            if job.status == STOPPED:
                job.status = RUNNING
                self._interrupted.set()
                if self._thread is None:
                    self._thread = threading.Thread(target=self._run, daemon=True)
                    self._thread.start()
        return job

    def get(self, key: str) -> Job:
        with self._lock:
            if key not in self._jobs:
                raise Refused(
                    404, tr("there is no review {id}; start it again", id=quoted(key)), "unknown_job"
                )
            job = self._jobs[key] = self._jobs.pop(key)
        return job

    def stop(self, key: str) -> Job:
        """The deals that are done stay, for when it is started again."""
        job = self.get(key)
        self._stop(job)
        return job

    def stop_all(self) -> None:
        with self._lock:
            jobs, thread = list(self._jobs.values()), self._thread
        for job in jobs:
            self._stop(job)
        if thread:
            thread.join()

    def _stop(self, job: Job) -> None:
        with self._lock:
            if job.status == RUNNING:
                job.status = STOPPED
                self._interrupted.set()

    def _make_room(self) -> None:
        if len(self._jobs) < MOST_JOBS:
            return
        idle = next((key for key, job in self._jobs.items() if job.status != RUNNING), None)
        if idle is None:
            message = tr(
                "{count} reviews are being worked on, which is the limit; try again", count=MOST_JOBS
            )
            raise Refused(429, message, "too_many_requests")
        del self._jobs[idle]

    def _next(self) -> Job | None:
        with self._lock:
            self._interrupted.clear()
            job = next((job for job in reversed(self._jobs.values()) if job.status == RUNNING), None)
            if job is None:
                self._thread = None
            return job

    def _check(self) -> None:
        if self._interrupted.is_set():
            raise CancelledError

    def _run(self) -> None:
        while job := self._next():
            job.advance(self._check)
