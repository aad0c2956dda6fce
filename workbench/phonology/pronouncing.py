"""English pronunciations in ARPAbet: looked up, built from known parts, or guessed from the spelling."""

import re
import unicodedata
from collections.abc import Callable

Pronunciation = tuple[str, ...]
LookUp = Callable[[str], list[Pronunciation]]

_VOWELS = "AA AE AH AO AW AY EH ER EY IH IY OW OY UH UW"
_CONSONANTS = "B CH D DH F G HH JH K L M N NG P R S SH T TH V W Y Z ZH"
ENGLISH_PHONES = frozenset(f"{_VOWELS} {_CONSONANTS}".split())

_LONGEST_WORD = 40
_SIBILANTS = {"S", "Z", "SH", "ZH", "CH", "JH"}
_VOICELESS = {"P", "T", "K", "F", "TH", "S", "SH", "CH"}
_ENDINGS = {
    "'ll": "AH0 L",
    "'d": "D",
    "'ve": "AH0 V",
    "ing": "IH0 NG",
    "in": "IH0 N",
    "ly": "L IY0",
    "ness": "N AH0 S",
    "less": "L AH0 S",
    "ment": "M AH0 N T",
    "ful": "F AH0 L",
    "able": "AH0 B AH0 L",
    "est": "AH0 S T",
    "eth": "AH0 TH",
    "ish": "IH0 SH",
    "er": "ER0",
    "y": "IY0",
}
_BEGINNINGS = {
    "un": "AH0 N",
    "re": "R IY0",
    "dis": "D IH0 S",
    "mis": "M IH0 S",
    "non": "N AA2 N",
    "pre": "P R IY0",
}
_SHORTEST_PART = 4

_LONG = "(?=[^aeiouwxyr](?:e[sd]?|ing)$)"
_RULES = """
    tion>SH AH N; sion>ZH AH N; ture>CH ER; [ct]ious>SH AH S; ous$>AH S; eigh>EY; igh>AY; [ao]ugh>AO;
    tch>CH; sch>SH; chr>K R; ch>CH; sh>SH; ph>F; th>TH; wh>W; ck>K; ^gh>G; gh>; ^[kg]n>N; ^wr>R; ^ps>S;
    dg>JH; ng>NG; nk>NG K; qu>K W; ^x>Z; x>K S; mb$>M; c(?=[eiy])>S; g(?=[ey])>JH; [cq]>K; j>JH;
    (?<=[^aeiou])le$>AH L; (?<=[aeioubdglmnrvwy])s$>Z; (?<=[aeiou])h(?![aeiouy])>; h>HH; ee|ea|ie|ey$>IY;
    oo|ew|ue|eu>UW; a[iy]|e[iy]>EY; o[iy]>OY; oa|oe|ow$>OW; o[uw]>AW; a[uw]>AO; (?<=...)[ao]r$>ER;
    ar(?![aeiouyr])>AA R; or>AO R; [eiu]r(?!r)>ER; ^y|y(?=[aeiou])>Y; a_>EY; e_>IY; [iy]_>AY; o_>OW;
    u_>UW; (?<=..[^aeiou])e(?=[sd]?$)>; a$>AH; [eiy]$>IY; o$>OW; u$>UW; i(?=[aou])>IY;
    (?<=...)[aeo](?=[lmns]$)>AH; o(?=[^aeiou][aeiou])>OW; u(?=[^aeiou][aeiou])>UW; a>AE; e>EH; [iy]>IH;
    o>AA; u>AH;
"""
"""Letters and their sounds, the first that matches. An underscore stands for what makes a vowel long."""
_SPELLINGS = [
    (re.compile(letters.replace("_", _LONG)), tuple(phones.split()))
    for letters, phones in re.findall(r"(\S+)>([A-Z ]*);", _RULES)
]


def without_stress(phones: Pronunciation) -> Pronunciation:
    return tuple(phone.rstrip("012") for phone in phones)


def guess_pronunciations(word: str, look_up: LookUp) -> list[Pronunciation]:
    """For a lower-case word that the dictionary lacks. There are none for one in another script."""
    plain = "".join(
        each for each in unicodedata.normalize("NFKD", word.casefold()) if not unicodedata.combining(each)
    )
    letters = plain.replace("'", "")
    if not re.fullmatch(f"[a-z]{{1,{_LONGEST_WORD}}}", letters):
        return []
    if built := look_up(plain) or _from_parts(plain, look_up) or look_up(letters):
        return built
    if not re.search("[aeiouy]", letters):
        return [tuple(phone for letter in letters for phone in look_up(f"{letter}.")[0]), _sounded(letters)]
    return [_sounded(letters)]


def _from_parts(word: str, look_up: LookUp) -> list[Pronunciation]:
    for ending in ("'s", "s", "es", "ed", *_ENDINGS):
        stem = word.removesuffix(ending)
        if stem != word and len(stem) > 2:
            for spelling in (stem, f"{stem}e", re.sub("i$", "y", stem), re.sub(r"(.)\1$", r"\1", stem)):
                if known := look_up(spelling):
                    return [(*phones, *_ending(ending, phones[-1]).split()) for phones in known]
    for beginning, sound in _BEGINNINGS.items():
        if word.startswith(beginning) and (known := look_up(word.removeprefix(beginning))):
            return [(*sound.split(), *phones) for phones in known]
    for cut in range(len(word) - _SHORTEST_PART, _SHORTEST_PART - 1, -1):
        if (first := look_up(word[:cut])) and (second := look_up(word[cut:])):
            return [first[0] + second[0], _sounded(word.replace("'", ""))]
    return []


def _ending(ending: str, after: str) -> str:
    if ending in _ENDINGS:
        return _ENDINGS[ending]
    if ending == "ed":
        return "IH0 D" if after in ("T", "D") else "T" if after in _VOICELESS else "D"
    return "IH0 Z" if after in _SIBILANTS else "S" if after in _VOICELESS else "Z"


def _sounded(letters: str) -> Pronunciation:
    phones: list[str] = []
    at = 0
    while at < len(letters):
        matches = ((found, sound) for pattern, sound in _SPELLINGS if (found := pattern.match(letters, at)))
        found, sound = next(matches, (None, (letters[at].upper(),)))
        at = found.end() if found else at + 1
        phones += (phone for phone in sound if [phone] != phones[-1:])
    return tuple(phones) or ("AH",)
