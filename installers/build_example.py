"""Rebuild `resources/example` from Debian's `pocketsphinx-testdata` and `codec2-examples`.

Run `uv run python installers/build_example.py`. The built-in aligner places the
transcripts, so the tiers are model-labelled.
"""

import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soundfile
from numpy.typing import NDArray

from workbench.analyses.alignment.calls import align_utterances
from workbench.analyses.alignment.results import Utterance
from workbench.core.annotation import Annotation
from workbench.core.resources import resource
from workbench.formats.textgrid import textgrid_bytes
from workbench.workflows.writing.tiers import with_new_tiers

RATE_HZ = 16_000
SPHINX = Path("/usr/share/pocketsphinx/test/data")
HARVARD = Path("/usr/share/codec2/raw/speech_orig_16k.wav")

Source = tuple[str, NDArray[np.int16], str]


def transcribed(folder: Path, transcription: str, speaker: str) -> Iterator[Source]:
    lines = re.findall(r"<s>(.*)</s> \((.*)\)", (folder / transcription).read_text())
    for number, (text, stem) in enumerate(lines, 1):
        yield f"{speaker}/{speaker}-{number}", soundfile.read(folder / f"{stem}.wav", dtype="int16")[0], text


def utterances() -> Iterator[Source]:
    yield from transcribed(SPHINX / "librivox", "transcription", "austen")
    yield from transcribed(SPHINX / "cards", "cards.transcription", "cards")
    for number, (stem, text) in enumerate(
        [
            ("goforward", "go forward ten meters"),
            ("something", "go somewhere and do something"),
            ("numbers", "thirty three four or six ninety two"),
        ],
        1,
    ):
        yield f"commands/commands-{number}", np.fromfile(SPHINX / f"{stem}.raw", "<i2"), text
    harvard = soundfile.read(HARVARD, dtype="int16")[0]
    for speaker, number, start_s, end_s, text in [
        ("harvard-low", 1, 0.0, 2.65, "the birch canoe slid on the smooth planks"),
        ("harvard-high", 1, 2.65, 5.65, "glue the sheet to the dark blue background"),
        ("harvard-low", 2, 5.65, 7.8, "it's easy to tell the depth of a well"),
        ("harvard-high", 2, 7.8, 10.8, "four hours of steady work faced us"),
    ]:
        yield (
            f"{speaker}/{speaker}-{number}",
            harvard[round(start_s * RATE_HZ) : round(end_s * RATE_HZ)],
            text,
        )


def align(sound: Path, text: str) -> Annotation:
    [alignment] = align_utterances(sound, [Utterance(text)], {})
    empty = Annotation(0, soundfile.info(sound).duration, ())
    return with_new_tiers(empty, {"words": alignment.words, "phones": alignment.phones})[0]


if __name__ == "__main__":
    for name, samples, text in utterances():
        sound = resource(f"example/{name}.flac")
        sound.parent.mkdir(parents=True, exist_ok=True)
        soundfile.write(sound, samples, RATE_HZ)
        sound.with_suffix(".TextGrid").write_bytes(textgrid_bytes(align(sound, text)))
