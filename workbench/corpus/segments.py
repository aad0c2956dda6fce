"""The labelled intervals of a corpus, with their speakers, channels and alphabets."""

from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from workbench.core.annotation import Annotation, Item, Tier
from workbench.core.errors import FileError, Problem
from workbench.core.progress import Progress
from workbench.core.tokens import Recording, Token
from workbench.core.wording import listed
from workbench.corpus.channels import detect_channels
from workbench.corpus.pairing import Corpus
from workbench.corpus.roles import find_tiers, phone_tier_names, speaker_and_role, speaker_of
from workbench.corpus.settings import CorpusSettings, read_settings
from workbench.formats.annotations import read_annotation
from workbench.formats.audio import Sound
from workbench.phonology.alphabets import Alphabet
from workbench.phonology.phones import detect_alphabet


@dataclass(frozen=True)
class Segmentation:
    """One tier of one recording."""

    recording: Recording
    tier: Tier
    speaker: str
    alphabet: Alphabet
    channel: int | None = None

    @property
    def speaker_is_known(self) -> bool:
        return self.speaker != self.recording.name

    def tokens(self) -> list[Token]:
        return [
            Token(self.recording, self.speaker, self.tier.name, *item, self.channel)
            for item in self.tier.items
        ]


@dataclass(frozen=True)
class Segments:
    """The chosen tier throughout a corpus."""

    corpus: Corpus
    segmentations: tuple[Segmentation, ...]
    tier_roles: tuple[str, ...]
    """Every interval tier that could be chosen, most widespread first."""

    def keeping(self, tokens: list[Token] | None) -> Self:
        """Only these tokens, such as the hits of a search, or all if given None."""
        if tokens is None:
            return self
        wanted: defaultdict[tuple[str, str], set[Item]] = defaultdict(set)
        for token in tokens:
            wanted[token.recording.name, token.tier].add(Item(*token.span, token.label))
        kept = (
            replace(
                each, tier=replace(each.tier, items=tuple(item for item in each.tier.items if item in own))
            )
            for each in self.segmentations
            if (own := wanted.get((each.recording.name, each.tier.name)))
        )
        return replace(self, segmentations=tuple(kept))


def read_segments(corpus: Corpus, tier: str | None, progress: Progress) -> Segments:
    """Read every annotation. One that is missing, unreadable or without the tier is reported and left out."""
    settings = read_settings(corpus.folder)
    progress.begin("Reading annotations", len(corpus.recordings))
    found: list[tuple[Recording, Tier, int | None, Counter[str]]] = []
    roles: Counter[str] = Counter()
    corpus_labels: Counter[str] = Counter()
    for recording in corpus.recordings:
        with progress.carrying_on():
            if recording.annotation is None:
                raise FileError(recording.sound, "has no TextGrid of the same name")
            annotation, problems, _ = read_annotation(recording.annotation, recording.sound)
            progress.report(*problems)
            roles.update(
                speaker_and_role(each.name)[1] for each in annotation.tiers if each.kind == "interval"
            )
            tiers = _required_tiers(recording.annotation, annotation, tier, settings, progress)
            for each, channel in zip(tiers, _channels(recording, annotation, tiers, settings), strict=True):
                labels = Counter(item.label for item in each.items)
                corpus_labels.update(labels)
                found.append((recording, each, channel, labels))
        progress.advance()

    usual = detect_alphabet(corpus_labels)
    segmentations = tuple(
        Segmentation(
            recording,
            each,
            speaker_of(recording, each.name),
            settings.alphabet or detect_alphabet(labels, usual),
            channel,
        )
        for recording, each, channel, labels in found
    )
    return Segments(corpus, segmentations, tuple(role for role, _ in roles.most_common()))


def _required_tiers(
    path: Path, annotation: Annotation, wanted: str | None, settings: CorpusSettings, progress: Progress
) -> list[Tier]:
    places = find_tiers(annotation.tiers, [wanted] if wanted else phone_tier_names(settings))
    tiers = [annotation.tiers[place] for place in places.values()]
    names = [tier.name for tier in annotation.tiers if tier.kind == "interval"]
    if not tiers:
        missing = (
            f"tier '{wanted}'" if wanted else f"phone tier (one named '{phone_tier_names(settings)[0]}')"
        )
        raise FileError(path, f"has no {missing}; its interval tiers are: {listed(names) or 'none'}")
    keys = list(map(_tier_key, names))
    for tier in tiers:
        if keys.count(_tier_key(tier.name)) > 1:
            progress.report(Problem(path, f"has several tiers named '{tier.name}'; the first is used"))
    return tiers


def _tier_key(name: str) -> tuple[str | None, str]:
    """Names that `find_tiers` does not tell apart."""
    speaker, role = speaker_and_role(name)
    return speaker, role.casefold()


def _channels(
    recording: Recording, annotation: Annotation, tiers: list[Tier], settings: CorpusSettings
) -> list[int | None]:
    speakers = [speaker_of(recording, tier.name) for tier in tiers]
    # An unreadable sound is reported when it is measured.
    with suppress(FileError):
        detected = detect_channels(recording.sound, annotation)
        if detected or any(settings.speakers.get(speaker, {}).get("channel") for speaker in speakers):
            with Sound(recording.sound) as sound:
                return [settings.channel_of(speaker, sound.channels, detected) for speaker in speakers]
    return [None] * len(tiers)
