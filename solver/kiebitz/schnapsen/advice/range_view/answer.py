"""The answer of `view_ranges`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from kiebitz.cards import Card, Suit, suit_name
from kiebitz.estimate import percent
from kiebitz.language import Sentence, joined, say, tr, tr_later, trn
from kiebitz.results import SUMMARY, Json, Key, Keyed, Part, Result, Summary
from kiebitz.schnapsen.game.move import Move
from kiebitz.schnapsen.game.position import Position

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MANY = 3  # so many trumps or top cards, and more, are one kind
ACTIONS = {
    "marriage": tr_later("a marriage"),
    "top_trump": tr_later("a top trump"),
    "low_trump": tr_later("a lower trump"),
    "top_card": tr_later("a top card"),
    "high_card": tr_later("an unsafe ten"),
    "low_card": tr_later("a low card"),
    "take": tr_later("take it in the suit"),
    "trump": tr_later("trump it"),
    "give_high": tr_later("give an ace or ten"),
    "give_low": tr_later("give a low card"),
}
_NOTICEABLE = 0.05


class CardChance(NamedTuple):
    """That the opponent holds a card: now, before his last move, and if all possible hands were alike."""

    card: Card
    chance: float
    before: float | None
    by_count: float


class MarriageChance(NamedTuple):
    suit: Suit
    chance: float
    before: float | None
    by_count: float


class Kind(NamedTuple):
    """A kind of hand. A top card is one that no card outside the hand beats in its suit."""

    trumps: int
    tops: int
    marriage: int  # the best one: 0, 20 or 40

    @property
    def label(self) -> str:
        if self.tops in (0, MANY):
            tops = tr("{n}+ top cards", n=MANY) if self.tops else tr("no top card")
        else:
            tops = trn("{n} top card", "{n} top cards", self.tops)
        if self.trumps == MANY:
            cards = tr("{n}+ trumps, {tops}", n=MANY, tops=tops)
        elif self.trumps:
            cards = trn("{n} trump, {tops}", "{n} trumps, {tops}", self.trumps, tops=tops)
        else:
            cards = tr("no trump, {tops}", tops=tops)
        marriage = {20: tr("a 20"), 40: tr("a 40")}.get(self.marriage)
        return joined((cards, marriage), ", ") if marriage else cards


_KIND = (Part(Kind, lambda group: group.kind), Key("label", str, lambda group: group.kind.label))


class KindOfMove(NamedTuple):
    action: str
    label: str


@dataclass(frozen=True)
class Group(Keyed):
    """The mover's hands of one kind. `actions` say what they play, closing or not; `moves` are the commonest."""

    kind: Kind
    share: float
    hands: int
    example: str
    yours: bool
    close: float
    value: float | None  # by the equilibrium
    actions: Mapping[str, float]
    moves: Mapping[Move, float]

    KEYS = (*_KIND, "share", "hands", "example", "yours", "close", "value", "actions", "moves")


@dataclass(frozen=True)
class OppGroup(Keyed):
    kind: Kind
    share: float
    before: float | None

    KEYS = (*_KIND, "share", "before")


