"""Finding tokens in the index. A pattern is tried once for each different label, not for each token."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from workbench.core.errors import PhonotopeError
from workbench.core.tokens import Token
from workbench.core.wording import listed
from workbench.corpus.index import ALPHABETS, Index
from workbench.corpus.pairing import plain_name
from workbench.corpus.query import Query, label_test

Items = NDArray[np.int64]
"""Places in the index's arrays."""

COLUMNS = (
    "file",
    "speaker",
    "tier",
    "start_s",
    "end_s",
    "label",
    "duration_ms",
    "previous_label",
    "next_label",
    "word",
)

_CONTEXT_ITEMS = 3
_TOLERANCE_MS = 1e-6


@dataclass(frozen=True, eq=False)
class Hits:
    index: Index
    query: Query
    items: Items

    def __len__(self) -> int:
        return len(self.items)

    def taking(self, rows: NDArray[np.int64] | NDArray[np.bool_] | slice) -> Self:
        return replace(self, items=self.items[rows])

    def carried_to(self, new: Index) -> Self:
        """The same tokens after edits, with their present times and labels, less those that are gone."""
        old = self.index
        if new is old or not len(self) or not len(new.starts):
            return replace(self, index=new, items=self.items if new is old else self.items[:0])
        tier_of = {
            (row.recording.name, row.name): place for place, row in reversed(list(enumerate(new.tiers)))
        }
        tiers = np.array([tier_of.get((row.recording.name, row.name), -1) for row in old.tiers])[
            old.tier_of[self.items]
        ]
        label_of = {label: number for number, label in enumerate(new.labels)}
        labels = np.array([label_of.get(label, -1) for label in old.labels])[old.label_of[self.items]]
        starts, ends = old.starts[self.items], old.ends[self.items]
        middle = np.searchsorted(new.places, tiers + 1j * (starts + ends) / 2, side="right") - 1
        # A boundary may have been dragged past the middle, so the neighbours are candidates too.
        candidates = np.clip(middle + np.array([[0], [-1], [1]]), 0, len(new.starts) - 1)
        touches = (
            (new.tier_of[candidates] == tiers)
            & (new.starts[candidates] <= ends)
            & (new.ends[candidates] >= starts)
        )
        kept = np.sum(
            [
                new.starts[candidates] == starts,
                new.ends[candidates] == ends,
                new.label_of[candidates] == labels,
            ],
            axis=0,
        )
        best = np.argmax(touches * (1 + kept), axis=0), np.arange(len(self))
        items = candidates[best][touches[best]]
        return replace(self, index=new, items=items[np.sort(np.unique(items, return_index=True)[1])])

    def neighbours(self, step: int) -> NDArray[np.int32]:
        """The label some items further on, or the empty one past the tier's end."""
        index, other = self.index, np.clip(self.items + step, 0, max(len(self.index.label_of) - 1, 0))
        is_there = (other == self.items + step) & (index.tier_of[other] == index.tier_of[self.items])
        return np.where(is_there, index.label_of[other], 0)

    @cached_property
    def words(self) -> NDArray[np.int32]:
        """The label of the word around each token's middle."""
        index = self.index
        tiers, middles = (
            index.word_tier_of[index.tier_of[self.items]],
            (index.starts[self.items] + index.ends[self.items]) / 2,
        )
        found = np.searchsorted(index.places, tiers + 1j * middles, side="right") - 1
        return np.where(
            (found >= 0) & (index.tier_of[found] == tiers) & (middles <= index.ends[found]),
            index.label_of[found],
            0,
        )

    @property
    def durations_ms(self) -> NDArray[np.float64]:
        return 1000 * (self.index.ends[self.items] - self.index.starts[self.items])

    def column(self, name: str) -> NDArray[np.float64] | NDArray[np.object_]:
        """One of `COLUMNS`."""
        values, texts = self._coded(name)
        return values.astype(np.float64) if texts is None else np.array(texts, object)[values]

    def sorted_by(self, name: str, *, descending: bool = False) -> Self:
        values, texts = self._coded(name)
        if texts is not None and name != "file":
            rank_of = {text: rank for rank, text in enumerate(sorted(set(texts), key=plain_name))}
            values = np.array([rank_of[text] for text in texts], np.int64)[values]
        return self.taking(np.argsort(-values if descending else values, kind="stable"))

    def _coded(self, name: str) -> tuple[NDArray[Any], list[str] | None]:
        """A column as numbers, and the text that each stands for if it is text."""
        index, items = self.index, self.items
        match name:
            case "file":
                return index.tier_of[items], [row.recording.name for row in index.tiers]
            case "speaker":
                return index.tier_of[items], [row.speaker for row in index.tiers]
            case "tier":
                return index.tier_of[items], [row.name for row in index.tiers]
            case "start_s" | "end_s":
                return (index.starts if name == "start_s" else index.ends)[items], None
            case "duration_ms":
                return self.durations_ms.round(6), None
            case "word":
                return self.words, index.labels
        return self.neighbours({"previous_label": -1, "label": 0, "next_label": 1}[name]), index.labels

    def context(self, row: int) -> tuple[str, str, str]:
        """The labels before one hit, those after it, and its word."""
        one, labels = self.taking(slice(row, row + 1)), self.index.labels
        before, after = (
            " ".join(labels[one.neighbours(step)[0]] or "·" for step in steps)
            for steps in (range(-_CONTEXT_ITEMS, 0), range(1, _CONTEXT_ITEMS + 1))
        )
        return before, after, labels[one.words[0]]

    def token(self, row: int) -> Token:
        index, item = self.index, self.items[row]
        recording, _, tier, speaker = index.tiers[index.tier_of[item]]
        span = float(index.starts[item]), float(index.ends[item])
        return index.token(recording, speaker, tier, span, index.labels[index.label_of[item]])

    def tokens(self) -> list[Token]:
        """By recording, channel and time, as corpus jobs take them."""
        order = {recording.name: place for place, recording in enumerate(self.index.corpus.recordings)}
        tokens = map(self.token, range(len(self)))
        return sorted(
            tokens, key=lambda token: (order[token.recording.name], token.channel or 0, token.start_s)
        )


