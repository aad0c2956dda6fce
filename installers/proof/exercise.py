"""Uses every part of the program on the example corpus, and leaves the results in a folder.

It runs from the source and, through the probe, in an installation. The build runs it to learn which kernels
to compile, so a new kernel must be reached from here.
"""

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import chdir
from pathlib import Path

from installers.proof import lazy_parts
from workbench.analyses.recipes.sets import FEATURE_SETS
from workbench.formats.textgrid import read_textgrid
from workbench.workflows.example import example_corpus

Command = tuple[str | Path, ...]

_NEEDING_A_DOWNLOAD = {"attention"}


def _commands(corpus: Path, jobs: str) -> Iterator[Command]:
    speaker, voicing = corpus / "cards", ("--task=voicing", jobs)
    yield "train", corpus, *voicing, "-o", "voicing.phonotope"
    yield "annotate", "voicing.phonotope", corpus, jobs, "-o", "annotated"
    yield "measure", speaker, jobs, "-o", "measures.csv"
    yield "measure", speaker, jobs, "--only=intensity", "-o", "measures.xlsx"
    yield "align", _transcribed(speaker, Path("transcribed")), jobs, "-o", "aligned"
    yield "report", "voicing.phonotope", "-o", "report.html"
    yield "variations", speaker, *voicing, "-o", "variations.csv"
    yield "atlas", speaker, jobs, "--format=csv", "-o", "atlas"
    sound, vowel = speaker / "cards-1.flac", ("--start=0.3", "--end=0.45")
    yield "track", sound, "-o", "track.csv"
    yield "track", sound, "--score=sw1pers", "-o", "track-sw1pers.csv"
    yield "shape", sound, *vowel, "--h2", "--field=3", "-o", "shape.csv"
    yield "similar", speaker, sound, *vowel, jobs, "-o", "similar.csv"
    yield "sweep", sound, *vowel, jobs, "-o", "sweep.csv"
    for name in sorted(FEATURE_SETS.keys() - _NEEDING_A_DOWNLOAD):
        yield "features", speaker, *voicing, f"--set={name}", "-o", f"features-{name}.csv"


def _transcribed(corpus: Path, folder: Path) -> Path:
    folder.mkdir()
    for sound in corpus.glob("*.flac"):
        (folder / sound.name).write_bytes(sound.read_bytes())
        words = read_textgrid(sound.with_suffix(".TextGrid")).tiers[0].items
        (folder / f"{sound.stem}.lab").write_text(" ".join(word.label for word in words), "utf-8")
    return folder


def phonotope(*arguments: str | Path) -> None:
    """Run the command that belongs with this process: an installation's, or the source's."""
    here = Path(sys.executable)
    program = [here.with_stem("phonotope")] if hasattr(sys, "frozen") else [here, "-m", "workbench"]
    # Not a pipe, which Wine's desktop would inherit and hold open.
    with tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as log:
        status = subprocess.call([*program, *arguments], stdout=log, stderr=log)
        log.seek(0)
        said = log.read()
    if status or "Traceback" in said:
        sys.exit(f"phonotope {' '.join(map(str, arguments))} failed:\n{said}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path)
    parser.add_argument("--jobs", default="2")
    options = parser.parse_args()
    options.results.mkdir(parents=True)
    with chdir(options.results):
        lazy_parts.use_all()
        corpus = example_corpus()
        for command in _commands(corpus, f"--jobs={options.jobs}"):
            phonotope(*command)


if __name__ == "__main__":
    main()
