"""Fipsen answers as text: the advice in a sentence, the question as it was understood, then a table."""

from collections.abc import Sequence

from kiebitz.cards import SUIT_NAMES
from kiebitz.estimate import percent
from kiebitz.fipsen import Auction, BidAdvice, DiscardAdvice, Odds, PlayAdvice, SkatAdvice, Solution
from kiebitz.fipsen.advice.rating import Rated, Rating
from kiebitz.fipsen.game.pack import SEATS, Cards
from kiebitz.results import Result
from kiebitz_cli.terminal import Screen

_SHORT_LIST = 5
_LEGEND = "Blind: played out with nobody seeing another's cards. Brackets and ± give 95% intervals."


def show_summary(screen: Screen, answer: Result) -> None:
    screen.say(answer.summary, "bold")


def _show_question(
    screen: Screen, answer: Result, hand: Cards, seat: int, auction: Auction, *facts: str
) -> None:
    show_summary(screen, answer)
    screen.say()
    calls = [f"Calls: {auction}."] if auction.calls else []
    screen.say(" ".join([f"Seat {seat} holds {' '.join(hand)}.", *facts, *calls]))
    screen.say(f"Rules: {auction.rules}.")
    screen.say()


def _show_rest(screen: Screen, hidden: int, legend: str) -> None:
    screen.say(legend + (f" --all lists {hidden} more." if hidden else ""), "dim")


def _points(mean: float, ci95: float) -> str:
    return f"{mean:+.2f} ± {ci95:.2f}"


def _figures(row: Rated) -> list[str]:
    return [str(row.chance) if row.blind else "", str(row.open_chance), _points(row.score, row.score_ci95)]


_FIGURES = ("Makes blind", "With open cards", "Score")


def _trumps(row: Rating) -> str:
    return SUIT_NAMES[row.trump] if row.trump else "after the skat"


def _short_list(rows: Sequence[Rating], show_all: bool, also: Sequence[Rating | None] = ()) -> list[Rating]:
    return [row for place, row in enumerate(rows) if show_all or place < _SHORT_LIST or row in also]


def show_odds(screen: Screen, odds: Odds, show_all: bool) -> None:
    _show_question(screen, odds, odds.hand, odds.seat, odds.auction)
    if odds.contracts[0].worlds:
        rows = _short_list(odds.contracts, show_all, [*odds.asked, odds.highest])
        screen.table(
            ["Contract", "Trumps", *_FIGURES], [[r.contract, _trumps(r), *_figures(r)] for r in rows], 2
        )
        _show_rest(screen, len(odds.contracts) - len(rows), _LEGEND)


def _show_skat(screen: Screen, advice: SkatAdvice) -> None:
    _show_question(screen, advice, advice.hand, advice.seat, advice.auction)
    rows = [[row.contract if row.trump else row.name, _trumps(row), *_figures(row)] for row in advice.choices]
    screen.table(["Contract", "Trumps", *_FIGURES], rows, 2)
    _show_rest(screen, 0, _LEGEND)


def show_discard(screen: Screen, advice: DiscardAdvice | SkatAdvice, show_all: bool) -> None:
    if isinstance(advice, SkatAdvice):
        _show_skat(screen, advice)
        return
    taken = [f"It took up {' '.join(advice.skat)} for {advice.contract}."] if advice.skat else []
    _show_question(screen, advice, advice.hand, advice.seat, advice.auction, *taken)
    if advice.best.worlds:
        rows = _short_list(advice.choices, show_all)
        cells = [[" ".join(row.discard), _trumps(row), row.contract, *_figures(row)] for row in rows]
        screen.table(["Put away", "Trumps", "Contract", *_FIGURES], cells, 3)
        _show_rest(screen, len(advice.choices) - len(rows), _LEGEND)


def show_bid(screen: Screen, advice: BidAdvice, show_all: bool) -> None:
    _show_question(screen, advice, advice.hand, advice.seat, advice.auction)
    rows = [
        [
            call.call,
            percent(round(call.frequency, 2)),
            _points(call.value, call.ci95) if call.blind else "",
            _points(call.value_open_cards, call.open_cards_ci95),
            f"{call.score:+.2f}",
        ]
        for place, call in enumerate(advice.calls)
        if show_all or place < _SHORT_LIST or call.call in ("pass", "hold", advice.limit)
    ]
    if rows:
        screen.table(["Call", "How often", "Value blind", "With open cards", "Own score"], rows)
        legend = "Value: your expected score less the mean of the others'. ± is the 95% interval."
        _show_rest(screen, len(advice.calls) - len(rows), legend)


def show_analysis(screen: Screen, advice: PlayAdvice) -> None:
    play = advice.play
    facts = [f"Seat {play.declarer} plays {advice.contract} with {SUIT_NAMES[play.trump]} as trumps."]
    if play.winners:
        facts.append(f"It has taken {play.taken} of {len(play.winners)} tricks.")
    if play.trick:
        facts.append(f"On the table: {' '.join(play.trick)}.")
    if advice.discard:
        facts.append(f"Put away: {' '.join(advice.discard)}.")
    _show_question(screen, advice, advice.hand, advice.seat, advice.auction, *facts)
    screen.table(["Move", *_FIGURES], [[move.move, *_figures(move)] for move in advice.moves])
    _show_rest(screen, 0, f"The figures are the declarer's. {_LEGEND}")


def show_solution(screen: Screen, solution: Solution) -> None:
    show_summary(screen, solution)
    screen.say()
    screen.say(f"Hands from seat 1: {' / '.join(map(' '.join, solution.hands))}.")
    if solution.play.cards:
        screen.say(f"Played so far: {' '.join(solution.play.cards)}.")
    screen.say(f"Rules: {solution.rules}.")
    screen.say()
    end = solution.end
    rows = [
        [
            str(trick + 1),
            f"seat {end.seats[4 * trick]}",
            *(end.played_by(seat)[trick] for seat in SEATS),
            f"seat {winner}",
        ]
        for trick, winner in enumerate(end.winners)
    ]
    screen.table(["Trick", "Led by", *(f"Seat {seat}" for seat in SEATS), "Won by"], rows, 7)
