"""What players call the suits and ranks, in English and at Austrian, German and Hungarian tables.

The German words of a written game are here too.
"""

import difflib
import unicodedata
from collections.abc import Iterable, Mapping

TRUMP = "trump"  # stands for a suit until it is known

# The suits S H C D and the ranks A T K Q J 9 8 7, as each notation prints them.
PRINTED = {
    "german": ("Pik Herz Treff Karo", "Ass Zehner König Dame Bube Neuner Achter Siebener"),
    "doppeldeutsch": ("Grün Herz Eichel Schelle", "Sau Zehner König Ober Unter Neuner Achter Siebener"),
    "hungarian": ("zöld piros makk tök", "ász tízes király felső alsó kilences nyolcas hetes"),
}
SUIT_WORDS = {
    "S": "spades spade Pik Schippe Schippen Grün Gruen Laub Blatt Gras zöld levél",
    "H": "hearts heart Herz Rot piros szív",
    "C": "clubs club Treff Kreuz Eichel Eicheln makk",
    "D": "diamonds diamond Karo Caro Schelle Schellen Schelln Schell tök",
    TRUMP: "trump trumps Atout Trumpf adu",
}
RANK_WORDS = {
    "A": "ace Ass As Sau Daus ász disznó",
    "T": "ten Zehner Zehn 10er tízes tíz",
    "K": "king König Koenig király",
    "Q": "queen Dame Ober felső dáma",
    "J": "jack knave Bube Buben Bub Bua Bauer Junge Unter Wenzel alsó bubi",
    "9": "nine Neuner Neun 9er kilences IX",
    "8": "eight Achter Acht 8er nyolcas VIII",
    "7": "seven Siebener Sieben 7er hetes VII",
}

# The German keys of a record's lines, with commas between them.
KEY_WORDS = {
    "name": "mein Name, Spieler, Spielerin",
    "opp_name": "Name des Gegners, Name der Gegnerin, Name Gegner, Gegnername, sein Name, ihr Name",
    "left_name": "Name links",
    "across_name": "Name gegenüber, Name gegenueber",
    "right_name": "Name rechts",
    "rules": "Regeln",
    "game_points": "Spielpunkte, meine Spielpunkte",
    "opp_game_points": "Spielpunkte des Gegners, Spielpunkte Gegner, seine Spielpunkte, ihre Spielpunkte",
    "opponents": "Mitspieler",
    "level": "Stufe",
    "dealer": "Geber, Geberin, Teiler, Teilerin, gegeben, gegeben hat, es gibt",
    "trump": "Atout, Trumpf, Atoutkarte, Trumpfkarte, Atoutfarbe, Trumpffarbe, aufgeschlagen",
    "hand": "Blatt, mein Blatt, Karten, meine Karten, meine Hand, Handkarten",
    "opp_hand": "Blatt des Gegners, Karten des Gegners, Hand des Gegners, Blatt der Gegnerin, Karten der Gegnerin, "
    "Gegnerkarten, sein Blatt, seine Karten, seine Hand, ihr Blatt, ihre Karten, ihre Hand",
    "stock": "Talon, Stapel",
    "hints": "Hinweise, Vermutung, Vermutungen",
    "result": "Ergebnis, Resultat",
    "seat": "Platz, mein Platz, Sitz",
    "hands": "Blätter, Blaetter, Hände, Haende, alle Karten",
    "auction": "Reizung, Reizen, gereizt, Gebote",
    "declarer": "Alleinspieler, Alleinspielerin, Spielmacher",
    "took_skat": "Skat genommen, Skat aufgenommen",
    "discard": "gedrückt, gedrueckt, drücken, druecken, abgelegt",
    "contract": "Kontrakt, Ansage, Spielansage",
}
# Before the first deal these give a name. Later they begin a trick.
NAME_WORDS = {"name": "ich me", "opp_name": "Gegner Gegnerin opp opponent"}
PLAYER_WORDS = {"me": "ich mich", "left": "links", "across": "gegenüber gegenueber", "right": "rechts"}
# The verbs of a trick, beside those of a move. German sets their prefixes apart: "sagt … an", "hebe … ab".
TRICK_WORDS = {
    "draw": "ziehe zog ziehen gezogen nachgezogen hebe hob heben gehoben abheben abgehoben bekomme kriege kaufe "
    "gekauft",
    "marry": "sage sagt sagte meldete",
    "exchange": "tauschte raubte",
    "close": "drehte deckte sperre",
    "give": "gebe geb gibt gab werfe wirft warf",
    "": "an aus ab nach auf ein habe hab hat Stich steche stich sticht stach gestochen übersteche übersticht "
    "trumpfe trumpft zugeben zugegeben abgeworfen bediene bedient schmiere schmiert nehme nimmt antworte "
    "antwortet spiel spielte ausgespielt lege legt darauf danach einen eine einem einer Talon vom",
}
RESULT_WORDS = {
    "win": "win wins won gewinne gewinnt gewann gewonnen schreibe schreibt bekomme bekommt mache macht",
    "lose": "lose loses lost verliere verliert verlor verloren",
    "": "for game point points für fuer mit der die habe hat Punkt Punkte Punkten Spielpunkt Spielpunkte "
    "Spielpunkten",
}


def fold(word: str) -> str:
    """A word without its letter case and accents."""
    letters = unicodedata.normalize("NFD", word.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def meanings(words: Mapping[str, str]) -> dict[str, str]:
    """From meanings with their spellings to each folded spelling with its meaning."""
    return {fold(word): meaning for meaning, spellings in words.items() for word in spellings.split()}


def nearest(word: str, spellings: Iterable[str]) -> str | None:
    """The spelling that a word is most likely a slip for."""
    known = {fold(spelling): spelling for spelling in spellings if len(spelling) > 2}
    close = difflib.get_close_matches(fold(word[:40]), known, n=1, cutoff=0.7) if len(word) > 2 else []
    return known[close[0]] if close else None


SUIT_LETTERS = meanings({suit: suit for suit in "SHCD"})
SUIT_SIGNS = meanings({"S": "♠ ♤", "H": "♥ ♡ ❤", "C": "♣ ♧", "D": "♦ ♢"})
SUIT_NAMES = meanings(SUIT_WORDS)
RANK_LETTERS = meanings({rank: rank for rank in "AKQJ987"} | {"T": "T 10"})
# Initials of the names. They go only with a suit's name or symbol: "DS" is no card, and "so" is a word.
RANK_INITIALS = meanings({"T": "Z X", "Q": "D O F", "J": "B U"})
RANK_NAMES = meanings(RANK_WORDS)
HUNGARIAN_SUITS = {fold(word) for word in PRINTED["hungarian"][0].split()}
