"""Reviews of either game as text, and Fipsen's score sheet."""

from collections.abc import Mapping, Sequence
from typing import Any

from kiebitz.cards import suit_name
from kiebitz.language import number, tr, tr_later, trc, trn
from kiebitz.records.decision import Decision, unit_in_words
from kiebitz.records.review import GameReview, performances
from kiebitz.results import Json
from kiebitz_cli.brief import Brief, sentences
from kiebitz_cli.terminal import Screen

_COMMENTS = 2  # in a short review
PLAYERS = {
    "me": tr_later("you"),
    "opp": tr_later("opponent"),
    "left": tr_later("left"),
    "across": tr_later("across"),
    "right": tr_later("right"),
}


def _player(who: str) -> str:
    return tr(PLAYERS[who])


def phase_in_words(phase: str) -> str:
    """For a decision outside the play of the cards."""
    return {
        "auction": trc("phase", "auction"),
        "skat": trc("phase", "skat"),
        "discard": trc("phase", "discard"),
        "trumps": trc("phase", "trumps"),
        "durch": trc("phase", "durch"),
    }.get(phase, phase)


def _fault_in_words(judgement: str) -> str:
    return {
        "gamble": trc("fault", "gamble"),
        "wrong card": trc("fault", "wrong card"),
        "wrong lead": trc("fault", "wrong lead"),
        "wrong close": trc("fault", "wrong close"),
        "missed close": trc("fault", "missed close"),
        "overbid": trc("fault", "overbid"),
        "underbid": trc("fault", "underbid"),
        "wrong bid": trc("fault", "wrong bid"),
        "wrong skat": trc("fault", "wrong skat"),
        "wrong discard": trc("fault", "wrong discard"),
        "wrong trumps": trc("fault", "wrong trumps"),
        "wrong durch": trc("fault", "wrong durch"),
        "missed durch": trc("fault", "missed durch"),
    }.get(judgement, judgement)


def _figure(value: float, ci95: float, sign: str = "") -> str:
    return number(value, f"{sign}.2f") + (" ±" + number(max(ci95, 0.01), ".2f") if ci95 else "")


def _row(decision: Decision[Any]) -> list[str]:
    in_play = decision.trick and decision.phase != "durch"
    remark = decision.judgement if decision.mistake or decision.judgement == "gamble" else ""
    return [
        (str(decision.trick) if in_play else phase_in_words(decision.phase)) + "*" * decision.rough,
        _player(decision.player),
        decision.played + (" ??" if decision.blunder else " ?" if decision.mistake else ""),
        decision.best if remark else "",
        tr("only move") if decision.forced else _fault_in_words(remark or ""),
        _figure(decision.loss, decision.ci95) if decision.loss else "",
        _figure(decision.value, decision.value_ci95, "+"),
    ]


def _schnapsen_ending(deal: Json) -> str:
    result = deal["result"]
    if result > 0:
        return trn("you won {n:,} game point", "you won {n:,} game points", result)
    return trn("you lost {n:,} game point", "you lost {n:,} game points", -result)


def _contract(deal: Json) -> str:
    if not deal["contract"]:
        return ""
    trump = trc("Fipsen", "clubs") if deal["trump"] == "C" else suit_name(deal["trump"])
    return tr("{contract} in {suit}", contract=deal["contract"], suit=trump)


def _fipsen_ending(deal: Json) -> str:
    if deal["declarer"] is None:
        return tr("all passed")
    values = {"player": _player(deal["declarer"]), "score": deal["scores"][deal["declarer"]]}
    if deal["contract"]:
        return tr("{player} scored {score:+} with {contract}", contract=_contract(deal), **values)
    return tr("{player} scored {score:+}", **values)


def _show_deal(screen: Screen, review: GameReview[Any], deal: Json) -> None:
    decisions = [decision for decision in review.decisions if decision.deal == deal["deal"]]
    ending = _schnapsen_ending if review.game == "schnapsen" else _fipsen_ending
    title = tr("not finished") if deal["result"] is None else ending(deal)
    screen.say("\n" + tr("Deal {number}: {ending}", number=deal["deal"], ending=title), "bold underline")
    if decisions:
        headings = [
            tr("Trick"),
            tr("Player"),
            trc("review", "Played"),
            tr("Better"),
            "",
            tr("Loss"),
            tr("Value"),
        ]
        screen.table(headings, map(_row, decisions), left=5)
    for decision in decisions:
        if decision.player == "me" and (decision.mistake or "close" in decision.facts["played"]):
            screen.say(_placed_comment(decision, with_deal=False))
    if deal.get("luck") is not None:
        skill, luck = (_figure(deal[name], deal["ci95"], "+") for name in ("skill", "luck"))
        screen.say(
            tr(
                "Your moves lost {loss:.2f} and the opponent's {opp_loss:.2f}, so of "
                "your {result:+d}, skill made {skill} and luck {luck}.",
                loss=deal["loss"],
                opp_loss=deal["opp_loss"],
                result=deal["result"],
                skill=skill,
                luck=luck,
            )
        )
        screen.say(tr("With all cards face up, the deal was worth {value:+d} to you.", value=deal["dealt"]))


