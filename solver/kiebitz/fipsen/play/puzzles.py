"""Generated "what do you bid?" puzzles: calls where bidding and passing are clearly apart, yet not far."""

from collections.abc import Iterator
from itertools import count

from kiebitz.compute.work import Budget, Progress, subseed
from kiebitz.declarations import Solved
from kiebitz.errors import KiebitzError
from kiebitz.fipsen.advice.hint import ValuedAction, hint, weigh_actions
from kiebitz.fipsen.game.deal import Deal, View
from kiebitz.fipsen.policy.bidder import choice_of, word_of
from kiebitz.fipsen.policy.networks import HONEST
from kiebitz.fipsen.records.judging import SCALE, decision_of, read_position
from kiebitz.fipsen.rules import DEFAULT_RULES, Rules
from kiebitz.language import tr, tr_later
from kiebitz.results import Json

MARGIN = 0.4  # in points, beyond the sampling error
PLAIN = 0.9  # from this lead on, a puzzle is a plain one
TEMPTING = 1.5  # the best call of the wrong sort loses at most this
_SIEVE_SAMPLES = 100
_QUESTIONS = {
    "auction": tr_later("What do you bid?"),
    "skat": tr_later("Do you take the skat?"),
    "discard": tr_later("What do you put away?"),
    "trumps": tr_later("What are trumps?"),
    "play": tr_later("Which card?"),
    "durch": tr_later("Do you play on for Durch?"),
}


def _calls(rules: Rules, budget: Budget) -> Iterator[View]:
    """One turn from each of many auctions between honest bidders."""
    for number in count():
        budget.report(0)
        seed = subseed(budget.seed, "deal", number)
        deal, views = Deal.shuffled(seed, rules), []
        while deal.phase == "auction" and deal.turn:
            views.append(view := deal.view(deal.turn))
            deal = deal.apply(str(word_of(choice_of(view.auction, view.hand, seed, HONEST))))
        if views:
            yield views[subseed(seed, "turn") % len(views)]


def _is_clear(choices: tuple[ValuedAction, ...], passes: bool, *, beyond_doubt: bool) -> bool:
    """Whether passing, or else bidding, is right by a margin that a player could still get wrong."""
    wrong = [choice for choice in choices if (choice.action == "pass") != passes]
    right = [choice for choice in choices if choice.loss < SCALE.mistake]
    if not wrong or (choices[0].action == "pass") != passes or len(right) > 3:
        return False
    nearest = min(wrong, key=lambda choice: choice.loss)
    return MARGIN + nearest.loss_ci95 * beyond_doubt <= nearest.loss <= TEMPTING


def pose(kind: str, seed: int, rules: Rules | None, progress: Progress | None) -> Json:
    """The position of a `bid` puzzle. Passing is right in half of them."""
    if not isinstance(rules, Rules | None):
        raise KiebitzError(tr("a {kind} puzzle takes the rules of Fipsen", kind=kind), "rules")
    budget = Budget(seed=seed, progress=progress)
    passes = subseed(budget.seed, "answer") % 2 == 0
    return next(
        view.to_dict()
        for view in _calls(rules or DEFAULT_RULES, budget)
        if _is_clear(weigh_actions(view, samples=_SIEVE_SAMPLES, threads=1), passes, beyond_doubt=False)
        and _is_clear(weigh_actions(view), passes, beyond_doubt=True)
    )


def question(kind: str, fields: Json) -> Json:
    """What is asked in a position, and what may be answered."""
    view = read_position(fields)
    return {"question": tr(_QUESTIONS[view.phase]), "choices": view.legal_actions()}


def solution(kind: str, fields: Json, progress: Progress | None) -> Solved:
    advice = hint(read_position(fields), progress=progress)
    wrong = (choice for choice in advice.choices if (choice.action == "pass") != (advice.action == "pass"))
    return Solved(advice.headline, advice.explanation, min(choice.loss for choice in wrong))


def check(kind: str, fields: Json, choice: str, progress: Progress | None) -> Json:
    """Mark an answer as a review would."""
    view = read_position(fields)
    advice = hint(view, move=choice, progress=progress)
    decision = decision_of(view, choice, advice)
    marked = {"right": not decision.mistake, "choice": decision.played, "best": decision.best}
    return marked | {"loss": decision.loss, "summary": advice.summary, "answer": advice.answer.to_dict()}
