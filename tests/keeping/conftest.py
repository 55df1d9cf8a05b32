import pytest

from kiebitz import games as either
from kiebitz.keeping import Games


@pytest.fixture
def games(tmp_path):
    return Games(tmp_path / "kept")


@pytest.fixture
def reviewed(monkeypatch):
    """Makes reviews cheap, and lists the deals that get one."""
    review, deals = either.review, []

    def cheap(record, **options):
        deals.append((record.game, options.get("deal")))
        return review(record, **options | {"samples": 128, "threads": 1})

    monkeypatch.setattr(either, "review", cheap)
    return deals


@pytest.fixture
def play(games):
    """Takes the first action on offer: so many times, or to the end of the deal."""

    def go_on(kept, actions=None):
        for _ in range(1000 if actions is None else actions):
            kept = games.act(kept.id, kept.match.actions[0], kept.state)
            if actions is None and kept.match.deal.mover is None:
                break
        return kept

    return go_on
