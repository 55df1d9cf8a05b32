"""The house rules."""

from dataclasses import dataclass

from kiebitz.errors import blaming
from kiebitz.language import tr
from kiebitz.reading.fields import is_blank, parse_choice
from kiebitz.results import Json

FIRST_LEADS = ("forehand", "declarer")
OPTION_RANKINGS = ("equal", "count")


@dataclass(frozen=True)
class Rules:
    """Who leads to the first trick, and whether more options outrank fewer."""

    first_lead: str = FIRST_LEADS[0]
    option_ranking: str = OPTION_RANKINGS[0]

    def __post_init__(self) -> None:
        for name, choices in (("first_lead", FIRST_LEADS), ("option_ranking", OPTION_RANKINGS)):
            with blaming(name):
                object.__setattr__(self, name, parse_choice(getattr(self, name), choices))

    @classmethod
    def parse(cls, first_lead: object = None, option_ranking: object = None) -> "Rules":
        """The rules from fields that may be blank."""
        given = {"first_lead": first_lead, "option_ranking": option_ranking}
        return cls(**{name: str(value) for name, value in given.items() if not is_blank(value)})

    @property
    def declarer_leads(self) -> bool:
        return self.first_lead == "declarer"

    def first_leader(self, declarer: int) -> int:
        """The seat that leads to the first trick."""
        return declarer if self.declarer_leads else 1

    def lead_offset(self, declarer: int) -> int:
        """How many seats after the declarer the first leader sits."""
        return (self.first_leader(declarer) - declarer) % 4

    def to_dict(self) -> Json:
        return {"first_lead": self.first_lead, "option_ranking": self.option_ranking}

    def __str__(self) -> str:
        leader = tr("the declarer leads first") if self.declarer_leads else tr("forehand leads first")
        counting = self.option_ranking == "count"
        ranking = tr("more options outrank fewer") if counting else tr("options rank alike")
        return f"{leader}; {ranking}"


DEFAULT_RULES = Rules()
