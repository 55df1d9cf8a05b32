"""A player's losses over many deals, by kind of decision. Each game brings its own `Catalogue` of kinds."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypedDict

from kiebitz.compute.work import Budget, BudgetOptions
from kiebitz.errors import InvalidText, KiebitzError, quoted
from kiebitz.explanation import Reason
from kiebitz.language import ENGLISH, current, tr, trn
from kiebitz.reading.fields import is_blank
from kiebitz.reading.lines import game_of
from kiebitz.records.decision import Seen, unit_in_words
from kiebitz.records.paths import written_games
from kiebitz.records.rating import PerDeal, Rating, level_in_words, rate
from kiebitz.records.record import GameRecord
from kiebitz.records.review import GameReview
from kiebitz.results import SUMMARY, Json, Key, Keyed, Result, Summary

EXAMPLES = 3
_LEAST_SECONDS = 0.05

Source = str | os.PathLike[str] | GameRecord[Any]
Sources = Source | Iterable[Source]


class Kind(NamedTuple):
    """Both texts are marked with `tr_later`."""

    title: str
    advice: str


class Catalogue(NamedTuple):
    """`kind_of` takes a decision's JSON. `levels` gives what each level's player loses in a deal, weakest first."""

    game: str
    unit: str
    kinds: Mapping[str, Kind]
    kind_of: Callable[[Json], str]
    levels: Mapping[str, float]

    def losses(self, decisions: Iterable[Json]) -> dict[str, list[float]]:
        """The losses above 0, by kind."""
        found = defaultdict(list)
        for decision in decisions:
            if decision["loss"] > 0:
                found[self.kind_of(decision)].append(decision["loss"])
        return found


class Sums(NamedTuple):
    """Of one kind: its decisions, and the sum over the deals of each deal's loss and of that loss squared."""

    decisions: int = 0
    loss: float = 0.0
    squares: float = 0.0


def counts(decisions: Sequence[Json]) -> bool:
    """Whether a player's decisions in a deal say anything of that player."""
    return any(not decision["forced"] for decision in decisions)


class Example(TypedDict):
    """What a leak shows of a decision, and the record that it comes from."""

    deal: int
    step: int
    trick: int
    player: str
    phase: str
    played: str
    best: str
    loss: float
    ci95: float
    comment: str | None
    explanation: list[Reason]
    position: Seen
    source: str


def example_of(decision: Json) -> Json:
    told: Json = {"explanation": []} | decision  # kept reviews may be older than reasons
    return {key: told[key] for key in Example.__annotations__ if key != "source"}


@dataclass(frozen=True)
class Leak(Keyed):
    """`decisions` are those of this kind that lost something; `examples` the costliest clear mistakes."""

    kind: str
    title: str
    decisions: int
    loss_per_deal: float
    ci95: float | None
    advice: str
    examples: tuple[Json, ...]

    KEYS = (..., Key("examples", list[Example]))


@dataclass(frozen=True)
class Leaks(Result):
    """The `leaks`, costliest first. Their losses add up to the `rating`'s.

    `left_out` deals were unfinished or offered no choice to judge. Among kept games, `unreviewed` deals do not
    count yet, and `outdated` ones count as an earlier engine judged them.
    """

    game: str
    unit: str
    deals: int
    rating: Rating | None
    leaks: tuple[Leak, ...]
    left_out: int = 0
    unreviewed: int = 0
    outdated: int = 0

    KEYS = (SUMMARY, ...)

    @classmethod
    def of(
        cls,
        catalogue: Catalogue,
        losses: Sequence[float],
        sums: Mapping[str, Sums],
        examples: Mapping[str, Sequence[Json]],
        **other_deals: int,
    ) -> "Leaks":
        """From each deal's loss, oldest first, and each kind's sums and examples."""
        leaks = []
        for kind in sorted(sums, key=lambda kind: (-sums[kind].loss, kind)):
            (title, advice), (decisions, loss, squares) = catalogue.kinds[kind], sums[kind]
            worst = sorted(examples.get(kind, ()), key=lambda example: -example["loss"])[:EXAMPLES]
            mean = PerDeal.from_sums(loss, squares, len(losses))
            leaks.append(Leak(kind, tr(title), decisions, *mean, tr(advice), tuple(worst)))
        rating = rate(losses, catalogue.levels) if losses else None
        return cls(catalogue.game, catalogue.unit, len(losses), rating, tuple(leaks), **other_deals)

    @property
    def summary(self) -> Summary:
        waiting = ""
        if self.unreviewed:
            waiting = trn("Not yet reviewed: {n:,} deal.", "Not yet reviewed: {n:,} deals.", self.unreviewed)
        if self.rating is None:
            return Summary.of(tr("There is no finished deal with a decision to judge."), waiting)
        headline = tr("No decision lost anything.")
        if self.leaks:
            top = self.leaks[0]
            cost = PerDeal(top.loss_per_deal, top.ci95)
            leak = top.title[0].lower() + top.title[1:] if current() == ENGLISH else top.title
            headline = tr(
                "The costliest leak: {leak}, at {loss} {unit} a deal.",
                leak=leak,
                loss=cost,
                unit=unit_in_words(self.unit),
            )
        return Summary.of(headline, self._level(self.rating), _progress(self.rating), waiting)

    def _level(self, rating: Rating) -> str:
        loss = PerDeal(rating.loss_per_deal, rating.ci95)
        level, low, high = map(level_in_words, (rating.level, rating.level_low, rating.level_high))
        if low == high:
            return trn(
                "Over {n:,} deal, all decisions lost {loss} a deal: the level is {level}.",
                "Over {n:,} deals, all decisions lost {loss} a deal: the level is {level}.",
                self.deals,
                loss=loss,
                level=level,
            )
        return trn(
            "Over {n:,} deal, all decisions lost {loss} a deal: the level is "
            "{level}, but could be anything from {low} to {high}.",
            "Over {n:,} deals, all decisions lost {loss} a deal: the level is "
            "{level}, but could be anything from {low} to {high}.",
            self.deals,
            loss=loss,
            level=level,
            low=low,
            high=high,
        )

    def _table(self) -> list[Json]:
        return [{key: value for key, value in vars(leak).items() if key != "examples"} for leak in self.leaks]


