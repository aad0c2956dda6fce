"""Sound on its way to the loudspeaker, and from the microphone into the corpus."""

import re
import wave
from collections.abc import Iterator
from itertools import count
from pathlib import Path

import numpy as np
import soxr
from numpy.typing import NDArray

from workbench.core.errors import FileError, PhonotopeError, naming
from workbench.core.tokens import Span
from workbench.workspace.recording.opened import Opened

Blocks = Iterator[NDArray[np.float32]]
"""Of shape (frames, channels)."""

MAX_TAKE_S = 6 * 3600
"""A WAV file holds 4 GB."""

_BLOCK_FRAMES = 4096
_UNPORTABLE_NAME = re.compile(r'[<>:"/\\|?*\x00-\x1f]|^\.|[. ]$')


def span_blocks(opened: Opened, span: Span, loop: bool) -> Blocks:
    with opened.sound() as sound:
        first, last = (round(edge * sound.sample_rate) for edge in span)
        while first < last:
            for start in range(first, last, _BLOCK_FRAMES):
                yield sound.read_channels(start, min(start + _BLOCK_FRAMES, last))
            if not loop:
                return


def sample_blocks(samples: NDArray[np.float32], loop: bool) -> Blocks:
    while len(samples):
        for start in range(0, len(samples), _BLOCK_FRAMES):
            yield samples[start : start + _BLOCK_FRAMES, None]
        if not loop:
            return


def as_stereo_pcm(blocks: Blocks, rate_hz: int, device_rate_hz: int) -> Iterator[bytes]:
    """16-bit pairs at the device's rate. A stereo sound keeps its sides, and any other goes to both."""
    resampler = soxr.ResampleStream(rate_hz, device_rate_hz, 2)

    def pcm(pairs: NDArray[np.float32], is_last: bool) -> bytes:
        resampled = resampler.resample_chunk(np.ascontiguousarray(pairs), is_last)
        return np.clip(np.rint(resampled * 32768), -32768, 32767).astype(np.int16).tobytes()

    for block in blocks:
        yield pcm(
            block if block.shape[1] == 2 else block.mean(axis=1, keepdims=True).repeat(2, axis=1), False
        )
    yield pcm(np.empty((0, 2), np.float32), True)


def free_take_name(folder: Path) -> str:
    names = (f"recording {number}" for number in count(1))
    return next(name for name in names if not _namesakes(folder, name))


def take_folder(corpus: Path, speaker: str) -> Path:
    return corpus / _portable(speaker) if speaker.strip() else corpus


def _portable(name: str) -> str:
    if not (name := name.strip()) or _UNPORTABLE_NAME.search(name):
        raise PhonotopeError(
            f"'{name}' cannot name a file. Leave out < > : \" / \\ | ? * and dots at either end."
        )
    return name


def _namesakes(folder: Path, name: str) -> list[Path]:
    return [file for file in folder.glob("*") if file.stem.casefold() == name.casefold()]


class Take:
    """A new mono recording. Its header is brought up to date with every block, so a crash leaves it whole."""

    def __init__(self, folder: Path, name: str, rate_hz: int) -> None:
        name = _portable(name).removesuffix(".wav")
        self.path = folder / f"{name}.wav"
        self.peak = 0.0
        """Of the last block, from 0 to 1."""
        with naming(self.path, "written"):
            for other in _namesakes(folder, name):
                raise FileError(other, "has this name already; choose another")
            folder.mkdir(exist_ok=True)
            self._file = self.path.open("xb")
        self._wave = wave.Wave_write(self._file)
        self._wave.setparams((1, 2, rate_hz, 0, "NONE", ""))

    @property
    def duration_s(self) -> float:
        return self._wave.getnframes() / self._wave.getframerate()

    def add(self, pcm: bytes) -> None:
        if self.duration_s > MAX_TAKE_S:
            raise FileError(self.path, f"a recording may last at most {MAX_TAKE_S // 3600} hours")
        self.peak = float(np.abs(np.frombuffer(pcm, np.int16) / 32768).max(initial=0))
        with naming(self.path, "written"):
            self._wave.writeframes(pcm)
            self._file.flush()

    def finish(self) -> bool:
        """Whether anything was recorded. If not, no file is left."""
        with naming(self.path, "written"), self._file:
            self._wave.close()
        if not self.duration_s:
            self.path.unlink()
        return self.duration_s > 0
