"""Every item of a corpus in flat arrays, with each tier's speaker, role and alphabet."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from workbench.core.annotation import Annotation
from workbench.core.tokens import Recording, Span, Token
from workbench.corpus.entries import ITEM, Entry, TierFacts, Vocabulary
from workbench.corpus.pairing import Corpus
from workbench.corpus.roles import (
    find_tiers,
    phone_tier_names,
    speaker_and_role,
    speaker_of,
    word_tier_for,
    word_tier_names,
)
from workbench.corpus.settings import CorpusSettings
from workbench.phonology.alphabets import Alphabet
from workbench.phonology.phones import likeliest_alphabet, read_phone

ALPHABETS = list(Alphabet)


class TierRow(NamedTuple):
    recording: Recording
    entry: Entry
    name: str
    speaker: str


@dataclass
class Speaker:
    recordings: int = 0
    duration_s: float = 0
    channels: set[int] = field(default_factory=set)
    """Those that were detected."""


class Index:
    """It never changes, so any thread may read it. Recordings that have no entry yet are left out."""

    def __init__(
        self, corpus: Corpus, entries: dict[str, Entry], vocabulary: Vocabulary, settings: CorpusSettings
    ) -> None:
        self.corpus, self.settings = corpus, settings
        self.entries, self.labels = dict(entries), list(vocabulary)
        self.indexed = [(each, entries[each.name]) for each in corpus.recordings if each.name in entries]
        self.tiers = [
            TierRow(recording, entry, tier.name, speaker_of(recording, tier.name))
            for recording, entry in self.indexed
            for tier in entry.tiers
        ]
        items = np.frombuffer(b"".join(entry.items for _, entry in self.indexed), ITEM)
        self.starts, self.ends, self.label_of = (
            items["start"],
            items["end"],
            np.ascontiguousarray(items["label"]),
        )
        sizes = np.array([tier.items for _, entry in self.indexed for tier in entry.tiers], np.int64)
        self.tier_of = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
        self._found: dict[tuple[tuple[str, ...], bool], NDArray[np.int64]] = {}
        self.phone_tiers = self.tiers_named(phone_tier_names(settings))
        self.word_tiers = self.tiers_named(word_tier_names(settings))
        self.alphabet, self.alphabet_of = self._alphabets()

    def prepared(self) -> Self:
        """Work out now what is otherwise left until it is asked for, perhaps on the window's thread."""
        _ = self.speakers, self.tier_names, self.word_tier_of, self.places
        return self

    def is_of(self, corpus: Corpus, entries: dict[str, Entry], settings: CorpusSettings) -> bool:
        return (self.corpus, self.entries, self.settings) == (corpus, entries, settings)

    def with_annotations(self, annotations: dict[str, Annotation]) -> "Index":
        """As if these recordings' files held these annotations."""
        vocabulary = {label: number for number, label in enumerate(self.labels)}
        shown = {
            name: self.entries[name].showing(each, vocabulary)
            for name, each in annotations.items()
            if name in self.entries
        }
        return Index(self.corpus, self.entries | shown, vocabulary, self.settings) if shown else self

    def tiers_named(self, names: Sequence[str], *, points_too: bool = False) -> NDArray[np.int64]:
        """Each speaker's tier with the earliest of the names, in every recording."""
        if (key := (tuple(names), points_too)) not in self._found:
            # Most files of a corpus have the same tiers.
            places = cache(
                lambda tiers: sorted(
                    find_tiers(
                        [TierFacts(name, kind, 0) for name, kind in tiers], names, points_too=points_too
                    ).values()
                )
            )
            found: list[int] = []
            first = 0
            for _, entry in self.indexed:
                found += [first + place for place in places(tuple(tier[:2] for tier in entry.tiers))]
                first += len(entry.tiers)
            self._found[key] = np.array(found, np.int64)
        return self._found[key]

    def channel_of(self, recording: Recording, speaker: str) -> int | None:
        entry = self.entries.get(recording.name)
        return (
            self.settings.channel_of(speaker, entry.sound.channels, entry.channels)
            if entry and entry.sound
            else None
        )

    def token(self, recording: Recording, speaker: str, tier: str, span: Span, label: str) -> Token:
        return Token(recording, speaker, tier, *span, label, self.channel_of(recording, speaker))

    def items_on(self, tiers: NDArray[np.int64]) -> NDArray[np.bool_]:
        is_chosen = np.zeros(len(self.tiers), np.bool_)
        is_chosen[tiers] = True
        return is_chosen[self.tier_of]

    def _alphabets(self) -> tuple[Alphabet, NDArray[np.int64]]:
        """The corpus's, and each tier's as its place in `ALPHABETS`."""
        if chosen := self.settings.alphabet:
            return chosen, np.full(len(self.tiers), ALPHABETS.index(chosen))
        phones = self.items_on(self.phone_tiers)
        labels, tiers = self.label_of[phones], self.tier_of[phones]
        readable = np.zeros((len(ALPHABETS), len(self.labels)))
        for label in np.flatnonzero(np.bincount(labels)).tolist():
            readable[:, label] = [read_phone(self.labels[label], each) is not None for each in ALPHABETS]
        read = np.array([np.bincount(tiers, row[labels], len(self.tiers)) for row in readable]).T
        totals = np.bincount(tiers, minlength=len(self.tiers))
        usual = likeliest_alphabet(read.sum(axis=0).tolist(), len(labels), None)
        alphabets = np.full(len(self.tiers), ALPHABETS.index(usual))
        doubtful = np.flatnonzero(read[:, ALPHABETS.index(usual)] < read.max(axis=1, initial=0))
        alphabets[doubtful] = [
            ALPHABETS.index(likeliest_alphabet(read[each].tolist(), totals[each], usual)) for each in doubtful
        ]
        return usual, alphabets

    @cached_property
    def word_tier_of(self) -> NDArray[np.int64]:
        """For each tier, the word tier of the same speaker and recording, or -1."""
        places = cache(
            lambda kinds: [
                word_tier_for([TierFacts(name, kind, 0) for name, kind in kinds], own, self.settings)
                for own, _ in kinds
            ]
        )
        found: list[int] = []
        for _, entry in self.indexed:
            found += [
                -1 if place is None else len(found) + place
                for place in places(tuple(tier[:2] for tier in entry.tiers))
            ]
        return np.array(found, np.int64)

    @cached_property
    def places(self) -> NDArray[np.complex128]:
        """Each item's tier and start as a complex number, which NumPy orders by one, then the other."""
        return self.tier_of + 1j * self.starts

    @cached_property
    def speakers(self) -> dict[str, Speaker]:
        speakers: dict[str, Speaker] = {}
        for recording, entry in self.indexed:
            named = [name for tier in entry.tiers if (name := speaker_and_role(tier.name)[0])]
            for name in dict.fromkeys(named or [speaker_of(recording, "")]):
                speaker = speakers.setdefault(name, Speaker())
                speaker.recordings += 1
                speaker.duration_s += entry.sound.duration_s if entry.sound else 0
                speaker.channels.update([entry.channels[name]] if name in entry.channels else [])
        return speakers

    @cached_property
    def tier_names(self) -> Counter[str]:
        """Without their speakers, and in how many recordings each is."""
        return Counter(
            role
            for _, entry in self.indexed
            for role in dict.fromkeys(speaker_and_role(tier.name)[1] for tier in entry.tiers)
        )

    def names_of(self, tiers: NDArray[np.int64]) -> list[str]:
        return list(dict.fromkeys(speaker_and_role(self.tiers[each].name)[1] for each in tiers.tolist()))
