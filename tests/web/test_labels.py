"""On the pages, a sentence calls a field by its label."""

import random
import re
from functools import partial

from kiebitz.errors import KiebitzError
from kiebitz.language import speaking
from kiebitz.reading.fields import labelling
from kiebitz.schnapsen import Position
from kiebitz.schnapsen.fields import FIELD_NAMED
from kiebitz.schnapsen.play.board import board
from tests.web.conftest import LATE

STARTS = [
    LATE,
    {"hand": "AH JH AC KS JC", "trump": "JS"},
    {"hand": "AH JH AC KS JC", "trump": "JS", "won": "TS TC", "lost": "QC JD"},
    {"hand": "AH JH AC KS QS", "trump": "JS", "history": "me TH, opp KH, draw KS; me QC, opp KC, draw QS"},
]
CARDS = ["AH", "JH", "QD", "KH QH", "AS TD QD"]
CHANGES = {
    **dict.fromkeys(("unseen", "played", "won", "lost", "known", "not_held", "shown"), CARDS),
    **dict.fromkeys(("led", "exchanged", "opp_exchanged"), ["AS", "KD", "JH"]),
    **dict.fromkeys(("points", "opp_points", "points_at_close", "opp_points_at_close"), [0, 3, 33, 70]),
    **dict.fromkeys(("pending", "opp_pending", "game_points"), [1, 20]),
    **dict.fromkeys(("closed_by", "dealer"), ["me", "opp"]),
    **dict.fromkeys(("marriages", "opp_marriages"), ["S", "H"]),
    "hand": ["", "AH JH AC", "AH JH AC KS QS JC"],
    "trump": ["", "S", "AH"],
}
# In German, no key can pass for a word.
KEY = re.compile(rf"\b({'|'.join(FIELD_NAMED)})\b|--\w")


def refusals():
    draw = random.Random(1)
    asked = [
        partial(board, LATE | {"points": "4-9"}),
        partial(board, STARTS[-1] | {"tricks": 2}),
    ]
    for _ in range(600):
        changed = {
            name: draw.choice(CHANGES[name]) for name in draw.sample(sorted(CHANGES), draw.randint(1, 2))
        }
        asked.append(partial(Position.parse, **draw.choice(STARTS) | changed))
    for ask in asked:
        try:
            ask()
        except KiebitzError as error:
            yield error.beside_field


def test_no_refusal_of_a_position_names_a_key():
    with speaking("de"):
        assert any(map(KEY.search, refusals()))
        with labelling(FIELD_NAMED.values()):
            assert {said for said in refusals() if KEY.search(said)} == set()


def test_only_a_request_that_asks_for_labels_gets_them_in_errors_and_notes(client):
    labels = client.get("/api/messages").json()["fields"]["schnapsen"]

    def said(headers):
        error, answer = (
            client.post("/api/schnapsen/analyze", json=LATE | change, headers=headers).json()
            for change in (
                {"points_at_close": 41},
                {"closed_by": "me", "samples": 4, "method": "determinization"},
            )
        )
        return error["reason"], answer["notes"][answer["note_codes"].index("count_at_close_assumed")]

    keys = ("closed_by", "opp_points_at_close")
    for key, plain, labelled in zip(keys, said({}), said({"Kiebitz-Names": "labels"}), strict=True):
        assert key in plain and key not in labelled and labels[key]["label"] in labelled
