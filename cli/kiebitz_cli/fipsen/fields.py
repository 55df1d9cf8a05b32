"""The flags that Fipsen's questions, review and play share."""

from typing import Any

from kiebitz.fipsen.rules import FIRST_LEADS, OPTION_RANKINGS, Rules
from kiebitz.fipsen.values.sampling import METHODS
from kiebitz_cli.options import Field

METHOD_FIELD = Field(
    "method",
    "|".join(METHODS),
    "network (auto) plays every choice blind, rollout the leading ones by search; determinization has open cards.",
)
RULE_FIELDS = (
    Field("first_lead", "|".join(FIRST_LEADS), "Who leads to the first trick. [default: forehand]"),
    Field("option_ranking", "|".join(OPTION_RANKINGS), "count: more options outrank fewer. [default: equal]"),
)


def rules_from(flags: dict[str, Any]) -> Rules:
    return Rules.parse(*(flags[field.name] for field in RULE_FIELDS))
