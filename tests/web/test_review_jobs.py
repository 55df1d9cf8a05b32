"""Reviews as jobs."""

import threading

import pytest

from kiebitz import games
from kiebitz.compute.stopping import checkpoint
from kiebitz.language import speaking
from kiebitz_web.replies import Refused
from kiebitz_web.review_jobs import MOST_JOBS, Part, ReviewJobs
from kiebitz_web.settings import Limits
from tests.web.conftest import wait_until

DEAL = "deal {}\ntrump: JS\nhand: AS TS KS AH JC\n1. {}\n"
EVENING = (
    "schnapsen record 1\n"
    + DEAL.format(1, "me close JC, opp AC\nresult: opp 3")
    + "deal 2\nresult: opp 1\n"
    + DEAL.format(3, "me AH, opp JH, draw QC")
)


def finished(client, job, **headers):
    wait_until(lambda: client.get(f"/api/reviews/{job['id']}").json().get("status") != "running")
    return client.get(f"/api/reviews/{job['id']}", headers=headers).json()


def test_a_job_outlasts_the_deadline_and_gives_the_review_of_the_whole_record(launch):
    _, client = launch(limits=Limits(deadline=0))
    path, record = "?samples=8", games.parse_record(EVENING)
    assert client.post(f"/api/review{path}", content=EVENING).json()["code"] == "deadline"
    job = finished(client, client.post(f"/api/reviews{path}", content=EVENING).json())
    assert (job["status"], job["progress"], job["reviewed"]) == ("done", 1, [1, 2, 3])
    assert job["review"] == games.review(record, samples=8).to_dict()
    assert client.post(f"/api/reviews{path}", content=EVENING).json() == job | {"games": 1}
    assert client.get(f"/api/reviews/{job['id']}?state={job['state']}").json() == job | {"review": None}
    with speaking("de"):
        in_german = games.review(record, samples=8).to_dict()
    assert finished(client, job, **{"Kiebitz-Language": "de"})["review"] == in_german


@pytest.mark.slow
def test_first_estimates_give_way_to_what_the_released_routes_answer(client, served):
    key = served[0].games.add(EVENING)[0]
    for path, sent in ((f"games/{key}/review", {"json": {}}), ("review", {"content": EVENING})):
        job = finished(client, client.post(f"/api/{path}s", **sent).json())
        assert job["review"] == client.post(f"/api/{path}", **sent).json()


def test_each_game_of_a_file_is_a_job_of_its_own(client):
    both = EVENING + "schnapsen record 1\n" + DEAL.format(1, "me AS, opp JH, draw QC")
    jobs = [client.post(f"/api/reviews?samples=8&number={n}", content=both).json() for n in (1, 2, 3)]
    assert [(job["games"], job["deals"]) for job in jobs[:2]] == [(2, 3), (2, 1)]
    assert jobs[2]["field"] == "number"


@pytest.mark.parametrize(
    ("query", "text", "code"),
    [
        ("seat=opp", EVENING.partition("deal 2")[0], "nothing_to_review"),
        ("method=magic", EVENING, "not_a_choice"),
    ],
)
def test_whoever_asks_after_a_failed_job_gets_its_error(client, query, text, code):
    job = client.post(f"/api/reviews?samples=8&{query}", content=text).json()
    answer = job if "error" in job else finished(client, job)
    assert (answer["status"], answer["code"]) == (400, code)
    assert client.get("/api/reviews/gone").json()["status"] == 404


@pytest.fixture
def jobs():
    jobs = ReviewJobs()
    yield jobs
    jobs.stop_all()


class Gated:
    """Work whose deals each wait, half done, until they are let through."""

    def __init__(self, deals):
        self.deals, self.begun, self.gate = deals, [], threading.Semaphore(0)

    def __call__(self, done, progress):
        for deal in range(len(done) + 1, self.deals + 1):
            self.begun.append(deal)
            progress((deal - 0.5) / self.deals)
            while not self.gate.acquire(timeout=0.005):
                checkpoint()
            yield Part(deal, None)


def test_a_new_job_goes_first_and_an_interrupted_or_stopped_one_keeps_its_deals(jobs):
    old, new = Gated(4), Gated(1)
    job = jobs.start("old", 4, old)
    old.gate.release()
    wait_until(lambda: job.to_dict()["progress"] == 1.5 / 4)
    other = jobs.start("new", 1, new)
    wait_until(lambda: new.begun)
    jobs.stop(other.id)
    wait_until(lambda: old.begun == [1, 2, 2])
    jobs.stop(job.id)
    wait_until(lambda: not jobs.busy)
    assert (job.to_dict()["status"], job.to_dict()["reviewed"]) == ("stopped", [1])
    assert jobs.start("old", 4, old) is job
    wait_until(lambda: old.begun == [1, 2, 2, 2])


def test_only_a_job_that_is_not_running_makes_room_for_another(jobs):
    started = [jobs.start(number, 1, Gated(1)) for number in range(MOST_JOBS)]
    with pytest.raises(Refused) as refused:
        jobs.start("one more", 1, Gated(1))
    assert refused.value.status == 429
    jobs.stop(started[5].id)
    jobs.start("one more", 1, Gated(1))
    assert jobs.get(started[0].id).status == "running"
    with pytest.raises(Refused):
        jobs.get(started[5].id)
