"""`kiebitz schnapsen`: the questions about one position."""

from typing import Any

import click

from kiebitz.questions import Question
from kiebitz.schnapsen.questions import ANALYZE, CLOSE, SOLVE
from kiebitz_cli.batch import answer
from kiebitz_cli.brief import details_option, text_of
from kiebitz_cli.groups import LazyGroup, modules_in
from kiebitz_cli.help import GroupedCommand
from kiebitz_cli.options import field_options, out_option, question_options
from kiebitz_cli.schnapsen.brief import brief_advice
from kiebitz_cli.schnapsen.recorded import SOFT_HINTS, from_record, turn_options
from kiebitz_cli.schnapsen.text import show_advice, show_solution

_ELSEWHERE = {
    "what_if": ["what-if"],
    "equilibrium": ["equilibrium"],
    "records": ["review", "leaks", "dataset"],
    "play": ["play"],
    "tools": ["positions", "arena", "tournament", "match-table"],
    "network": ["exploitability", "train"],
}


@click.group(cls=LazyGroup, modules=modules_in(__package__, _ELSEWHERE))
def schnapsen() -> None:
    """Should I close, and what should I play?

    Cards are rank and suit: A T K Q J of S H C D, so "TH" or "10h" is the ten of hearts. A position is given
    from the side of the player to move.
    """


schnapsen.command_class = GroupedCommand


def _advise(question: Question, flags: dict[str, Any]) -> None:
    details = any(flags[name] for name in ("details", "as_json", "as_csv", "table_out"))
    answer(question, flags, text_of(brief_advice, show_advice, flags), details=details, **from_record(flags))


@schnapsen.command(short_help="Should I close the stock here?")
@question_options(CLOSE)
@details_option
@turn_options
@field_options([SOFT_HINTS])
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
    _advise(CLOSE, flags)


@schnapsen.command(short_help="What should I play? Values every move.")
@question_options(ANALYZE)
@details_option
@turn_options
@field_options([SOFT_HINTS])
@out_option
def analyze(**flags: Any) -> None:
    """Value every move, leading or following, from what you can see.

    \b
      kiebitz schnapsen analyze --hand "AS TH QC AD KD" --trump JD --led QH
      kiebitz schnapsen analyze --record game.txt --trick 4

    As for close, a position that you remember only roughly will do.
    """
    _advise(ANALYZE, flags)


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
