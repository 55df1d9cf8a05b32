"""Judging one action, and saying what kind of choice it was."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Unpack

from kiebitz.compute.work import BudgetOptions
from kiebitz.explanation import Reason
from kiebitz.fipsen.advice.call_words import call_in_words
from kiebitz.fipsen.advice.hint import Hint, ValuedAction, weigh
from kiebitz.fipsen.advice.situation import Model
from kiebitz.fipsen.game.auction import HOLD, PASS, Auction, parse_word
from kiebitz.fipsen.game.contract import Contract
from kiebitz.fipsen.game.deal import LEAVE_SKAT, View
from kiebitz.fipsen.game.opponents import Company, Opponents
from kiebitz.fipsen.game.pack import RANKS, read_cards, suit_word
from kiebitz.fipsen.game.tricks import PLAY_ON, Play, replay
from kiebitz.fipsen.reading.fields import read, read_action
from kiebitz.fipsen.rules import Rules
from kiebitz.language import capital, joined, number, say, tr
from kiebitz.records.decision import MOST_OPTIONS, Decision, Option, Scale
from kiebitz.results import Json, rounded

SCALE = Scale("points", mistake=0.25, blunder=2.0)
_TIE = 0.005
_WRONG = {"skat": "wrong skat", "discard": "wrong discard", "trumps": "wrong trumps", "play": "wrong card"}


def read_position(fields: Mapping[str, Any]) -> View:
    """A decision's position, from its JSON."""
    rules = Rules.parse(fields["first_lead"], fields["option_ranking"])
    auction, play = Auction.parse(fields["auction"], rules), None
    if fields["trump"] and auction.declarer:
        start = Play(auction.declarer, fields["trump"], rules.first_leader(auction.declarer))
        play, _ = replay(start, read_cards(fields["plays"]), {})
    hand, drawn, discards = (read_cards(fields[key]) for key in ("hand", "drawn", "discard"))
    contract = Contract.parse(fields["contract"]) if fields["contract"] else None
    history = tuple((entry["seat"], entry["action"]) for entry in fields["history"])
    known = Opponents.parse(fields["opponents"]) if fields.get("opponents") else None
    public = auction, fields["took_skat"], contract, play, history, known
    return View(fields["seat"], fields["phase"], fields["turn"], hand, drawn, discards, *public)


def judge(
    view: View,
    action: str,
    *,
    method: str | None = None,
    opponents: Company = None,
    **budget: Unpack[BudgetOptions],
) -> Decision[View]:
    """One action, as `hint` values it. The decision's position names the opponents."""
    view = replace(view, opponents=Model.read(method, opponents, view.opponents).opponents)
    return _decision(view, action, *weigh(view, action, method=method, opponents=opponents, **budget))


def decision_of(view: View, action: str, advice: Hint) -> Decision[View]:
    """The same, from a hint that was asked with that action as its `move`."""
    return _decision(view, action, advice.choices, lambda: advice.explanation)


def _decision(
    view: View, action: str, choices: Sequence[ValuedAction], explain: Callable[[], tuple[Reason, ...]]
) -> Decision[View]:
    spelled = read("move", read_action, action, view)
    played = next(choice for choice in choices if choice.action == spelled)
    best = played if played.loss <= _TIE else choices[0]
    loss, ci95 = (0.0, 0.0) if best is played else (rounded(played.loss), rounded(played.loss_ci95))
    marks = SCALE.marks(loss, ci95)
    judgement = _fault(view, played.action, best.action) if marks["mistake"] else "right"
    options = [Option(c.action, *map(rounded, (c.value, c.loss, c.loss_ci95))) for c in choices]
    return Decision(
        deal=1,
        step=len(view.history),
        trick=min(5, len(view.play.winners) + (view.phase == "play")) if view.play else 0,
        seat=view.seat,
        phase=view.phase,
        played=played.action,
        best=best.action,
        loss=loss,
        ci95=ci95,
        value=rounded(best.value),
        value_ci95=rounded(best.ci95),
        played_value=rounded(played.value),
        played_value_ci95=rounded(played.ci95),
        **marks,
        forced=len(view.legal_actions()) == 1,
        judgement=judgement,
        comment=_comment(view.phase, played.action, best.action, judgement, loss, ci95),
        facts=_facts(view, played.action, best.action),
        options=tuple(sorted(options, key=lambda option: option.loss)[:MOST_OPTIONS]),
        position=view,
        explanation=explain() if marks["mistake"] else (),
    )


