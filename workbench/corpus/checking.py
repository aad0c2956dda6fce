"""Looking a corpus over for what would spoil an analysis."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.core.errors import FileError, Problem
from workbench.core.progress import Progress
from workbench.core.tokens import Recording, Span
from workbench.core.wording import counted
from workbench.corpus.entries import Entry
from workbench.corpus.index import ALPHABETS, Index
from workbench.corpus.indexer import file_stamp
from workbench.corpus.roles import speaker_and_role
from workbench.formats.audio import Sound
from workbench.phonology.phones import is_pause, read_phone

_LENGTH_TOLERANCE_S = 0.05
_OVERLAP_TOLERANCE_S = 1e-6
_FULL_SCALE = 0.999
_CLIPPED_RUN = 3
"""Samples in a row. A peak that was only normalised to full scale has one or two."""
_VALUES_PER_READ = 1 << 20


class Finding(NamedTuple):
    kind: str
    path: Path
    text: str
    recording: Recording | None = None
    tier: str | None = None
    span: Span | None = None
    """The first place, if there are several."""

    def cells(self, folder: Path) -> list[str]:
        name = self.path.relative_to(folder) if self.path.is_relative_to(folder) else self.path
        return [self.kind, str(name), f"{self.span[0]:.3f}" if self.span else "", self.text]


def summary(findings: list[Finding]) -> str:
    kinds = ", ".join(
        f"{kind.lower()} ({count:,})" for kind, count in Counter(each.kind for each in findings).items()
    )
    return f"{counted(len(findings), 'finding')}: {kinds}." if findings else "The check found nothing wrong."


Heard = dict[tuple[Recording, str], list[Finding]]
"""What listening found, by the recording and its file's stamp. It takes most of a check's time."""


def check(
    index: Index, unpaired: list[Problem], progress: Progress, heard: Heard | None = None
) -> list[Finding]:
    """Recordings in `heard` are not listened to again, and the others are added to it."""
    heard = {} if heard is None else heard
    findings = [Finding("Unpaired file", problem.path, problem.cause) for problem in unpaired]
    findings += [*_missing_tiers(index), *_unknown_labels(index), *_overlaps(index)]
    progress.begin("Listening for clipping", len(index.indexed))
    for recording, entry in index.indexed:
        findings += _file_findings(recording, entry)
        if entry.sound:
            if (key := (recording, file_stamp(recording.sound))) not in heard:
                heard[key] = list(_clipping(recording, progress))
            findings += heard[key]
        progress.advance()
    return sorted(findings, key=lambda finding: finding.kind)


def _file_findings(recording: Recording, entry: Entry) -> Iterator[Finding]:
    for cause in entry.sound_problems:
        yield Finding("Damaged file", recording.sound, cause, recording)
    if recording.annotation is None:
        yield Finding("Unpaired file", recording.sound, "has no annotation of the same name", recording)
        return
    for cause in entry.annotation_problems:
        yield Finding("Damaged file", recording.annotation, cause, recording)
    if (
        entry.sound
        and entry.end_s is not None
        and abs(entry.end_s - entry.sound.duration_s) > _LENGTH_TOLERANCE_S
    ):
        text = f"ends at {entry.end_s:.3f} s, and its sound at {entry.sound.duration_s:.3f} s"
        first, last = sorted((entry.end_s, entry.sound.duration_s))
        yield Finding("Length mismatch", recording.annotation, text, recording, None, (first, last))


def _missing_tiers(index: Index) -> Iterator[Finding]:
    """The phone tier, the word tier if any file has one, and every other that most files have."""
    annotated = [(recording, entry) for recording, entry in index.indexed if entry.end_s is not None]
    roles = {"phone": index.phone_tiers} | ({"word": index.word_tiers} if len(index.word_tiers) else {})
    having = {
        role: {index.tiers[each].recording.name for each in tiers.tolist()} for role, tiers in roles.items()
    }
    in_roles = {name for tiers in roles.values() for name in index.names_of(tiers)}
    usual = [
        name
        for name, count in index.tier_names.items()
        if 2 * count > len(annotated) and name not in in_roles
    ]
    for recording, entry in annotated:
        own = {speaker_and_role(tier.name)[1] for tier in entry.tiers}
        missing = [f"a {role} tier" for role, names in having.items() if recording.name not in names]
        if missing := missing + [f"the tier '{name}'" for name in usual if name not in own]:
            yield Finding(
                "Missing tier",
                recording.annotation or recording.sound,
                f"lacks {' and '.join(missing)}",
                recording,
            )


def _unknown_labels(index: Index) -> Iterator[Finding]:
    items = np.flatnonzero(index.items_on(index.phone_tiers))
    codes = index.label_of[items].astype(np.int64) * len(ALPHABETS) + index.alphabet_of[index.tier_of[items]]
    readings = (
        (code, index.labels[code // len(ALPHABETS)], ALPHABETS[code % len(ALPHABETS)])
        for code in np.unique(codes).tolist()
    )
    items = items[
        np.isin(
            codes,
            [
                code
                for code, label, alphabet in readings
                if not is_pause(label) and not read_phone(label, alphabet)
            ],
        )
    ]
    for item, count in _first_of_each(items, index.label_of[items]):
        alphabet = ALPHABETS[index.alphabet_of[index.tier_of[item]]]
        text = f"'{index.labels[index.label_of[item]]}' is no phone of {alphabet} ({count:,} in the corpus)"
        yield _at_item(index, item, "Unknown label", text)


def _overlaps(index: Index) -> Iterator[Finding]:
    is_overlapped = (index.starts[1:] < index.ends[:-1] - _OVERLAP_TOLERANCE_S) & (
        index.tier_of[1:] == index.tier_of[:-1]
    )
    for noun, items in (
        ("overlap", np.flatnonzero(is_overlapped) + 1),
        ("reversed interval", np.flatnonzero(index.ends < index.starts)),
    ):
        for item, count in _first_of_each(items, index.tier_of[items]):
            yield _at_item(index, item, "Overlap", f"has {counted(count, noun)}")


def _first_of_each(items: NDArray[np.int64], groups: NDArray[np.integer]) -> Iterator[tuple[int, int]]:
    _, firsts, counts = np.unique(groups, return_index=True, return_counts=True)
    return zip(items[firsts].tolist(), counts.tolist(), strict=True)


def _at_item(index: Index, item: int, kind: str, text: str) -> Finding:
    recording, _, tier, _ = index.tiers[index.tier_of[item]]
    span = float(index.starts[item]), float(index.ends[item])
    return Finding(
        kind, recording.annotation or recording.sound, f"tier '{tier}': {text}", recording, tier, span
    )


def _clipping(recording: Recording, progress: Progress) -> Iterator[Finding]:
    first_s, places = None, 0
    try:
        with Sound(recording.sound) as sound:
            step = max(_VALUES_PER_READ // sound.channels, 1)
            for start in range(0, sound.frames, step):
                progress.check()
                block = sound.read_channels(start - 1, min(start + step, sound.frames) + _CLIPPED_RUN - 1)
                if max(block.max(), -block.min()) >= _FULL_SCALE:
                    runs = _run_starts(block)
                    places += len(runs)
                    if first_s is None and len(runs):
                        first_s = (start + int(runs[0])) / sound.sample_rate
    except FileError as error:
        yield Finding("Damaged file", recording.sound, error.cause, recording)
    if first_s is not None:
        yield Finding(
            "Clipping",
            recording.sound,
            f"is clipped in {counted(places, 'place')}",
            recording,
            None,
            (first_s, first_s),
        )


def _run_starts(block: NDArray[np.float32]) -> NDArray[np.int64]:
    """The block has one frame before those that count, and enough after them to end a run."""
    is_full = np.abs(block) >= _FULL_SCALE
    count = len(block) - _CLIPPED_RUN
    starts_run = np.logical_and.reduce(
        [~is_full[:count], *(is_full[n + 1 : n + 1 + count] for n in range(_CLIPPED_RUN))]
    )
    return np.flatnonzero(starts_run.any(axis=1))