def search(index: Index, query: Query) -> Hits:
    """With no pattern for the label, every labelled item counts."""
    tiers = index.tiers_named([query.tier], points_too=True) if query.tier else index.phone_tiers
    if not len(tiers):
        wanted = f"a tier '{query.tier}'" if query.tier else "a phone tier"
        raise PhonotopeError(
            f"No recording has {wanted}. The tiers are: {listed(list(index.tier_names)) or 'none'}."
        )
    if query.speaker.strip():
        speakers = _speakers(index, query.speaker)
        tiers = tiers[[index.tiers[each].speaker in speakers for each in tiers.tolist()]]
    hits = Hits(index, query, np.flatnonzero(index.items_on(tiers)))
    if query.label.strip():
        hits = hits.taking(_matching(hits, index.label_of[hits.items], query.label))
    else:
        hits = hits.taking(
            np.array([bool(label.strip()) for label in index.labels])[index.label_of[hits.items]]
        )
    if query.min_ms or query.max_ms:
        durations = hits.durations_ms
        hits = hits.taking(
            (durations >= query.min_ms - _TOLERANCE_MS)
            & (durations <= (query.max_ms or np.inf) + _TOLERANCE_MS)
        )
    for pattern, step in ((query.previous, -1), (query.following, 1)):
        if pattern.strip():
            hits = hits.taking(_matching(hits, hits.neighbours(step), pattern))
    if query.word.strip():
        if not len(index.word_tiers):
            raise PhonotopeError("No recording has a word tier. Say which it is under Speakers and tiers.")
        hits = hits.taking(_matching(hits, hits.words, query.word, as_phones=False))
    return hits


def hint_for_no_hits(index: Index, query: Query) -> str:
    """If the label's pattern alone finds nothing, say what the tier has instead."""
    everything = search(index, Query(tier=query.tier))
    if not query.label.strip() or len(search(index, Query(query.label, tier=query.tier))):
        return ""
    counts = np.bincount(index.label_of[everything.items], minlength=1)
    commonest = [index.labels[label] for label in np.argsort(-counts)[:8] if counts[label]]
    return f"No label on this tier matches '{query.label}'. Its commonest are {listed(commonest) or 'empty'}."


def _matching(
    hits: Hits, labels: NDArray[np.int32], pattern: str, *, as_phones: bool = True
) -> NDArray[np.bool_]:
    index, test = hits.index, label_test(pattern)
    readings = [*ALPHABETS, None]
    reading_of = np.full(len(index.tiers), len(ALPHABETS), np.int64)
    if as_phones:
        # Asking for a class says that the tier holds phones, whatever its name.
        phones = slice(None) if pattern.strip().startswith("[") else index.phone_tiers
        reading_of[phones] = index.alphabet_of[phones]
    codes = labels.astype(np.int64) * len(readings) + reading_of[index.tier_of[hits.items]]
    matches = np.zeros(len(index.labels) * len(readings), np.bool_)
    matches[codes] = True
    for code in np.flatnonzero(matches).tolist():
        matches[code] = test(index.labels[code // len(readings)], readings[code % len(readings)])
    return matches[codes]


def _speakers(index: Index, wanted: str) -> set[str]:
    field, has_field, value = (plain_name(part.strip()) for part in wanted.partition("="))
    names = {plain_name(name.strip()) for name in (wanted, *wanted.split(","))}
    everyone = {row.speaker for row in index.tiers}

    def has_value(speaker: str) -> bool:
        return any(
            (plain_name(key), plain_name(own)) == (field, value)
            for key, own in index.settings.metadata_of(speaker).items()
        )

    if found := {each for each in everyone if plain_name(each) in names or (has_field and has_value(each))}:
        return found
    raise PhonotopeError(f"No speaker is '{wanted}'. The speakers are: {listed(sorted(everyone))}.")
