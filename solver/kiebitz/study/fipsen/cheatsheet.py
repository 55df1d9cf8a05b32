"""One A4 page for the Fipsen table. Places are in millimetres from the top left corner."""

import io
import os
import textwrap
from fractions import Fraction
from itertools import groupby
from pathlib import Path
from typing import Any

import matplotlib.style
from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch

from kiebitz.cards import SUIT_SYMBOLS
from kiebitz.errors import InvalidText, quoted
from kiebitz.fipsen.game.codes import FIPS_SCORE
from kiebitz.fipsen.game.contract import ALL_CONTRACTS, Contract
from kiebitz.fipsen.game.opponents import Opponents
from kiebitz.fipsen.game.pack import CARDS, in_order
from kiebitz.fipsen.rules import Rules
from kiebitz.language import current, tr, trc, trn
from kiebitz.reading.files import write_atomically
from kiebitz.results import Json
from kiebitz.study.fipsen import thumb

FORMATS = ("pdf", "svg", "png", "html")
_WIDTH, _HEIGHT, _LEFT, _MIDDLE, _RIGHT = 210, 297, 14, 108, 196
_INK, _SOFT, _RED, _BLUE, _TINT = "#22272e", "#59626d", "#c0322b", "#1f5f96", "#eaf0f6"
_HONEST = Opponents()
_LINE, _ROW = 4.1, 6.9
_HTML = """<!doctype html>
<html lang="{language}"><meta charset="utf-8"><title>{title}</title>
<style>@page {{ size: A4; margin: 0 }}
body {{ margin: 0 }} svg {{ display: block; width: 210mm; height: 296mm }}</style>
{picture}</html>
"""


class _Page:
    def __init__(self) -> None:
        self.figure = Figure(figsize=(_WIDTH / 25.4, _HEIGHT / 25.4))
        self._axes = self.figure.add_axes((0, 0, 1, 1), xlim=(0, _WIDTH), ylim=(_HEIGHT, 0))
        self._axes.set_axis_off()

    def text(
        self, x: float, y: float, words: str, size: float = 8.6, color: str = _INK, **style: Any
    ) -> None:
        self._axes.text(
            x, y, words.replace(" -", " −"), size=size, color=color, va="center_baseline", **style
        )

    def box(
        self, x: float, y: float, width: float, height: float, fill: str = _TINT, edge: str = "none"
    ) -> None:
        self._axes.add_patch(
            FancyBboxPatch((x, y), width, height, "round,pad=0,rounding_size=1", fc=fill, ec=edge, lw=0.5)
        )

    def heading(self, x: float, y: float, words: str, end: float = _RIGHT) -> None:
        self.text(x, y, words, 11, _BLUE, weight="bold")
        self._axes.plot([x, end], [y + 3, y + 3], color=_BLUE, lw=0.6)

    def prose(
        self,
        x: float,
        y: float,
        letters: int,
        height: float,
        *paragraphs: str,
        size: float = 8.6,
        color: str = _INK,
    ) -> None:
        """Lines of so many letters. A language that needs more than the height gets smaller type."""
        scale = 1.0
        while True:
            wrapped = [textwrap.wrap(paragraph, int(letters / scale)) for paragraph in paragraphs]
            step = _LINE * scale * size / 8.6
            if step * sum(map(len, wrapped)) + len(wrapped) - 1 <= height:
                break
            scale *= 0.97
        for lines in wrapped:
            for line in lines:
                self.text(x, y, line, scale * size, color)
                y += step
            y += 1


def _pack(page: _Page, y: float, rules: Rules) -> None:
    page.heading(_LEFT, y, tr("The pack: {size} cards", size=len(CARDS)))
    ranks = dict(zip("AKQJT", trc("ranks on cards", "A K Q J 10").split(), strict=True))
    for row, (suit, cards) in enumerate(groupby(in_order(CARDS), lambda card: card[1])):
        for column, card in enumerate(cards):
            x, top = _LEFT + 10 * (8 if suit == "D" else column), y + 5.5 + 8.4 * min(row, 2)
            page.box(x, top, 9.2, 7.4, "white", _SOFT)
            name = ranks.get(card[0], card[0]) + SUIT_SYMBOLS[suit]
            page.text(x + 4.6, top + 3.7, name, 9, _RED if suit in "HD" else _INK, ha="center", weight="bold")
    leader = tr("The declarer leads first.") if rules.declarer_leads else tr("Forehand leads first.")
    page.prose(
        _MIDDLE,
        y + 7.5,
        54,
        26,
        tr(
            "Five cards each, two to the skat, three aside. The declarer takes the skat, discards two, "
            "names trumps and plays alone."
        ),
        leader + " " + tr("Follow suit if you can; you need not trump or beat."),
    )


