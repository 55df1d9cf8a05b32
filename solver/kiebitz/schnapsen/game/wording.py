"""Laying out words that have been translated."""

from collections.abc import Mapping


def capitalised(clause: str) -> str:
    """A clause that begins a sentence. Unlike `str.capitalize`, this leaves cards and nouns as they are."""
    return clause[:1].upper() + clause[1:]


def labelled(lines: Mapping[str, str | None]) -> str:
    """Texts in a column beside their labels. Empty ones are left out."""
    width = max(len(label) for label, text in lines.items() if text) + 2
    return "\n".join(f"{label + ':':{width}}{text}" for label, text in lines.items() if text)
