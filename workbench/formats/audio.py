"""Reading any part of a sound file, without loading the rest."""

import os
import re
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
import soundfile
from numpy.typing import NDArray

from workbench.core.errors import FileError, Problem, naming

SOUND_SUFFIXES = (".wav", ".flac", ".aiff", ".aif", ".aifc", ".sph", ".nist", ".au", ".ogg", ".opus", ".mp3")
"""Best first: where two sounds share a name, the lossless one is used."""

UNSUPPORTED_SOUND_SUFFIXES = (".m4a", ".aac", ".wma", ".mp4", ".mov")

_LARGEST_BARE_HEADER_BYTES = 1024
_UNKNOWN_LENGTH = 2**62
_DECLARED_DATA_SIZE = re.compile(r"(?:data|SSND|Data Size) +: (\d+) \(should be (\d+)\)")
_STREAMED_DATA_SIZE = 2**32 - 1
_LENGTH_TOLERANCE_S = 0.5
"""An MP3 file's length may be only an estimate."""
_LARGEST_SAMPLE = 2.0**32
"""Some programs write whole-number samples as floats, without scaling them."""


class SoundFacts(NamedTuple):
    sample_rate: int
    channels: int
    duration_s: float


class Sound:
    """An open sound file, or one channel of it. One thread at a time may read it."""

    def __init__(self, path: Path, channel: int | None = None) -> None:
        self.path = path
        self._kept = slice(None) if channel is None else slice(channel, channel + 1)
        with naming(path, "read"):
            if (size := path.stat().st_size) == 0:
                raise FileError(path, "the file is empty")
            path.open("rb").close()  # The system says why it refuses; libsndfile does not.
        if path.suffix.lower() in UNSUPPORTED_SOUND_SUFFIXES:
            raise FileError(path, f"{path.suffix} sound cannot be read; convert it to WAV or FLAC")
        try:
            # As bytes, since a name from an old archive may not be valid text.
            self._file = soundfile.SoundFile(path if os.name == "nt" else os.fsencode(path))
        except (soundfile.SoundFileError, TypeError, UnicodeError) as error:
            raise FileError(path, f"not a readable sound file ({_cause(error)})") from error
        self.sample_rate: int = self._file.samplerate
        self.channels = len(range(self._file.channels)[self._kept])
        self.frames: int = self._file.frames
        if not 0 < self.frames < _UNKNOWN_LENGTH:
            self._file.close()
            unfinished = size > _LARGEST_BARE_HEADER_BYTES
            raise FileError(
                path,
                "its header gives no data size, so the recorder never finished the file"
                if unfinished
                else "it holds no samples",
            )

    @property
    def duration_s(self) -> float:
        return self.frames / self.sample_rate

    @property
    def facts(self) -> SoundFacts:
        return SoundFacts(self.sample_rate, self.channels, self.duration_s)

    @property
    def problems(self) -> list[Problem]:
        sizes = _DECLARED_DATA_SIZE.search(self._file.extra_info)
        if sizes and int(sizes[2]) < int(sizes[1]) != _STREAMED_DATA_SIZE:
            cause = f"the file is truncated: it ends after {self.duration_s:.3f} s, before its header says"
            return [Problem(self.path, cause)]
        return []

    def read(self, first: int, last: int) -> NDArray[np.float32]:
        """Frames `first` up to `last`, as the mean of the channels."""
        frames = self.read_channels(first, last)
        return np.einsum("fc->f", frames) / self.channels if self.channels > 1 else frames[:, 0]

    def read_channels(self, first: int, last: int) -> NDArray[np.float32]:
        """Frames `first` up to `last`, (frames, channels). Silence lies beyond both ends."""
        frames = np.zeros((max(last - first, 0), self._file.channels), np.float32)
        start, stop = max(first, 0), min(last, self.frames)
        if start < stop:
            try:
                self._file.seek(start)
                reached = start + len(self._file.read(out=frames[start - first : stop - first]))
            except soundfile.SoundFileError as error:
                raise FileError(self.path, f"the sound is damaged or truncated ({_cause(error)})") from error
            if reached < min(stop, self.frames - _LENGTH_TOLERANCE_S * self.sample_rate):
                raise FileError(self.path, "the sound is truncated: it ends before its header says")
            if not np.abs(frames).max() <= _LARGEST_SAMPLE:
                raise FileError(self.path, "the sound is damaged (some samples are huge or not numbers)")
        return np.ascontiguousarray(frames[:, self._kept])

    def close(self) -> None:
        self._file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _cause(error: Exception) -> str:
    return str(getattr(error, "error_string", error)).removeprefix("Error : ").rstrip(".").lower()
