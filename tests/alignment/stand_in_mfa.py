"""Follows `mfa align [OPTIONS] CORPUS DICTIONARY MODEL OUTPUT`, giving each word an equal share of its sound.

The model's name can make it fail or hang.
"""

import argparse
import subprocess
import sys
import time
import wave
from pathlib import Path


def install(folder):
    program = folder / "conda env; $HOME" / "mfa"
    program.parent.mkdir()
    program.write_text(f"#!{sys.executable}\n{Path(__file__).read_text()}")
    program.chmod(0o755)
    return program


def textgrid(words, duration_s):
    lines = ['"ooTextFile" "TextGrid"', f"0 {duration_s} <exists> 2"]
    phones = ["spn" if word == "zzz" else "AH0" for word in words]
    for name, labels in (("words", words), ("phones", phones)):
        step = duration_s / len(labels)
        lines.append(f'"IntervalTier" "{name}" 0 {duration_s} {len(labels)}')
        lines += [f'{at * step} {(at + 1) * step} "{label}"' for at, label in enumerate(labels)]
    return "\n".join(lines)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--temporary_directory", required=True)
    parser.add_argument("--num_jobs", type=int)
    parser.add_argument("--clean", action="store_true")
    for name, kind in (("corpus", Path), ("dictionary", str), ("model", str), ("output", Path)):
        parser.add_argument(name, type=kind)
    assert sys.argv[1] == "align"
    given = parser.parse_args(sys.argv[2:])
    if given.model == "hanging":
        worker = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(100)"])
        Path(given.dictionary).write_text(f"{worker.pid}\n")
        time.sleep(100)
    if given.model != "english_us_arpa":
        sys.exit(f'│ Could not find a model named "{given.model}" │')
    for sound in given.corpus.rglob("*.wav"):
        words = sound.with_suffix(".lab").read_text("utf_8").lower().split()
        with wave.open(str(sound)) as file:
            duration_s = file.getnframes() / file.getframerate()
        if "unalignable" not in words:
            target = given.output / sound.relative_to(given.corpus).with_suffix(".TextGrid")
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_text(textgrid(words, duration_s), "utf_8")


if __name__ == "__main__":
    main()
