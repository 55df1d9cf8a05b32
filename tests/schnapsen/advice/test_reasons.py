"""A reason's facts are true by the readable rules in fresh worlds, and it is the thing that makes the difference."""

import random
from dataclasses import replace
from typing import NamedTuple

import pytest

from kiebitz import schnapsen
from kiebitz.schnapsen import Deal, Position
from kiebitz.schnapsen.advice.reasons.comparison import Comparison
from kiebitz.schnapsen.beliefs.ranges import belief_of
from kiebitz.schnapsen.engine.encoding import cards_of, decode_move, decode_stock
from kiebitz.schnapsen.game.pack import POINTS, beats, card_points
from kiebitz.schnapsen.play.board import Line
from kiebitz.schnapsen.values.traces import COLUMN

ME, OPP = 0, 1


class Trick(NamedTuple):
    leader: int
    led: str
    reply: str
    winner: int


class Played:
    """One world, replayed by the readable rules."""

    def __init__(self, deal, moves):
        self.trump, self.tricks, self.counts = deal.trump, [], []
        for move in moves:
            if deal.led:
                leader = 1 - deal.turn
                self.tricks.append(Trick(leader, deal.led, move, leader ^ beats(move, deal.led, deal.trump)))
            deal = deal.play(move)
            self.counts += [[seat.points for seat in deal.seats]] * (not deal.led or bool(deal.outcome))
        self.deal, self.result = deal, deal.payoff(ME)

    def made(self, seat, option, suit=None):
        moves = (move for who, move in self.deal.history if who == seat)
        return any(getattr(move, option) and suit in (None, move.card[1]) for move in moves)

    def takes(self, seat, card):
        return any(trick.winner == seat and card in trick[1:3] for trick in self.tricks)

    def is_trumped(self, card):
        return card[1] != self.trump and any(t.led == card and t.reply[1] == self.trump for t in self.tricks)

    def goes_out_for(self, seat, least):
        return self.deal.payoff(seat) >= least and self.deal.closer in (None, seat)

    @property
    def wins_this_trick(self):
        return not self.tricks or self.tricks[0].winner == ME


# By the code of a sentence: what its `chance` and `other_chance` are the chances of.
EVENTS = {
    "lead_lets_him_out": lambda p, f: p.counts[0][OPP] >= 66,
    "show_the_marriage": lambda p, f: p.made(ME, "marry", f["cards"][0][1]),
    "lead_is_trumped": lambda p, f: p.is_trumped(f["card"]),
    "lead_is_taken": lambda p, f: not p.wins_this_trick,
    **dict.fromkeys(
        ("lead_wins_more_often", "lead_cashes_more", "gains_the_lead", "leaves_the_lead"),
        lambda p, f: p.wins_this_trick,
    ),
    **dict.fromkeys(("keeps_the_lead", "gives_up_the_lead"), lambda p, f: p.wins_this_trick),
    "draws_the_trump": lambda p, f: not p.wins_this_trick,
    **dict.fromkeys(
        ("keeps_the_jack", "exchange_now", "exchange_follows"), lambda p, f: p.made(ME, "exchange")
    ),
    "his_exchange_follows": lambda p, f: p.made(OPP, "exchange"),
    "keeps_the_marriage": lambda p, f: p.made(ME, "marry", f["card"][1]),
    **dict.fromkeys(
        ("keeps_the_trump", "keeps_a_winner", "high_card_comes_home", "high_card_is_caught"),
        lambda p, f: p.takes(ME, f["card"]),
    ),
    "keeps_a_guard": lambda p, f: p.takes(OPP, f["ten"]),
    "high_card_is_lost": lambda p, f: p.takes(OPP, f["card"]),
    "winner_is_trumped": lambda p, f: p.is_trumped(f["card"]),
    "no_trick": lambda p, f: p.goes_out_for(OPP, 3),
    "under_33": lambda p, f: p.goes_out_for(OPP, 2),
    "he_has_no_trick": lambda p, f: p.goes_out_for(ME, 3),
    "he_is_under_33": lambda p, f: p.goes_out_for(ME, 2),
    "marriage_follows": lambda p, f: p.made(ME, "marry"),
    "his_marriage_follows": lambda p, f: p.made(OPP, "marry"),
    "close_follows": lambda p, f: p.deal.closer == ME and p.result > 0,
    "his_close_follows": lambda p, f: p.deal.closer == OPP and p.result < 0,
    "last_trick_decides": lambda p, f: p.deal.outcome.reason == "last trick" and p.result > 0,
    **dict.fromkeys(("close_is_trumped", "close_is_beaten", "close_falls_short"), lambda p, f: p.result < 0),
    "better_if_held": lambda p, f: f["card"] in p.deal.start.seats[OPP].hand,
    "better_if_not_held": lambda p, f: f["card"] in p.deal.start.stock,
}


