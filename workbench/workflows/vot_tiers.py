"""Estimates of voice onset time as a tier, for the user to correct."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from workbench.core.annotation import Annotation, Item, interval_tier
from workbench.core.errors import FileError
from workbench.core.progress import Progress
from workbench.core.tokens import Recording, Token
from workbench.core.wording import counted
from workbench.corpus.pairing import is_textgrid
from workbench.corpus.segments import speaker_and_role
from workbench.formats.textgrid import parse_textgrid, textgrid_bytes, textgrid_content
from workbench.store.safe_write import check_writable, write_safely
from workbench.store.versions import keep_version
from workbench.workflows.measuring import Measured

VOT_TIER = "vot"
LEAD_MARK = " lead"
"""Ends the label of a stop whose voicing begins before its burst, as an interval cannot be negative."""


class Release(NamedTuple):
    token: Token
    interval: Item


@dataclass
class VotTiers:
    folder: Path
    written: int = 0
    left: int = 0

    @property
    def summary(self) -> str:
        done = f"Wrote the tier '{VOT_TIER}' to {counted(self.written, 'TextGrid')} in {self.folder}."
        return f"{done} Left as they are: {self.left:,} that had one already." if self.left else done


def check_tier_folder(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise FileError(folder, "this is a file; name a folder to write TextGrids into")
    check_writable(folder / "any.TextGrid")


def releases_in(batch: Measured, columns: list[str]) -> Iterator[Release]:
    estimates = batch.values[:, [columns.index("burst_ms"), columns.index("vot_ms")]].tolist()
    for token, (burst_ms, vot_ms) in zip(batch.tokens, estimates, strict=True):
        if math.isfinite(vot_ms):
            burst_s = token.start_s + burst_ms / 1000
            start, end = sorted(round(time_s, 6) for time_s in (burst_s, burst_s + vot_ms / 1000))
            yield Release(token, Item(start, end, token.label + (LEAD_MARK if vot_ms < 0 else "")))


def write_vot_tiers(releases: list[Release], corpus: Path, folder: Path, progress: Progress) -> VotTiers:
    """A tier of that name may have been corrected, so it is never replaced or added to."""
    outcome, is_in_place = VotTiers(folder), folder.resolve() == corpus.resolve()
    progress.begin("Writing tiers", len(releases))
    for recording, grouped in groupby(releases, lambda release: release.token.recording):
        own = list(grouped)
        try:
            if _write(recording, own, None if is_in_place else folder):
                outcome.written += 1
            else:
                outcome.left += 1
        except FileError as error:
            progress.report(error.problem)
        progress.advance(len(own))
    return outcome


def _write(recording: Recording, releases: list[Release], folder: Path | None) -> bool:
    source = recording.annotation
    if source is None or not is_textgrid(source):
        raise FileError(source or recording.sound, f"got no tier '{VOT_TIER}', as it is not a TextGrid")
    inside = recording.sound.parts[-len(Path(recording.name).parts) :]  # The name itself may be respelled.
    target = folder.joinpath(*inside).with_suffix(source.suffix) if folder else source
    # An earlier output may hold the user's work, so it is added to and not made afresh.
    start = target if target.exists() else source
    before, style = parse_textgrid(textgrid_content(start), start)
    after = _with_tiers(before, releases)
    if after == before and target.exists():
        return False
    if target.exists():
        keep_version(target)
    write_safely(target, textgrid_bytes(after, style))
    return after != before


def _with_tiers(annotation: Annotation, releases: list[Release]) -> Annotation:
    by_name: dict[str, list[Item]] = {}
    for token, interval in releases:
        speaker = speaker_and_role(token.tier)[0]
        by_name.setdefault(f"{speaker} - {VOT_TIER}" if speaker else VOT_TIER, []).append(interval)
    taken = {tier.name.strip().casefold() for tier in annotation.tiers}
    for name, intervals in by_name.items():
        if name.casefold() not in taken:
            annotation = annotation.with_tier(
                interval_tier(name, annotation.start, annotation.end, intervals)
            )
    return annotation
