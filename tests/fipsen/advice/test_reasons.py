"""A reason's facts are true by the readable rules in fresh worlds, and it is the thing that makes the difference."""

import random
from functools import partial

import pytest

from kiebitz import fipsen
from kiebitz.fipsen.advice.reasons import cards, discards, traces
from kiebitz.fipsen.advice.reasons.games import sure_tricks
from kiebitz.fipsen.game.pack import CARDS, cards_of

BUDGET = {"samples": 500, "threads": 1}


class Played:
    """One world's cards, replayed by the readable rules. `now` is the trick of the decision."""

    def __init__(self, pack, play, logged, now):
        for card in (CARDS[bit] for bit in logged[len(play.cards) :] if bit >= 0):
            assert card in cards_of(pack[play.turn - 1])
            play = play.after(card)
        self.play, self.now = play, now
        self.tricks = [play.cards[4 * n : 4 * n + 4] for n in range(len(play.winners))]
        self.winning = [
            trick[play.seats[4 * n : 4 * n + 4].index(winner)]
            for n, (trick, winner) in enumerate(zip(self.tricks, play.winners, strict=True))
        ]

    def takes(self, *some):
        return any(card in self.winning for card in some)

    def trumped(self, by_declarer, numbers, suit=None):
        return any(
            self.winning[n][1] == self.play.trump != self.tricks[n][0][1]
            and (self.play.winners[n] == self.play.declarer) == by_declarer
            and suit in (None, self.tricks[n][0][1])
            for n in numbers
            if n < len(self.tricks)
        )


def ours(p, f, seat, first):
    return (p.play.winners[p.now] == p.play.declarer) == (seat == p.play.declarer)


# By the code of a sentence: what its `chance` (after the `first` move) and its `other_chance` are the chances of.
EVENTS = {
    **dict.fromkeys(("wins_the_trick", "wins_more_often"), ours),
    **dict.fromkeys(
        ("keeps", "keeps_the_better"), lambda p, f, _, first: p.takes(f["other" if first else "move"])
    ),
    **dict.fromkeys(("guards", "card_wins"), lambda p, f, *_: p.takes(f["card"])),
    **dict.fromkeys(("draw_trumps", "is_trumped"), lambda p, *_: p.trumped(False, range(p.now, 5))),
    "forces": lambda p, *_: p.trumped(True, [p.now]),
    "durch_follows": lambda p, *_: p.play.winners == (p.play.declarer,) * 5,
    "partner_wins": lambda p, f, seat, _: bool(set(p.play.winners[p.now + 1 :]) - {seat, p.play.declarer}),
    "keeps_a_trick": lambda p, f, _, first: p.takes(*f["kept" if first else "instead"]),
    "void": lambda p, f, *_: p.trumped(True, range(5), f["suit"]),
}


def mistakes(deals):
    """Random cards and discards that lose something, each with its hint."""
    for seed in deals:
        deal, rng = fipsen.Deal.shuffled(seed), random.Random(seed)
        while deal.turn:
            view = deal.view(deal.turn)
            if view.phase in ("play", "discard"):
                move = rng.choice(view.legal_actions())
                hint = fipsen.hint(view, move, **BUDGET)
                if hint.choice(move).loss > 0.25:
                    yield view, hint
            deal = deal.apply(fipsen.make_player("honest", seed).choose(view, rng))


@pytest.mark.parametrize("deals", [range(3), pytest.param(range(3, 20), marks=pytest.mark.slow)], ids=len)
def test_every_chance_holds_in_fresh_worlds(deals, monkeypatch):
    noted, checked = [], 0

    def noting(packs, play, *others, **more):
        noted.append((packs, play, traces.Trace(packs, play, *others, **more)))
        return noted[-1][2]

    for view, hint in mistakes(deals):
        stated = [reason for reason in hint.explanation if "worlds" in reason.facts]
        with monkeypatch.context() as patch:
            for module in (cards, discards):
                patch.setattr(module, "Trace", noting)
                patch.setattr(module, "subseed", lambda *_: 99)
            noted.clear()
            hint.answer.explain(
                *sorted((hint.answer._two_sides()[0], hint.answer.against), key=lambda c: c.loss)
            )
        now = len(view.play.winners) if view.play else 0
        for reason in stated:
            event, checked = EVENTS[reason.text.code.removeprefix("fipsen_")], checked + 1
            for name, (packs, play, trace) in zip(("chance", "other_chance"), noted, strict=True):
                worlds = [Played(packs[n], play, trace.cards[n].ravel(), now) for n in range(300)]
                found = sum(event(world, reason.facts, view.seat, name == "chance") for world in worlds) / 300
                assert found == pytest.approx(reason.facts[name], abs=0.11), reason
    assert checked >= len(deals) / 2


