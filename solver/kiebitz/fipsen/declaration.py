"""Fipsen as the command line, the board, the kept games and the studies see it."""

from kiebitz.declarations import Game
from kiebitz.fipsen.game.deal import Deal
from kiebitz.fipsen.play import puzzles
from kiebitz.fipsen.play.match import Sitting
from kiebitz.fipsen.play.referee import tournament
from kiebitz.fipsen.questions import QUESTIONS, RULE_FIELDS
from kiebitz.fipsen.records.judging import judge, read_position
from kiebitz.fipsen.records.leaks import CATALOGUE, leaks
from kiebitz.fipsen.records.record import Record
from kiebitz.fipsen.records.review import Review, review
from kiebitz.fipsen.roster import ROSTER
from kiebitz.fipsen.rules import Rules

FIPSEN = Game(
    name="fipsen",
    questions=QUESTIONS,
    rule_fields=RULE_FIELDS,
    Rules=Rules,
    Deal=Deal,
    Record=Record,
    Review=Review,
    Sitting=Sitting,
    read_position=read_position,
    judge=judge,
    review=review,
    leaks=leaks,
    catalogue=CATALOGUE,
    puzzles=puzzles,
    roster=ROSTER,
    tournament=tournament,
)
