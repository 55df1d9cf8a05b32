"""`kiebitz schnapsen`: the questions about one position."""

from typing import Any

import click

from kiebitz.language import tr_later
from kiebitz.reading.fields import RECORD, Field
from kiebitz.schnapsen.declaration import SCHNAPSEN
from kiebitz.schnapsen.fields import FIELD_NAMED
from kiebitz.schnapsen.play.dataset import dataset
from kiebitz.schnapsen.questions import ANALYZE, CLOSE, METHOD, SOLVE
from kiebitz_cli.batch import answer
from kiebitz_cli.brief import details_option, text_of
from kiebitz_cli.dataset import dataset_command
from kiebitz_cli.help import GroupedCommand
from kiebitz_cli.options import field_options, out_option, question_options, rules_from
from kiebitz_cli.records.leaks import leaks_command
from kiebitz_cli.records.review import review_command
from kiebitz_cli.schnapsen import network, tools
from kiebitz_cli.schnapsen.brief import brief_advice
from kiebitz_cli.schnapsen.equilibrium import equilibrium
from kiebitz_cli.schnapsen.play import play
from kiebitz_cli.schnapsen.recorded import from_record, turn_options
from kiebitz_cli.schnapsen.text import show_advice, show_solution
from kiebitz_cli.schnapsen.what_if import what_if

_SOFT_HINTS = Field(
    "soft_hints",
    "",
    "In a record, take it that an opponent who did not exchange or marry probably could not.",
    kind=bool,
    group=RECORD,
)
_REVIEW_FIELDS = (
    Field.choice("seat", ("me", "opp"), "Only this player's moves."),
    _SOFT_HINTS.but(group=""),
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


@click.group(
    commands=[
        what_if,
        equilibrium,
        review_command(SCHNAPSEN, _REVIEW_FIELDS, _REVIEW, _EXAMPLE),
        play,
        leaks_command(SCHNAPSEN),
        dataset_command(
            dataset, SCHNAPSEN.rule_fields, lambda flags: {"rules": rules_from(SCHNAPSEN, flags)}
        ),
        *tools.COMMANDS,
        *network.COMMANDS,
    ]
)
def schnapsen() -> None:
    """Should I close, and what should I play?

    Cards are rank and suit: A T K Q J of S H C D, so "TH" or "10h" is the ten of hearts. A position is given
    from the side of the player to move.
    """


schnapsen.command_class = GroupedCommand


@schnapsen.command(short_help="Should I close the stock here?")
@question_options(CLOSE)
@details_option
@turn_options
@field_options([_SOFT_HINTS])
@out_option
def close(**flags: Any) -> None:
    """Should I close the stock here, and with which card?

    \b
    At the first trick, the hand and the face-up card are enough:
      kiebitz schnapsen close --hand "AS TS KS AH QC" --trump JS
    Later, add the unseen cards and the points, or both players' tricks:
      kiebitz schnapsen close --hand "AS TH QC AD KD" --trump JD \\
        --unseen "JH AC TC KC TD QD" --points 41 --opp-points 38
    After the game, give what you remember and the move that you made, or a record:
      kiebitz schnapsen close --hand "AS TS QS AH KC" --trump S \\
        --tricks 2 --points 28 --opp-points 25-40 --move "close AS"
      kiebitz schnapsen close --record game.txt --trick 4
    """
    answer(CLOSE, flags, text_of(brief_advice, show_advice, flags), **from_record(flags))


@schnapsen.command(short_help="What should I play? Values every move.")
@question_options(ANALYZE)
@details_option
@turn_options
@field_options([_SOFT_HINTS])
@out_option
def analyze(**flags: Any) -> None:
    """Value every move, leading or following, from what you can see.

    \b
      kiebitz schnapsen analyze --hand "AS TH QC AD KD" --trump JD --led QH
      kiebitz schnapsen analyze --record game.txt --trick 4

    As for close, a position that you remember only roughly will do.
    """
    answer(ANALYZE, flags, text_of(brief_advice, show_advice, flags), **from_record(flags))


@schnapsen.command(short_help="Solve a position with all cards face up.")
@question_options(SOLVE)
@turn_options
@out_option
def solve(**flags: Any) -> None:
    """Every move's exact value and the best line, with all cards face up.

    \b
      kiebitz schnapsen solve --hand "AS TH QC AD KD" --trump JD \\
        --opp-hand "AC TC KC TD QD" --stock JH --points 41 --opp-points 38
    """
    answer(SOLVE, flags, show_solution, **from_record(flags, open_cards=True))
