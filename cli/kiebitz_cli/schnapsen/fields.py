"""The fields of a Schnapsen position and of its rules, as flags and columns."""

from kiebitz.schnapsen.rules import FAILED_CLOSE_RULES, PRESETS
from kiebitz_cli.options import Field


def _cards(name: str, text: str) -> Field:
    return Field(name, "CARDS", text, may_be_empty=True)


RULE_FIELDS = (
    Field("rules", "|".join(PRESETS), "The rule set; the switches below change it.", envvar="KIEBITZ_RULES"),
    Field(
        "failed_close",
        "|".join(FAILED_CLOSE_RULES),
        "A failed close costs 3 if the opponent had no trick, or if the closer had under 33.",
    ),
    Field("closing", "yes|no", "The stock may be closed."),
    Field("late_close", "yes|no", "Closing is allowed with two cards in the stock."),
    Field("late_exchange", "yes|no", "Exchanging is allowed with two cards in the stock."),
    Field("exchange_needs_trick", "yes|no", "No exchange before a trick."),
    Field("marriage_needs_trick", "yes|no", "No marriage before a trick."),
    Field("marriage_leads_king", "yes|no", "A marriage must lead the king."),
    Field("marriage_waits", "yes|no", "A marriage counts only with the player's next trick."),
    Field("shutout_doubles", "yes|no", "A match won 7:0 counts double."),
    Field("count_after_close", "yes|no", "A close that is made scores by the opponent's points at the end."),
    Field("close_needs_trick", "yes|no", "No closing before a trick."),
)
POSITION_FIELDS = (
    Field("hand", "CARDS", 'Your cards, such as "AS TH QC AD KD".'),
    Field("trump", "CARD", "The face-up card; just the suit once the stock is exhausted, or if you forget."),
    _cards("unseen", "The opponent's hand and the face-down stock, together."),
    _cards("played", "Instead: the cards in finished tricks."),
    _cards("won", "Instead: the cards in your tricks..."),
    _cards("lost", "...and in the opponent's. The points then add themselves up."),
    Field("points", "N", "Your points that count now, marriages included; or a range, such as 25-40."),
    Field("opp_points", "N", "The opponent's points."),
    Field("led", "CARD", "The opponent's card on the table, if you follow."),
    Field("marriages", "SUITS", "Marriages that you have announced.", may_be_empty=True),
    Field("opp_marriages", "SUITS", "Marriages that the opponent has announced.", may_be_empty=True),
    Field("exchanged", "CARD", "The card that you took for the trump jack."),
    Field("opp_exchanged", "CARD", "The card that the opponent took for the trump jack."),
    Field("pending", "N", "Your marriage points that wait for a trick."),
    Field("opp_pending", "N", "The opponent's."),
    _cards("known", "Unseen cards that the opponent certainly holds."),
    _cards("not_held", "Unseen cards that the opponent certainly does not hold."),
    _cards("shown", "Cards of yours that the opponent has seen."),
    Field(
        "hints", "TEXT", 'Your read of the opponent, as weights: "KH QH: 0.2, spades: 3".', may_be_empty=True
    ),
    Field(
        "history",
        "TRICKS",
        'The play so far: "opp JD, me AD, draw QS; me JH, opp TH, draw JS". It gives the cards and points.',
        may_be_empty=True,
    ),
    Field(
        "read_play", "yes|no", "Whether the history weights the opponent's hands. [default: by the method]"
    ),
    Field("closed_by", "me|opp", "Who has closed the stock."),
    Field("points_at_close", "N", "Your points when it was closed."),
    Field("opp_points_at_close", "N", "The opponent's."),
    Field("game_points", "N", "In a match: the game points that you still need, 1 to 12."),
    Field("opp_game_points", "N", "Those that the opponent needs."),
    Field("dealer", "me|opp", "In a match: who dealt, and so leads the next deal."),
    _cards("opp_hand", "For solve: the opponent's cards."),
    _cards("stock", "For solve: the face-down stock, top card first."),
    *RULE_FIELDS,
)
ROUGH_FIELDS = (
    Field("tricks", "N", "If you remember only roughly: how many tricks you had, such as 2 or 1-2."),
    Field("opp_tricks", "N", "The opponent's."),
)
MOVE_FIELD = Field("move", "MOVE", 'Judge this move too, such as "close AS" or "marry KH".')
