"""The shapes of the Fipsen answers."""

from kiebitz.fipsen.advice.analyze import MoveValue
from kiebitz.fipsen.advice.calls import CallValue
from kiebitz.fipsen.advice.hint import ValuedAction
from kiebitz.fipsen.advice.rating import Rating
from kiebitz.fipsen.rules import FIRST_LEADS, OPTION_RANKINGS
from kiebitz_web.answers.common import KEPT, SUMMARY, bounds, decision, review
from kiebitz_web.answers.shapes import Shape

RULES = {"first_lead": set(FIRST_LEADS), "option_ranking": set(OPTION_RANKINGS)}
_SETTING = {"hand": str, "seat": int, "auction": str, **RULES}
_FIGURES = ("make", "ci95", *bounds("make"), "score")
_TEXT, _NUMBER = (str, None), (int, None)

_RATING = Shape("Rating", Rating, discard=str)
ODDS = Shape(
    "Odds",
    _SETTING,
    SUMMARY,
    dict.fromkeys(("call", "reason", "reason_code", "trump", "limit"), _TEXT),
    dict.fromkeys(_FIGURES, (float, None)),
    take_skat=(bool, None),
    best=str,
    contracts=[Shape("Contract", _RATING, without=("discard", "alternative"), asked=bool)],
)
BID = Shape(
    "BidAdvice",
    _SETTING,
    SUMMARY,
    dict.fromkeys(("limit", "plan", "reason", "reason_code"), _TEXT),
    dict.fromkeys(("value", "ci95"), (float, None)),
    best=str,
    calls=[Shape("Call", CallValue)],
)
DISCARD = Shape(
    "DiscardAdvice",
    _SETTING,
    SUMMARY,
    skat=str,
    contract=str,
    take_skat=bool,
    best=_RATING,
    choices=[_RATING],
)
SKAT = Shape("SkatAdvice", DISCARD, with_skat=(_RATING, None), without_skat=(_RATING, None))
_CARD = Shape("Card", MoveValue)
_PLAY = Shape(
    "PlayAdvice",
    _SETTING,
    SUMMARY,
    dict.fromkeys(("contract", "trump", "plays", "discard", "best"), str),
    dict.fromkeys(_FIGURES, float),
    declarer=int,
    best_moves=[str],
    move=(_CARD, None),
    moves=[_CARD],
)
ADVICE = (BID, SKAT, DISCARD, _PLAY)
HINT = Shape("Hint", SUMMARY, action=str, phase=str, choices=[Shape("Choice", ValuedAction)], answer=ADVICE)

BOARD = Shape(
    "FipsenBoard",
    _SETTING,
    skat=str,
    phase={"auction", "declaring", "defending", "passed_out", "fips"},
    turn=_NUMBER,
    options=[str],
    contracts=[Shape("SkatContract", contract=str, draws=int)],
    summary=str,
)

VIEW = Shape(
    "View",
    _SETTING,
    dict.fromkeys(("drawn", "discard", "plays"), str),
    dict.fromkeys(("bid", "contract", "trump"), _TEXT),
    dict.fromkeys(("turn", "declarer"), _NUMBER),
    phase={"auction", "skat", "discard", "trumps", "play", "durch", "over"},
    open_contracts=[str],
    took_skat=(bool, None),
    played_by=[int],
    winners=[int],
    history=[Shape("Action", seat=int, action=str)],
    actions=[str],
)
_LINE = Shape(
    "SheetLine",
    dict.fromkeys(("declarer", "contract", "trump"), _TEXT),
    dict.fromkeys(("tricks", "result"), _NUMBER),
    deal=int,
    seat=int,
    scores=({str: int}, None),
    totals={str: int},
)
DECISION = decision("Fipsen", VIEW)
REVIEW = review("Fipsen", DECISION, Shape("FipsenDeal", _LINE, losses={str: (float, None)}))

_PLAYED = Shape("PlayedDeal", _LINE, ending={"made", "lost", "fips", "passed"})
GAME = Shape(
    "FipsenGame",
    VIEW,
    KEPT,
    level=str,
    deal=int,
    players=[Shape("Player", seat=int, cards=int, total=int)],
    sheet=[_PLAYED],
    result=(_PLAYED, None),
    summary=str,
)
