"""A video as a series: each frame in grey, pooled to a hundred values."""

from array import array
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from workbench.core.errors import FileError, Problem, naming
from workbench.core.progress import Progress
from workbench.formats.series.samples import Samples, evenly_spaced
from workbench.formats.sound.decoding import FILE_ONLY, intact_frames

if TYPE_CHECKING:
    from av.container import InputContainer
    from av.video.stream import VideoStream

CELLS = 10
"""Across, and down."""

_SIDE = 80
_USUAL_RATE_HZ = 25


def read_video(path: Path, progress: Progress) -> Samples:
    """The cells of a frame add up to the sum of its pixels, but for a constant factor and offset."""
    from av.stream import Disposition

    with _opened(path) as container:
        videos = [each for each in container.streams.video if not each.disposition & Disposition.attached_pic]
        if not videos:
            raise FileError(path, "it has no picture, and movement is found in a video or a table")
        return _pooled(path, container, videos[0], progress)


def has_sound_track(path: Path) -> bool:
    with _opened(path) as container:
        return bool(container.streams.audio)


@contextmanager
def _opened(path: Path) -> Iterator["InputContainer"]:
    import av

    with naming(path, "read"), path.open("rb") as file:
        try:
            with av.open(file, "r", container_options=FILE_ONLY) as container:
                yield container
        except av.FFmpegError as error:
            raise FileError(path, f"not a readable video ({(error.strerror or '').lower()})") from error


def _pooled(path: Path, container: "InputContainer", video: "VideoStream", progress: Progress) -> Samples:
    from av.video.reformatter import VideoReformatter

    progress.begin("Reading frames", video.frames)
    shrinker, weights, times_s, cells = VideoReformatter(), _cell_weights(), array("d"), array("f")
    damage = Problem(path, "the video is damaged or truncated; the frames that can be decoded are used")
    for frame in intact_frames(container, video, lambda: progress.report(damage)):
        small = shrinker.reformat(frame, _SIDE, _SIDE, "gray16le", interpolation="AREA").to_ndarray()
        cells.frombytes((weights @ small.astype(np.float32) @ weights.T).tobytes())
        untimed_s = len(times_s) / float(video.guessed_rate or _USUAL_RATE_HZ)
        times_s.append(untimed_s if frame.time is None else frame.time)
        progress.advance()
    if not times_s:
        raise FileError(path, "not a readable video (no frame can be decoded)")
    values = np.frombuffer(cells, np.float32).reshape(len(times_s), -1)
    values -= values[0].copy()
    # Frames come in the order shown, though AVI stamps them in the order stored.
    return evenly_spaced(path, np.sort(times_s) - min(times_s), values)


def _cell_weights() -> NDArray[np.float32]:
    """(cells, pixels). Cells overlap softly, so that crossing from one to the next is no event."""
    pixels, centres = (np.arange(_SIDE) + 0.5) * CELLS / _SIDE, np.arange(CELLS) + 0.5
    weights = np.exp(-((centres[:, None] - pixels) ** 2) / 2)
    return (weights / weights.sum(axis=0)).astype(np.float32)
