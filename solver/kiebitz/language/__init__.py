"""The language of text. Messages are written in English, whole, and marked with `tr`, `trn`, `trc` or `tr_later`."""

from kiebitz.language.messages import ENGLISH, current, languages, number, speaking, tr, tr_later, trc, trn

__all__ = ["ENGLISH", "current", "languages", "tr_later", "number", "speaking", "tr", "trc", "trn"]
