"""Whose tier it is, and whether it holds phones or words, going by its name."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Protocol

from workbench.core.tokens import Recording
from workbench.corpus.settings import CorpusSettings
from workbench.phonology.tasks import plain_label

_PHONE_TIERS = ("phones", "phone", "phonetic", "mau", "phonemes", "phoneme", "segments", "segment", "phn")
_WORD_TIERS = ("words", "word", "ort-mau", "ort", "wrd", "orthography", "text")
"""Best first, for files that have several."""

_SPEAKER_AND_ROLE = re.compile(r"(?:(?P<speaker>.+) - )?(?P<role>.*)", re.DOTALL)


class NamedTier(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def kind(self) -> str: ...


@lru_cache(maxsize=65536)
def speaker_and_role(tier_name: str) -> tuple[str | None, str]:
    """Split "Ann - phones", as the Montreal Forced Aligner names the tiers of a dialogue."""
    parts = _SPEAKER_AND_ROLE.fullmatch(plain_label(tier_name))
    assert parts  # The pattern matches any text.
    return parts["speaker"], parts["role"]


def speaker_of(recording: Recording, tier_name: str) -> str:
    return speaker_and_role(tier_name)[0] or recording.folder_speaker or recording.name


def phone_tier_names(settings: CorpusSettings) -> tuple[str, ...]:
    """The user's choice first. A file that lacks it may still have a tier of a usual name."""
    return (*filter(None, [settings.phone_tier]), *_PHONE_TIERS)


def word_tier_names(settings: CorpusSettings) -> tuple[str, ...]:
    return (*filter(None, [settings.word_tier]), *_WORD_TIERS)


def find_tiers(
    tiers: Sequence[NamedTier], names: Sequence[str], *, points_too: bool = False
) -> dict[str | None, int]:
    """For each speaker, the place of their tier with the earliest of the names."""
    chosen: dict[str | None, int] = {}
    for name in names:
        wanted = plain_label(name).casefold()
        for place, tier in enumerate(tiers):
            speaker, role = speaker_and_role(tier.name)
            if (points_too or tier.kind == "interval") and wanted in (
                role.casefold(),
                plain_label(tier.name).casefold(),
            ):
                chosen.setdefault(speaker, place)
    return chosen


def word_tier_for(tiers: Sequence[NamedTier], tier_name: str, settings: CorpusSettings) -> int | None:
    """The same speaker's words. A second alignment's `phones 2` goes with its `words 2`."""
    names, (speaker, role) = word_tier_names(settings), speaker_and_role(tier_name)
    if (number := role.rpartition(" ")[2]).isdecimal():
        names = (*(f"{name} {number}" for name in names), *names)
    return find_tiers(tiers, names).get(speaker)
