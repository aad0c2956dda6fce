"""The sound of each token as a file of its own."""

import io
import re
from itertools import groupby
from pathlib import Path

import numpy as np
import soundfile

from workbench.core.errors import FileError, PhonotopeError, naming
from workbench.core.progress import Progress
from workbench.core.tokens import Token
from workbench.corpus.roles import speaker_and_role
from workbench.formats.audio import Sound
from workbench.store.safe_write import check_writable, write_safely

MAX_CLIPS = 100_000
MAX_CLIP_S = 600

_UNPORTABLE = re.compile(r'[<>:"/\\|?*\x00-\x1f\s]')


def export_clips(tokens: list[Token], folder: Path, progress: Progress) -> int:
    """Write each token's samples, unchanged, as a WAV file. Returns how many; no other file is replaced."""
    if len(tokens) > MAX_CLIPS:
        raise PhonotopeError(
            f"These are {len(tokens):,} clips, and the limit is {MAX_CLIPS:,}. Narrow the search."
        )
    check_writable(folder / "any.wav")
    progress.begin("Writing clips", len(tokens))
    written = 0
    for (recording, channel), own in groupby(tokens, lambda token: (token.recording, token.channel)):
        with progress.carrying_on(), Sound(recording.sound, channel) as sound:
            for token in own:
                with progress.carrying_on():
                    _write_clip(sound, token, folder)
                    written += 1
                progress.advance()
    return written


def _write_clip(sound: Sound, token: Token, folder: Path) -> None:
    first, last = (round(min(max(edge, 0), sound.duration_s) * sound.sample_rate) for edge in token.span)
    if not 0 < last - first <= MAX_CLIP_S * sound.sample_rate:
        raise FileError(sound.path, f"{token} has no sound, or more than {MAX_CLIP_S} s of it")
    frames, content = sound.read_channels(first, last), io.BytesIO()
    whole = np.clip(frames * 32768, -32768, 32767).astype(np.int16)
    is_16_bit = np.array_equal(whole / np.float32(32768), frames)
    soundfile.write(
        content,
        whole if is_16_bit else frames,
        sound.sample_rate,
        "PCM_16" if is_16_bit else "PCM_24",
        format="WAV",
    )
    parts = filter(
        None, [speaker_and_role(token.tier)[0], f"{token.start_s * 1000:07.0f}ms", token.label[:30]]
    )
    source = Path(token.recording.name)
    path = folder / source.parent / (_UNPORTABLE.sub("-", "_".join([source.stem[:100], *parts])) + ".wav")
    with naming(path, "read"):
        if path.exists() and path.read_bytes() != content.getvalue():
            raise FileError(path, "exists already with other sound, and is left as it is")
    write_safely(path, content.getvalue())