def _ladder(page: _Page, y: float, rules: Rules) -> None:
    page.heading(_LEFT, y, tr("The bid ladder"))
    steps = {contract.rank(rules): contract for contract in reversed(ALL_CONTRACTS)}
    width = (_RIGHT - _LEFT + 1) / len(steps)
    for place, (_, bid) in enumerate(sorted(steps.items())):
        options, x = len(bid.options) - (bid.number == 5), _LEFT + place * width
        page.box(x, y + 5.5, width - 1, 10, _TINT if options else "#cfe0f0")
        name, note = (
            "Kieker" if bid.kieker else str(bid.number),
            f"+{options}" if len(steps) > 10 else tr("with options"),
        )
        size = 11 if not bid.kieker or len(steps) <= 10 else 6.2
        page.text(x + width / 2 - 0.5, y + (8.9 if options else 10.5), name, size, ha="center", weight="bold")
        page.text(x + width / 2 - 0.5, y + 13, note * bool(options), 7.5, ha="center")
    counting = rules.option_ranking == "count"
    page.prose(
        _LEFT,
        y + 20,
        54,
        31,
        tr("Options: Hand (leave the skat), Ruten (diamonds are trumps), Durch (all five tricks).")
        + " "
        + (tr("More options (+1, +2, +3) outrank fewer.") if counting else tr("One ranks as high as three.")),
        tr(
            "Kieker: only without K, Q or J. Take the skat and the three set aside, discard five, win every trick."
        ),
    )
    page.prose(
        _MIDDLE,
        y + 20,
        54,
        31,
        tr(
            "Seat 1 duels seat 2, the survivor seat 3, then seat 4. The later seat must raise or pass. A pass is final."
        ),
        tr(
            "Holding: the earlier seat may take the bid over. That binds him to its number and, if it has options, to "
            "as many of his own choice. Only a Kieker hand may hold a Kieker."
        )
        if counting
        else tr(
            "Holding: the earlier seat may take the bid over. That binds him to its number and, if it has options, to "
            "at least one of his own choice. Only a Kieker hand may hold a Kieker."
        ),
    )


def _scores(page: _Page, y: float) -> None:
    page.heading(_LEFT, y, tr("Scores: made / lost"), _MIDDLE - 6)
    bids = {
        (str(c.number) if not c.kieker else "Kieker", len(c.options) - (c.number == 5)): c
        for c in ALL_CONTRACTS
    }
    for options in range(4):
        name = trn("{n} option", "{n} options", options) if options else trc("contract", "Plain")
        page.text(_LEFT + 23 + 18.5 * options, y + 7, name, 8, _SOFT, ha="center")
    for row, name in enumerate(dict.fromkeys(name for name, _ in bids)):
        middle = y + 12 + 5 * row
        page.box(_LEFT, middle - 2.5, _MIDDLE - 6 - _LEFT, 5, "white" if row % 2 else _TINT)
        page.text(_LEFT + 1.5, middle, name, weight="bold")
        for options in (options for own, options in bids if own == name):
            bid = bids[name, options]
            page.text(_LEFT + 23 + 18.5 * options, middle, f"{bid.score(5)} / {bid.score(0)}", ha="center")
    page.text(_LEFT, y + 38, tr("Siebener Fips (four sevens and an ace): {score} at once.", score=FIPS_SCORE))


def break_even(win: int, loss: int, otherwise: int) -> Fraction:
    """The chance of `win`, against `loss`, that is worth as much as a sure `otherwise`."""
    return Fraction(otherwise - loss, win - loss)


def _odds(page: _Page, y: float) -> None:
    page.heading(_MIDDLE, y, tr("Break-even odds"))
    bid, durch = Contract(3), Contract(3, durch=True)
    for row, (chance, words) in enumerate(
        (
            (
                break_even(bid.score(5), bid.score(0), 0),
                tr("A bid wins one stake or loses two. Make it two times in three, or it loses points."),
            ),
            (
                break_even(durch.score(5), durch.score(0), bid.score(5)),
                tr("A late Durch wins one more stake or loses five. Play on when only top cards are left."),
            ),
        )
    ):
        top = y + 6 + 17.3 * row
        page.box(_MIDDLE, top, 20, 15)
        page.text(_MIDDLE + 10, top + 7.5, str(chance), 17, _BLUE, ha="center", weight="bold")
        page.prose(_MIDDLE + 23, top + 3.4, 38, 13, words)


