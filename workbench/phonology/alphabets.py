"""IPA, ARPAbet and X-SAMPA, and how to spell the last two in the first."""

import re
from enum import StrEnum

from workbench.phonology.trigraphs import as_seen


class Alphabet(StrEnum):
    """In the order that settles a tie: X-SAMPA can spell nearly anything, so it comes last."""

    ARPABET = "ARPAbet"
    IPA = "IPA"
    XSAMPA = "X-SAMPA"


def _table(pairs: str) -> dict[str, str]:
    words = pairs.split()
    return dict(zip(words[::2], words[1::2], strict=True))


_ARPABET = _table("""
    AA ɑ  AE æ  AH ʌ  AO ɔ  AW aʊ  AX ə  AXR ɚ  AY aɪ  EH ɛ  ER ɝ  EY eɪ  IH ɪ  IX ɨ  IY i  OW oʊ  OY ɔɪ
    UH ʊ  UW u  UX ʉ  B b  CH tʃ  D d  DH ð  DX ɾ  EL l̩  EM m̩  EN n̩  ENG ŋ̍  F f  G ɡ  HH h  HV ɦ  JH dʒ
    K k  L l  M m  N n  NG ŋ  NX ɾ̃  P p  Q ʔ  R ɹ  S s  SH ʃ  T t  TH θ  V v  W w  WH ʍ  Y j  Z z  ZH ʒ
""")

_XSAMPA = _table(r"""
    A ɑ  B β  C ç  D ð  E ɛ  F ɱ  G ɣ  H ɥ  I ɪ  J ɲ  K ɬ  L ʎ  M ɯ  N ŋ  O ɔ  P ʋ  Q ɒ  R ʁ  S ʃ  T θ
    U ʊ  V ʌ  W ʍ  X χ  Y ʏ  Z ʒ  @ ə  { æ  } ʉ  1 ɨ  2 ø  3 ɜ  4 ɾ  5 ɫ  6 ɐ  7 ɤ  8 ɵ  9 œ  & ɶ  ? ʔ
    d` ɖ  l` ɭ  n` ɳ  r` ɽ  s` ʂ  t` ʈ  z` ʐ  @` ɚ  3` ɝ  r\` ɻ  h\ ɦ  j\ ʝ  l\ ɺ  p\ ɸ  r\ ɹ  s\ ɕ  v\ ʋ
    x\ ɧ  z\ ʑ  B\ ʙ  G\ ɢ  H\ ʜ  I\ ɨ  J\ ɟ  K\ ɮ  L\ ʟ  M\ ɰ  N\ ɴ  O\ ʘ  R\ ʀ  U\ ʉ  X\ ħ  @\ ɘ  3\ ɞ
    ?\ ʕ  <\ ʢ  >\ ʡ  !\ ǃ  |\ ǀ  |\|\ ǁ  =\ ǂ  b_< ɓ  d_< ɗ  g_< ɠ  J\_< ʄ  G\_< ʛ
    : ː  :\ ˑ  " ˈ  % ˌ  ' ʲ  _j ʲ  _h ʰ  _w ʷ  _> ʼ  _G ˠ  _?\ ˤ  _n ⁿ  _l ˡ  ` ˞
""") | {
    "_0": "\N{COMBINING RING BELOW}",
    "_v": "\N{COMBINING CARON BELOW}",
    "_t": "\N{COMBINING DIAERESIS BELOW}",
    "_k": "\N{COMBINING TILDE BELOW}",
    "_d": "\N{COMBINING BRIDGE BELOW}",
    "_a": "\N{COMBINING INVERTED BRIDGE BELOW}",
    "_m": "\N{COMBINING SQUARE BELOW}",
    "_+": "\N{COMBINING PLUS SIGN BELOW}",
    "_-": "\N{COMBINING MINUS SIGN BELOW}",
    "_r": "\N{COMBINING UP TACK BELOW}",
    "_o": "\N{COMBINING DOWN TACK BELOW}",
    "_}": "\N{COMBINING LEFT ANGLE ABOVE}",
    "_^": "\N{COMBINING INVERTED BREVE BELOW}",
    "=": "\N{COMBINING VERTICAL LINE BELOW}",
    "_=": "\N{COMBINING VERTICAL LINE BELOW}",
    "~": "\N{COMBINING TILDE}",
    "_~": "\N{COMBINING TILDE}",
}
# After a vowel these mark tone, length or quality. After a consonant, as in k_x, they are tied to it.
_XSAMPA_VOWEL_MARKS = r"""(?<=[aeiouyAEIMOQUVY@{}&1236789:~])(?:_[BLMHTFR/\\AqOcxX"])+"""
_XSAMPA_TIE = r"(?<=[^_])_(?=.)"
_XSAMPA_SYMBOL = re.compile(
    "|".join([_XSAMPA_VOWEL_MARKS, *map(re.escape, sorted(_XSAMPA, key=len, reverse=True)), _XSAMPA_TIE])
)

_ARPABET_STRESS = re.compile(r"(?:(?<=^[AEIOU][A-Z])|(?<=^AXR))[012]$")
"""Only vowels take stress: V1 is some user's first vowel, not a stressed [v]."""
# Kaldi's aligners mark a phone's place in its word: beginning, inside, end or singleton.
_WORD_POSITION = re.compile(r"(?<=.)_[BIES]$")
_STRESS_AND_TIES = dict.fromkeys(map(ord, "ˈˌ\u0361\u035c"))


def plain_spelling(label: str, alphabet: Alphabet) -> str:
    """One spelling for a phone in its own alphabet, without stress or tie bars."""
    label = label.strip()
    if alphabet is Alphabet.ARPABET:
        return _ARPABET_STRESS.sub("", _WORD_POSITION.sub("", label.upper()))
    if alphabet is Alphabet.XSAMPA:
        return label.lstrip('"%')
    return as_seen(label).translate(_STRESS_AND_TIES).replace("g", "ɡ").replace(":", "ː")


def to_ipa(spelling: str, alphabet: Alphabet) -> str:
    """Respell a plain spelling. What the alphabet lacks comes out as something that is not IPA."""
    if alphabet is Alphabet.ARPABET:
        return _ARPABET.get(spelling, "")
    if alphabet is Alphabet.XSAMPA:
        return _XSAMPA_SYMBOL.sub(lambda symbol: _XSAMPA.get(symbol[0], ""), spelling).replace("g", "ɡ")
    return spelling
