"""Schnapsen's commands on whole deals: `review`, `leaks` and `dataset`."""

from kiebitz.language import tr_later
from kiebitz.reading.fields import Field
from kiebitz.schnapsen.declaration import SCHNAPSEN
from kiebitz.schnapsen.fields import FIELD_NAMED
from kiebitz.schnapsen.play.dataset import dataset as make_dataset
from kiebitz.schnapsen.questions import METHOD
from kiebitz_cli.dataset import dataset_command
from kiebitz_cli.options import rules_from
from kiebitz_cli.records.leaks import leaks_command
from kiebitz_cli.records.review import review_command
from kiebitz_cli.schnapsen.recorded import SOFT_HINTS

_REVIEW_FIELDS = (
    Field.choice("seat", ("me", "opp"), "Only this player's moves."),
    SOFT_HINTS.but(group=""),
    FIELD_NAMED["read_play"].but(group=METHOD.group),
    METHOD,
)
_REVIEW = """Judge every move in game records, on what its player could see.

PATH is a record, or a folder of them. `play` saves records, and docs/records.md has the whole format.
To type one, note after each trick the card that you drew, or ? for a card that you forget:
"""
_EXAMPLE = tr_later("""\
dealer: opp
trump: JS
hand: AS TS KH QH JC
1. marry KH, AH, draw TD
2. JD, TD, draw KS""")

review = review_command(SCHNAPSEN, _REVIEW_FIELDS, _REVIEW, _EXAMPLE)
leaks = leaks_command(SCHNAPSEN)
dataset = dataset_command(
    make_dataset, SCHNAPSEN.rule_fields, lambda flags: {"rules": rules_from(SCHNAPSEN, flags)}
)
