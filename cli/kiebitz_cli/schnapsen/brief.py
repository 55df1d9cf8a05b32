"""The short answer of `close` and `analyze`."""

from kiebitz.estimate import Share
from kiebitz.language import tr, trc
from kiebitz.schnapsen.advice.answers import Analysis, CloseAdvice, MoveValue, with_interval
from kiebitz.schnapsen.questions import WEIGHTY_NOTES
from kiebitz.schnapsen.rough.answers import RoughAdvice
from kiebitz.schnapsen.rules import Rules
from kiebitz_cli.brief import Brief, sentences

_ON_THE_CHOICE = ("mix_earns", "either_card", "any_card")  # these belong right under the verdict


def _code(sentence: str) -> str:
    form = getattr(sentence, "form", {})
    return _code(form["capital"]) if "capital" in form else getattr(sentence, "code", "")


def _reasons(advice: Analysis | RoughAdvice) -> list[str]:
    said = [text for text in sentences(advice.summary.details) if _code(text) != "close_floor"]
    reasons = [text for text in said if _code(text) in _ON_THE_CHOICE]
    reasons += [*(reason.text for reason in advice.explanation), *said]
    if isinstance(advice, CloseAdvice) and advice.deciding:
        # An explanation already says how often the close fails. Only the exact cards add to that.
        deciding = sentences(advice.deciding.text)[:2]
        reasons += [text for text in deciding if not advice.explanation or _code(text).endswith("only_when")]
    if isinstance(advice, Analysis):
        reasons += [read.text for read in advice.read[:1]]
    return list(dict.fromkeys(reasons))


def _value(entry: MoveValue) -> str:
    """With the errors of sampling and of the model in one, as in the sentences."""
    if entry.match_win is None:
        return with_interval(entry.value, entry.ci95 + entry.model_error, gap=" ")
    error = (entry.match_win_ci95 or 0.0) + (entry.match_win_model_error or 0.0)
    return Share.around(entry.match_win, error).text(1)


def brief_advice(advice: Analysis | RoughAdvice) -> Brief:
    moves = list(advice.moves)
    named = [
        entry
        for entry in (advice.asked, getattr(advice, "close", None), getattr(advice, "open", None))
        if entry
    ]
    moves += [entry for entry in named if entry.move not in [listed.move for listed in moves]]
    rules = advice.position.facts["rules"] if isinstance(advice, RoughAdvice) else advice.position.rules
    in_a_match = moves[0].match_win is not None
    return Brief(
        verdict=[advice.summary.headline, *([advice.comment] if advice.comment else [])],
        reasons=_reasons(advice),
        headings=[
            trc("schnapsen", "Move"),
            trc("schnapsen", "Match") if in_a_match else trc("schnapsen", "Game points"),
        ],
        rows=[[entry.move, _value(entry)] for entry in moves],
        pinned=[
            place
            for place, entry in enumerate(moves)
            if entry.move in (advice.best, *(one.move for one in named))
        ],
        notes=[note for code in WEIGHTY_NOTES for note in advice.notes if note.code == code],
        legend=[
            tr("The intervals cover sampling and model error.")
            if any(entry.model_error for entry in moves)
            else "",
            tr("Rules: {rules}.", rules=rules) if rules != Rules() else "",
        ],
    )
