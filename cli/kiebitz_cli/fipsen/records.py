"""Fipsen's commands on whole deals: `review`, `leaks` and `dataset`."""

from functools import partial

from kiebitz.fipsen.declaration import FIPSEN
from kiebitz.fipsen.play.dataset import dataset as make_dataset
from kiebitz.fipsen.questions import METHOD, OPPONENTS, RECORDED_OPPONENTS, RULE_FIELDS
from kiebitz.language import tr_later
from kiebitz.reading.fields import Field
from kiebitz_cli.dataset import dataset_command
from kiebitz_cli.options import given
from kiebitz_cli.records.leaks import leaks_command
from kiebitz_cli.records.review import review_command

_REVIEW_FIELDS = (
    Field("seat", "WHO", "Only this player: me, left, across or right; or seat 1 to 4."),
    RECORDED_OPPONENTS,
    METHOD,
)
_REVIEW = """Judge every call, skat decision, discard and card in game records, on what its player could see.

PATH is a record, or a folder of them. `play` saves records, and docs/records.md has the whole format.
You can type one:
"""
_EXAMPLE = tr_later("""\
seat: 1
hand: AS KS 9S AH 7C
auction: 2, 3, hold, pass, pass, pass
skat: QS 8H
discard: 8H 7C
contract: 3
trump: S
1. AS 7S 8S JS""")

_DATASET_FIELDS = (
    *RULE_FIELDS,
    OPPONENTS.but(
        help="Who sits at all four seats: honest, timid, bold, network or table. [default: honest]"
    ),
)

review = review_command(FIPSEN, _REVIEW_FIELDS, _REVIEW, _EXAMPLE)
leaks = leaks_command(FIPSEN, [RECORDED_OPPONENTS])
dataset = dataset_command(make_dataset, _DATASET_FIELDS, partial(given, _DATASET_FIELDS))
