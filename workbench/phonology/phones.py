"""Reading a label as a phone."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

from workbench.phonology.alphabets import Alphabet, plain_spelling, to_ipa

_VOWELS = set("iyɨʉɯuɪʏʊeøɘɵɤoəɛœɜɞʌɔæɐaɶɑɒɚɝᵻᵿɩɷ")
_VOICED = set("bdɖɟɡɢmɱnɳɲŋɴʙrʀⱱɾɽβvðzʒʐʝɣʁʕʢɦɮʋɹɻjɰlɭʎʟɺwɥʑɓɗʄɠʛ")
_VOICELESS = set("ptʈckqʔʡɸfθsʃʂçxχħʜhɬʍɕɧʘǀǃǂǁ")
_OFFGLIDES = set("jwɥɹ")
_LIGATURES = str.maketrans({"ʧ": "tʃ", "ʤ": "dʒ", "ʦ": "ts", "ʣ": "dz", "ʨ": "tɕ", "ʥ": "dʑ", "ɫ": "lˠ"})
_DEVOICING_MARKS = {"\N{COMBINING RING BELOW}", "\N{COMBINING RING ABOVE}"}
_VOICING_MARK = "\N{COMBINING CARON BELOW}"
_MODIFIER_CATEGORIES = {"Lm", "Mn", "Sk", "No"}
_MAX_LETTERS = 3

_PAUSE = re.compile(r"|sil|sp|spn|pau|epi|h#|[#_*.]+|<.*>|\[.{3,}\]|\{.+\}", re.IGNORECASE | re.DOTALL)

_CLEAR_LEAD = 0.2
"""The share of a tier's labels by which an alphabet must beat the corpus's to be chosen instead."""


@dataclass(frozen=True)
class Phone:
    spelling: str
    """In the label's own alphabet, without stress."""
    letters: str
    """In IPA, without diacritics."""
    is_vowel: bool
    voiced: bool | None
    """None for a sequence of voiced and voiceless parts, such as [nt]."""
    marks: frozenset[str]
    """Its diacritics and modifier letters, in IPA."""


def is_pause(label: str) -> bool:
    """Empty, or an aligner's mark for silence or noise."""
    return _PAUSE.fullmatch(label.strip()) is not None


@lru_cache(maxsize=65536)
def read_phone(label: str, alphabet: Alphabet) -> Phone | None:
    """The phone that a label names, or None if it names no single phone."""
    if is_pause(label):
        return None
    spelling = plain_spelling(label, alphabet)
    ipa = to_ipa(spelling, alphabet).translate(_LIGATURES)
    decomposed = unicodedata.normalize("NFD", ipa).replace("c\N{COMBINING CEDILLA}", "ç").replace("g", "ɡ")
    letters = "".join(c for c in decomposed if unicodedata.category(c) not in _MODIFIER_CATEGORIES)
    if not 0 < len(letters) <= _MAX_LETTERS:
        return None
    is_vowel = letters[0] in _VOWELS
    if not set(letters) <= (_VOWELS | _OFFGLIDES if is_vowel else _VOICED | _VOICELESS):
        return None
    marks = frozenset(decomposed).difference(letters)
    return Phone(spelling, letters, is_vowel, _voicing(letters, marks), marks)


def _voicing(letters: str, marks: frozenset[str]) -> bool | None:
    if marks & _DEVOICING_MARKS:
        return False
    if _VOICING_MARK in marks or _VOICELESS.isdisjoint(letters):
        return True
    return False if _VOICELESS.issuperset(letters) else None


def detect_alphabet(labels: Counter[str], usual: Alphabet | None = None) -> Alphabet:
    read = [sum(count for label, count in labels.items() if read_phone(label, each)) for each in Alphabet]
    return likeliest_alphabet(read, labels.total(), usual)


def likeliest_alphabet(read: list[int], total: int, usual: Alphabet | None) -> Alphabet:
    """From how many labels each alphabet reads. A short tier says little, so `usual` wins a near tie."""
    counts = dict(zip(Alphabet, read, strict=True))
    best = max(Alphabet, key=counts.__getitem__)
    return usual if usual and counts[best] - counts[usual] <= _CLEAR_LEAD * total else best
