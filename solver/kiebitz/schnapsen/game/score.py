"""The score of a match: the game points that each player still needs."""

from kiebitz.errors import blaming
from kiebitz.reading.fields import is_blank, parse_int
from kiebitz.schnapsen.rules import LONGEST_MATCH

Needs = tuple[int, int]


def parse_needs(game_points: object, opp_game_points: object) -> Needs | None:
    """Both needs, where one that is given alone stands for both; None outside a match."""
    needs = []
    for name, need in (("game_points", game_points), ("opp_game_points", opp_game_points)):
        if not is_blank(need):
            with blaming(name):
                needs.append(parse_int(need, 1, LONGEST_MATCH))
    return (needs[0], needs[-1]) if needs else None


def score_after(need: int, opp_need: int, result: int) -> Needs:
    """The needs after a deal that brings the first player `result` game points. At 0 or less the match is won."""
    return need - max(result, 0), opp_need + min(result, 0)
