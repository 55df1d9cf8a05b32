"""Which field a column means. A header that plainly means one is read as it, a doubtful one is refused by name,
and every other is only copied."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache

from kiebitz.errors import InvalidText, quoted
from kiebitz.language import tr
from kiebitz.reading.fields import tidy
from kiebitz.reading.vocabulary import fold, meanings

_SYNONYMS = meanings(
    {
        "opp": "opps oppo opponent opponents their his her villain Gegner Gegners gegnerische",
        "my": "me mine own your you hero mein meine ich eigene",
        "points": "point pts Punkte Augen",
        "cards": "card Karte Karten",
        "marriages": "marriage",
        "trump": "trumps Atout Trumpf",
        "": "s of the des vom",
    }
)
# Other names of a field. "opp" and "my" may be added to each, and the order of the words is free.
_ALIASES = {
    "hand": "cards, in hand, cards in hand, Handkarten, Blatt",
    "trump": "trump suit, face up, upcard, Atoutkarte, Trumpfkarte",
    "unseen": "concealed, not seen",
    "points": "trick points, cards points, points count",
    "points_at_close": "points at closing, points when closed",
    "tricks": "tricks won, tricks taken, number tricks, Stiche",
    "led": "opp lead, opp led, opp leads, lead cards, on table, ausgespielt",
    "closed_by": "closer, who closed, stock closed by",
    "dealer": "dealt by, who dealt, Geber",
    "rules": "rule, rule set, rules set, house rules, rules preset, Regeln",
    "move": "move played, move made",
    "plays": "played",
    "auction": "calls, bids, bidding",
    "discard": "discards, discarded",
    "seat": "seat number, Sitz",
}
_CARD, _NUMBER = r"(?i)(?:[789TJQKA]|10) ?[SHCD]\b|[♠♥♣♦]|[^\W\d]{3,}[ -]\w", r"[0-9]"
# Headers that may mean a field or something else: the field, and how its values begin.
_DOUBTFUL = {
    "lead": ("led", r"(?i)(?:[789TJQKA]|10)[SHCD]\b|.?[♠♥♣♦]"),
    "closed": ("closed_by", r"(?i)(?:me|opp|opponent)$"),
    "my score": ("points", _NUMBER),
    "opp score": ("opp_points", _NUMBER),
}
_TRICKS = ("won", "lost", "history")
# The fields that questions need: how their values begin, and the fields that can stand in for them.
_NEEDED = {
    **dict.fromkeys(("hand", "hands", "skat"), (_CARD, ())),
    **dict.fromkeys(("seat", "declarer"), (r"(?i)[1-4]\b|forehand|dealer", ())),
    **dict.fromkeys(("points", "opp_points"), (_NUMBER, _TRICKS)),
    "trump": (r"\S", ()),
    "unseen": (_CARD, ("played", "opp_hand", *_TRICKS)),
    "contract": (r"(?i)[2-5]\b|kieker", ()),
    "tricks": (r"[0-5]\b", ("hand",)),
}
_WORDS_OF_THEIR_OWN = ("trick", "set", "heat", "declared")  # a letter away from a needed field
_LONG = 9  # no ordinary word is a letter away from a name this long


def plain_name(column: str) -> str:
    """A header as a field would be spelled: "Opp Points" and "oppPoints" are `opp_points`."""
    words = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", tidy(column))
    return re.sub(r"[\s_-]+", "_", words.lower()).strip("_")


def _words(name: str) -> list[str]:
    return [known for word in re.findall(r"[^\W_]+", fold(name)) if (known := _SYNONYMS.get(word, word))]


def _keys(words: Sequence[str]) -> list[str]:
    """A name whatever the order of its words, and whatever stands between them."""
    return [" ".join(sorted(words)), "".join(words)]


@lru_cache(maxsize=32)
def _names(fields: tuple[str, ...]) -> dict[str, str]:
    names: dict[str, str] = {}
    for field in fields:
        own = field if field in _ALIASES else field.removeprefix("opp_")
        for alias in _ALIASES[own].split(",") if own in _ALIASES else ():
            names |= dict.fromkeys(_keys(["opp"] * (own != field) + _words(alias)), field)
    return names | {key: field for field in fields for key in _keys(_words(field))}


def field_meant(column: str, fields: Collection[str]) -> str | None:
    """The field that a header plainly means, if any."""
    name = plain_name(column[:100])
    if name in fields:
        return name
    words = [word for word in _words(name) if word != "my"]
    names = _names(tuple(fields))
    keys = _keys(words) + _keys([word for word in words if word != "cards"])
    field = next((names[key] for key in keys if key in names), None)
    return None if field in ("led", "opp_hand") and "my" in _words(name) else field


def _one_typo_apart(first: str, second: str) -> bool:
    """Whether one letter added, dropped or changed, or two swapped, turns one word into the other."""
    while first and first[:1] == second[:1]:
        first, second = first[1:], second[1:]
    swapped = first[:2] == second[1::-1] and first[2:] == second[2:]
    return swapped or first[1:] in (second, second[1:]) or first == second[1:]


def _suspected(column: str, value: str, fields: Collection[str], present: Collection[str]) -> str | None:
    """The lacking field that a column may have been meant as, going by its name and one of its values."""
    name, lacking = plain_name(column[:100]), [field for field in fields if field not in present]
    field, pattern = _DOUBTFUL.get(" ".join(sorted(_words(name))), (None, ""))
    if field in lacking and re.match(pattern, value):
        return field
    if (field := field_meant(re.split(r"[(\[]", column)[0], fields)) in lacking and value:
        return field  # "points (Tibor)"
    spellings = (name, "_".join(word for word in _words(name) if word != "my"))
    for field in lacking:
        if name not in _WORDS_OF_THEIR_OWN and any(_one_typo_apart(each, field) for each in spellings):
            pattern, stand_ins = _NEEDED.get(field, ("", ()))
            is_needed = pattern and re.match(pattern, value) and not any(f in present for f in stand_ins)
            if is_needed or len(field) >= _LONG:
                return field
    return None


def match_columns(
    columns: Mapping[str, str], fields: Collection[str], given: Collection[str] = ()
) -> dict[str, str]:
    """The field of each column that is one. `columns` has a value of each, and `given` fields come from elsewhere.

    A column of a field's own name goes before one that only means it, which is then copied like any other.
    """
    exact = {name for column in columns if (name := plain_name(column)) in fields}
    matched: dict[str, str] = {}
    for column in columns:
        field = field_meant(column, fields)
        if field is None or (field in exact and plain_name(column) != field):
            continue
        if other := next((other for other, taken in matched.items() if taken == field), None):
            message = tr(
                "{field} is there twice, as {first} and {second}; remove or rename one",
                field=field,
                first=quoted(other),
                second=quoted(column),
            )
            raise InvalidText(message, code="column_twice", word=column)
        matched[column] = field
    present = {*matched.values(), *given}
    for column, value in columns.items():
        if column not in matched and (field := _suspected(column, value, fields, present)):
            raise InvalidText(
                tr(
                    "the column {column} looks like a typo for {field!r}, or another name "
                    "for it; correct it, or give it a name less like a field's",
                    column=quoted(column),
                    field=field,
                ),
                code="doubtful_column",
                word=column,
                suggestion=field,
            )
    return matched
