"""The usual PocketSphinx script: `python -m tests.benchmarks.alignment_script CORPUS DIR`."""

import json
import sys
from pathlib import Path

import soundfile
from pocketsphinx import Decoder


def plain_decoder() -> Decoder:
    return Decoder(lm=None, bestpath=False, loglevel="FATAL")


def phones_by_pocketsphinx(decoder: Decoder, sound: Path, text: str) -> list[tuple[float, float, str]]:
    """Unknown words are left out, and a recording that cannot be aligned has no phones."""
    samples = soundfile.read(sound, dtype="int16")[0].tobytes()

    def decode() -> None:
        decoder.start_utt()
        decoder.process_raw(samples, full_utt=True)
        decoder.end_utt()

    decoder.set_align_text(" ".join(filter(decoder.lookup_word, text.split())))
    try:
        decode()
        decoder.set_alignment()  # Phones take a second pass.
        decode()
    except RuntimeError:
        return []
    phones = decoder.get_alignment().phones()
    return [(each.start / 100, (each.start + each.duration) / 100, each.name) for each in phones]


def main(corpus: Path, folder: Path) -> None:
    decoder = plain_decoder()
    folder.mkdir(parents=True)
    for sound in sorted(corpus.rglob("*.flac")):
        phones = phones_by_pocketsphinx(decoder, sound, sound.with_suffix(".lab").read_text())
        (folder / f"{sound.stem}.json").write_text(json.dumps(phones))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
