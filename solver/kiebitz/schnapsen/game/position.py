"""What one player knows at one moment, and which moves that allows."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from kiebitz.cards import Card, Suit, suit_name
from kiebitz.errors import IllegalMove
from kiebitz.language import Sentence, tr, trc, trn
from kiebitz.results import Json, listed
from kiebitz.schnapsen.game.hints import Hints, hints_text
from kiebitz.schnapsen.game.history import ME, OPP, Event, History, automatic_hints, history_text
from kiebitz.schnapsen.game.move import Move
from kiebitz.schnapsen.game.pack import PACK, couple, in_order, marriage_points, strict_replies
from kiebitz.schnapsen.rules import PRESETS, Rules, game_points_against

Cards = tuple[Card, ...]
EXCHANGED = {ME: "exchanged", OPP: "opp_exchanged"}  # the fields that name the card taken for the jack


@dataclass(frozen=True, slots=True, kw_only=True)
class Position:
    """A position from one player's side. Make one with `Position.parse` or `Deal.view`, which validate it.

    `unseen` is the opponent's hand and the face-down stock together. With open cards, `opp_hand` and `stock`
    say which is which; otherwise they are None. `waiting` marks the view of the seat that is not to move.
    `history` is the deal's whole play, or empty if that is not known.
    """

    hand: Cards
    trump: Suit
    face_up: Card | None
    unseen: Cards
    points: int = 0
    opp_points: int = 0
    pending: int = 0
    opp_pending: int = 0
    led: Card | None = None
    closed_by: str | None = None
    points_at_close: int = 0
    opp_points_at_close: int = 0
    known: Cards = ()
    not_held: Cards = ()
    shown: Cards = ()
    hints: Hints = ()
    history: History = ()
    read_play: bool | None = (
        None  # whether the history weights the opponent's hands; None leaves it to the method
    )
    game_points: int | None = None
    opp_game_points: int | None = None
    dealer: str | None = None
    rules: Rules = PRESETS["standard"]
    opp_hand: Cards | None = None
    stock: Cards | None = None
    waiting: bool = False
    free_counts: bool = False  # the points need not be those of the played cards
    notes: tuple[Sentence, ...] = ()  # what had to be assumed in reading it

    # The reader of fields stands on these rules, so the package hands it in.
    _reader: ClassVar[Callable[[Mapping[str, Any]], "Position"]]

    @classmethod
    def parse(cls, **fields: Any) -> "Position":
        """Read and validate the fields that `schnapsen/fields.py` declares, and `notation`."""
        return Position._reader(fields)

    @property
    def opp_hand_size(self) -> int:
        if self.led is None:
            return len(self.hand)
        return len(self.hand) + (1 if self.waiting else -1)

    @property
    def face_down(self) -> int:
        """How many cards of the stock lie face down."""
        return len(self.unseen) - self.opp_hand_size

    @property
    def stock_is_open(self) -> bool:
        return self.face_up is not None and self.closed_by is None

    @property
    def played(self) -> Cards:
        """The cards in finished tricks."""
        elsewhere = {*self.hand, *self.unseen, self.face_up, self.led}
        return tuple(card for card in PACK if card not in elsewhere)

    @property
    def trick_number(self) -> int:
        """The trick being played, from 1."""
        return len(self.played) // 2 + 1

    @property
    def has_history(self) -> bool:
        """Whether the whole play is known, as it always is at the first trick."""
        on_table = len(PACK) - len(self.hand) - len(self.unseen) - (self.face_up is not None)
        return on_table == len(self.history) or (on_table == 1 and not self.waiting)

    def events(self) -> History | None:
        """The whole play, or None if it is not known. A first lead tells its own story."""
        if not self.has_history:
            return None
        if self.history or self.led is None:
            return self.history
        marry = self.opp_pending > 0
        seen = (card for card in self.known if not (marry and card in couple(self.led[1])))
        trumps = (card for card in seen if card[1] == self.trump)
        taken = next(trumps, None) if self.face_up == "J" + self.trump else None
        move = Move.of(self.led, exchange=taken is not None, close=self.closed_by is not None, marry=marry)
        return (Event(OPP, move, taken=taken),)

    @property
    def own_hints(self) -> Hints:
        """`hints` without those that `Deal.view` draws from the history, which reading the play replaces."""
        if not self.hints or not self.history:
            return self.hints
        automatic = automatic_hints(self.history, self.trump, self.rules)
        return tuple(hint for hint in self.hints if hint not in automatic)

    def close_stakes(self, move: Move | None = None) -> tuple[int, int]:
        """What the closer earns by going out now, and pays by failing; with `move`, for that closing lead."""
        if move is not None:
            counts = move.marry and self.points > 0 and not self.rules.marriage_waits
            closer = self.points + counts * marriage_points(move.card[1], self.trump)
            defender = now = self.opp_points
        elif self.closed_by == "me":
            closer, defender, now = self.points_at_close, self.opp_points_at_close, self.opp_points
        else:
            closer, defender, now = self.opp_points_at_close, self.points_at_close, self.points
        made = game_points_against(now if self.rules.count_after_close else defender)
        return made, self.rules.failed_close_cost(closer, defender)

    def view(self) -> "Position":
        """The same position with the opponent's hand and the stock turned face down."""
        return self if self.opp_hand is None else replace(self, opp_hand=None, stock=None)

    def legal_moves(self) -> list[Move]:
        """Every legal move, except that a card that could be led with its marriage appears only that way."""
        if self.waiting:
            return []
        if self.led is not None:
            return [Move(card) for card in self._replies(self.led)]
        moves = []
        for exchange in (False,) if self.why_no_exchange() else (False, True):
            hand = self.hand_after(exchange)
            leads = [(card, not self._why_no_marriage(card, hand)) for card in hand]
            for close in (False,) if self.why_no_close() else (False, True):
                moves += [Move.of(card, exchange=exchange, close=close, marry=marry) for card, marry in leads]
        return moves

    legal_actions = legal_moves

    def check_move(self, move: object, notation: str | None = None) -> Move:
        """The move, parsed. Raises `IllegalMove` with the reason if it cannot be played here."""
        move = Move.parse(move, notation, self.trump)
        if reason := self._why_not(move):
            raise IllegalMove(tr("'{move}' cannot be played: {reason}", move=move, reason=reason))
        return move

    def hand_after(self, exchange: bool) -> Cards:
        """My hand, with the trump jack exchanged for the face-up card if `exchange`."""
        if not exchange or self.face_up is None:
            return self.hand
        return in_order({*self.hand, self.face_up} - {"J" + self.trump})

    def _replies(self, led: Card) -> list[Card]:
        return list(self.hand) if self.stock_is_open else strict_replies(self.hand, led, self.trump)

    def _why_not(self, move: Move) -> str | None:
        if self.waiting:
            return tr("it is the opponent's turn")
        if self.led is not None and move != move.card:
            return tr("only the leader may exchange, close or marry")
        if reason := (move.exchange and self.why_no_exchange()) or (move.close and self.why_no_close()):
            return reason
        hand = self.hand_after(move.exchange)
        if move.card not in hand:
            return tr("{card} is not in the hand, which is {hand}", card=move.card, hand=" ".join(hand))
        if self.led is not None and move.card not in (replies := self._replies(self.led)):
            return tr(
                "with the stock closed or exhausted, {led} must be answered with {cards}",
                led=self.led,
                cards=listed(replies, "or"),
            )
        return self._why_no_marriage(move.card, hand) if move.marry else None

    def _why_stock_is_out_of_reach(self) -> str | None:
        if self.stock_is_open:
            return None if self.led is None else tr("the opponent has led, and only the leader may do that")
        return tr("the stock is already closed") if self.closed_by else tr("the stock is exhausted")

    def why_no_exchange(self) -> str | None:
        """Why the trump jack cannot be exchanged now, or None if it can."""
        if "J" + self.trump not in self.hand:
            return tr("an exchange needs {jack} in the hand", jack="J" + self.trump)
        if self.rules.exchange_needs_trick and not self.points:
            return tr("these rules allow no exchange before the player has a trick")
        if not self.rules.late_exchange and self.face_down == 1:
            return tr("these rules allow no exchange with two cards left in the stock")
        return self._why_stock_is_out_of_reach()

    def why_no_close(self) -> str | None:
        """Why the stock cannot be closed now, or None if it can."""
        if not self.rules.closing:
            return tr("these rules have no closing")
        if self.rules.close_needs_trick and not self.points:
            return tr("these rules allow no closing before the player has a trick")
        if self.stock_is_open and not self.rules.late_close and self.face_down == 1:
            return tr("these rules allow no closing with two cards left in the stock")
        return self._why_stock_is_out_of_reach()

    def _why_no_marriage(self, card: Card, hand: Cards) -> str | None:
        king, queen = couple(card[1])
        if card not in (king, queen) or king not in hand or queen not in hand:
            return tr("a marriage needs the king and queen of one suit in the hand, and leads one of them")
        if self.rules.marriage_needs_trick and not self.points:
            return tr("these rules allow no marriage before the player has a trick")
        if self.rules.marriage_leads_king and card == queen:
            return tr("under these rules a marriage leads the king")
        return None

    def to_dict(self) -> Json:
        """The fields that `Position.parse` reads back into this position; defaults are left out."""
        fields: Json = {"hand": " ".join(self.hand), "trump": self.face_up or self.trump}
        if self.opp_hand is None or self.stock is None:
            fields["unseen"] = " ".join(self.unseen)
        else:
            fields |= {"opp_hand": " ".join(self.opp_hand), "stock": " ".join(self.stock)}
        fields |= {"points": self.points, "opp_points": self.opp_points}
        optional = {name: getattr(self, name) for name in _OPTIONAL_FIELDS}
        optional |= {name: " ".join(getattr(self, name)) for name in ("known", "not_held", "shown")}
        optional["hints"] = hints_text(self.hints)
        optional["history"] = history_text(self.history)
        optional |= {EXCHANGED[event.seat]: event.taken for event in self.history if event.taken}
        fields |= {name: value for name, value in optional.items() if value}
        if self.read_play is not None:
            fields["read_play"] = self.read_play
        if self.closed_by:
            fields |= {
                "points_at_close": self.points_at_close,
                "opp_points_at_close": self.opp_points_at_close,
            }
        return fields | self.rules.to_dict()

    def __str__(self) -> str:
        is_open = self.opp_hand is not None and self.stock is not None
        rare = ", ".join(hint.words for hint in self.hints if hint.weight < 1)
        likely = ", ".join(hint.words for hint in self.hints if hint.weight > 1)
        score = tr(
            "you need {mine}, the opponent {theirs}", mine=self.game_points, theirs=self.opp_game_points
        )
        return labelled(
            {
                trc("position", "Hand"): " ".join(self.hand),
                trc("position", "Trumps"): self.stock_in_words(),
                trc("position", "Led"): self.led,
                trc("position", "Unseen"): None if is_open else " ".join(self.unseen),
                trc("position", "Opponent"): " ".join(self.opp_hand or ()),
                trc("position", "Stock"): " ".join(self.stock or ()),
                trc("position", "Opponent holds"): " ".join(self.known),
                trc("position", "Opponent lacks"): " ".join(self.not_held),
                trc("position", "Hardly holds"): rare,
                trc("position", "Likely holds"): likely,
                trc("position", "Play"): history_text(self.history),
                trc("position", "Points"): self.points_in_words(),
                trc("position", "Match"): score if self.game_points else None,
                trc("position", "Rules"): str(self.rules),
            }
        )

    def points_in_words(self) -> str:
        mine, theirs = (
            tr("{points} (and {pending} pending)", points=points, pending=pending) if pending else str(points)
            for points, pending in ((self.points, self.pending), (self.opp_points, self.opp_pending))
        )
        return tr("you {mine}, opponent {theirs}", mine=mine, theirs=theirs)

    def stock_in_words(self) -> str:
        suit = suit_name(self.trump)
        if self.face_up is None:
            return tr("{suit}; the stock is exhausted", suit=suit)
        stock = trn(
            "{suit}; {card} face up, {n} card face down",
            "{suit}; {card} face up, {n} cards face down",
            self.face_down,
            suit=suit,
            card=self.face_up,
        )
        mine, theirs = self.points_at_close, self.opp_points_at_close
        if self.closed_by == "me":
            return tr("{stock}; closed by you at {mine} to {theirs}", stock=stock, mine=mine, theirs=theirs)
        if self.closed_by == "opp":
            return tr(
                "{stock}; closed by the opponent at {mine} to {theirs}", stock=stock, mine=mine, theirs=theirs
            )
        return stock


def labelled(lines: Mapping[str, str | None]) -> str:
    """Texts in a column beside their labels. Empty ones are left out."""
    width = max(len(label) for label, text in lines.items() if text) + 2
    return "\n".join(f"{label + ':':{width}}{text}" for label, text in lines.items() if text)


_OPTIONAL_FIELDS = (
    "pending",
    "opp_pending",
    "led",
    "closed_by",
    "game_points",
    "opp_game_points",
    "dealer",
    "waiting",
    "free_counts",
)
