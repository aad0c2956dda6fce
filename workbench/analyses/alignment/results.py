"""What the aligner is asked and what it answers. The sender imports this without the numerical code."""

from dataclasses import dataclass, field

from workbench.core.annotation import Item
from workbench.core.parameters import Parameters, parameter
from workbench.core.tokens import Span

NOTES_TIER, SPEECH_TIER = "alignment notes", "speech"
UNKNOWN_SOUND = "spn"
"""The phone of a word that has no pronunciation, as the Montreal Forced Aligner labels it."""

_MOST_WORDS_QUOTED = 12


@dataclass(frozen=True)
class Utterance:
    text: str
    span: Span | None = None
    """None means the whole recording."""
    speaker: str | None = None
    channel: int | None = None


@dataclass(frozen=True)
class Pauses(Parameters):
    shortest_pause_ms: int = parameter(250, low=20, high=10_000, unit="ms", help="Shortest silence")
    shortest_speech_ms: int = parameter(80, low=10, high=10_000, unit="ms", help="Shortest speech")


@dataclass
class Alignment:
    """Of one utterance."""

    words: list[Item] = field(default_factory=list)
    phones: list[Item] = field(default_factory=list)
    remarks: list[Item] = field(default_factory=list)
    """Stretches to check, each with the reason: words not found, speech not transcribed, doubtful fits."""
    guesses: dict[str, str] = field(default_factory=dict)
    """The words that no dictionary has, and the phones that were used."""
    missed: int = 0
    """How many of the transcript's words got no place."""


def not_found(words: list[str]) -> str:
    """The remark on words of the transcript that got no place."""
    if len(words) <= _MOST_WORDS_QUOTED:
        return f"not found in the sound: {' '.join(words)}"
    half = _MOST_WORDS_QUOTED // 2
    return f"{len(words):,} words not found in the sound: {' '.join([*words[:half], '…', *words[-half:]])}"
