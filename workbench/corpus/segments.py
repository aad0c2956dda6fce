"""The labelled intervals of a corpus, with their speakers and alphabets."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from workbench.core.annotation import Annotation, Tier
from workbench.core.errors import FileError, Problem
from workbench.core.progress import Progress
from workbench.core.tokens import Recording, Token
from workbench.core.wording import listed
from workbench.corpus.pairing import Corpus
from workbench.formats.textgrid import read_textgrid
from workbench.phonology.alphabets import Alphabet
from workbench.phonology.phones import detect_alphabet
from workbench.phonology.tasks import plain_label

PHONE_TIER_NAMES = ("phones", "phone", "phonetic", "mau", "phonemes", "phoneme", "segments", "segment", "phn")
"""Best first, for files that have several."""

_SPEAKER_AND_ROLE = re.compile(r"(?:(?P<speaker>.+) - )?(?P<role>.*)", re.DOTALL)


@dataclass(frozen=True)
class Segmentation:
    """One tier of one recording."""

    recording: Recording
    tier: Tier
    speaker: str
    alphabet: Alphabet

    @property
    def speaker_is_known(self) -> bool:
        return self.speaker != self.recording.name

    def tokens(self) -> list[Token]:
        return [
            Token(self.recording, self.speaker, self.tier.name, start, end, label)
            for start, end, label in self.tier.items
        ]


@dataclass(frozen=True)
class Segments:
    """The chosen tier throughout a corpus."""

    corpus: Corpus
    segmentations: tuple[Segmentation, ...]
    tier_roles: tuple[str, ...]
    """Every interval tier that could be chosen, most widespread first."""


def speaker_and_role(tier_name: str) -> tuple[str | None, str]:
    """Split "Ann - phones", as the Montreal Forced Aligner names the tiers of a dialogue."""
    parts = _SPEAKER_AND_ROLE.fullmatch(plain_label(tier_name))
    assert parts  # The pattern matches any text.
    return parts["speaker"], parts["role"]


def token_tiers(annotation: Annotation, wanted: str | None) -> list[Tier]:
    """Each speaker's tier of the wanted name or, with none given, their phone tier."""
    names = [plain_label(wanted).casefold()] if wanted else PHONE_TIER_NAMES
    chosen: dict[str | None, Tier] = {}
    for name in names:
        for tier in annotation.tiers:
            speaker, role = speaker_and_role(tier.name)
            if tier.kind == "interval" and name in (role.casefold(), plain_label(tier.name).casefold()):
                chosen.setdefault(speaker, tier)
    return list(chosen.values())


def read_segments(corpus: Corpus, tier: str | None, progress: Progress) -> Segments:
    """Read every TextGrid. One that is missing, unreadable or without the tier is reported and left out."""
    progress.begin("Reading TextGrids", len(corpus.recordings))
    found: list[tuple[Recording, Tier, Counter[str]]] = []
    roles: Counter[str] = Counter()
    corpus_labels: Counter[str] = Counter()
    for recording in corpus.recordings:
        try:
            if recording.annotation is None:
                raise FileError(recording.sound, "has no TextGrid of the same name")
            annotation = read_textgrid(recording.annotation)
            roles.update(
                speaker_and_role(each.name)[1] for each in annotation.tiers if each.kind == "interval"
            )
            for each in _required_tiers(recording.annotation, annotation, tier, progress):
                labels = Counter(item.label for item in each.items)
                corpus_labels.update(labels)
                found.append((recording, each, labels))
        except FileError as error:
            progress.report(error.problem)
        progress.advance()

    usual = detect_alphabet(corpus_labels)
    segmentations = tuple(
        Segmentation(recording, each, speaker_of(recording, each.name), detect_alphabet(labels, usual))
        for recording, each, labels in found
    )
    return Segments(corpus, segmentations, tuple(role for role, _ in roles.most_common()))


def _required_tiers(path: Path, annotation: Annotation, wanted: str | None, progress: Progress) -> list[Tier]:
    tiers = token_tiers(annotation, wanted)
    names = [tier.name for tier in annotation.tiers if tier.kind == "interval"]
    if not tiers:
        missing = f"tier '{wanted}'" if wanted else "phone tier (one named 'phones')"
        raise FileError(path, f"has no {missing}; its interval tiers are: {listed(names) or 'none'}")
    for tier in tiers:
        if names.count(tier.name) > 1:
            progress.report(Problem(path, f"has several tiers named '{tier.name}'; the first is used"))
    return tiers


def speaker_of(recording: Recording, tier_name: str) -> str:
    return speaker_and_role(tier_name)[0] or recording.folder_speaker or recording.name
