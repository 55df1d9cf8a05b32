"""Duplicate play: every shuffle is played twice, with the seats swapped. So is every whole match."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from kiebitz.compute.work import DEFAULT_SEED, Budget, Progress, subseed
from kiebitz.errors import InvalidText, blaming
from kiebitz.language import tr
from kiebitz.play.arena import MAX_DEALS, Arena, Fixture, Played, count_shuffles, shuffle_seed
from kiebitz.play.referee import PlayerFault
from kiebitz.play.roster import PlayerSpec, name_of
from kiebitz.reading.fields import is_blank, parse_bool, parse_int
from kiebitz.schnapsen.game.score import Needs, parse_needs, score_after
from kiebitz.schnapsen.play.referee import SchnapsenReferee, referee_for
from kiebitz.schnapsen.play.results import ArenaDeal, ArenaResult, Score, summed_up
from kiebitz.schnapsen.roster import ROSTER, make_player
from kiebitz.schnapsen.rules import MATCH_LENGTH, Rules

DEFAULT_DEALS = 200
MAX_MATCHES = MAX_DEALS // 5
_LUCK_ADJUSTED_DEALS = 1000  # between networks; a hundred compiled deals take no longer than one of these

_Players = tuple[PlayerSpec, PlayerSpec]
_Play = Callable[[Sequence[Fixture]], Iterator[Played]]


def arena(
    a: PlayerSpec,
    b: PlayerSpec,
    *,
    deals: int | None = None,
    rules: Rules | str | None = None,
    seed: int = DEFAULT_SEED,
    threads: int | None = None,
    progress: Progress | None = None,
    move_time: float | None = None,
    luck_adjusted: bool = True,
    game_points: int | None = None,
    opp_game_points: int | None = None,
    matches: int | None = None,
) -> ArenaResult:
    """Play `deals` games (200; made even), on all cores. A player is a name, or a class that takes no arguments.

    With `game_points` and `opp_game_points`, which A and B need, every deal is played at that score; one of them
    stands for both. `matches` plays so many whole matches instead, from that score or else to 7.

    If either is a bot of the VU engine, the games are played inside that engine, under the rules `vu`.
    `move_time` is the most seconds that a player of your own may spend on a move. `luck_adjusted=False`
    saves the few milliseconds a game that this figure takes; at a score there is none.
    """
    budget, needs = (
        Budget(seed=seed, threads=threads, progress=progress),
        parse_needs(game_points, opp_game_points),
    )
    if is_blank(matches):
        pairs = count_shuffles(SchnapsenReferee, DEFAULT_DEALS if deals is None else deals)
    elif deals is None:
        with blaming("matches"):
            pairs, needs = (
                (parse_int(matches, 1, MAX_MATCHES) + 1) // 2,
                needs or (MATCH_LENGTH, MATCH_LENGTH),
            )
    else:
        raise InvalidText(tr("give a number of deals or of matches, not both"), "matches")
    with blaming("luck_adjusted"):
        adjusts = parse_bool(luck_adjusted) and not needs
    seeds = [shuffle_seed(budget.seed, number) for number in range(pairs)]

    with Arena(ROSTER, (a, b), budget.threads, move_time) as place:
        referee = replace(referee_for(rules, place, (a, b)), measures_luck=adjusts)
        play, adjusted = _way_to_play(place, referee, (a, b), budget.threads)
        try:
            if needs and not is_blank(matches):
                games, scores = _whole_matches(play, (a, b), seeds, needs, budget)
                luck: list[float] = []
            else:
                games, luck = _single_deals(play, (a, b), seeds, needs, budget)
                scores = [Score(None, *needs)] * len(games) if needs else []
        except PlayerFault as fault:
            if needs and "options" in fault.facts:
                fault.facts["options"] |= {"game_points": needs[0], "opp_game_points": needs[1]}
            raise
    return summed_up(name_of(a), name_of(b), referee.rules, budget.seed, games, scores, luck[:adjusted])


def _way_to_play(
    place: Arena, referee: SchnapsenReferee, players: _Players, threads: int | None
) -> tuple[_Play, int]:
    """What plays a list of games, and in how many of its first games it measures the luck."""
    if {ROSTER.path_of(spec) for spec in players} != {ROSTER.path_of("network")}:
        return partial(place.play, referee), MAX_DEALS if referee.measures_luck else 0
    from kiebitz.schnapsen.play.networks import play_compiled

    models = {spec: make_player(spec).model for spec in players}
    refereed = _LUCK_ADJUSTED_DEALS if referee.measures_luck else 0

    def play(fixtures: Sequence[Fixture]) -> Iterator[Played]:
        if refereed:
            yield from place.play(referee, fixtures[:refereed])
        yield from play_compiled(models, referee.rules, fixtures[refereed:], threads)

    return play, refereed


def _fixture(players: _Players, seed: int, a_leads: bool, needs: Needs | None) -> Fixture:
    """The leader has seat 0, which is the compared one."""
    a, b = players
    return Fixture(seed, a, b, needs) if a_leads else Fixture(seed, b, a, needs and (needs[1], needs[0]))


def _single_deals(
    play: _Play, players: _Players, seeds: Sequence[int], needs: Needs | None, budget: Budget
) -> tuple[list[ArenaDeal], list[float]]:
    """The games, and A's luck in each."""
    games, luck = [], []
    fixtures = [_fixture(players, seed, a_leads, needs) for seed in seeds for a_leads in (True, False)]
    for number, game in enumerate(play(fixtures)):
        games.append(ArenaDeal.of(game, a_leads=number % 2 == 0))
        luck.append(-game.luck if number % 2 else game.luck)
        budget.report(len(games) / len(fixtures))
    return games, luck


def _whole_matches(
    play: _Play, players: _Players, seeds: Sequence[int], start: Needs, budget: Budget
) -> tuple[list[ArenaDeal], list[Score]]:
    """Two matches on each seed's series of shuffles, in which A has the one seat's cards and then the other's.

    They are played side by side, a deal of each at a time. The games come back match by match.
    """
    running = dict.fromkeys(range(2 * len(seeds)), start)
    found: list[list[tuple[ArenaDeal, Score]]] = [[] for _ in running]
    scored, expected = 0, len(running) * 1.7 * min(start)  # in game points, for the progress
    while running:
        number = len(found[next(iter(running))])
        leads = {match: (match + number) % 2 == 0 for match in running}
        dealt = {match: subseed(seeds[match // 2], "deal", number) for match in running}
        fixtures = [_fixture(players, dealt[match], leads[match], running[match]) for match in running]
        try:
            for match, played in zip(list(running), play(fixtures), strict=True):
                game, needs = ArenaDeal.of(played, leads[match]), running[match]
                found[match].append((game, Score(match + 1, *needs)))
                running[match], scored = score_after(*needs, game.game_points), scored + abs(game.game_points)
                budget.report(min(scored / expected, 0.99))
        except PlayerFault as fault:
            if match_seeds := [seeds[match // 2] for match in dealt if dealt[match] == fault.facts["seed"]]:
                fault.facts["options"] = {"seed": match_seeds[0], "matches": 2}
            raise
        running = {match: needs for match, needs in running.items() if min(needs) > 0}
    return [game for match in found for game, _ in match], [score for match in found for _, score in match]
