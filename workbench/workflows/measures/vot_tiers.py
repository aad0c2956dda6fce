"""Estimates of voice onset time as a tier, for the user to correct."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from workbench.core.annotation import Item
from workbench.core.progress import Progress
from workbench.core.tokens import Token
from workbench.core.wording import counted
from workbench.formats.annotations import read_annotation
from workbench.workflows.features.measuring import Measured
from workbench.workflows.writing.tiers import TierWriter, speaker_prefix

VOT_TIER = "vot"
LEAD_MARK = " lead"
"""Ends the label of a stop whose voicing begins before its burst, as an interval cannot be negative."""


class Release(NamedTuple):
    token: Token
    interval: Item


@dataclass
class VotTiers:
    folder: Path
    files: int = 0
    numbered: int = 0

    @property
    def summary(self) -> str:
        done = f"Wrote the tier '{VOT_TIER}' to {counted(self.files, 'TextGrid')} in {self.folder}."
        kept = f"In {self.numbered:,} another tier had that name and is kept; the new one is numbered."
        return f"{done} {kept}" if self.numbered else done


def releases_in(batch: Measured, columns: list[str]) -> Iterator[Release]:
    estimates = batch.values[:, [columns.index("burst_ms"), columns.index("vot_ms")]].tolist()
    for token, (burst_ms, vot_ms) in zip(batch.tokens, estimates, strict=True):
        if math.isfinite(vot_ms):
            burst_s = token.start_s + burst_ms / 1000
            start, end = sorted(round(time_s, 6) for time_s in (burst_s, burst_s + vot_ms / 1000))
            yield Release(token, Item(start, end, token.label + (LEAD_MARK if vot_ms < 0 else "")))


def write_vot_tiers(releases: list[Release], folder: Path, progress: Progress) -> VotTiers:
    """A tier of that name may have been corrected, so it is never replaced."""
    outcome, writer = VotTiers(folder), TierWriter(folder)
    progress.begin("Writing tiers", len(releases))
    for recording, own in groupby(releases, lambda release: release.token.recording):
        tiers: dict[str, list[Item]] = {}
        for token, interval in own:
            tiers.setdefault(speaker_prefix(token.tier) + VOT_TIER, []).append(interval)
        with progress.carrying_on():
            assert recording.annotation  # Tokens come from one.
            annotation = read_annotation(recording.annotation, recording.sound).annotation
            outcome.numbered += writer.write(recording, annotation, tiers) != list(tiers)
            outcome.files += 1
        progress.advance(sum(map(len, tiers.values())))
    return outcome