@dataclass(frozen=True, kw_only=True)
class RangeView(Result):
    """`cards`, `marriages` and `opp_groups` are the opponent's hand as the mover sees it.

    `groups` are the mover's hands as an onlooker sees them, with what they do by `source`.
    """

    position: Position
    source: str  # `equilibrium` or `network`
    read_play: bool
    last_move: Move | None  # the opponent's, if the play was read
    cards: tuple[CardChance, ...]
    marriages: tuple[MarriageChance, ...]
    groups: tuple[Group, ...] = field(repr=False)
    opp_groups: tuple[OppGroup, ...] = field(repr=False)
    close: float
    notes: tuple[Sentence, ...]

    @property
    def note_codes(self) -> list[str]:
        return [note.code for note in self.notes]

    KEYS = (
        SUMMARY,
        "source",
        "read_play",
        "last_move",
        Key("following", bool, lambda view: view.position.led is not None),
        Key("hands", int, lambda view: sum(group.hands for group in view.groups)),
        "cards",
        "marriages",
        "close",
        Key("actions", list[KindOfMove], lambda view: [KindOfMove(a, tr(ACTIONS[a])) for a in view.actions]),
        "groups",
        "opp_groups",
        "notes",
        "note_codes",
        "position",
    )

    @property
    def actions(self) -> list[str]:
        """Those that any group takes, in the order of `ACTIONS`."""
        return [action for action in ACTIONS if any(action in group.actions for group in self.groups)]

    @property
    def summary(self) -> Summary:
        source = {
            "equilibrium": say("ranges_by_equilibrium", "What the hands do comes from the equilibrium."),
            "network": say(
                "ranges_by_network", "What the hands do comes from the network, not from an exact solution."
            ),
        }
        return Summary.of(self._opponent_in_words(), self._choices_in_words(), source[self.source])

    def _opponent_in_words(self) -> str:
        holdings: list[tuple[str, CardChance | MarriageChance]] = [
            (entry.card, entry) for entry in self.cards
        ]
        holdings += [
            (tr("the marriage in {suit}", suit=suit_name(entry.suit)), entry) for entry in self.marriages
        ]
        changes = [(abs(e.chance - e.before), name, e) for name, e in holdings if e.before is not None]
        if changes and max(changes)[0] >= _NOTICEABLE:
            _, name, entry = max(changes)
            return say(
                "holding_changed",
                "Since the opponent played {move}, the chance that he holds {holding} went from {before} "
                "to {now}.",
                move=self.last_move,
                holding=name,
                before=percent(entry.before or 0),
                now=percent(entry.chance),
            )
        if not self.position.face_down:
            return say("opp_hand_known", "The stock is exhausted, so you know the opponent's hand.")
        doubtful = [entry for entry in self.cards if 0 < entry.by_count < 1] or self.cards
        least, most = (pick(doubtful, key=lambda entry: entry.chance) for pick in (min, max))
        if most.chance - least.chance < _NOTICEABLE / 5:
            return say(
                "holdings_even",
                "The opponent holds each card that is in doubt with a chance of {chance}.",
                chance=percent(most.chance),
            )
        return say(
            "holdings_likeliest",
            "Of the cards in doubt, the opponent most likely holds {most} ({most_chance}), and least "
            "likely {least} ({least_chance}).",
            most=most.card,
            most_chance=percent(most.chance),
            least=least.card,
            least_chance=percent(least.chance),
        )

    def _choices_in_words(self) -> str:
        if not self.position.why_no_close():
            if self.close < 0.005:
                return say("range_never_closes", "Hardly any hand that you might hold closes here.")
            kind = max(self.groups, key=lambda group: group.share * group.close).kind.label
            return say(
                "range_closes",
                "Of the hands that you might hold, {share} close here, most often with {kind}.",
                share=percent(self.close),
                kind=kind,
            )
        shares = {
            a: sum(group.share * group.actions.get(a, 0) for group in self.groups) for a in self.actions
        }
        action = max(shares, key=shares.__getitem__)
        share, label = percent(shares[action]), tr(ACTIONS[action])
        if self.position.led:
            return say(
                "range_answers",
                "Of the hands that you might hold, {share} {answer}.",
                share=share,
                answer=label,
            )
        return say(
            "range_leads", "Of the hands that you might hold, {share} lead {card}.", share=share, card=label
        )

    def _table(self) -> list[Json]:
        """One row for each kind of hand, with a column for each action."""
        return [
            {name: value for name, value in group.to_dict().items() if name not in ("actions", "moves")}
            | {f"action_{action}": group.actions.get(action, 0.0) for action in self.actions}
            for group in self.groups
        ]

    def plot(self) -> "Figure":
        """The opponent's cards, and what each kind of hand does, as one figure."""
        from kiebitz.schnapsen.advice.range_view.drawing import figure_of

        return figure_of(self.to_dict())

    def _repr_html_(self) -> str:
        from kiebitz.schnapsen.advice.range_view.drawing import html_of

        return html_of(self.to_dict())