def fresh_worlds(position, move, other):
    """For each move, the worlds of another seed with their chances."""
    c = Comparison(belief_of(position, False).worlds, move, other, True, seed=99)
    rows = range(0, len(c.states), 1 if len(c.states) < 200 else 5)

    def replayed(trace, row):
        state, trump = c.states[row].tolist(), position.trump
        hidden = {
            "opp_hand": cards_of(state[COLUMN["other"]], trump),
            "stock": decode_stock(state[COLUMN["stock"]], trump)[0],
        }
        moves = [decode_move(code, trump) for code in trace.moves[row].tolist() if code >= 0]
        return Played(Deal.from_position(replace(position, **hidden)), moves)

    chances = c.chances[rows] / c.chances[rows].sum()
    return {
        name: [*zip(chances, (replayed(trace, row) for row in rows), strict=True)]
        for name, trace in ((move, c.first), (other, c.second))
    }


def check_facts(position, reason, worlds):
    facts, code = reason.facts, getattr(reason.text, "code", None)
    first, second = worlds[facts.get("close", facts["move"])], worlds[facts["other"]]
    for name, played in (("chance", first), ("other_chance", second)):
        if name in facts:
            found = sum(chance * EVENTS[code](world, facts) for chance, world in played)
            assert found == pytest.approx(facts[name], abs=0.12), reason
    if "other_points" in facts and reason.code == "trick":
        for world, points, takes in ((first, "points", "takes"), (second, "other_points", "other_takes")):
            trick = world[0][1].tricks[0]
            assert (card_points(trick[1:3]), trick.winner == ME) == (facts[points], facts[takes])
    elif code == "final_counts":
        ends = [count for played in (first, second) for count in played[0][1].counts[-1]]
        assert ends == [facts[name] for name in ("points", "opp_points", "other_points", "other_opp_points")]
    elif code in ("move_goes_out", "move_lets_him_out"):
        seat, played = (ME, first) if code == "move_goes_out" else (OPP, second)
        assert min(world.counts[0][seat] for _, world in played) >= facts["total"] >= 66
    elif "winners" in facts:
        hands = {card for _, world in first for card in world.deal.start.seats[OPP].hand}
        assert not [
            1
            for card in facts["winners"]
            for his in hands
            if his[1] == card[1] and POINTS[his] > POINTS[card]
        ]
        counted = position.points + position.pending + facts["marriages"] + card_points(facts["winners"])
        assert (facts["total"], facts["missing"]) == (counted, max(0, 66 - counted))


def mistakes(deals):
    """Choices of `heuristic` that lose something, each with its answer."""
    player = schnapsen.make_player("heuristic")
    for seed in deals:
        deal, rng = Deal.shuffled(seed), random.Random(seed)
        while not deal.outcome:
            view = deal.view(hints=False)
            move = player.choose(view, rng)
            answer = schnapsen.analyze(view, move=move, method="rollout", samples=256, threads=1)
            if answer.loss > max(0.1, answer.asked.loss_ci95):
                yield answer
            deal = deal.play(move)


@pytest.mark.parametrize("deals", [range(2), pytest.param(range(2, 30), marks=pytest.mark.slow)], ids=len)
def test_every_fact_holds_in_fresh_worlds_and_every_line_can_be_played(deals):
    answers = list(mistakes(deals))
    assert len(answers) >= len(deals)
    for answer in answers:
        position, (first, *_) = answer.position, answer.explanation
        worlds = fresh_worlds(
            position, schnapsen.Move(first.facts["move"]), schnapsen.Move(first.facts["other"])
        )
        for reason in answer.explanation:
            check_facts(position, reason, worlds)
        assert Line.parse(position, answer.likely_line).steps[0][1] == answer.best
        if parting := answer.parting:
            results = [Line.parse(position, played.line).deal.payoff(ME) for played in parting.lines]
            assert results == [played.result for played in parting.lines] and results[0] > results[1]


def at(hand, trump, **fields):
    return Position.parse(hand=hand, trump=trump, **fields)


def codes(position, move, against):
    answer = schnapsen.analyze(
        position, move=move, against=against, method="rollout", samples=2048, threads=1
    )
    return [reason.code for reason in answer.explanation]


def twins(hand, trump, unseen, counts, move, other, change, **fields):
    """A position with two moves, and the same with some fields changed."""
    fields |= {"hand": hand, "trump": trump, "unseen": unseen, "points": counts[0], "opp_points": counts[1]}
    return (Position.parse(**fields), move, other), (Position.parse(**fields | change), move, other)


