"""The fields of a position and of its rules."""

from kiebitz.language import tr_later
from kiebitz.reading.fields import RULES, Field, grouped, parse_bool
from kiebitz.schnapsen.rules import LONGEST_MATCH, PRESETS

MOST_POINTS = 220  # all cards and all marriages
MOST_TRICKS = 9


def _points(name: str, help: str, label: str, kind: object = int | str) -> Field:
    """As text it may be a range, which makes the position rough."""
    return Field.number(name, 0, MOST_POINTS, help, label=label, kind=kind)


_PRESETS = {
    "standard": tr_later("Standard"),
    "closer-points": tr_later("Closer's points"),
    "sharp": tr_later("Sharp"),
    "vu": tr_later("VU Amsterdam"),
}
_FAILED_CLOSE = {
    "standard": tr_later("The opponent had no trick"),
    "closer-points": tr_later("The closer had under 33"),
}
RULE_FIELDS = grouped(
    RULES,
    Field.choice(
        "rules",
        {name: _PRESETS.get(name, "") for name in PRESETS},
        "The rule set; the switches below change it.",
        label=tr_later("Rule set"),
        envvar="KIEBITZ_RULES",
    ),
    Field.choice(
        "failed_close",
        _FAILED_CLOSE,
        "A failed close costs 3 if the opponent had no trick, or if the closer had under 33.",
        label=tr_later("A failed close costs 3 if"),
    ),
    Field.switch("closing", "The stock may be closed.", label=tr_later("The stock may be closed")),
    Field.switch("close_needs_trick", "No closing before a trick.", label=tr_later("Closing needs a trick")),
    Field.switch(
        "count_after_close",
        "A close that is made scores by the opponent's points at the end.",
        label=tr_later("The opponent's points count on after a close"),
    ),
    Field.switch(
        "late_close",
        "Closing is allowed with two cards in the stock.",
        label=tr_later("Closing with two cards left"),
    ),
    Field.switch(
        "late_exchange",
        "Exchanging is allowed with two cards in the stock.",
        label=tr_later("Exchange with two cards left"),
    ),
    Field.switch(
        "exchange_needs_trick", "No exchange before a trick.", label=tr_later("An exchange needs a trick")
    ),
    Field.switch(
        "marriage_needs_trick", "No marriage before a trick.", label=tr_later("A marriage needs a trick")
    ),
    Field.switch(
        "marriage_leads_king", "A marriage must lead the king.", label=tr_later("A marriage leads the king")
    ),
    Field.switch(
        "marriage_waits",
        "A marriage counts only with the player's next trick.",
        label=tr_later("A marriage waits for the next trick"),
    ),
    Field.switch(
        "shutout_doubles",
        "A match won 7:0 counts double.",
        label=tr_later("A match won to nil counts double"),
    ),
)
_COMMON = (
    Field("hand", "CARDS", 'Your cards, such as "AS TH QC AD KD".', label=tr_later("Your hand")),
    Field(
        "trump",
        "CARD",
        "The face-up card; just the suit once the stock is exhausted, or if you forget.",
        label=tr_later("Trump"),
    ),
    Field.cards(
        "unseen", "The opponent's hand and the face-down stock, together.", label=tr_later("Unseen cards")
    ),
    _points(
        "points",
        "Your points that count now, marriages included; or a range, such as 25-40.",
        tr_later("Your points"),
    ),
    _points("opp_points", "The opponent's points.", tr_later("Opponent's points")),
    Field(
        "led", "CARD", "The opponent's card on the table, if you follow.", label=tr_later("Opponent's lead")
    ),
)
SO_FAR = "The play so far, in place of --unseen"
_SO_FAR = grouped(
    SO_FAR,
    Field(
        "history",
        "TRICKS",
        'Every trick: "opp JD, me AD, draw QS; me JH, opp TH, draw JS". It gives the cards and points.',
        label=tr_later("The play so far"),
        may_be_empty=True,
    ),
    Field.cards("played", "Or the cards in finished tricks.", label=tr_later("Played")),
    Field.cards("won", "Or the cards in your tricks...", label=tr_later("Your tricks")),
    Field.cards(
        "lost", "...and in the opponent's. The points then add themselves up.", label=tr_later("Their tricks")
    ),
    Field.switch(
        "free_counts",
        "Take the points as given, even if the played cards do not add up to them.",
        label=tr_later("Points as given"),
        fits=parse_bool,
    ),
)
_ANNOUNCED = grouped(
    "Marriages, the exchange and a close",
    Field(
        "marriages",
        "SUITS",
        "Marriages that you have announced.",
        label=tr_later("Your marriages"),
        may_be_empty=True,
    ),
    Field(
        "opp_marriages", "SUITS", "The opponent's.", label=tr_later("Opponent's marriages"), may_be_empty=True
    ),
    _points("pending", "Your marriage points that wait for a trick.", tr_later("Your pending points"), int),
    _points("opp_pending", "The opponent's.", tr_later("Opponent's pending points"), int),
    Field("exchanged", "CARD", "The card that you took for the trump jack.", label=tr_later("Your exchange")),
    Field(
        "opp_exchanged",
        "CARD",
        "The card that the opponent took for it.",
        label=tr_later("Opponent's exchange"),
    ),
    Field.choice("closed_by", ("me", "opp"), "Who has closed the stock.", label=tr_later("Stock closed by")),
    _points("points_at_close", "Your points when it was closed.", tr_later("Your points at the close")),
    _points("opp_points_at_close", "The opponent's.", tr_later("Opponent's points at the close")),
)
_KNOWLEDGE = grouped(
    "What you know of the other hand",
    Field.cards(
        "known", "Unseen cards that the opponent certainly holds.", label=tr_later("Opponent's hand")
    ),
    Field.cards(
        "not_held",
        "Unseen cards that the opponent certainly does not hold.",
        label=tr_later("Not in the opponent's hand"),
    ),
    Field.cards(
        "shown", "Cards of yours that the opponent has seen.", label=tr_later("Cards that you have shown")
    ),
    Field(
        "hints",
        "TEXT",
        'Your read of the opponent, as weights: "KH QH: 0.2, spades: 3".',
        label=tr_later("Your own read"),
        may_be_empty=True,
    ),
    Field.switch(
        "read_play",
        "Whether the history weights the opponent's hands. [default: by the method]",
        label=tr_later("Reading the play"),
    ),
)
_MATCH = grouped(
    "In a match",
    Field.number(
        "game_points",
        1,
        LONGEST_MATCH,
        f"The game points that you still need, 1 to {LONGEST_MATCH}.",
        label=tr_later("Game points that you need"),
    ),
    Field.number(
        "opp_game_points",
        1,
        LONGEST_MATCH,
        "Those that the opponent needs.",
        label=tr_later("Game points that the opponent needs"),
    ),
    Field.choice("dealer", ("me", "opp"), "Who dealt, and so leads the next deal.", label=tr_later("Dealer")),
)
# Only `solve` has a use for these, and shows them.
OPEN_FIELDS = grouped(
    None,
    Field.cards("opp_hand", "The opponent's cards.", label=tr_later("Opponent's whole hand")),
    Field.cards("stock", "The face-down stock, top card first.", label=tr_later("Stock")),
)
POSITION_FIELDS = (*_COMMON, *OPEN_FIELDS, *_SO_FAR, *_ANNOUNCED, *_KNOWLEDGE, *_MATCH, *RULE_FIELDS)
ROUGH_FIELDS = grouped(
    SO_FAR,
    Field.number(
        "tricks",
        0,
        MOST_TRICKS,
        "If you remember only roughly: how many tricks you had, such as 2 or 1-2.",
        label=tr_later("Tricks that you took"),
        kind=int | str,
    ),
    Field.number(
        "opp_tricks",
        0,
        MOST_TRICKS,
        "The opponent's.",
        label=tr_later("Tricks that the opponent took"),
        kind=int | str,
    ),
)
FIELD_NAMED = {field.name: field for field in (*POSITION_FIELDS, *ROUGH_FIELDS)}
