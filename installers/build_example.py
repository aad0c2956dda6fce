"""Rebuild `resources/example` from Debian's `pocketsphinx-testdata` and `codec2-examples`.

Run `uv run python installers/build_example.py`. PocketSphinx aligns the transcripts, so
the tiers are model-labelled.
"""

import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soundfile
from numpy.typing import NDArray
from pocketsphinx import Decoder

from workbench.core.annotation import Annotation, Item, interval_tier
from workbench.core.resources import resource
from workbench.formats.textgrid import textgrid_bytes

RATE_HZ = 16_000
FRAMES_PER_S = 100
SPHINX = Path("/usr/share/pocketsphinx/test/data")
HARVARD = Path("/usr/share/codec2/raw/speech_orig_16k.wav")

Utterance = tuple[str, NDArray[np.int16], str]


def transcribed(folder: Path, transcription: str, speaker: str) -> Iterator[Utterance]:
    lines = re.findall(r"<s>(.*)</s> \((.*)\)", (folder / transcription).read_text())
    for number, (text, stem) in enumerate(lines, 1):
        yield f"{speaker}/{speaker}-{number}", soundfile.read(folder / f"{stem}.wav", dtype="int16")[0], text


def utterances() -> Iterator[Utterance]:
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


def align(samples: NDArray[np.int16], text: str) -> Annotation:
    decoder = Decoder(samprate=RATE_HZ, bestpath=False, loglevel="ERROR")

    def decode() -> None:
        decoder.start_utt()
        decoder.process_raw(samples.tobytes(), full_utt=True)
        decoder.end_utt()

    decoder.set_align_text(text)
    decode()
    decoder.set_alignment()  # Phones take a second pass.
    decode()
    alignment, end = decoder.get_alignment(), len(samples) / RATE_HZ
    tiers = []
    for name, entries in (("words", alignment.words()), ("phones", alignment.phones())):
        items = [
            Item(e.start / FRAMES_PER_S, (e.start + e.duration) / FRAMES_PER_S, e.name.partition("(")[0])
            for e in entries
            if e.name != "SIL" and e.name[0].isalpha()
        ]
        tiers.append(interval_tier(name, 0, end, items))
    return Annotation(0, end, tuple(tiers))


if __name__ == "__main__":
    for name, samples, text in utterances():
        sound = resource(f"example/{name}.flac")
        sound.parent.mkdir(parents=True, exist_ok=True)
        soundfile.write(sound, samples, RATE_HZ)
        sound.with_suffix(".TextGrid").write_bytes(textgrid_bytes(align(samples, text)))
