"""Reviews of either game as text, and Fipsen's score sheet."""

from collections.abc import Mapping, Sequence
from typing import Any

from kiebitz.cards import SUIT_NAMES
from kiebitz.records.decision import Decision
from kiebitz.records.review import GameReview, performances
from kiebitz.results import Json, counted
from kiebitz_cli.terminal import Screen

PLAYERS = {"me": "you", "opp": "opponent", "left": "left", "across": "across", "right": "right"}


def _figure(value: float, ci95: float, sign: str = "") -> str:
    return f"{value:{sign}.2f}" + (f" ±{max(ci95, 0.01):.2f}" if ci95 else "")


def _row(decision: Decision[Any]) -> list[str]:
    in_play = decision.trick and decision.phase != "durch"
    remark = decision.judgement if decision.mistake or decision.judgement == "gamble" else ""
    return [
        (str(decision.trick) if in_play else decision.phase) + "*" * decision.rough,
        PLAYERS[decision.player],
        decision.played + (" ??" if decision.blunder else " ?" if decision.mistake else ""),
        decision.best if remark else "",
        "only move" if decision.forced else remark or "",
        _figure(decision.loss, decision.ci95) if decision.loss else "",
        _figure(decision.value, decision.value_ci95, "+"),
    ]


def _schnapsen_ending(deal: Json) -> str:
    result = deal["result"]
    return f"you {'won' if result > 0 else 'lost'} {counted(abs(result), 'game point')}"


def _contract(deal: Json) -> str:
    return f"{deal['contract']} in {SUIT_NAMES[deal['trump']]}" if deal["contract"] else ""


def _fipsen_ending(deal: Json) -> str:
    if deal["declarer"] is None:
        return "all passed"
    played = f" with {_contract(deal)}" if deal["contract"] else ""
    return f"{PLAYERS[deal['declarer']]} scored {deal['scores'][deal['declarer']]:+}{played}"


def _show_deal(screen: Screen, review: GameReview[Any], deal: Json) -> None:
    decisions = [decision for decision in review.decisions if decision.deal == deal["deal"]]
    ending = _schnapsen_ending if review.game == "schnapsen" else _fipsen_ending
    title = "not finished" if deal["result"] is None else ending(deal)
    screen.say(f"\nDeal {deal['deal']}: {title}", "bold underline")
    if decisions:
        headings = ["Trick", "Player", "Played", "Better", "", "Loss", "Value"]
        screen.table(headings, map(_row, decisions), left=5)
    for decision in decisions:
        if decision.player == "me" and (decision.blunder or "close" in decision.facts["played"]):
            screen.say(f"Trick {decision.trick}: " * bool(decision.trick) + str(decision.comment))
    if deal.get("luck") is not None:
        skill, luck = (_figure(deal[name], deal["ci95"], "+") for name in ("skill", "luck"))
        screen.say(
            f"Your moves lost {deal['loss']:.2f} and the opponent's {deal['opp_loss']:.2f}, "
            f"so of your {deal['result']:+d}, skill made {skill} and luck {luck}."
        )
        screen.say(f"With all cards face up, the deal was worth {deal['dealt']:+d} to you.")


def show_sheet(screen: Screen, rows: Sequence[Json]) -> None:
    """A line for each finished deal. Only the declarer scores."""
    players = list(rows[0]["totals"])
    lines = [
        [
            str(row["deal"]),
            _contract(row) if row["declarer"] else "all passed",
            "" if row["tricks"] is None else str(row["tricks"]),
            *(f"{row['scores'][who]:+}" if row["scores"][who] else "" for who in players),
        ]
        for row in rows
        if row["scores"]
    ]
    lines.append(["", "Total", "", *(f"{rows[-1]['totals'][who]:+}" for who in players)])
    screen.table(["Deal", "Contract", "Tricks", *(PLAYERS[who].title() for who in players)], lines, left=2)


def _show_rates(screen: Screen, players: Mapping[str, Json], unit: str) -> None:
    for who, player in players.items():
        name = PLAYERS[who].title() + (f" ({player['name']})" if player["name"] else "")
        interval = f" ±{player['error_rate_ci95']:.3f}" if player["error_rate_ci95"] else ""
        screen.verbatim(f"{name}: error rate {player['error_rate']:.3f}{interval} {unit} a decision")


def _show_legend(screen: Screen, review: GameReview[Any], decisions: Sequence[Decision[Any]]) -> None:
    if not decisions:
        return
    unit, mistake, blunder = review.scale
    scaled = ", scaled to the match score" * any(getattr(d.position, "game_points", None) for d in decisions)
    value = "game points" if review.game == "schnapsen" else "score less the mean of the other three"
    screen.say()
    screen.say(
        f"Loss: {unit} given away{scaled}; ? marks a clear loss of {mistake:g} or more, "
        f"and ?? a blunder, {blunder:g} or more.",
        "dim",
    )
    screen.say(f"Value: the best choice's {value}, for that player. ± is the 95% interval.", "dim")
    if any(decision.rough for decision in decisions):
        screen.say("*: averaged over the cards that fit where the record has a ?.", "dim")
    for rules in dict.fromkeys(decision.position.rules for decision in decisions):
        screen.say(f"Rules: {rules}", "dim")


def show_review(screen: Screen, review: GameReview[Any], legend: bool = True) -> None:
    screen.say(review.summary, "bold")
    for deal in review.deals:
        _show_deal(screen, review, deal)
    if review.game == "fipsen" and len(review.deals) > 1:
        screen.say("\nScore sheet", "bold underline")
        show_sheet(screen, review.deals)
    screen.say()
    _show_rates(screen, review.players, review.scale.unit)
    for note in review.notes:
        screen.say(f"Note: {note}", "yellow")
    if legend:
        _show_legend(screen, review, review.decisions)


def show_totals(screen: Screen, reviews: Sequence[GameReview[Any]]) -> None:
    """After the reviews of several records."""
    decisions = [decision for review in reviews for decision in review.decisions]
    deals = sum(len(review.deals) for review in reviews)
    screen.say(f"Over {counted(len(reviews), 'record')} and {counted(deals, 'deal')}:", "bold")
    _show_rates(screen, performances(decisions, dict.fromkeys(reviews[0].subjects)), reviews[0].scale.unit)
    _show_legend(screen, reviews[0], decisions)
