"""Fipsen answers as text: the advice in a sentence, the question as it was understood, then a table."""

from collections.abc import Sequence

from kiebitz.estimate import percent
from kiebitz.fipsen.advice.analyze import PlayAdvice
from kiebitz.fipsen.advice.bid import BidAdvice
from kiebitz.fipsen.advice.calls import CallValue
from kiebitz.fipsen.advice.discard import DiscardAdvice
from kiebitz.fipsen.advice.odds import Odds
from kiebitz.fipsen.advice.rating import Rated, Rating
from kiebitz.fipsen.advice.skat import SkatAdvice
from kiebitz.fipsen.advice.solve import Solution
from kiebitz.fipsen.game.pack import SEATS, suit_word
from kiebitz.language import number, tr, tr_later, trc, trn
from kiebitz.results import Result
from kiebitz_cli.terminal import Screen

_SHORT_LIST = 5
_LEGEND = tr_later("Blind: played out with nobody seeing another's cards. Brackets and ± give 95% intervals.")

Advice = Odds | BidAdvice | SkatAdvice | DiscardAdvice | PlayAdvice


def show_summary(screen: Screen, answer: Result) -> None:
    screen.say(answer.summary, "bold")
    for reason in getattr(answer, "explanation", ()):
        screen.say(reason.text)


def _show_question(screen: Screen, answer: Advice, *facts: str) -> None:
    hand, seat, auction = answer.hand, answer.seat, answer.auction
    show_summary(screen, answer)
    screen.say()
    calls = [tr("Calls: {calls}.", calls=auction)] if auction.calls else []
    holds = tr("Seat {seat} holds {hand}.", seat=seat, hand=" ".join(hand))
    screen.say(" ".join([holds, *facts, *calls]))
    company = tr("Opponents: {opponents}.", opponents=answer.opponents)
    screen.say(" ".join([tr("Rules: {rules}.", rules=auction.rules), company]))
    screen.say()


def _show_rest(screen: Screen, hidden: int, legend: str = _LEGEND) -> None:
    more = tr("--all lists {count} more.", count=hidden) if hidden else ""
    screen.say(f"{tr(legend)} {more}".strip(), "dim")


def points(mean: float, ci95: float) -> str:
    return f"{number(mean, '+.2f')} ± {number(ci95, '.2f')}"


def _figures(row: Rated) -> list[str]:
    return [str(row.chance) if row.blind else "", str(row.open_chance), points(row.score, row.score_ci95)]


def _figure_heads() -> list[str]:
    return [tr("Makes blind"), tr("With open cards"), trc("points", "Score")]


def _contract_heads() -> list[str]:
    return [tr("Contract"), trc("fipsen", "Trumps"), *_figure_heads()]


def trumps_of(row: Rating) -> str:
    return suit_word(row.trump) if row.trump else tr("after the skat")


def _short_list(rows: Sequence[Rating], show_all: bool, also: Sequence[Rating | None] = ()) -> list[Rating]:
    return [row for place, row in enumerate(rows) if show_all or place < _SHORT_LIST or row in also]


def show_odds(screen: Screen, odds: Odds, show_all: bool) -> None:
    _show_question(screen, odds)
    if odds.contracts[0].worlds:
        rows = _short_list(odds.contracts, show_all, [*odds.asked, odds.highest])
        screen.table(_contract_heads(), [[r.contract, trumps_of(r), *_figures(r)] for r in rows], 2)
        _show_rest(screen, len(odds.contracts) - len(rows))


def _show_skat(screen: Screen, advice: SkatAdvice) -> None:
    _show_question(screen, advice)
    rows = [
        [row.contract if row.trump else row.name, trumps_of(row), *_figures(row)] for row in advice.choices
    ]
    screen.table(_contract_heads(), rows, 2)
    _show_rest(screen, 0)


