"""Tracking periodicity through one file, and what is made of the curve."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from workbench.analyses.periodicity.curve import Curve, blank_curve, fill_block, missing_blocks
from workbench.analyses.periodicity.settings import SCORES, TrackSettings
from workbench.core.annotation import Annotation
from workbench.core.charts import Axis, Chart, Ink, Line, Segments
from workbench.core.errors import FileError
from workbench.core.progress import Progress
from workbench.core.tokens import Span
from workbench.core.wording import clock, counted, percent
from workbench.formats.audio import VIDEO_SUFFIXES, Sound
from workbench.formats.series.table import TABLE_SUFFIXES, read_series
from workbench.formats.series.video import has_sound_track, read_video
from workbench.formats.textgrid import Style
from workbench.store.safe_write import check_writable
from workbench.workflows.writing.outputs import check_output, writing_output
from workbench.workflows.writing.tiers import read_styled, rewrite, with_new_tiers

_ROWS_AT_ONCE = 50_000
_CHART_COLUMNS = 6000


def usual_preset(path: Path) -> str:
    """Voicing for whatever has sound."""
    suffix = path.suffix.lower()
    is_silent = suffix in TABLE_SUFFIXES or (suffix in VIDEO_SUFFIXES and not has_sound_track(path))
    return "movement" if is_silent else "voicing"


def track_file(path: Path, settings: TrackSettings, progress: Progress, channel: int | None = None) -> Curve:
    """The curve of a sound, video or table. `channel` counts from 0, and without it all are used."""
    is_table = path.suffix.lower() in TABLE_SUFFIXES
    if settings.preset != "movement":
        if is_table:
            raise FileError(path, f"a table is tracked for movement, and {settings.preset} needs a sound")
        return _track_sound(path, settings, progress, channel)

    from workbench.analyses.periodicity.movement import track_movement

    if is_table:
        return track_movement(read_series(path, settings.rate_hz, channel, progress), settings, progress)
    if channel is not None or settings.rate_hz:
        raise FileError(path, "the frames of a video have their own times, and no channels to choose from")
    return track_movement(read_video(path, progress), settings, progress)


def _track_sound(path: Path, settings: TrackSettings, progress: Progress, channel: int | None) -> Curve:
    with Sound(path) as whole:
        if channel is not None and channel >= whole.channels:
            raise FileError(path, f"it has only {counted(whole.channels, 'channel')}")
    from workbench.analyses.periodicity.sounds import track_block

    with Sound(path, channel) as sound:
        progress.report(*sound.problems)
        curve = blank_curve(sound.duration_s, settings.preset)
        return completed(curve, lambda number: track_block(sound, number, settings), progress)


def completed(curve: Curve, track_block: Callable[[int], NDArray[np.float32]], progress: Progress) -> Curve:
    """A sound's curve with every block filled in."""
    whole, missing = replace(curve, values=curve.values.copy()), missing_blocks(curve, curve.span)
    progress.begin("Tracking periodicity", len(missing))
    for number in missing:
        fill_block(whole, number, track_block(number))
        progress.advance()
    return whole


def summary(curve: Curve, settings: TrackSettings) -> str:
    stretches_s, duration_s = curve.stretches_s(settings), curve.span[1] - curve.span[0]
    share = percent(float(np.diff(stretches_s).sum()) / duration_s)
    found = counted(len(stretches_s), "stretch", "stretches")
    return f"{settings.kind.title}: {found}, {share} of {clock(duration_s)}. {settings.kind.caveat}"


def check_destination(source: Path, output: Path) -> None:
    """A table that is read may have the name of one that is written."""
    if output.exists() and source.exists() and output.samefile(source):
        raise FileError(output, "this is the file to be tracked; choose another name")
    check_output(output)


def write_curve(curve: Curve, settings: TrackSettings, path: Path) -> Path | None:
    """Write a row for each frame. Returns the copy kept of a file that it replaced."""
    marks = curve.marks(settings)
    with writing_output(path) as output:
        output.file.write(b"time_s,periodicity,voiced\n")
        for first in range(0, len(marks), _ROWS_AT_ONCE):
            part = slice(first, first + _ROWS_AT_ONCE)
            columns = curve.times_s(part).round(6), curve.values[part], marks[part]
            rows = zip(*(column.tolist() for column in columns), strict=True)
            output.file.write(b"".join(b"%r,%.4f,%d\n" % row for row in rows))
    return output.kept


def check_textgrid(path: Path) -> None:
    if path.suffix.lower() != ".textgrid":
        raise FileError(path, "the name of a TextGrid must end in .TextGrid")
    check_writable(path)
    if path.exists():
        read_styled(path)


def write_tier(curve: Curve, settings: TrackSettings, path: Path) -> str:
    """Add the periodic stretches to a TextGrid, which is made if need be. Returns the tier's name."""
    check_textgrid(path)
    blank = Annotation(min(curve.span[0], 0), curve.span[1], ())
    before, style = read_styled(path) if path.exists() else (blank, Style())
    after, [name] = with_new_tiers(before, {settings.preset: curve.intervals(settings)})
    rewrite(path, before, after, style)
    return name


def curve_chart(curve: Curve, settings: TrackSettings, title: str, span: Span | None = None) -> Chart:
    """The curve or a part of it. A long one is drawn by its least and greatest values."""
    start_s, end_s = span = span or curve.span
    times_s, lows, highs = curve.outline(span, _CHART_COLUMNS)
    is_whole = np.array_equal(lows, highs)
    line = (times_s, lows) if is_whole else (times_s.repeat(2), np.column_stack([lows, highs]).ravel())
    stretches_s = curve.stretches_s(settings).clip(*span)
    starts_s, ends_s = stretches_s[stretches_s[:, 0] < stretches_s[:, 1]].T
    below, score = np.full(len(starts_s), -0.05), SCORES[settings.score]
    return Chart(
        title,
        [
            Line(*line, width=1.5, name=score, colour=0),
            Line(span, [settings.threshold] * 2, width=1, dashed=True, name="Threshold", colour=Ink.FAINT),
            Segments(starts_s, below, ends_s, below, 6, name=settings.kind.label.capitalize(), colour=1),
        ],
        Axis("Time (s)", (start_s, end_s)),
        Axis("Periodicity", (-0.1, 1.05)),
    )
