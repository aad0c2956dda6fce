"""Accuracy, speed and memory of `phonotope align`: `python -m tests.benchmarks.alignment [PART...]`."""

import json
import shutil
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

import numpy as np
import soundfile

from tests.alignment.references import (
    Reference,
    errors_ms,
    errors_of_parts_ms,
    joined,
    labelled,
    references,
    share_within,
)
from tests.benchmarks.corpus_runs import LIBRISPEECH, Bench, print_header, print_row
from workbench.core.annotation import Item
from workbench.core.wording import percent

MFA = LIBRISPEECH.with_name("librispeech_mfa")

_ROUNDS = 3


def accuracy(bench: Bench) -> None:
    truth = references(MFA)
    corpus, ours, theirs = _transcribed(bench, truth), bench.fresh("ours"), bench.fresh("theirs")
    bench.run("align", corpus, "-o", ours)
    _run_script(corpus, theirs)
    words, phones, peer = [], [], []
    for each in truth:
        tiers = labelled(ours / f"{each.sound.stem}.TextGrid")
        words += errors_ms(each.words, tiers["words"])
        phones += errors_ms(each.phones, tiers["phones"])
        found = json.loads((theirs / f"{each.sound.stem}.json").read_text())
        peer += errors_ms(each.phones, list(map(Item._make, found)))
    print_header("Boundaries", "Count", "Within 10 ms", "Within 20 ms", "Within 50 ms")
    for name, errors in (("Phones", phones), ("Words", words), ("Phones, by a PocketSphinx script", peer)):
        print_row(name, f"{len(errors):,}", *(percent(share_within(errors, ms)) for ms in (10, 20, 50)))


def speed(bench: Bench) -> None:
    print_header("Corpus", "PocketSphinx script", "One worker", "Two workers")
    for truth in (references(MFA), references(LIBRISPEECH / "train")[::2]):
        corpus, rounds = _transcribed(bench, truth), []
        for _ in range(_ROUNDS):
            ours = [bench.run("align", corpus, "-o", bench.fresh("ours"), "--jobs", jobs) for jobs in (1, 2)]
            rounds.append([_run_script(corpus, bench.fresh("theirs")), *(run.seconds for run in ours)])
        script, *ours_s = np.min(rounds, axis=0)
        minutes = sum(soundfile.info(each.sound).duration for each in truth) / 60
        cells = (f"{seconds:.1f} s ({script / seconds:.1f}×)" for seconds in ours_s)
        print_row(f"{len(truth)} recordings, {minutes:.1f} min", f"{script:.1f} s", *cells)


def length(bench: Bench) -> None:
    print_header("One recording", "Time", "Peak memory", "Phone boundaries within 20 ms")
    truth = references(MFA)
    for copies in (2, 9, 18):
        (corpus := bench.fresh("long")).mkdir(parents=True)
        parts = joined(islice(cycle(truth), copies * len(truth)), sound := corpus / "long.flac")
        sound.with_suffix(".txt").write_text("\n".join(each.text for each in parts))
        run = bench.run("align", corpus, "-o", corpus)
        errors = errors_of_parts_ms(parts, labelled(sound.with_suffix(".TextGrid"))["phones"])
        minutes = f"{soundfile.info(sound).duration / 60:.0f} min"
        print_row(minutes, f"{run.seconds:.1f} s", f"{run.peak_mb:.0f} MB", percent(share_within(errors)))


def mismatch(bench: Bench) -> None:
    truth = references(LIBRISPEECH / "train")
    print_header("Transcript", "Recordings", "Reported")
    others = truth[1:] + truth[:1]
    for name, change in {
        "Right": lambda own, other: own,
        "Another recording's": lambda own, other: other,
        "Five words left out": lambda own, other: own[:5] + own[10:],
        "Five words added": lambda own, other: own[:5] + other[:5] + own[5:],
        "One word replaced": lambda own, other: [*own[:5], other[5], *own[6:]],
    }.items():
        changed = [
            each._replace(words=change(each.words, other.words))
            for each, other in zip(truth, others, strict=True)
            if min(len(each.words), len(other.words)) > 15
        ]
        corpus = _transcribed(bench, changed)
        shutil.copy(truth[0].sound, corpus / "untranscribed.flac")  # The command fails if it writes nothing.
        bench.run("align", corpus, "-o", ours := bench.fresh("ours"))
        (ours / "untranscribed.TextGrid").unlink()
        clean = sum("alignment notes" not in labelled(textgrid) for textgrid in ours.iterdir())
        print_row(name, len(changed), percent(1 - clean / len(changed)))


def speech(bench: Bench) -> None:
    truth, agreement = references(MFA), []
    bench.run("align", _transcribed(bench, truth), "-o", ours := bench.fresh("ours"), "--speech-only")
    for each in truth:
        times = np.arange(0.005, soundfile.info(each.sound).duration, 0.01)
        found = labelled(ours / f"{each.sound.stem}.TextGrid")["speech"]
        ours_on, theirs_on = (
            sum((start < times) & (times < end) for start, end, _ in tier) for tier in (found, each.words)
        )
        agreement += list(ours_on == theirs_on)
    print(f"\nSpeech and silence agree with MFA's words in {percent(np.mean(agreement))} of 10 ms frames.")


def _transcribed(bench: Bench, truth: list[Reference]) -> Path:
    """The sounds with plain transcripts, and nothing that tells the times."""
    (corpus := bench.fresh("corpus")).mkdir(parents=True)
    for each in truth:
        Path(shutil.copy(each.sound, corpus)).with_suffix(".lab").write_text(each.text)
    return corpus


def _run_script(corpus: Path, folder: Path) -> float:
    started = time.perf_counter()
    subprocess.run([sys.executable, "-m", "tests.benchmarks.alignment_script", corpus, folder], check=True)
    return time.perf_counter() - started


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for part in (accuracy, mismatch, speech, length, speed):
            if part.__name__ in sys.argv or not sys.argv[1:]:
                part(Bench(Path(scratch)))
