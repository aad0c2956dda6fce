"""Phonetic classes by name, such as "voiced fricative"."""

from collections.abc import Callable

from workbench.core.errors import PhonotopeError
from workbench.phonology.phones import Phone

_Test = Callable[[Phone], bool]

_STOPS = "pbtdʈɖcɟkɡqɢʔʡɓɗʄɠʛ"
_FRICATIVES = "ɸβfvθðszʃʒʂʐɕʑçʝxɣχʁħʕʜʢhɦɧɬɮʍ"
_SIBILANTS = "szʃʒʂʐɕʑ"
_NASALS = "mɱnɳɲŋɴ"
_LATERALS = "lɭʎʟɺɬɮ"
_RHOTICS = "rɾɽɹɻʀɺ"
_CLICKS = "ʘǀǃǂǁ"

_CONSONANTS = {
    "nasal": _NASALS,
    "sibilant": _SIBILANTS,
    "lateral": _LATERALS,
    "approximant": "ʋɹɻjɰlɭʎʟwɥ",
    "glide": "jɰwɥ",
    "liquid": _RHOTICS + "lɭʎʟ",
    "rhotic": _RHOTICS,
    "trill": "ʙrʀ",
    "tap": "ⱱɾɽɺ",
    "click": _CLICKS,
    "implosive": "ɓɗʄɠʛ",
    "obstruent": _STOPS + _FRICATIVES + _CLICKS,
    "labial": "pbmʙɸβɓʘɱⱱfvʋwʍɥ",
    "bilabial": "pbmʙɸβɓʘ",
    "labiodental": "ɱⱱfvʋ",
    "dental": "θðǀ",
    "alveolar": "tdnrɾszɬɮɹlɺɗǁǃ",
    "postalveolar": "ʃʒɕʑ",
    "retroflex": "ʈɖɳɽʂʐɻɭ",
    "palatal": "cɟɲçʝjʎʄɥǂ",
    "velar": "kɡŋxɣɰʟɠwʍ",
    "uvular": "qɢɴʀχʁʛ",
    "pharyngeal": "ħʕʜʢʡ",
    "glottal": "ʔhɦ",
}
"""Judged by the last letter, so that an affricate has its fricative's place."""

_VOWELS = {
    "high": "iyɨʉɯuɪʏʊᵻᵿɩɷ",
    "mid": "eøɘɵɤoəɛœɜɞʌɔɚɝ",
    "low": "æɐaɶɑɒ",
    "front": "iyɪʏɩeøɛœæaɶ",
    "central": "ɨʉᵻᵿɘɵəɜɞɐɚɝ",
    "back": "ɯuʊɷɤoʌɔɑɒ",
    "rounded": "yʉuʏʊᵿɷøɵoœɞɔɶɒ",
    "unrounded": "iɨɯɪᵻɩeɘɤəɛɜʌɚɝæɐaɑ",
}
"""Judged by the first letter, so that a diphthong has its nucleus's quality."""

_MARKS = {
    "aspirated": "ʰʱ",
    "ejective": "ʼ",
    "breathy": "ʱ\N{COMBINING DIAERESIS BELOW}",
    "creaky": "\N{COMBINING TILDE BELOW}",
    "long": "ː",
    "nasalised": "\N{COMBINING TILDE}",
    "labialised": "ʷ",
    "palatalised": "ʲ",
    "velarised": "ˠ",
    "pharyngealised": "ˤˁ",
}
"""Judged by what the label shows, so ARPAbet's P is plain."""


def _is_affricate(phone: Phone) -> bool:
    return len(phone.letters) > 1 and phone.letters[-2] in _STOPS and phone.letters[-1] in _FRICATIVES


def _ending_in(letters: str) -> _Test:
    return lambda phone: not phone.is_vowel and phone.letters[-1] in letters


def _starting_with(letters: str) -> _Test:
    return lambda phone: phone.letters[0] in letters


def _marked(marks: str) -> _Test:
    return lambda phone: not phone.marks.isdisjoint(marks)


def _unmarked(marks: str) -> _Test:
    return lambda phone: phone.marks.isdisjoint(marks)


CLASSES: dict[str, _Test] = {
    "vowel": lambda phone: phone.is_vowel,
    "consonant": lambda phone: not phone.is_vowel,
    "voiced": lambda phone: phone.voiced is True,
    "voiceless": lambda phone: phone.voiced is False,
    "stop": _ending_in(_STOPS),
    "fricative": lambda phone: _ending_in(_FRICATIVES)(phone) and not _is_affricate(phone),
    "affricate": _is_affricate,
    "sonorant": lambda phone: not CLASSES["obstruent"](phone),
    **{name: _ending_in(letters) for name, letters in _CONSONANTS.items()},
    **{name: _starting_with(letters) for name, letters in _VOWELS.items()},
    "monophthong": lambda phone: phone.is_vowel and len(set(phone.letters)) == 1,
    "diphthong": lambda phone: phone.is_vowel and len(set(phone.letters)) > 1,
    **{name: _marked(marks) for name, marks in _MARKS.items()},
    "unaspirated": lambda phone: not phone.is_vowel and not CLASSES["aspirated"](phone),
    "short": _unmarked("ːˑ"),
    "oral": lambda phone: not CLASSES["nasalised"](phone) and not CLASSES["nasal"](phone),
    "plain": _unmarked("".join(_MARKS.values())),
}
PAUSE = "pause"

GROUPS = {
    "Kind": ("consonant", "vowel", "obstruent", "sonorant"),
    "Voicing": ("voiced", "voiceless"),
    "Manner": (
        *("stop", "fricative", "affricate", "sibilant", "nasal", "approximant", "glide"),
        *("liquid", "lateral", "rhotic", "trill", "tap", "click", "implosive"),
    ),
    "Place": (
        *("labial", "bilabial", "labiodental", "dental", "alveolar", "postalveolar"),
        *("retroflex", "palatal", "velar", "uvular", "pharyngeal", "glottal"),
    ),
    "Vowel": (*_VOWELS, "monophthong", "diphthong"),
    "Diacritics": (*_MARKS, "unaspirated", "short", "oral", "plain"),
}
"""The classes as a menu offers them."""

_SYNONYMS = {
    "plosive": "stop",
    "unvoiced": "voiceless",
    "flap": "tap",
    "close": "high",
    "open": "low",
    "silence": PAUSE,
    **{name.replace("ised", "ized"): name for name in _MARKS},
}


def class_test(description: str) -> Callable[[Phone | None, bool], bool]:
    """Whether a phone, or a pause, has all the words of one alternative: "voiced stop, nasal, pause"."""
    parts = description.casefold().replace(" or ", ",").split(",")
    alternatives = [list(map(_known, part.split())) for part in parts if part.strip()]

    def test(phone: Phone | None, is_pause: bool) -> bool:
        return any(
            all(is_pause if word == PAUSE else phone and CLASSES[word](phone) for word in words)
            for words in alternatives
        )

    return test


def _known(word: str) -> str:
    for form in (word, word.removesuffix("s")):
        if (name := _SYNONYMS.get(form, form)) in CLASSES or name == PAUSE:
            return name
    raise PhonotopeError(f"'{word}' is not a phonetic class. These are: {', '.join([*CLASSES, PAUSE])}.")
