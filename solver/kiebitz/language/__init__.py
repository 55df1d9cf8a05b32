"""The language of text. Messages are written in English, whole, and marked with `say`, `tr` or their kin."""

from kiebitz.language.messages import ENGLISH, current, languages, number, speaking, tr, tr_later, trc, trn
from kiebitz.language.sentences import Sentence, capital, joined, say, sayn

__all__ = [
    "ENGLISH",
    "Sentence",
    "capital",
    "current",
    "joined",
    "languages",
    "number",
    "say",
    "sayn",
    "speaking",
    "tr",
    "tr_later",
    "trc",
    "trn",
]
