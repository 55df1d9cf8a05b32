"""A match in progress between a person (`me`) and the computer (`opp`), free of any screen."""

import random
import secrets
from dataclasses import replace
from typing import Unpack

from kiebitz.compute.work import Budget, BudgetOptions, subseed
from kiebitz.errors import IllegalMove, InvalidText, blaming
from kiebitz.reading.fields import parse_choice, parse_int
from kiebitz.results import Json, counted
from kiebitz.schnapsen.advice.analyze import analyze
from kiebitz.schnapsen.advice.answers import Analysis
from kiebitz.schnapsen.game.deal import SEATS, Deal
from kiebitz.schnapsen.game.move import Move
from kiebitz.schnapsen.game.position import Position
from kiebitz.schnapsen.records.record import Record, RecordedDeal
from kiebitz.schnapsen.roster import make_player
from kiebitz.schnapsen.rules import LONGEST_MATCH, MATCH_LENGTH, Rules

LEVELS = {
    "beginner": "heuristic",
    "club": "determinization(samples=8)",
    "strong": "expert(samples=0)",
    "expert": "expert",
}
DEFAULT_LEVEL = "club"
_ENDINGS = {
    "66": "{winner} reached 66",
    "last trick": "Nobody reached 66, so the last trick decides",
    "close made": "{winner} closed and reached 66",
    "close failed": "{loser} closed and did not reach 66 first",
}


class Match:
    """Call `play`, `play_computer` or `next_deal`, as `turn` says, until there is a `winner`.

    The seed fixes the cards and the computer's moves; without one, each match is new. Nothing that a method
    returns holds a card that the person cannot see, apart from the records of finished deals. A match is not
    safe to change from two threads at once.
    """

    def __init__(
        self,
        level: str = DEFAULT_LEVEL,
        *,
        rules: Rules | str | None = None,
        seed: int | None = None,
        game_points: int = MATCH_LENGTH,
    ) -> None:
        with blaming("level"):
            self.level = parse_choice(level, LEVELS)
        with blaming("game_points"):
            need = parse_int(game_points, 1, LONGEST_MATCH)
        self.rules = Rules.parse(rules)
        self._seed = secrets.randbelow(10**12) if seed is None else Budget(seed=seed).seed
        self._deals: list[RecordedDeal] = []
        self._heading = Record(deals=())  # keeps the names and remarks of a resumed record
        self._start_deal((need, need))

    @classmethod
    def resume(cls, record: Record) -> "Match":
        """Go on with a match from its `record(resumable=True)`."""
        need = record.deals[0].states[0].seats[0].game_points
        if record.seed is None or record.level is None or need is None:
            raise InvalidText("only a match saved by play can be resumed; this record has no seed or level")
        match = cls(record.level, rules=record.rules, seed=record.seed, game_points=need)
        match._heading = record
        for number, recorded in enumerate(record.deals, 1):
            try:
                if number > 1:
                    match.next_deal()
                for _, move in recorded.history:
                    match._advance(move)
                fits = match._deals[-1].continues(recorded)
            except IllegalMove:
                fits = False
            if not fits:
                raise InvalidText(f"deal {number} is not the one that the seed gives; was the record edited?")
        return match

    @property
    def _deal(self) -> Deal:
        return self._deals[-1].states[-1]

    @property
    def needs(self) -> tuple[int, int]:
        """The game points that the person and the computer still need."""
        needs = self._deals[-1].needs_after()
        assert needs is not None
        return needs

    @property
    def turn(self) -> str | None:
        """`me` or `opp`; None once the deal is over."""
        return None if self._deal.outcome else SEATS[self._deal.turn]

    @property
    def winner(self) -> str | None:
        """`me` or `opp` once the match is over."""
        return SEATS[self.needs.index(0)] if 0 in self.needs else None

    def view(self) -> Position:
        """What the person can see."""
        return self._deal.view(0, hints=False)

    def hint(self, **budget: Unpack[BudgetOptions]) -> Analysis:
        """`analyze` for the person's view."""
        return analyze(self.view(), **budget)

    def play(self, move: Move | str) -> Move:
        """Make the person's move. An illegal one raises `IllegalMove` with the reason and changes nothing."""
        self._require_turn("me")
        return self._advance(move)

    def play_computer(self) -> Move:
        """Let the computer make one move, from its own view."""
        self._require_turn("opp")
        rng = random.Random(subseed(self._seed, "move", len(self._deals), len(self._deal.history)))
        return self._advance(make_player(LEVELS[self.level]).choose(self._deal.view(1), rng))

    def next_deal(self) -> None:
        """Deal again, once a deal is over and the match is not."""
        if self.turn or self.winner:
            raise IllegalMove("the match is over" if self.winner else "this deal is not over yet")
        self._start_deal(self.needs)

    def _start_deal(self, needs: tuple[int, int]) -> None:
        number = len(self._deals) + 1
        leader = (subseed(self._seed, "leader") + number) % 2
        deal = Deal.shuffled(
            subseed(self._seed, "deal", number), self.rules, leader=leader, game_points=needs
        )
        self._deals.append(RecordedDeal((deal,), all_cards=True))

    def _require_turn(self, seat: str) -> None:
        if self.turn != seat:
            reasons = {"me": "it is your turn", "opp": "it is the opponent's turn", None: "the deal is over"}
            raise IllegalMove(f"no move can be made: {reasons[self.turn]}")

    def _advance(self, move: Move | str) -> Move:
        current = self._deals[-1]
        self._deals[-1] = replace(current, states=(*current.states, self._deal.play(move)))
        return self._deal.history[-1][1]

    def record(self, *, resumable: bool = False) -> Record:
        """The finished deals with all cards, and the one in progress as the person sees it.

        `resumable` adds the seed, from which a determined reader could work out the hidden cards.
        """
        deals = tuple(replace(deal, all_cards=deal.outcome is not None) for deal in self._deals)
        record = replace(self._heading, deals=deals, level=self.level, seed=self._seed if resumable else None)
        return Record.parse(str(record))  # by way of its text, which leaves the hidden cards behind

    def to_dict(self) -> Json:
        """The table as the person sees it."""
        deal, view = self._deal, self.view()
        plays = [{"seat": SEATS[seat], "move": move} for seat, move in deal.history]
        takers = [SEATS[state.turn] for state in self._deals[-1].states[2::2]]
        return {
            "level": self.level,
            "deal": len(self._deals),
            "game_points": self.needs[0],
            "opp_game_points": self.needs[1],
            "turn": self.turn,
            "position": view.to_dict(),
            "opp_cards": len(deal.seats[1].hand),
            "face_down": len(deal.stock),
            "moves": view.legal_moves(),
            "tricks": [{"plays": plays[2 * n : 2 * n + 2], "winner": seat} for n, seat in enumerate(takers)],
            "lead": plays[-1] if deal.led else None,
            "result": self._result(),
            "winner": self.winner,
        }

    def _result(self) -> Json | None:
        if self._deal.outcome is None:
            return None
        winner, points, reason = self._deal.outcome
        sides = ("You", "The opponent")
        ending = _ENDINGS[reason].format(winner=sides[winner], loser=sides[1 - winner])
        text = f"{ending}: {('you win', 'you lose')[winner]} {counted(points, 'game point')}."
        return {"winner": SEATS[winner], "game_points": points, "reason": reason, "text": text}