def show_discard(screen: Screen, advice: DiscardAdvice | SkatAdvice, show_all: bool) -> None:
    if isinstance(advice, SkatAdvice):
        _show_skat(screen, advice)
        return
    taken = (
        [tr("It took up {skat} for {contract}.", skat=" ".join(advice.skat), contract=advice.contract)]
        if advice.skat
        else []
    )
    _show_question(screen, advice, *taken)
    if advice.best.worlds:
        rows = _short_list(advice.choices, show_all)
        cells = [[" ".join(row.discard), trumps_of(row), row.contract, *_figures(row)] for row in rows]
        heads = [tr("Put away"), trc("fipsen", "Trumps"), tr("Contract"), *_figure_heads()]
        screen.table(heads, cells, 3)
        _show_rest(screen, len(advice.choices) - len(rows))


def if_it_stands(call: CallValue) -> str:
    if call.call == "pass":
        return ""
    score = f"{number(call.if_it_stands, '+.1f')} ± {number(call.if_it_stands_ci95, '.1f')}"
    return tr("gamble") + " " + score if call.gamble else score


def show_bid(screen: Screen, advice: BidAdvice, show_all: bool) -> None:
    _show_question(screen, advice)
    rows = [
        [
            call.call,
            percent(round(call.frequency, 2)),
            points(call.value, call.ci95) if call.blind else "",
            points(call.value_open_cards, call.open_cards_ci95),
            number(call.score, "+.2f"),
            if_it_stands(call),
        ]
        for place, call in enumerate(advice.calls)
        if show_all
        or place < _SHORT_LIST
        or call.call in ("pass", "hold", advice.limit)
        or call is advice.tempting
    ]
    if rows:
        heads = [
            tr("Call"),
            tr("How often"),
            tr("Value blind"),
            tr("With open cards"),
            tr("Own score"),
            trc("column", "If it stands"),
        ]
        screen.table(heads, rows)
        legend = tr_later("Value: your expected score less the mean of the others'. ± is the 95% interval.")
        _show_rest(screen, len(advice.calls) - len(rows), legend)


def show_analysis(screen: Screen, advice: PlayAdvice) -> None:
    play = advice.play
    facts = [
        tr(
            "Seat {seat} plays {contract} with {suit} as trumps.",
            seat=play.declarer,
            contract=advice.contract,
            suit=suit_word(play.trump),
        )
    ]
    if play.winners:
        facts.append(
            trn(
                "It has taken {taken} of {n} trick.",
                "It has taken {taken} of {n} tricks.",
                len(play.winners),
                taken=play.taken,
            )
        )
    if play.trick:
        facts.append(tr("On the table: {cards}.", cards=" ".join(play.trick)))
    if advice.discard:
        facts.append(tr("Put away: {cards}.", cards=" ".join(advice.discard)))
    _show_question(screen, advice, *facts)
    screen.table([tr("Move"), *_figure_heads()], [[move.move, *_figures(move)] for move in advice.moves])
    whose = tr("The figures are the declarer's.")
    screen.say(f"{whose} {tr(_LEGEND)}", "dim")


def show_solution(screen: Screen, solution: Solution) -> None:
    show_summary(screen, solution)
    screen.say()
    screen.say(tr("Hands from seat 1: {hands}.", hands=" / ".join(map(" ".join, solution.hands))))
    if solution.play.cards:
        screen.say(tr("Played so far: {cards}.", cards=" ".join(solution.play.cards)))
    screen.say(tr("Rules: {rules}.", rules=solution.rules))
    screen.say()
    end = solution.end
    rows = [
        [
            str(trick + 1),
            tr("seat {seat}", seat=end.seats[4 * trick]),
            *(end.played_by(seat)[trick] for seat in SEATS),
            tr("seat {seat}", seat=winner),
        ]
        for trick, winner in enumerate(end.winners)
    ]
    seats = [tr("Seat {seat}", seat=seat) for seat in SEATS]
    screen.table([tr("Trick"), tr("Led by"), *seats, tr("Won by")], rows, 7)
