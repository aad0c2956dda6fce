"""The usual PocketSphinx script: `python -m tests.benchmarks.alignment_script CORPUS DIR`."""

import json
import sys
from pathlib import Path

import soundfile
from pocketsphinx import Decoder


def main(corpus: Path, folder: Path) -> None:
    decoder = Decoder(lm=None, bestpath=False, loglevel="FATAL")

    def decode(samples: bytes) -> None:
        decoder.start_utt()
        decoder.process_raw(samples, full_utt=True)
        decoder.end_utt()

    folder.mkdir(parents=True)
    for sound in sorted(corpus.rglob("*.flac")):
        samples = soundfile.read(sound, dtype="int16")[0].tobytes()
        decoder.set_align_text(
            " ".join(filter(decoder.lookup_word, sound.with_suffix(".lab").read_text().split()))
        )
        try:
            decode(samples)
            decoder.set_alignment()
            decode(samples)
        except RuntimeError:
            phones = []
        else:
            phones = [
                (p.start / 100, (p.start + p.duration) / 100, p.name)
                for p in decoder.get_alignment().phones()
            ]
        (folder / f"{sound.stem}.json").write_text(json.dumps(phones))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
