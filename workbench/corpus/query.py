"""What to search for, and which labels that means."""

import math
import unicodedata
from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any, Self

from workbench.core.errors import PhonotopeError
from workbench.phonology.alphabets import Alphabet
from workbench.phonology.classes import class_test
from workbench.phonology.phones import is_pause, read_phone
from workbench.phonology.trigraphs import as_seen

LabelTest = Callable[[str, Alphabet | None], bool]
"""The alphabet is None for a label that is not on a phone tier."""

_PATTERN_TIMEOUT_S = 0.5
_STRESS_MARKS = set('012ˈˌ"%')


@dataclass(frozen=True)
class Query:
    """Empty fields ask for nothing. The four patterns are written alike:

    - `p t k` is any of these labels, and `AH` also finds `AH0` and `AH1`;
    - `/^s.*/` is a regular expression, which may match anywhere in a label;
    - `[voiced fricative]` is a phonetic class, with alternatives after commas, and `[pause]` is a pause.
    """

    label: str = ""
    previous: str = ""
    following: str = ""
    word: str = ""
    """The word that holds the token."""
    speaker: str = ""
    """Names with commas between them, or `field=value` for those with that metadata."""
    min_ms: float = 0
    max_ms: float = 0
    """0 sets no limit."""
    tier: str = ""
    """By default the phone tier."""

    def __post_init__(self) -> None:
        if not all(
            isinstance(each, str)
            for each in (self.label, self.previous, self.following, self.word, self.speaker, self.tier)
        ):
            raise PhonotopeError("A query's patterns, speaker and tier must be text.")
        if not all(
            isinstance(each, int | float) and 0 <= each < math.inf for each in (self.min_ms, self.max_ms)
        ):
            raise PhonotopeError("A duration must be a number of milliseconds, from 0.")
        if 0 < self.max_ms < self.min_ms:
            raise PhonotopeError("The shortest duration is longer than the longest.")

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        try:
            return cls(**stored)
        except TypeError:
            raise PhonotopeError("This query was saved by a newer Phonotope; update to use it.") from None


def label_test(pattern: str) -> LabelTest:
    pattern = pattern.strip()
    if len(pattern) > 2 and pattern[0] == pattern[-1] == "/":
        return _expression_test(pattern[1:-1])
    if len(pattern) > 2 and (pattern[0], pattern[-1]) == ("[", "]"):
        in_class = class_test(pattern[1:-1])
        return lambda label, alphabet: in_class(
            read_phone(label, alphabet) if alphabet else None, is_pause(label)
        )
    return _listing_test(as_seen(pattern))


def _expression_test(expression: str) -> LabelTest:
    import regex  # Unlike `re`, it can give up on a pattern that would take for ever.

    try:
        compiled = regex.compile(unicodedata.normalize("NFC", expression))
    except regex.error as error:
        raise PhonotopeError(f"/{expression}/ is not a regular expression: {error}.") from None

    def test(label: str, _: Alphabet | None) -> bool:
        try:
            return compiled.search(as_seen(label).strip(), timeout=_PATTERN_TIMEOUT_S) is not None
        except TimeoutError:
            raise PhonotopeError(f"/{expression}/ takes too long to match. Try a simpler one.") from None

    return test


def _listing_test(listing: str) -> LabelTest:
    """Case counts on a phone tier, as it does in SAMPA, and not on others."""
    wanted = {listing, *listing.split(), *listing.replace(",", " ").split()}
    folded = {each.casefold() for each in wanted}
    unstressed = [each for each in wanted if _STRESS_MARKS.isdisjoint(each)]
    spellings = {
        alphabet: {phone.spelling for each in unstressed if (phone := read_phone(each, alphabet))}
        for alphabet in Alphabet
    }

    def test(label: str, alphabet: Alphabet | None) -> bool:
        seen = as_seen(label).strip()
        if alphabet is None:
            return seen.casefold() in folded
        return seen in wanted or bool(
            (phone := read_phone(seen, alphabet)) and phone.spelling in spellings[alphabet]
        )

    return test