# For each code, a position with two moves, and its twin, which lacks just that thing.
PLANTED = {
    "trick": (
        (at("KS TH JC QD AC", "JS", led="AD"), "KS", "JC"),
        (at("KS TH JC QD AC", "JS", led="JH"), "KS", "JC"),
    ),
    "marriage": (
        (at("KS QS AH JH JC", "KD"), "marry KS", "AH"),
        (at("KS JS AH JH JC", "KD"), "KS", "AH"),
    ),
    "exchange": (
        (at("JS AH KC QD JD", "AS"), "exchange JD", "JD"),
        (at("QS AH KC QD JD", "AS"), "JD", "QD"),
    ),
    "trumps": (
        (at("TH QH JH TC TD", "AD"), "JH", "TD"),
        (at("TH QH JH TC TD", "AS"), "JH", "TD"),
    ),
    "count": (
        (at("KS KD QD", "D", unseen="AC KC TD", points=58, opp_points=26), "marry KD", "KS"),
        (at("TC KD", "D", unseen="QC TD", points=45, opp_points=48), "KD", "TC"),
    ),
    "last_trick": (
        (at("TC KD", "D", unseen="QC TD", points=45, opp_points=48), "KD", "TC"),
        (at("TC KD", "D", unseen="QC TD", points=55, opp_points=38), "KD", "TC"),
    ),
    "schneider": twins(
        "AS AH AC KC KD",
        "JH",
        "TS KS QS JS QH JC QD",
        (40, 26),
        "AH",
        "KC",
        {"opp_points": 33, "free_counts": True},
        led="KH",
    ),
    "opp_marriage": twins(
        "TS AH TH TC KD", "JC", "AS JS AC KC QC AD TD QD", (38, 0), "AH", "KD", {"not_held": "QC"}
    ),
    "close": twins(
        "AS AH TH AC QC", "QS", "TS KS QH JH TC JC AD KD QD JD", (20, 0), "AH", "QC", {"closing": False}
    ),
    "opp_close": twins(
        "KS QH KC AD JD",
        "AC",
        "TS QS AH TH KH JH TC QC JC QD",
        (14, 33),
        "KS",
        "JD",
        {"closing": False},
        known="QD",
    ),
    "draw": twins(
        "TS KS TH TD KD",
        "JS",
        "AS QS AC KC QD",
        (17, 28),
        "KD",
        "TH",
        {"hand": "AS KS TH TD KD", "unseen": "TS QS AC KC QD"},
        led="QH",
    ),
    "lead": twins(
        "AH TH TC KD JD",
        "JS",
        "AS TS KS KH JH AC KC AD",
        (39, 5),
        "TC",
        "JD",
        {"hand": "JH TH TC KD JD", "unseen": "AS TS KS KH AH AC KC AD"},
    ),
    "high_card": twins(
        "KS AH TH QH TD",
        "QD",
        "AS TS QS JS KH JH TC KC JC AD KD JD",
        (14, 0),
        "TH",
        "QH",
        {"hand": "KS QS TH QH TD", "unseen": "AS TS AH JS KH JH TC KC JC AD KD JD"},
        opp_pending=20,
        known="KC",
    ),
    "guess": twins(
        "AH KH AC KC",
        "JD",
        "TS KS QS TH QH JH QC AD KD",
        (26, 52),
        "AC",
        "KC",
        {"known": "QC"},
        closed_by="me",
        known="KD",
        points_at_close=13,
    ),
    "keep": (
        (at("TS TC KC AD QD", "JC", unseen="QH AC QC KD JD", points=28, opp_points=19, led="TD"), "QD", "AD"),
        (at("TS TC KC QH QD", "JC", unseen="AD AC QC KD JD", points=28, opp_points=19, led="TD"), "QD", "QH"),
    ),
    "match_score": (
        (at("AS TS AH KD QC", "JS", won="TH KH TC JC", game_points=1, opp_game_points=4), "AS", "close AS"),
        (at("AS TS AH KD QC", "JS", won="TH KH TC JC"), "AS", "close AS"),
    ),
    "level": (
        (at("JH JC AS TS KD", "QD"), "JH", "JC"),
        (at("JH AC AS TS KD", "QD"), "JH", "AC"),
    ),
}


@pytest.mark.parametrize("code", PLANTED)
def test_a_planted_difference_is_the_first_reason_and_its_twin_lacks_it(code):
    planted, twin = PLANTED[code]
    assert codes(*planted)[0] == code
    assert codes(*twin)[0] != code


def test_a_close_is_counted_as_a_player_counts_it():
    answer = schnapsen.should_close(at("AS TS AH KD QC", "JS", won="TH KH TC JC"), samples=512, threads=1)
    count = next(reason for reason in answer.to_dict()["explanation"] if reason["code"] == "count")["facts"]
    assert (count["winners"], count["total"], count["missing"]) == (["AS", "TS", "AH"], 58, 8)
    assert {count["move"], count["other"]} == {answer.close.move, answer.open.move}


def test_against_names_the_move_to_compare_with(ask, run):
    position = "schnapsen analyze --hand 'KS TH JC QD AC' --trump JS --led AD --samples 4096"
    (answer,) = ask(f"{position} --against JC")
    facts = answer["explanation"][0]["facts"]
    assert (facts["move"], facts["other"], facts["points"], facts["other_points"]) == ("KS", "JC", 15, 13)
    assert answer["explanation"][0]["text"][:20] in run(f"{position} --against JC").stdout
    (answer,) = ask(f"{position} --move TH --against JC")
    assert {answer["explanation"][0]["facts"][name] for name in ("move", "other")} == {"TH", "JC"}
    refused = run(f"{position} --against AS")
    assert refused.exit_code == 2 and "--against" in refused.stderr


def test_hidden_cards_change_no_reason():
    deal = Deal.shuffled(3)
    answers = [
        schnapsen.analyze(seen, samples=64, threads=1) for seen in (deal.view(hints=False), deal.open_cards())
    ]
    assert answers[0].explanation == answers[1].explanation != ()
