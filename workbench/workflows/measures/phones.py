"""Which phone each token is, for the measures that suit only stops or vowels."""

from collections.abc import Callable, Sequence
from pathlib import Path

from workbench.core.progress import Progress
from workbench.core.tokens import Recording, Token
from workbench.corpus.pairing import Corpus
from workbench.corpus.roles import speaker_and_role
from workbench.corpus.segments import Segments, read_segments
from workbench.phonology.phones import Phone, read_phone

_STOPS = set("pbtdʈɖcɟkɡqɢɓɗʄɠʛ") | {"kp", "ɡb"}
"""The glottal stop has no release burst, and an affricate's would be followed by its friction."""


def is_stop(phone: Phone | None) -> bool:
    return phone is not None and phone.letters in _STOPS


def phone_reader(
    tokens: Sequence[Token], folder: Path, segments: Segments | None, progress: Progress
) -> Callable[[Token], Phone | None]:
    """A label alone does not tell: T is a stop in ARPAbet and a fricative in X-SAMPA. Its whole tier does."""
    read = [segments] if segments else _segments_of(tokens, folder, progress)
    alphabets = {
        (each.recording.sound, each.tier.name): each.alphabet for some in read for each in some.segmentations
    }

    def phone_of(token: Token) -> Phone | None:
        alphabet = alphabets.get((token.recording.sound, token.tier))
        return read_phone(token.label, alphabet) if alphabet else None

    return phone_of


def _segments_of(tokens: Sequence[Token], folder: Path, progress: Progress) -> list[Segments]:
    by_role: dict[str, dict[Recording, None]] = {}
    for token in tokens:
        by_role.setdefault(speaker_and_role(token.tier)[1], {})[token.recording] = None
    return [
        read_segments(Corpus(folder, folder, tuple(own)), role, progress) for role, own in by_role.items()
    ]
