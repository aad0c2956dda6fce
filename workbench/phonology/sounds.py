"""A label as a sound that can be compared across corpora: its IPA symbol and its broad class."""

import unicodedata
from typing import NamedTuple

from workbench.phonology.alphabets import Alphabet, to_ipa
from workbench.phonology.classes import CLASSES
from workbench.phonology.phones import Phone, is_pause, read_phone
from workbench.phonology.trigraphs import as_seen

OTHER = "other"
KINDS = ("vowel", "fricative", "nasal", "stop", "approximant", "affricate", OTHER)
VOICINGS = ("vowel", "voiceless consonant", "voiced consonant", OTHER)

# ARPAbet has no schwa but an unstressed AH.
_REDUCED = {"AH0": "ə", "ER0": "ɚ"}
_BY_SONORITY = ("vowel", "approximant", "nasal", "fricative", "affricate", "stop", OTHER)


class SpeechSound(NamedTuple):
    label: str
    alphabet: Alphabet | None
    phone: Phone | None
    symbol: str
    """In IPA without stress, or the label itself if it is no phone. A pause has none."""

    def plain(self) -> "SpeechSound":
        """Named without its marks of length, tone, nasality and so on."""
        return self._replace(symbol=self.phone.letters) if self.phone else self

    @property
    def kind(self) -> str:
        """Taps and trills count as approximants."""
        if not self.phone:
            return OTHER
        tests = CLASSES | {"approximant": CLASSES["sonorant"]}
        return next((kind for kind in KINDS[:-1] if tests[kind](self.phone)), OTHER)

    @property
    def voicing(self) -> str:
        if not self.phone or self.phone.voiced is None:
            return OTHER
        return VOICINGS[0 if self.phone.is_vowel else 1 + self.phone.voiced]

    @property
    def rank(self) -> tuple[int, bool, str]:
        """From vowels to stops, and voiced before voiceless."""
        return _BY_SONORITY.index(self.kind), not (self.phone and self.phone.voiced), self.symbol


def speech_sound(label: str, alphabet: Alphabet | None) -> SpeechSound:
    """The alphabet is None for a label that is not meant as a phone."""
    if not (alphabet and (phone := read_phone(label, alphabet))):
        return SpeechSound(label, alphabet, None, "" if is_pause(label) else as_seen(label).strip())
    reduced = _REDUCED.get(label.strip().upper()[:3]) if alphabet is Alphabet.ARPABET else None
    symbol = reduced or unicodedata.normalize("NFC", to_ipa(phone.spelling, alphabet))
    return SpeechSound(label, alphabet, phone, symbol)
