"""Reasons in a contract: the tricks that a hand can count, and the chance and the stake of two ways to play it."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from kiebitz.cards import SUITS, Suit
from kiebitz.explanation import GOOD_PART, MOST_REASONS, Reason, are_level, level, unexplained
from kiebitz.fipsen.advice.rating import Rating
from kiebitz.fipsen.game.contract import Contract
from kiebitz.fipsen.game.deal import LEAVE_SKAT, TAKE_SKAT
from kiebitz.fipsen.game.pack import CARDS, Cards, in_order, suit_word
from kiebitz.fipsen.values.sampling import NEGLIGIBLE
from kiebitz.language import joined, say, sayn, tr
from kiebitz.results import Json, listed, rounded

_BREAK_EVEN = 2 / 3
_NOTICEABLE = 0.03  # between two shares of deals


def of_suit(cards: Cards, suit: Suit) -> Cards:
    return in_order(card for card in cards if card[1] == suit)


def _above(card: str, hand: Cards) -> int:
    """How many higher cards of its suit the hand lacks."""
    suit = of_suit(CARDS, card[1])
    return len(set(suit[: suit.index(card)]) - set(hand))


def sure_tricks(hand: Cards, trump: Suit) -> int:
    """Each higher trump that the hand lacks can beat only one of its own."""
    trumps = of_suit(hand, trump)
    return max([0, *(held - _above(card, hand) for held, card in enumerate(trumps, 1))])


class Way(NamedTuple):
    """A way to play: its figures, and the cards that the declarer is sure to have for it."""

    rating: Rating
    hand: Cards

    @property
    def contract(self) -> Contract:
        return Contract.parse(self.rating.contract)

    @property
    def trump(self) -> Suit:
        """Before the skat, the suit that promises most."""
        return self.rating.trump or max(
            SUITS[:3], key=lambda suit: (sure_tricks(self.hand, suit), len(of_suit(self.hand, suit)))
        )

    @property
    def name(self) -> str:
        return self.rating.contract if self.rating.alternative else self.rating.name

    @property
    def chance(self) -> str:
        return self.rating.words["chance"]

    def facts(self, prefix: str = "") -> Json:
        own = {
            "contract": self.rating.contract,
            "trump": self.trump,
            "trumps": list(of_suit(self.hand, self.trump)),
            "sure": sure_tricks(self.hand, self.trump),
            "need": self.contract.need,
            "value": self.contract.value,
            "chance": rounded(self.rating.make),
            "ci95": rounded(self.rating.ci95),
        }
        return {prefix + name: fact for name, fact in own.items()}


def _sure_in_words(way: Way) -> str:
    suit, trumps, sure = suit_word(way.trump), of_suit(way.hand, way.trump), sure_tricks(way.hand, way.trump)
    if way.trump == "D" and not trumps:
        return say("fipsen_one_trump_out", "With {suit} as trumps, only 7D can trump your cards.", suit=suit)
    if not trumps:
        return say("fipsen_no_sure_trick", "With {suit} as trumps you have no sure trick.", suit=suit)
    if not sure:
        words = {"suit": suit, "trumps": listed(trumps)}
        if way.rating.make > _BREAK_EVEN:
            return say("fipsen_long_enough", "With {suit} as trumps you hold {trumps}.", **words)
        return say("fipsen_weak_trumps", "Your trumps, {trumps} in {suit}, hold no sure trick.", **words)
    return sayn(
        "fipsen_sure_tricks",
        "With {suit} as trumps you have {n} sure trick, from {trumps}.",
        "With {suit} as trumps you have {n} sure tricks, from {trumps}.",
        sure,
        suit=suit,
        trumps=listed(trumps),
    )


def count(way: Way, **compared: Any) -> Reason:
    """As a player counts before bidding: the sure tricks, the side winners, and what the contract needs."""
    rating, facts = way.rating, way.facts()
    winners = [c for c in way.hand if c[1] not in (way.trump, "D") and not _above(c, way.hand)]
    parts, words = [_sure_in_words(way)], {"name": way.name, "need": facts["need"], "chance": way.chance}
    if facts["sure"] >= facts["need"]:
        winners = []
        parts.append(say("fipsen_enough_tricks", "That is all that {name} needs.", name=way.name))
    else:
        if way.contract.draws and rating.make > _BREAK_EVEN and not winners:
            parts.append(
                say("fipsen_skat_helps", "You need {need} tricks, and have the skat to help.", **words)
            )
        if winners:
            parts.append(say("fipsen_side_winners", "{winners} may add to that.", winners=listed(winners)))
        if (rating.make > _BREAK_EVEN) == (rating.score > 0):
            parts.append(
                say(
                    "fipsen_break_even",
                    "If the others pass, {name} makes {chance}; it pays from 67% on.",
                    **words,
                ),
            )
        else:
            parts.append(say("fipsen_makes", "If the others pass, {name} makes {chance}.", **words))
    cards = [*facts["trumps"], *winners]
    return Reason("count", joined(parts), {**compared, **facts, "winners": winners, "cards": cards})


def doubled_by_hand(way: Way, **compared: Any) -> Reason:
    value = way.contract.value
    text = say(
        "fipsen_hand_doubles",
        "Leaving the skat doubles the score, from {plain} to {value}.",
        plain=value // 2,
        value=value,
    )
    return Reason("stake", text, {**compared, **way.facts(), "cards": []})


def _by_the_chance(better: Way, worse: Way) -> tuple[str, str]:
    words = {
        "name": better.name,
        "chance": better.chance,
        "other": worse.name,
        "other_chance": worse.chance,
    }
    if worse.trump != better.trump and worse.rating.trump:
        mine, others = (of_suit(way.hand, way.trump) for way in (better, worse))
        return "trumps", say(
            "fipsen_better_trumps",
            "In {suit} your trumps are {trumps}, and {name} makes {chance}. In {other_suit} you have "
            "{other_trumps}, and make {other_chance}.",
            suit=suit_word(better.trump),
            trumps=listed(mine) or tr("none"),
            other_suit=suit_word(worse.trump),
            other_trumps=listed(others) or tr("none"),
            **words,
        )
    if worse.contract.need > better.contract.need:
        more = say(
            "fipsen_needs_more",
            "{other} needs {need} tricks, and makes {other_chance}; {name} makes {chance}.",
            need=worse.contract.need,
            **words,
        )
        return "count", joined([_sure_in_words(worse), more])
    if worse.contract.draws < better.contract.draws:
        return "skat", say(
            "fipsen_needs_the_skat",
            "You need the skat: with it {name} makes {chance}, and without it {other} makes {other_chance}.",
            **words,
        )
    return "", ""


def _by_the_stake(better: Way, worse: Way) -> str:
    one, other = better.contract, worse.contract
    words = {"name": better.name, "chance": better.chance, "value": one.value, "other_value": other.value}
    if one.value < other.value:
        return say(
            "fipsen_stake_too_high",
            "{other} costs {loss} when it fails, and {name} only {less}; neither makes two times in three.",
            other=worse.name,
            loss=2 * other.value,
            less=2 * one.value,
            **words,
        )
    if one.options - other.options == {"hand"} and one.value == 2 * other.value:
        return say(
            "fipsen_hand_pays",
            "Leaving the skat doubles the score, from {other_value} to {value}, and {name} still makes {chance}.",
            **words,
        )
    if one.options - other.options == {"ruten"} and one.value == 2 * other.value:
        return say(
            "fipsen_ruten_pays",
            "Diamonds as trumps double the score, from {other_value} to {value}, and {name} still makes {chance}.",
            **words,
        )
    return say(
        "fipsen_higher_pays",
        "{name} makes {chance} and is worth {value}; {other} is worth only {other_value}.",
        other=worse.name,
        **words,
    )


def _parts(better: Way, worse: Way) -> Iterator[tuple[float, str, str]]:
    """A contract scores its value times (3 × chance − 2), which splits the gap. The rest is a late Durch."""
    one, other = better.rating, worse.rating
    by_chance = 3 * worse.contract.value * (one.make - other.make)
    by_stake = (better.contract.value - worse.contract.value) * (3 * one.make - 2)
    yield by_chance, *_by_the_chance(better, worse)
    yield by_stake, "stake", _by_the_stake(better, worse)
    if one.late_durch > other.late_durch + _NOTICEABLE:
        text = say(
            "fipsen_more_durch",
            "With {name} you play on for Durch, which doubles it, in about {share:.0%} of deals; with {other}, in "
            "{other_share:.0%}.",
            name=better.name,
            other=worse.name,
            share=one.late_durch,
            other_share=other.late_durch,
        )
        yield one.score - other.score - by_chance - by_stake, "durch", text


def between_ways(better: Way, worse: Way, **compared: Any) -> list[Reason]:
    """The parts of the gap between two scores, the largest first."""
    gap = better.rating.score - worse.rating.score
    facts = {**compared, **better.facts(), **worse.facts("other_")}
    return [
        Reason(code, text, {**facts, "cards": facts["trumps"] if code in ("count", "trumps") else []})
        for part, code, text in sorted(_parts(better, worse), reverse=True)
        if code and gap > 0 and part >= GOOD_PART * gap
    ]


def explained_ways(
    better: Way, worse: Way, names: Callable[[Rating], tuple[str, str]], *more: Callable[..., list[Reason]]
) -> tuple[Reason, ...]:
    """`names` gives a choice as an action and as the subject of a sentence. `more` may find what the sums cannot."""
    (move, said), (other, other_said) = names(better.rating), names(worse.rating)
    if are_level(better.rating, worse.rating, NEGLIGIBLE):
        return (level(move, other, words=(said, other_said)),)
    found = (find(better, worse, move=move, other=other) for find in (between_ways, *more))
    reasons = next(filter(None, found), [unexplained(move, other, words=(said, other_said))])
    return tuple(reasons[:MOST_REASONS])


def _skat_names(rating: Rating) -> tuple[str, str]:
    if Contract.parse(rating.contract).hand:
        return LEAVE_SKAT, rating.name
    return TAKE_SKAT, tr("taking the skat")


def about_the_skat(hand: Cards, better: Rating, worse: Rating) -> tuple[Reason, ...]:
    return explained_ways(Way(better, hand), Way(worse, hand), _skat_names)
