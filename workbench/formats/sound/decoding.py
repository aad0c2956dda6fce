"""Decoding a sound from its start to its end, the only way that gives compressed sound exact times."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

import numpy as np
import soundfile

from workbench.core.errors import FileError
from workbench.core.wording import counted

if TYPE_CHECKING:
    from av.audio.frame import AudioFrame
    from av.audio.stream import AudioStream
    from av.container import InputContainer

BYTES_PER_SAMPLE = 4
MAX_GAP_S = 600

_CONTAINERS = "mov,matroska,avi,asf,mpeg,mpegts,ogg,mp3,aac,ac3,amr,flac,wv,wav,w64,caf,aiff,nistsphere"
"""Playlists are left out, as they make FFmpeg open other files and addresses."""
FILE_ONLY = {"format_whitelist": _CONTAINERS, "protocol_whitelist": "none"}
_BLOCK_FRAMES = 32_768
_JITTER_S = 0.05
"""Some containers time their packets only roughly."""
_LENGTH_TOLERANCE_S = 0.25
_MAX_PADDING_FRAMES = 2048


@dataclass
class Stream:
    """Its fields are right once all its blocks have been taken."""

    blocks: Iterator[bytes] = field(default_factory=lambda: iter(()))
    """32-bit floats, a frame after another."""
    sample_rate: int = 0
    channels: int = 0
    frames: int = 0
    problems: list[str] = field(default_factory=list)


def truncation(duration_s: float) -> str:
    return f"the file is truncated: it ends after {duration_s:.3f} s, before its header says"


def libsndfile_stream(file: soundfile.SoundFile) -> Stream:
    """Unlike FFmpeg, libsndfile gives Opus the rate at which it was recorded."""
    stream = Stream(sample_rate=file.samplerate, channels=file.channels)

    def blocks() -> Iterator[bytes]:
        while len(block := file.read(_BLOCK_FRAMES, "float32")):
            stream.frames += len(block)
            yield block.tobytes()
        if stream.frames < file.frames:
            stream.problems.append("the sound is damaged: a part is missing, so later times may be too early")

    stream.blocks = blocks()
    return stream


@contextmanager
def ffmpeg_stream(file: BinaryIO, path: Path, *, past_declared_end: bool = False) -> Iterator[Stream]:
    """The first sound track of any file that FFmpeg reads."""
    import av

    options = FILE_ONLY | ({"ignore_length": "1"} if past_declared_end else {})
    try:
        with av.open(file, "r", container_options=options) as container:
            if not container.streams.audio:
                raise FileError(path, "it has no sound track")
            yield _Track(container, path).stream
    except av.FFmpegError as error:
        raise FileError(path, f"not a readable sound file ({(error.strerror or '').lower()})") from error


def intact_frames(container: "InputContainer", track: Any, on_damage: Callable[[], None]) -> Iterator[Any]:
    """Those of a sound or picture track that can be decoded."""
    import av

    try:
        for packet in container.demux(track):
            try:
                yield from packet.decode()
            except av.FFmpegError:
                on_damage()
    except (av.FFmpegError, IndexError):  # PyAV's answer to a track that appears mid-way.
        on_damage()


class _Track:
    def __init__(self, container: "InputContainer", path: Path) -> None:
        self._container, self._path = container, path
        self._audio: AudioStream = container.streams.audio[0]
        self._damaged_at_s: list[float] = []
        self._is_after_damage = False
        self.stream = Stream(self._blocks())
        if (tracks := len(container.streams.audio)) > 1:
            self.stream.problems.append(f"it has {tracks} sound tracks; the first is used")

    @property
    def _reached_s(self) -> float:
        return self.stream.frames / (self.stream.sample_rate or 1)

    def _blocks(self) -> Iterator[bytes]:
        stream, zero_s, limit = self.stream, None, None
        for frame in intact_frames(self._container, self._audio, self._note_damage):
            if zero_s is None:
                stream.sample_rate, stream.channels = frame.sample_rate, frame.layout.nb_channels
                zero_s, limit = self._zero_s(frame), self._exact_frames(frame)
            elif (frame.sample_rate, frame.layout.nb_channels) != (stream.sample_rate, stream.channels):
                change = f"its sample rate or channels change at {self._reached_s:.3f} s"
                stream.problems.append(f"{change}; what follows is left out")
                return
            if frame.time is not None:
                yield from self._silence_until(frame.time - zero_s)
            samples = _as_floats(frame, stream.channels)
            if limit and 0 < stream.frames + len(samples) - limit < min(len(samples), _MAX_PADDING_FRAMES):
                samples = samples[: limit - stream.frames]
            stream.frames += len(samples)
            yield samples.tobytes()
        self._report()

    def _note_damage(self) -> None:
        if not self._is_after_damage:
            self._damaged_at_s.append(self._reached_s)
        self._is_after_damage = True

    def _zero_s(self, first: "AudioFrame") -> float:
        """In a video, time starts with the picture, as in ELAN. Otherwise, with the first sample."""
        from av.stream import Disposition

        starts = [
            float(video.start_time * video.time_base)
            for video in self._container.streams.video
            if video.start_time is not None
            and video.time_base
            and not video.disposition & Disposition.attached_pic
        ]
        return min([first.time or 0, *starts])

    def _exact_frames(self, first: "AudioFrame") -> int | None:
        """AAC pads its last packet, and only an MP4 container says by how much."""
        if self._container.format.name.startswith("mov") and (declared_s := self._declared_s()):
            return round((declared_s + (first.time or 0) - self._zero_s(first)) * first.sample_rate)
        return None

    def _declared_s(self) -> float:
        """0 where FFmpeg only estimates the length from the bit rate."""
        audio, kind = self._audio, self._container.format.name
        if kind in ("aac", "ac3", "amr", "mpeg", "mpegts") or (kind == "mp3" and not audio.start_time):
            return 0
        if audio.duration and audio.time_base:
            return float(audio.duration * audio.time_base)
        return (self._container.duration or 0) / 1e6 if len(self._container.streams) == 1 else 0

    def _silence_until(self, time_s: float) -> Iterator[bytes]:
        """What is missing is filled, so that later sound keeps its time."""
        stream, gap_s = self.stream, time_s - self._reached_s
        if gap_s > MAX_GAP_S:
            raise FileError(self._path, f"its time jumps by {gap_s:,.0f} s at {self._reached_s:.3f} s")
        if stream.frames and gap_s > _JITTER_S:
            self._note_damage()
        if gap_s > 0 and (self._is_after_damage or not stream.frames):
            missing = round(gap_s * stream.sample_rate)
            stream.frames += missing
            for done in range(0, missing, _BLOCK_FRAMES):
                yield bytes(min(missing - done, _BLOCK_FRAMES) * stream.channels * BYTES_PER_SAMPLE)
        self._is_after_damage = False

    def _report(self) -> None:
        if self._reached_s < self._declared_s() - _LENGTH_TOLERANCE_S:
            self.stream.problems.append(truncation(self._reached_s))
        # A cut file ends in half a packet, and some tags at the end pass for one.
        if places := self._damaged_at_s[: -1 if self._is_after_damage else None]:
            self.stream.problems.append(
                f"the sound is damaged or missing in {counted(len(places), 'place')}, first at"
                f" {places[0]:.3f} s; silence stands in for it, and later times may be off"
            )


def _as_floats(frame: "AudioFrame", channels: int) -> np.ndarray:
    """(frames, channels), from -1 to 1."""
    samples = frame.to_ndarray()
    samples = samples.T if frame.format.is_planar else samples.reshape(-1, channels)
    if samples.dtype.kind == "f":
        return samples.astype(np.float32, copy=False)
    full_scale = np.float32(2 ** (8 * samples.itemsize - 1))
    return samples.astype(np.float32) / full_scale - (samples.dtype.kind == "u")
