"""A position as a diagram, in the layout of Martin Tompa's Schnapsen Log.

    Unseen cards: ♠ — ♥ J ♣ ATK ♦ TQ
    Your cards: ♠ A ♥ T ♣ Q ♦ AK
    Trump: ♦J
    Stock: 1 face-down card
    Game points: Opponent 7, You 7
    Trick points: Opponent 38, You 41
    On lead: You

Each suit may have a line of its own, and a label alone on its line needs no colon. A hand may be headed by its
player and points, as in "Vera: (52 points)". A further line may give any field of a position, as in "Led: ♥Q".
Prose before and after is passed over.
"""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from kiebitz.cards import Card, find_suit, parse_card, parse_cards
from kiebitz.errors import ImpossiblePosition, InvalidText, KiebitzError, LimitExceeded, quoted
from kiebitz.language import tr, tr_later, trn
from kiebitz.reading.fields import tidy
from kiebitz.reading.vocabulary import SUIT_SIGNS, nearest
from kiebitz.schnapsen.game.pack import PACK
from kiebitz.schnapsen.reading.fields import FIELDS

MAX_CHARACTERS = 100_000
_LABELS = {
    "unseen": r"(?:unseen|concealed|(?:\w{1,20} )?\w{1,20}['’]s) cards",
    "hand": r"your (?:cards|hand)",
    "trump": r"trumps?",
    "face_down": r"stock|talon",
    "score": r"game points",
    "counts": r"trick points",
    "leader": r"on lead",
}
_LABEL = re.compile("|".join(rf"\b(?P<{key}>{words}) ?:" for key, words in _LABELS.items()), re.IGNORECASE)
_OTHER_LABEL = re.compile(r"([^\W\d]{1,20}(?:[ _-][^\W\d]{1,20}){0,3}) ?:(.*)")
_BARE_LABEL = re.compile("|".join(_LABELS.values()), re.IGNORECASE)
_PLAYER = re.compile(
    r"([^\W\d][^:()]{0,40}?) ?:? ?\(([0-9]{1,3})(?: trick)?(?: points?)?\) ?:?(.*)", re.IGNORECASE
)
_ME = re.compile(r"\b(?:you|me|i)\b", re.IGNORECASE)
_NO_PART = tr_later("{word} is not a part of a diagram; begin a remark with #")


class _Entry(NamedTuple):
    line: int
    text: str


@contextmanager
def _on(line: int) -> Iterator[None]:
    try:
        yield
    except KiebitzError as error:
        raise error.within(tr("line {number}", number=line), error.field or "record", line=line) from None


def _pieces(text: str) -> Iterator[tuple[int, str | None, str]]:
    """Each line's number, label and text. A line with several labels, as from a careless paste, is split."""
    for number, raw in enumerate(text.splitlines(), 1):
        line = " ".join(tidy(raw).partition("#")[0].replace("*", "").lstrip("> ").split())
        if _BARE_LABEL.fullmatch(line):
            line += ":"
        if (player := _PLAYER.fullmatch(line)) and _is_heading(player[1]):
            is_mine = re.fullmatch(rf"you|me|{_LABELS['hand']}", player[1], re.IGNORECASE)
            yield number, "points" if is_mine else "opp_points", player[2]
            yield number, "hand" if is_mine else "unseen", player[3].strip()
            continue
        labels = list(_LABEL.finditer(line))
        other = _OTHER_LABEL.fullmatch(line)
        if other and not (labels and labels[0].end() <= other.start(2)) and not find_suit(other[1]):
            yield number, re.sub(r"[ -]", "_", other[1].lower()), other[2].strip()
            continue
        if before := line[: labels[0].start() if labels else None].strip():
            yield number, None, before
        for label, following in zip(labels, [*labels[1:], None], strict=False):
            yield (
                number,
                label.lastgroup,
                line[label.end() : following.start() if following else None].strip(),
            )


def _is_heading(words: str) -> bool:
    """Whether words are a player's name or the label of a hand."""
    label = _LABEL.fullmatch(f"{words}:")
    return label.lastgroup in ("hand", "unseen") if label else len(words.split()) <= 3


def _entries(text: str) -> dict[str, _Entry]:
    pieces = list(_pieces(text))
    labelled = [at for at, (_, key, _) in enumerate(pieces) if key in _LABELS or key in FIELDS]
    entries: dict[str, _Entry] = {}
    last = ""
    for at, (number, key, words) in enumerate(pieces[labelled[0] :], labelled[0]):
        is_inside = at <= labelled[-1]
        with _on(number):
            if key in entries:
                raise InvalidText(
                    tr("a second diagram begins here, or a line is repeated; give one position")
                )
            if key and (key in _LABELS or key in FIELDS):
                entries[last := key] = _Entry(number, words)
            elif key and (is_inside or nearest(key, FIELDS)):
                suggestion = nearest(key, FIELDS)
                if suggestion:
                    message = tr(
                        "{word} is not a part of a diagram; did you mean {suggestion!r}?",
                        word=quoted(key),
                        suggestion=suggestion,
                    )
                else:
                    message = tr(_NO_PART, word=quoted(key))
                raise InvalidText(message, code="unknown_field", word=key, suggestion=suggestion)
            elif is_inside and entries[last].text and last not in ("hand", "unseen"):
                raise InvalidText(tr(_NO_PART, word=quoted(words)))
            elif (
                is_inside
                or not entries[last].text
                or (words[:1] in SUIT_SIGNS and last in ("hand", "unseen"))
            ):
                entries[last] = entries[last]._replace(text=f"{entries[last].text}\n{words}".strip())
            else:
                break
    return entries


