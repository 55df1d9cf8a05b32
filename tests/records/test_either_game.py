"""What records of both games share."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kiebitz import KiebitzError, games
from kiebitz.records.decision import Scale

TESTS = Path(__file__).parents[1]
SAMPLES = [path.read_text(encoding="utf-8") for path in sorted(TESTS.glob("*/records/version-*.txt"))]
WORDS = sorted(
    {word for text in SAMPLES for word in text.split()} | {"?", "??", "\n", "", "/", "0", "Atout", "♠"}
)
changes = st.tuples(st.floats(0, 1, exclude_max=True), st.sampled_from(WORDS) | st.text(max_size=4))


def test_the_game_is_told_from_the_title_or_else_from_the_fields():
    for text in SAMPLES:
        title, _, rest = text.partition("\n")
        assert games.parse_record(text).game == games.parse_record(rest).game == title.split()[0]
    assert len(SAMPLES) == 5


@settings(max_examples=80)
@given(st.sampled_from(SAMPLES), st.lists(changes, min_size=1, max_size=2))
def test_a_damaged_record_reads_back_or_names_a_line(text, edits):
    pieces = re.split(r"(\s)", text)
    for place, word in edits:
        pieces[int(place * len(pieces))] = word
    try:
        record = games.parse_record("".join(pieces))
    except KiebitzError as error:
        assert error.field == "record" and error.facts["line"] >= 1
    else:
        assert str(games.parse_record(str(record))) == str(record)


@pytest.mark.parametrize(
    ("loss", "ci95", "marks"),
    [(0.01, 0.01, ""), (0.04, 0.0, ""), (0.3, 0.4, ""), (0.9, 1.0, ""), (0.3, 0.1, "?"), (0.5, 0.1, "??")],
)
def test_a_loss_that_is_too_small_or_too_unsure_is_not_marked(loss, ci95, marks):
    assert "?" * sum(Scale("game points", 0.05, 0.5).marks(loss, ci95).values()) == marks


def test_a_folder_without_records_is_named(tmp_path):
    with pytest.raises(KiebitzError, match="holds no record"):
        games.record_files([tmp_path])
