"""Schnapsen as the command line, the board, the kept games and the studies see it."""

from kiebitz.declarations import Game
from kiebitz.schnapsen.fields import RULE_FIELDS
from kiebitz.schnapsen.game.deal import Deal
from kiebitz.schnapsen.play import puzzles
from kiebitz.schnapsen.play.match import Sitting
from kiebitz.schnapsen.play.referee import tournament
from kiebitz.schnapsen.questions import QUESTIONS
from kiebitz.schnapsen.records.judging import judge, read_position
from kiebitz.schnapsen.records.leaks import CATALOGUE, leaks
from kiebitz.schnapsen.records.record import Record
from kiebitz.schnapsen.records.review import Review, review
from kiebitz.schnapsen.roster import ROSTER
from kiebitz.schnapsen.rules import Rules

SCHNAPSEN = Game(
    name="schnapsen",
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
