"""Each game's part in a study. Only the game that is asked for gets loaded."""

from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any

from kiebitz.results import Json
from kiebitz.study.settings import Settings


@contextmanager
def own_weights(settings: Settings) -> Iterator[None]:
    """Within the block, Schnapsen is played by the network that began the study."""
    if settings.weights is None:
        yield
    else:
        from kiebitz.schnapsen.policy.weights import using

        with using(settings.weights):
            yield


def play(settings: Settings, deals: range) -> dict[str, list[Json]]:
    """The rows of some deals, table by table."""
    if settings.game == "fipsen":
        import kiebitz.study.fipsen.rows as fipsen

        return fipsen.play(settings, deals)
    from kiebitz.study.schnapsen import rows

    with own_weights(settings):
        return (rows.play_by_network if settings.by_network else rows.play)(
            settings.rules, settings.seed, deals
        )


def questions_of(settings: Settings) -> ModuleType:
    """The module that examines a study."""
    if settings.game == "fipsen":
        import kiebitz.study.fipsen.questions as fipsen

        return fipsen
    import kiebitz.study.schnapsen.questions as schnapsen

    return schnapsen


def valuing_of(settings: Settings, needs: tuple[int, int] | None = None) -> Any:
    """What serves `ask`. `needs` are a Schnapsen score."""
    if settings.game == "fipsen":
        from kiebitz.study.fipsen.valuing import Valuing

        return Valuing(settings.opponents)
    import kiebitz.study.schnapsen.valuing as schnapsen

    return schnapsen.Valuing(settings.rules, needs)
