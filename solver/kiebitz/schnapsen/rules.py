"""The rule switches, their presets, and what a deal scores."""

from dataclasses import dataclass, fields, replace
from typing import Any

from kiebitz.errors import InvalidText, blaming, quoted
from kiebitz.language import tr
from kiebitz.reading.fields import is_blank, parse_bool, parse_choice

GOAL = 66
SCHNEIDER = 33
MATCH_LENGTH = 7
LONGEST_MATCH = 12
FAILED_CLOSE_RULES = ("standard", "closer-points")


@dataclass(frozen=True)
class Rules:
    """One way to play. `Rules.parse` starts from a preset; the defaults are the preset `standard`."""

    failed_close: str = "standard"
    closing: bool = True
    late_close: bool = True  # with two cards left in the stock
    late_exchange: bool = True
    exchange_needs_trick: bool = False
    marriage_needs_trick: bool = False
    marriage_leads_king: bool = False
    marriage_waits: bool = False  # its points are pending until the player's next trick
    shutout_doubles: bool = False  # a match won 7:0 counts double
    count_after_close: bool = False  # a close that is made earns by the opponent's count at the end
    close_needs_trick: bool = False

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            with blaming(name):
                is_choice = name == "failed_close"
                read = parse_choice(value, FAILED_CLOSE_RULES) if is_choice else parse_bool(value)
            object.__setattr__(self, name, read)

    @classmethod
    def parse(cls, rules: "Rules | str | None" = None, **switches: object) -> "Rules":
        """A preset, by name, with any switches changed."""
        if unknown := switches.keys() - SWITCHES:
            raise InvalidText(
                tr(
                    "{name} is not a rule switch; they are {switches}",
                    name=quoted(min(unknown)),
                    switches=", ".join(SWITCHES),
                )
            )
        if not isinstance(rules, Rules):
            with blaming("rules"):
                rules = PRESETS["standard" if is_blank(rules) else parse_choice(rules, PRESETS)]
        changes: dict[str, Any] = {name: value for name, value in switches.items() if not is_blank(value)}
        return replace(rules, **changes) if changes else rules

    def to_dict(self) -> dict[str, Any]:
        """The arguments of `parse` that give these rules: the nearest preset, and the switches that differ."""
        changes = {
            name: {key: value for key, value in vars(self).items() if value != getattr(preset, key)}
            for name, preset in PRESETS.items()
        }
        nearest = min(changes, key=lambda name: len(changes[name]))
        return {"rules": nearest, **changes[nearest]}

    def __str__(self) -> str:
        preset, *switches = self.to_dict().items()
        words = {True: "yes", False: "no"}
        return ", ".join([preset[1], *(f"{k.replace('_', '-')} {words.get(v, v)}" for k, v in switches)])

    def failed_close_cost(self, closer_points: int, defender_points: int) -> int:
        """What a failed close costs, from the points that counted at closing."""
        return failed_close_cost(self.failed_close == "closer-points", closer_points, defender_points)


SWITCHES = tuple(field.name for field in fields(Rules))
PRESETS = {
    "standard": Rules(),
    "closer-points": Rules(failed_close="closer-points"),
    "sharp": Rules(
        late_close=False,
        late_exchange=False,
        exchange_needs_trick=True,
        marriage_needs_trick=True,
        marriage_leads_king=True,
    ),
    "vu": Rules(closing=False, marriage_leads_king=True, marriage_waits=True),
}


# The kernels compile the next two functions as they stand.


def failed_close_cost(by_closer_points: bool, closer_points: int, defender_points: int) -> int:
    """What a failed close costs under either rule, from the points that counted at closing."""
    costs_three = closer_points < SCHNEIDER if by_closer_points else defender_points == 0
    return 3 if costs_three else 2


def game_points_against(loser_points: int) -> int:
    """What reaching 66 earns. A player has a trick exactly when some points count."""
    if loser_points == 0:
        return 3
    return 2 if loser_points < SCHNEIDER else 1