def in_words(phase: str, action: str) -> str:
    """An action as the subject of a sentence: "passing", "putting away 8H 7C"."""
    if phase == "auction":
        return call_in_words(action)
    if phase == "skat":
        return tr("playing Hand") if action == LEAVE_SKAT else tr("taking the skat")
    if phase == "trumps":
        suit = suit_word(action[0])
        return tr("naming {suit} with Durch", suit=suit) if action[1:] else tr("naming {suit}", suit=suit)
    if phase == "durch":
        return tr("playing on") if action == PLAY_ON else tr("stopping")
    return tr("putting away {cards}", cards=action) if phase == "discard" else action


def _rank(view: View, call: str) -> int:
    """The rank of the bid that a call stands by; 0 for a pass."""
    return 0 if call == PASS else view.auction.after(parse_word(call)).rank


def _fault(view: View, played: str, best: str) -> str:
    if view.phase == "durch":
        return "wrong durch" if played == PLAY_ON else "missed durch"
    if view.phase != "auction":
        return _WRONG[view.phase]
    mine, better = _rank(view, played), _rank(view, best)
    return "overbid" if mine > better else "underbid" if mine < better else "wrong bid"


def _opening(judgement: str) -> str:
    match judgement:
        case "overbid":
            return say("fipsen_overbid", "That was too high.")
        case "underbid":
            return say("fipsen_underbid", "That gave up too early.")
        case "wrong durch":
            return say("fipsen_wrong_durch", "Durch was too risky.")
        case "missed durch":
            return say("fipsen_missed_durch", "Durch was worth the risk.")
    return ""


def _comment(phase: str, played: str, best: str, judgement: str, loss: float, ci95: float) -> str:
    did, better = capital(in_words(phase, played)), in_words(phase, best)
    if played == best:
        return say("fipsen_right", "{played} was right.", played=did)
    if loss <= ci95:
        return say(
            "fipsen_as_good",
            "{played} was as good as {best}, as far as the sample can tell.",
            played=did,
            best=better,
        )
    lost = joined([number(loss, ".2f"), number(max(ci95, 0.01), ".2f") if ci95 else ""], " ± ")
    facts = {"played": did, "best": better, "loss": lost}
    if judgement == "right":
        return say(
            "fipsen_loses_little",
            "{played} loses {loss} points against {best}: too little to matter.",
            **facts,
        )
    cost = say("fipsen_loses", "{played} loses {loss} points against {best}.", **facts)
    return joined([_opening(judgement), cost])


def _facts(view: View, played: str, best: str) -> Json:
    declarer = view.auction.declarer
    facts: Json = {
        "role": "bidder" if declarer is None else "declarer" if declarer == view.seat else "defender",
        "leading": view.phase == "play" and view.play is not None and not view.play.trick,
        "could": sorted({tag for action in view.legal_actions() for tag in _tags(view, action)}),
        "played": _tags(view, played),
        "best": _tags(view, best),
    }
    if view.phase == "auction":
        facts |= {"played_rank": _rank(view, played), "best_rank": _rank(view, best)}
    return facts


def _tags(view: View, action: str) -> list[str]:
    """What an action does. To `trump` is to lead a trump, or to play one on a card of another suit."""
    if view.phase == "auction":
        return [action if action in (PASS, HOLD) else "bid"]
    if view.phase in ("skat", "durch"):
        return [action]
    if view.play is None:
        return ["durch"] * (view.phase == "trumps" and len(action) > 1)
    trick, trump = view.play.trick, view.play.trump
    led = trick[0][1] if trick else None
    top = max((*trick, action), key=lambda card: (card[1] == trump, card[1] == led, RANKS.index(card[0])))
    return ["take"] * bool(trick and top == action) + ["trump"] * (action[1] == trump != led)
