"""The fields of Fipsen, and the questions about one hand."""

from collections.abc import Callable
from typing import Any

from kiebitz.compute.work import Budget, BudgetOptions
from kiebitz.fipsen.advice.analyze import PlayAdvice, advise_play, analyze
from kiebitz.fipsen.advice.bid import BidAdvice, bid
from kiebitz.fipsen.advice.discard import DiscardAdvice, discard
from kiebitz.fipsen.advice.odds import Odds, odds
from kiebitz.fipsen.advice.score import Score, score
from kiebitz.fipsen.advice.situation import Model
from kiebitz.fipsen.advice.skat import SkatAdvice
from kiebitz.fipsen.advice.solve import Solution, solve
from kiebitz.fipsen.game.auction import parse_word
from kiebitz.fipsen.game.deal import View
from kiebitz.fipsen.game.opponents import Opponents
from kiebitz.fipsen.game.pack import read_cards
from kiebitz.fipsen.game.tricks import PLAY_ON, STOP
from kiebitz.fipsen.reading.fields import read_action, read_optional
from kiebitz.fipsen.values.sampling import METHODS
from kiebitz.language import tr_later
from kiebitz.questions import Question
from kiebitz.reading.fields import EFFORT, RULES, Field, grouped, tidy
from kiebitz.results import Result

RULE_FIELDS = grouped(
    RULES,
    Field.choice(
        "first_lead",
        {"forehand": tr_later("Forehand"), "declarer": tr_later("The declarer")},
        "Who leads to the first trick. [default: forehand]",
        label=tr_later("First lead"),
    ),
    Field.choice(
        "option_ranking",
        {"equal": tr_later("All rank alike"), "count": tr_later("More outrank fewer")},
        "count: more options outrank fewer. [default: equal]",
        label=tr_later("Options in a bid"),
    ),
)
METHOD = Field.choice(
    "method",
    METHODS,
    "network (auto) plays every choice blind, rollout the leading ones by search; determinization has open cards.",
    group=EFFORT,
)
OPPONENTS = Field(
    "opponents",
    "NAMES",
    "How the others bid: honest, timid, bold, network or table; one name, or three from your left. [default: honest]",
    kind=str | list[str],
    choices={
        "honest": tr_later("They bid what they count"),
        "timid": tr_later("Cautiously"),
        "bold": tr_later("Boldly"),
        "network": tr_later("Like the computer's network"),
        "table": tr_later("Like the computer's score table"),
    },
    label=tr_later("How does your table bid?"),
    fits=Opponents.parse,
)
RECORDED_OPPONENTS = OPPONENTS.but(
    help=OPPONENTS.help.replace("[default: honest]", "[default: the record's]")
)
VALUING = (OPPONENTS, METHOD)  # what every question that values choices takes, and so does a review

HAND = Field("hand", "CARDS", 'Your five cards, such as "AS KS 9S AH 7C".')
SEAT = Field("seat", "SEAT", "Your seat: 1 (forehand) to 4 (dealer).", kind=int | str)
AUCTION = Field(
    "auction", "CALLS", 'The calls so far: "2, 2 ruten, hold" or "1:2, 2:3, 1:hold".', may_be_empty=True
)
SKAT = Field(
    "skat", "CARDS", "The two cards that you took up; five for a Kieker. Without it: should you take them?"
)
_CONTRACT = Field("contract", "CONTRACT", 'Such as 3, "4 hand", "2 hand ruten" or kieker.', kind=int | str)
_TRUMP = Field("trump", "S|H|C|D", "The trump suit.")
_PLAYS = Field.cards("plays", "Every card played so far, in order.")
_SETTING = ("hand", "seat", "auction", "first_lead", "option_ranking")
_LATER_COLUMNS: tuple[str, ...] = ("opponents",)  # of the questions that value choices


def _against(metavar: str, other: str, fits: Callable[[Any], object]) -> Field:
    return Field(
        "against", metavar, f"Say why the best choice differs from {other}.", kind=int | str, fits=fits
    )


def _read_move(value: Any) -> object:
    return value if tidy(value).lower() in (STOP, PLAY_ON) else read_cards(value, size=1)