def _cards(text: str) -> tuple[Card, ...]:
    """A suit alone on its line is a void."""
    return parse_cards(re.sub(f"(?m)^([{''.join(SUIT_SIGNS)}])$", r"\1 -", text), pack=PACK)


def _both(text: str) -> tuple[int, int]:
    """Your number and the opponent's, whatever the opponent is called."""
    sides = [re.fullmatch(r"(\D{1,60})([0-9]{1,3})\.?", side.strip()) for side in re.split("[,;]", text)]
    numbers = {bool(_ME.search(side[1])): int(side[2]) for side in sides if side}
    if len(sides) != 2 or len(numbers) != 2:
        raise InvalidText(
            tr("{text} is not a number for each player, as in 'Opponent 38, You 41'", text=quoted(text))
        )
    return numbers[True], numbers[False]


def _stock(text: str, fields: dict[str, str | int], face_down: tuple[int, ...]) -> bool:
    """Check the stock against the cards, note who closed it, and say whether it is closed."""
    if closer := re.search(r"closed by ([^\s,;]+)", text, re.IGNORECASE):
        fields["closed_by"] = "me" if _ME.fullmatch(closer[1].rstrip(".")) else "opp"
    is_closed = "closed" in text.lower()
    count = re.search(r"([0-9]{1,2}) (?:face[- ]?down|cards?\b)", text, re.IGNORECASE)
    stated = int(count[1]) if count else 0 if re.search("exhausted|empty|none", text, re.IGNORECASE) else None
    if stated is None and not is_closed and text.lower() != "open":
        raise InvalidText(
            tr(
                "{text} is no stock; write '3 face-down cards', 'closed by you' or 'exhausted'",
                text=quoted(text),
            )
        )
    if stated not in (None, *face_down):
        raise ImpossiblePosition(
            trn(
                "the stock is given as {text}, but the cards leave {n} card face down",
                "the stock is given as {text}, but the cards leave {n} cards face down",
                face_down[0],
                text=quoted(text),
            )
        )
    return is_closed


def read_diagram(text: str, given: Collection[str] = ()) -> dict[str, str | int] | None:
    """The fields of the position in a diagram, or None if the text is no diagram.

    A diagram may leave open which card the opponent led, or who closed. Those fields must then be among the
    `given` ones, which the caller has from elsewhere.
    """
    sign = rf"{_LABELS['hand']}|you\W{{0,6}}\([0-9]".replace(" ", r"\s")
    if not re.search(sign, text[:MAX_CHARACTERS], re.IGNORECASE):
        return None
    if len(text) > MAX_CHARACTERS:
        message = tr("the diagram is over the limit of {limit:,} characters", limit=MAX_CHARACTERS)
        raise LimitExceeded(message, "record", limit=MAX_CHARACTERS)
    if not {"unseen", "counts", "leader"} & {key for _, key, _ in _pieces(text)}:
        return None  # a record, with those words in a remark
    entries = _entries(text)
    for key, label in (("hand", "Your cards"), ("unseen", "Unseen cards"), ("trump", "Trump")):
        if key not in entries:
            raise InvalidText(
                tr("the diagram has no line '{label}:'", label=label), "record", code="field_missing"
            )
    fields: dict[str, str | int] = {key: entry.text for key, entry in entries.items() if key not in _LABELS}
    cards, needed = {}, {}
    for key, (line, words) in sorted(entries.items(), key=lambda entry: entry[0] not in ("hand", "unseen")):
        with _on(line):
            if key in ("hand", "unseen"):
                cards[key] = _cards(words)
                fields[key] = " ".join(cards[key])
            elif key == "trump":
                fields[key] = find_suit(words) or parse_card(words, pack=PACK)
            elif key == "score":
                fields["game_points"], fields["opp_game_points"] = _both(words)
            elif key == "counts":
                fields["points"], fields["opp_points"] = _both(words)
            elif key == "leader" and not _ME.search(words):
                needed["led"] = tr("the opponent is on lead, so add the card that was led, as in 'Led: ♥Q'")
    if "face_down" in entries:
        left = len(cards["unseen"]) - len(cards["hand"])  # one more if the led card is no longer listed
        with _on(entries["face_down"].line):
            if _stock(entries["face_down"].text, fields, (left, left + 1) if "led" in needed else (left,)):
                needed["closed_by"] = tr(
                    "the diagram does not say who closed; add 'Closed by: me' or 'Closed by: opp'"
                )
    for name, advice in needed.items():
        if name not in fields and name not in given:
            raise InvalidText(advice, name, code="field_missing")
    return fields