def test_sure_tricks_are_taken_however_the_cards_lie():
    counted = 0
    for seed in range(150):
        hands = fipsen.Deal.shuffled(seed).hands
        for trump in "SHCD":
            if sure := sure_tricks(hands[seed % 4], trump):
                counted += sure
                assert fipsen.solve(" / ".join(map(" ".join, hands)), trump, seed % 4 + 1).tricks >= sure
    assert counted > 100


def test_a_counts_chance_is_what_discard_finds_after_the_passes():
    advice = fipsen.bid("KS KH QH AC 7C", auction="pass, pass, pass", **BUDGET)
    count, stake = (reason.facts for reason in advice.explanation)
    found = fipsen.discard(
        "KS KH QH AC 7C", auction=f"pass, pass, pass, {advice.best}", seed=9, **BUDGET
    ).best
    assert (count["contract"], count["sure"], count["winners"]) == (found.contract, 1, ["AC"])
    assert count["chance"] == pytest.approx(found.make, abs=count["ci95"] + found.ci95)
    assert stake["value"] == fipsen.score(found.contract, count["need"]).score


def card(hand, seat, declarer, contract, trump, plays, move=None):
    return partial(fipsen.analyze, hand, seat, declarer, contract, trump, plays, move=move)


def skat(hand):
    return partial(fipsen.discard, hand, auction="3, pass, pass, pass")


# For each code, a question, and its twin, which lacks just that thing.
PLANTED = {
    "shuts_out": (
        partial(fipsen.bid, "KS KH QH AC 7C", auction="2, pass, 2 hand, pass"),
        partial(fipsen.bid, "KS KH QH AC 7C", auction="pass, pass, pass"),
    ),
    "count": (
        partial(fipsen.bid, "AH KH QH 8C 7S", 1, against="pass"),
        partial(fipsen.bid, "AH KH QH 8C 7S", 1, against="3 hand"),
    ),
    "stake": (skat("AS KS QS 9H 8C"), skat("AS 9S 8S 9H 8C")),
    "skat": (skat("AS 9S 8S 9H 8C"), skat("AS KS QS 9H 8C")),
    "trick": (
        card("KH QH AC 7C KS", 4, 3, "2 hand ruten", "D", "JS QS AS KS QC", "7C"),
        card("KH QH 8C 7C KS", 4, 3, "2 hand ruten", "D", "JS QS AS KS QC", "7C"),
    ),
    "trumps": (
        card("AS QS 9S AH AC", 1, 1, "4 hand", "S", "AS TH 8S 7S", "AC"),
        card("AS KS QS AH AC", 1, 1, "4 hand", "S", "AS JS 8S 7S KS TS 9S 7H", "AC"),
    ),
    "keep": (
        partial(fipsen.discard, "AS KS 9S AH 7C", "QS 8H", 1, 5, against="AH 8H"),
        partial(fipsen.discard, "AS KS 9S 9H 7C", "QS 8H", 1, 4, against="9H 8H"),
    ),
    "durch": (
        card("AS KS QS 9H 7C", 1, 1, "2 hand", "S", "AS 7S 8S 9S KS TS 7H 8H"),
        card("AS KS QS 9H 7C", 1, 1, "4 hand", "S", "AS 7S 8S 9S KS TS 7H 8H"),
    ),
    "partner": (
        card("AS 8S 9H QC 7C", 3, 2, "3 hand ruten", "D", "7S JC", "8S"),
        card("9S 8S 9H QC 7C", 3, 2, "3 hand ruten", "D", "7S JC", "8S"),
    ),
    "level": (
        card("KH QH 8C 7C KS", 4, 3, "2 hand ruten", "D", "JS QS AS KS QC", "7C"),
        card("KH QH AC 7C KS", 4, 3, "2 hand ruten", "D", "JS QS AS KS QC", "7C"),
    ),
}


@pytest.mark.parametrize("code", PLANTED)
def test_a_planted_difference_is_the_first_reason_and_its_twin_lacks_it(code):
    planted, twin = (ask(**BUDGET).explanation[0].code for ask in PLANTED[code])
    assert planted == code != twin