def _analyze(position: View | None = None, **given: Any) -> Result:
    """A record gives the `position`, in place of its fields."""
    if position is None:
        return analyze(**given)
    model = Model.read(given.get("method"), given.get("opponents"), position.opponents)
    budget = Budget(**{name: given[name] for name in given if name in BudgetOptions.__annotations__})
    move, against = (
        read_optional(name, read_action, given.get(name), position, given.get("notation"))
        for name in ("move", "against")
    )
    return advise_play(position, model, budget, move, against)


def _score(contract: Any, tricks: Any, notation: str | None = None) -> Score:
    return score(contract, tricks)


ODDS = Question(
    "odds",
    "What each contract would make",
    odds,
    Odds,
    (
        HAND,
        SEAT.but(help=f"{SEAT.help} [default: all four]"),
        _CONTRACT.but(help=f"State this one first. {_CONTRACT.help}"),
        _TRUMP.but(help="The trumps of that contract."),
        AUCTION,
        *RULE_FIELDS,
        *VALUING,
    ),
    needs=("hand", "seat"),
    columns=(*_SETTING, "best", "trump", "make", "ci95", "score", "limit", "summary", "call"),
    later_columns=_LATER_COLUMNS,
)
BID = Question(
    "bid",
    "What to say in the auction",
    bid,
    BidAdvice,
    (HAND, SEAT, AUCTION, _against("CALL", "this call", parse_word), *RULE_FIELDS, *VALUING),
    needs=("hand",),
    columns=(*_SETTING, "best", "value", "ci95", "limit", "summary"),
    later_columns=_LATER_COLUMNS,
)
DISCARD = Question(
    "discard",
    "The skat and the discard",
    discard,
    SkatAdvice | DiscardAdvice,
    (
        HAND.but(help="Your five cards as dealt."),
        SKAT,
        SEAT,
        _CONTRACT.but(help='Such as 3, "4 ruten" or kieker. Not needed with the whole auction.'),
        AUCTION,
        _against("CARDS", "putting these away", read_cards),
        *RULE_FIELDS,
        *VALUING,
    ),
    needs=("hand",),
    columns=(
        *(*_SETTING, "skat", "contract"),
        *(f"best_{key}" for key in ("discard", "trump", "make", "ci95", "score", "contract")),
        "take_skat",
    ),
    later_columns=_LATER_COLUMNS,
)
ANALYZE = Question(
    "analyze",
    "Which card to play",
    _analyze,
    PlayAdvice,
    (
        HAND.but(help="Your cards, with or without those that you have played."),
        SEAT,
        Field("declarer", "SEAT", "The declarer's seat.", kind=int | str),
        _CONTRACT,
        _TRUMP,
        _PLAYS,
        Field.cards("discard", "What you put away, if you are the declarer."),
        AUCTION,
        Field("move", "MOVE", "A card, stop or durch, to compare with the best."),
        _against("MOVE", "this one", _read_move),
        *RULE_FIELDS,
        *VALUING,
    ),
    needs=("hand", "seat", "contract"),
    columns=(
        *(*_SETTING, "declarer", "contract", "trump", "plays"),
        *("best", "make", "ci95", "score", "summary"),
    ),
    later_columns=_LATER_COLUMNS,
)
SOLVE = Question(
    "solve",
    "The declarer's tricks with all cards face up",
    solve,
    Solution,
    (
        Field("hands", "HANDS", "Four hands from seat 1, with / between them."),
        _TRUMP,
        SEAT.but(help="The declarer's seat: 1 (forehand) to 4 (dealer)."),
        _CONTRACT,
        _PLAYS,
        *RULE_FIELDS,
    ),
    needs=("hands", "seat"),
    budget=(),
    columns=("hands", "trump", "seat", "contract", "plays", "first_lead", "tricks", "made", "line"),
)
SCORE = Question(
    "score",
    "What a contract scores",
    _score,
    Score,
    (_CONTRACT, Field.number("tricks", 0, 5, "The declarer's tricks, 0 to 5.")),
    needs=("contract", "tricks"),
    budget=(),
    columns=("contract", "tricks", "score", "made"),
)
QUESTIONS = (ODDS, BID, DISCARD, ANALYZE, SOLVE, SCORE)