def bidding_rules(rules: Rules, opponents: Opponents) -> Json:
    """Those for an honest table are shipped, and any others are fitted now."""
    if opponents == _HONEST:
        return thumb.shipped(rules)["rules"]
    from kiebitz.study.fipsen.build_sheet import QUICK_DEALS, fit_all, named

    return named(fit_all(rules, opponents, QUICK_DEALS))


def _bidding(page: _Page, y: float, rules: Rules, opponents: Opponents) -> None:
    page.heading(_LEFT, y, tr("What to bid"))
    page.prose(
        _LEFT,
        y + 7.5,
        116,
        13,
        tr(
            "Top cards are aces and the cards that run down from them without a gap: A K Q is three. Your count is "
            "the length of your longest suit plus all your top cards. Take the first line that fits, and open with its "
            "bid. When outbid, hold or raise with the first of the later ones that keeps you in; after the last, pass."
        ),
    )
    for row, kind in enumerate(thumb.KINDS):
        page.box(_LEFT, y + 30 + _ROW * row, _RIGHT - _LEFT, _ROW, "white" if row % 2 else _TINT)
        page.text(_LEFT + 1.5, y + 30 + _ROW * (row + 0.5), tr(kind), weight="bold")
    for x, (group, entries) in zip((56, 127), bidding_rules(rules, opponents).items(), strict=True):
        page.text(x, y + 22.5, tr(group), 9.5, _BLUE, weight="bold")
        page.text(x, y + 27.3, trc("cheat sheet", "Bid"), 8, _SOFT)
        page.text(x + 27, y + 27.3, tr("If outbid"), 8, _SOFT)
        for row, rule in enumerate(entries):
            middle, passing = y + 30 + _ROW * (row + 0.5), trc("cheat sheet", "Pass")
            first, *later = [bid.title() for bid in rule["bids"]] or [passing]
            page.text(x, middle, first, 8.4, weight="bold")
            page.text(x + 27, middle, ", ".join(later or [passing]), 8)
    page.prose(
        _LEFT,
        y + 103,
        116,
        9,
        tr("These rules are for a table of people who bid what they count, and else pass.")
        if opponents == _HONEST
        else tr("These rules are for these opponents, from your left: {names}.", names=opponents),
        color=_SOFT,
    )


def draw(rules: Rules, opponents: Opponents = _HONEST) -> Figure:
    page = _Page()
    page.text(_LEFT, 18, tr("Fipsen at a glance"), 21, weight="bold")
    page.text(_LEFT, 26, tr("As played in Prisdorf. House rules: {rules}.", rules=rules), 9, _SOFT)
    page.text(_RIGHT, 19, "Kiebitz", 11, _BLUE, ha="right")
    _pack(page, 35, rules)
    _ladder(page, 73, rules)
    _scores(page, 127)
    _odds(page, 127)
    _bidding(page, 175, rules, opponents)
    return page.figure


def write_cheatsheet(path: str | os.PathLike[str], rules: Rules, opponents: Opponents = _HONEST) -> None:
    """Write the page in the format that the file's ending names."""
    kind = Path(path).suffix.lower().removeprefix(".")
    if kind not in FORMATS:
        raise InvalidText(
            tr(
                "{file} must end in one of: {endings}",
                file=quoted(path),
                endings=", ".join(f".{name}" for name in FORMATS),
            ),
            "out",
        )
    fonts = {"pdf.fonttype": 42, "svg.hashsalt": "kiebitz"}
    with matplotlib.style.context(["default", fonts]):
        undated = {"pdf": {"CreationDate": None}, "png": {}}.get(kind, {"Date": None, "Creator": None})
        draw(rules, opponents).savefig(
            file := io.BytesIO(), format=kind.replace("html", "svg"), dpi=200, metadata=undated
        )
    data = file.getvalue()
    if kind == "html":
        picture = data[data.index(b"<svg") :].decode()
        data = _HTML.format(language=current(), title=tr("Fipsen cheat sheet"), picture=picture).encode()
    write_atomically(path, data)
