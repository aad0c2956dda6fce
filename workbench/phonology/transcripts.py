"""From English as it is written to the words that may have been said."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from workbench.phonology.numerals import NUMERAL, Reading, numeral_readings

_ABBREVIATIONS = {
    "mr": "mister",
    "mrs": "missus",
    "ms": "miz",
    "dr": "doctor|drive",
    "st": "saint|street",
    "prof": "professor",
    "jr": "junior",
    "sr": "senior",
    "mt": "mount",
    "capt": "captain",
    "lt": "lieutenant",
    "sgt": "sergeant",
    "ave": "avenue|ave",
    "rd": "road",
    "dept": "department",
    "approx": "approximately",
    "vs": "versus",
    "etc": "et cetera",
    "e.g.": "for example|e. g.",
    "i.e.": "that is|i. e.",
    "km": "kilometers|kilometer",
    "kg": "kilograms|kilogram",
    "cm": "centimeters|centimeter",
    "mph": "miles per hour|m. p. h.",
    "lb": "pounds|pound",
    "lbs": "pounds",
    "oz": "ounces|ounce",
    "ft": "feet|foot|fort",
    "hz": "hertz",
    "&": "and",
    "%": "percent",
    "@": "at",
    "+": "plus",
    "°": "degrees",
}
_LONGEST_ACRONYM = 5
_PLAIN_MARKS = str.maketrans("’‘ʼ`´‐‑−", "'''''---", "\u00ad\u200b\ufeff")
_LETTER = r"(?:[^\W\d_]|[\u0300-\u036f])"
_TOKEN = re.compile(
    rf"(?P<note>\[[^\[\]\n]{{1,60}}\]|<[^<>\n]{{1,60}}>|\{{[^{{}}\n]{{1,60}}\}})"
    rf"|(?P<numeral>{NUMERAL})"
    rf"|(?:[a-z]\.){{2,}}"
    rf"|{_LETTER}+(?:'{_LETTER}+)*"
    rf"|[&%@+°]",
    re.IGNORECASE,
)


class Written(NamedTuple):
    """A word, number or sign of a transcript."""

    text: str
    readings: tuple[Reading, ...]
    """The ways to say it, in lower case. A letter's name is the letter and a full stop."""

    @property
    def is_note(self) -> bool:
        """Such as [laughs]: it stands for a sound that is no word."""
        return self.text[0] in "[<{"


def read_transcript(text: str) -> list[Written]:
    """Punctuation is dropped, and hyphens part words."""
    plain = unicodedata.normalize("NFKC", text.translate(_PLAIN_MARKS))
    has_case = not plain.isupper()
    return [Written(found[0], tuple(_readings(found, has_case))) for found in _TOKEN.finditer(plain)]


def _readings(found: re.Match[str], has_case: bool) -> Iterator[Reading]:
    word = found[0].lower()
    if found["note"]:
        yield (found[0],)
    elif found["numeral"]:
        yield from numeral_readings(word)
    elif word in _ABBREVIATIONS:
        yield from (tuple(reading.split()) for reading in _ABBREVIATIONS[word].split("|"))
    elif "." in word:
        yield _spelled(word)
    else:
        yield (word,)
        is_capitals = has_case and found[0].isupper() and word.isascii() and word.isalpha()
        if is_capitals and 1 < len(word) <= _LONGEST_ACRONYM:
            yield _spelled(word)


def _spelled(word: str) -> Reading:
    return tuple(f"{letter}." for letter in word if letter != ".")
