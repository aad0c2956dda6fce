"""Reading any part of a sound file, without loading the rest."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
import soundfile
from numpy.typing import NDArray

from workbench.core.errors import FileError, Problem, naming
from workbench.formats.sound.copies import Decoder, decoded_copy, system_name
from workbench.formats.sound.decoding import Stream, ffmpeg_stream, libsndfile_stream, truncation
from workbench.formats.sound.headers import HEAD_BYTES, declared_end, is_truncated, outgrew_header

_WAV = (".wav", ".rf64", ".w64", ".bwf")
_LOSSLESS = (*_WAV, ".flac", ".aiff", ".aif", ".aifc", ".sph", ".nist", ".au", ".caf")
_OGG = (".ogg", ".oga", ".opus")
VIDEO_SUFFIXES = (".mp4", ".m4v", ".mov", ".mkv", ".webm", ".avi", ".mpg", ".mpeg", ".mts", ".wmv", ".3gp")
_FFMPEG_SUFFIXES = (".mp3", ".m4a", ".aac", ".wma", ".amr", *VIDEO_SUFFIXES)

SOUND_SUFFIXES = (*_LOSSLESS, *_OGG, *_FFMPEG_SUFFIXES)
"""Best first: where two sounds share a name, the lossless one is used."""

_UNKNOWN_LENGTH = 2**62
_LARGEST_BARE_HEADER_BYTES = 1024
_UNFINISHED = "its header gives too small a data size, or none, as the recorder never finished the file"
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
        self._file, frames, causes = _open(path)
        self.sample_rate: int = self._file.samplerate
        self.channels = len(range(self._file.channels)[self._kept])
        self.frames: int = frames
        self.problems = [Problem(path, cause) for cause in causes]

    @property
    def duration_s(self) -> float:
        return self.frames / self.sample_rate

    @property
    def facts(self) -> SoundFacts:
        return SoundFacts(self.sample_rate, self.channels, self.duration_s)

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
            if reached < stop:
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


def _open(path: Path) -> tuple[soundfile.SoundFile, int, list[str]]:
    """A file in which seeking is exact, its frames and what is wrong: the sound itself, or a decoded copy."""
    with naming(path, "read"):
        if (size := path.stat().st_size) == 0:
            raise FileError(path, "the file is empty")
        with path.open("rb") as raw:  # The system says why it refuses; libsndfile does not.
            head = raw.read(HEAD_BYTES)
            raw.seek(declared_end(head))
            is_unfinished = outgrew_header(head, raw.read(3), size)
    decoder: Decoder = _ffmpeg
    causes = []
    if file := _opened_directly(path, head):
        if not file.frames and size <= _LARGEST_BARE_HEADER_BYTES:
            file.close()
            raise FileError(path, "it holds no samples")
        has_length = 0 < file.frames < _UNKNOWN_LENGTH
        if has_length and is_truncated(head, file.extra_info, file.frames):
            causes = [truncation(file.frames / file.samplerate)]
        if is_unfinished or (not file.frames and head.startswith((b"RIFF", b"RF64"))):
            decoder, causes = _unfinished_wav, [f"{_UNFINISHED}; all the samples are read"]
        elif has_length and (file.format == "OGG" or not file.seekable()):
            decoder = _libsndfile
        elif has_length and not file.subtype.startswith("MPEG"):
            return file, file.frames, causes
        file.close()
    copy = decoded_copy(path, decoder)
    try:
        return copy.open(), copy.frames, causes + copy.problems
    except soundfile.SoundFileError as error:
        raise FileError(path, f"its decoded copy cannot be read ({_cause(error)})") from error


def _opened_directly(path: Path, head: bytes) -> soundfile.SoundFile | None:
    """MP3 is kept from it: it only estimates some lengths, and writes to the terminal about damage."""
    if path.suffix.lower() in _FFMPEG_SUFFIXES and not head.startswith((b"RIFF", b"OggS")):
        return None
    try:
        return soundfile.SoundFile(system_name(path))
    except (soundfile.SoundFileError, TypeError, UnicodeError):
        return None


@contextmanager
def _ffmpeg(path: Path, *, past_declared_end: bool = False) -> Iterator[Stream]:
    with (
        naming(path, "read"),
        path.open("rb") as file,
        ffmpeg_stream(file, path, past_declared_end=past_declared_end) as stream,
    ):
        yield stream


@contextmanager
def _unfinished_wav(path: Path) -> Iterator[Stream]:
    with _ffmpeg(path, past_declared_end=True) as stream:
        yield stream


@contextmanager
def _libsndfile(path: Path) -> Iterator[Stream]:
    try:
        with soundfile.SoundFile(system_name(path)) as file:
            yield libsndfile_stream(file)
    except soundfile.SoundFileError as error:
        raise FileError(path, f"the sound is damaged or truncated ({_cause(error)})") from error


def _cause(error: Exception) -> str:
    return str(getattr(error, "error_string", error)).removeprefix("Error : ").rstrip(".").lower()