def _progress(rating: Rating) -> str:
    if rating.change is None or rating.change_ci95 is None:
        return ""
    if abs(rating.change) <= rating.change_ci95:
        return tr("The later half of the deals is not clearly better or worse than the earlier.")
    size = PerDeal(abs(rating.change), rating.change_ci95)
    if rating.change < 0:
        return tr("The later half of the deals lost {loss} less than the earlier.", loss=size)
    return tr("The later half of the deals lost {loss} more than the earlier.", loss=size)


def _read(game: str, parse: Callable[[str], GameRecord[Any]], sources: Sources) -> dict[str, GameRecord[Any]]:
    """Every record by its name, before any is judged. A folder, or a file of several, may hold the other game's."""
    given = [sources] if isinstance(sources, str | os.PathLike | GameRecord) else list(sources)
    records = {f"record {n}": one for n, one in enumerate(given, 1) if isinstance(one, GameRecord)}
    paths = [os.fspath(one) for one in given if not isinstance(one, GameRecord)]
    for written in written_games(paths):
        try:
            if written.name in paths or game_of(written.text()) == game:
                records[written.name] = parse(written.text())
        except KiebitzError as error:
            raise error.within(written.file, file=written.file) from None
    if not records or any(record.game != game for record in records.values()):
        raise InvalidText(
            tr("leaks needs records of {game}", game=game.title()), "records", code="no_records"
        )
    return records


def _seats_of(player: str | None, record: GameRecord[Any]) -> list[str]:
    """A name may stand for several, as when a player meets copies of itself."""
    wanted = "me" if is_blank(player) else str(player).strip().casefold()
    if wanted in record.names:
        return [wanted]
    return [who for who, name in record.names.items() if name and name.casefold() == wanted]


def find_leaks(
    catalogue: Catalogue,
    parse: Callable[[str], GameRecord[Any]],
    review: Callable[..., GameReview[Any]],
    sources: Sources,
    player: str | None,
    budget: BudgetOptions,
) -> Leaks:
    """Review one player's finished deals, and add up the losses."""
    limits, records = Budget(**budget), _read(catalogue.game, parse, sources)
    seated = [
        (source, record, who) for source, record in records.items() for who in _seats_of(player, record)
    ]
    if not seated:
        known = list(dict.fromkeys(n for r in records.values() for n in (*r.names, *r.names.values()) if n))
        fault = tr(
            "no record has a player {word}; they have {names}",
            word=quoted(player),
            names=", ".join(map(quoted, known[:12])),
        )
        raise InvalidText(fault, "player", code="unknown_player", word=player, choices=known)
    every = [(*entry, n, deal) for entry in seated for n, deal in enumerate(entry[1].deals, 1)]
    finished = [entry[:-1] for entry in every if entry[-1].outcome]
    losses: list[float] = []
    sums: dict[str, Sums] = defaultdict(Sums)
    examples: dict[str, list[Json]] = defaultdict(list)
    for done, (source, record, who, number) in enumerate(finished):
        options = {
            **budget,
            "progress": limits.part(done / len(finished), (done + 1) / len(finished)).progress,
        }
        if limits.time is not None:
            options["time"] = max(
                _LEAST_SECONDS, limits.time * (1 - limits.time_used()) / (len(finished) - done)
            )
        try:
            decisions = [d.to_dict() for d in review(record, deal=number, seat=who, **options).decisions]
        except InvalidText as error:
            if error.code != "nothing_to_review":
                raise
            continue
        if not counts(decisions):
            continue
        losses.append(sum(decision["loss"] for decision in decisions))
        for kind, own in catalogue.losses(decisions).items():
            count, total, squares = sums[kind]
            sums[kind] = Sums(count + len(own), total + sum(own), squares + sum(own) ** 2)
        for decision in decisions:
            if decision["mistake"]:
                examples[catalogue.kind_of(decision)].append({"source": source} | example_of(decision))
    return Leaks.of(catalogue, losses, sums, examples, left_out=len(every) - len(losses))
