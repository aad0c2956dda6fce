"""The ways to say a number in English. The sound decides among them."""

import re
from collections.abc import Iterator

Reading = tuple[str, ...]

_AMOUNT = r"(?:(?:\d{1,3}(?:,\d{3}){1,4}(?!\d)|\d{1,15})(?:\.\d{1,15})?|(?<![\w.])\.\d{1,15})"
"""A longer row of digits is taken as several numbers."""
_SCALES = "thousand|million|billion|trillion"
_FORMS = (
    rf"[$£€] ?{_AMOUNT}(?: (?:{_SCALES})\b)?",
    r"\d{1,2}:\d\d(?!\d)",
    rf"{_AMOUNT}(?:(?:st|nd|rd|th|'?s)\b)?",
)
NUMERAL = f"(?a:{'|'.join(_FORMS)})"

_PARTS = re.compile(rf"([$£€]?) ?([\d,]*)(?:([.:])(\d+))? ?({_SCALES})?(.*)")
_MONEY = {
    "$": ("dollar", "cent", "cents"),
    "£": ("pound", "penny", "pence"),
    "€": ("euro", "cent", "cents"),
}


def numeral_readings(numeral: str) -> list[Reading]:
    """For a lower-case match of `NUMERAL`, likeliest first."""
    readings = (tuple(re.findall("[a-z]+", words)) for words in _said(numeral))
    return list(dict.fromkeys(readings))


def _said(numeral: str) -> Iterator[str]:
    parts = _PARTS.fullmatch(numeral)
    assert parts  # It is wider than NUMERAL.
    currency, whole, mark, fraction, scale, ending = parts.groups("")
    digits = whole.replace(",", "") or "0"
    if currency:
        yield from _money(currency, int(digits), fraction, scale)
    elif mark == ":":
        hour, minutes = _words(int(digits)), _words(int(fraction))
        if int(fraction):
            yield f"{hour} {'oh' * (int(fraction) < 10)} {minutes}"
        else:
            yield from (hour, f"{hour} oh clock", f"{hour} hundred")
    elif fraction:
        yield from _decimals(int(digits), fraction)
    elif ending in ("st", "nd", "rd", "th"):
        yield from _casually(_words(int(digits), "ordinal"))
    elif ending:
        yield re.sub("ys$", "ies", _words(int(digits), "year") + "s").replace("xs", "xes")
    else:
        if len(whole) == 4 and whole[0] != "0":
            yield _words(int(digits), "year")
        yield from _casually(_words(int(digits)))
        if len(digits) > 2 or digits[0] == "0":
            yield from _one_by_one(digits)


def _words(number: int, kind: str = "cardinal") -> str:
    from num2words import num2words

    return num2words(number, to=kind)


def _casually(words: str) -> Iterator[str]:
    """With and without "and", and "a hundred" beside "one hundred"."""
    for each in (words.replace(" and ", " "), words):
        yield each
        yield re.sub(f"^one (?=hundred|{_SCALES})", "a ", each)


def _one_by_one(digits: str) -> Iterator[str]:
    words = " ".join(_words(int(digit)) for digit in digits)
    yield from (words, words.replace("zero", "oh"))


def _decimals(whole: int, fraction: str) -> Iterator[str]:
    for before in _casually(_words(whole)) if whole else ("zero", "", "nought"):
        yield from (f"{before} point {after}" for after in _one_by_one(fraction))


def _money(currency: str, whole: int, fraction: str, scale: str) -> Iterator[str]:
    unit, small_unit, small_units = _MONEY[currency]
    if scale or len(fraction) not in (0, 2):
        for amount in _decimals(whole, fraction) if fraction else _casually(_words(whole)):
            yield from (f"{amount} {scale} {unit}s", f"{amount} {scale} {unit}")
        return
    units, cents = unit if whole == 1 else f"{unit}s", int(fraction or 0)
    small = f"{_words(cents)} {small_unit if cents == 1 else small_units}"
    if cents and not whole:
        yield small
    for amount in _casually(_words(whole)):
        if cents:
            yield from (f"{amount} {units} and {small}", f"{amount} {units} {small}")
            yield from (f"{amount} {_words(cents)}", f"{amount} {units} {_words(cents)}")
        else:
            yield from (f"{amount} {units}", f"{amount} {unit}")