def show_sheet(screen: Screen, rows: Sequence[Json]) -> None:
    """A line for each finished deal. Only the declarer scores."""
    players = list(rows[0]["totals"])
    lines = [
        [
            str(row["deal"]),
            _contract(row) if row["declarer"] else tr("all passed"),
            "" if row["tricks"] is None else str(row["tricks"]),
            *(f"{row['scores'][who]:+}" if row["scores"][who] else "" for who in players),
        ]
        for row in rows
        if row["scores"]
    ]
    lines.append(["", tr("Total"), "", *(f"{rows[-1]['totals'][who]:+}" for who in players)])
    headings = [trc("score sheet", "Deal"), trc("score sheet", "Contract"), trc("score sheet", "Tricks")]
    screen.table([*headings, *(_player(who).title() for who in players)], lines, left=2)


def _show_rates(screen: Screen, players: Mapping[str, Json], unit: str) -> None:
    for who, player in players.items():
        name = _player(who).title() + (f" ({player['name']})" if player["name"] else "")
        rate, doubt = number(player["error_rate"], ".3f"), player["error_rate_ci95"]
        rate += " ±" + number(doubt, ".3f") if doubt else ""
        screen.verbatim(
            tr(
                "{player}: error rate {rate} {unit} a decision",
                player=name,
                rate=rate,
                unit=unit_in_words(unit),
            )
        )


def _show_legend(screen: Screen, review: GameReview[Any], decisions: Sequence[Decision[Any]]) -> None:
    if not decisions:
        return
    unit, mistake, blunder = review.scale
    if any(getattr(decision.position, "game_points", None) for decision in decisions):
        loss = tr("Loss: {unit} given away, scaled to the match score", unit=unit_in_words(unit))
    else:
        loss = tr("Loss: {unit} given away", unit=unit_in_words(unit))
    marks = tr(
        "? marks a clear loss of {mistake:g} or more, and ?? a blunder, {blunder:g} or more.",
        mistake=mistake,
        blunder=blunder,
    )
    if review.game == "schnapsen":
        value = tr("Value: the best choice's game points, for that player.")
    else:
        value = tr("Value: the best choice's score less the mean of the other three, for that player.")
    screen.say()
    screen.say(f"{loss}; {marks}", "dim")
    screen.say(value + " " + tr("± is the 95% interval."), "dim")
    if any(decision.rough for decision in decisions):
        screen.say(tr("*: averaged over the cards that fit where the record has a ?."), "dim")
    for rules in dict.fromkeys(decision.position.rules for decision in decisions):
        screen.say(tr("Rules: {rules}", rules=rules), "dim")


def show_review(screen: Screen, review: GameReview[Any], legend: bool = True) -> None:
    screen.say(review.summary, "bold")
    for deal in review.deals:
        _show_deal(screen, review, deal)
    if review.game == "fipsen" and len(review.deals) > 1:
        screen.say("\n" + tr("Score sheet"), "bold underline")
        show_sheet(screen, review.deals)
    screen.say()
    _show_rates(screen, review.players, review.scale.unit)
    for note in review.notes:
        screen.say(tr("Note: {note}", note=note), "yellow")
    if legend:
        _show_legend(screen, review, review.decisions)


def brief_review(review: GameReview[Any]) -> Brief:
    """The marked mistakes, the first player's costliest first, and what there is to say of them and of a close."""
    first = next(iter(review.players), None)
    weighed = sorted(review.decisions, key=lambda decision: (decision.player != first, -decision.loss))
    mistakes = [decision for decision in weighed if decision.mistake]
    remarkable = [
        d for d in weighed if d.player == first and d.comment and (d.mistake or "close" in d.facts["played"])
    ]
    comments = [_placed_comment(decision, len(review.deals) > 1) for decision in remarkable[:_COMMENTS]]
    said = sentences(review.summary.details)
    rows = [
        [str(decision.deal), *_row(decision)[:4], _figure(decision.loss, decision.ci95)]
        for decision in mistakes
    ]
    marked = trn("{n:,} mistake is marked.", "{n:,} mistakes are marked.", len(mistakes))
    return Brief(
        verdict=[review.summary.headline],
        reasons=[
            *comments,
            *(said[1:] if review.costliest and comments else said),
        ],  # the first repeats a comment
        headings=[
            trc("score sheet", "Deal"),
            tr("Trick"),
            tr("Player"),
            trc("review", "Played"),
            tr("Better"),
            tr("Loss"),
        ],
        rows=rows,
        left=5,
        notes=review.notes,
        legend=[marked, tr("± is the 95% interval.") if any(d.ci95 for d in mistakes) else ""],
    )


def _placed_comment(decision: Decision[Any], with_deal: bool) -> str:
    comment = " ".join([str(decision.comment), *(reason.text for reason in decision.explanation)])
    placed = (
        tr("Trick {number}: {comment}", number=decision.trick, comment=comment) if decision.trick else comment
    )
    return tr("Deal {number}.", number=decision.deal) + " " + placed if with_deal else placed


def show_totals(screen: Screen, reviews: Sequence[GameReview[Any]], legend: bool) -> None:
    """After the reviews of several records."""
    decisions = [decision for review in reviews for decision in review.decisions]
    deals = sum(len(review.deals) for review in reviews)
    records = trn("{n:,} record", "{n:,} records", len(reviews))
    screen.say(
        trn("Over {records} and {n:,} deal:", "Over {records} and {n:,} deals:", deals, records=records),
        "bold",
    )
    _show_rates(screen, performances(decisions, dict.fromkeys(reviews[0].subjects)), reviews[0].scale.unit)
    if legend:
        _show_legend(screen, reviews[0], decisions)
