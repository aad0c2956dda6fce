"""The speed and accuracy of `phonotope measure`.

python -m tests.benchmarks.measurement [speed] [vowels] [stops]
"""

import resource
import shutil
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas

from tests.benchmarks import measurement_script
from tests.benchmarks.corpus_runs import LIBRISPEECH, Bench, print_header, print_row
from tests.benchmarks.measurement_stops import TUNING_SPEAKERS, emodb_stops
from workbench.core.progress import Progress
from workbench.core.tokens import Recording, Token
from workbench.corpus.settings import write_speaker_settings
from workbench.workflows.compute import Compute
from workbench.workflows.measures.table import MeasureSettings, measure_frame

DATA = LIBRISPEECH.parent
ROUNDS = 3


def speed(bench: Bench) -> None:
    corpus, table = LIBRISPEECH / "test", bench.scratch / "table.csv"
    script = [sys.executable, measurement_script.__file__, corpus, table]
    ours = [sys.executable, "-m", "workbench", "measure", corpus, "-o", table, "--jobs=2"]
    commands = {
        "Script, each token analysed by itself": [*script, "per-token"],
        "Script, each file analysed once": [*script, "per-file"],
        "Phonotope, the same measures": [*ours, "--no-cache", "--without=vot,topology"],
        "Phonotope, all measures": [*ours, "--no-cache"],
        "Phonotope, again from the cache": ours,
    }
    subprocess.run(ours, check=True, capture_output=True)
    runs = [{name: _timed(command, table) for name, command in commands.items()} for _ in range(ROUNDS)]
    best = {name: min(each[name] for each in runs) for name in commands}
    print_header("Method", "Seconds", "CPU seconds", "Rows", "Times as fast as per token")
    for name, (seconds, cpu_seconds, rows) in best.items():
        ratio = next(iter(best.values()))[0] / seconds
        print_row(name, f"{seconds:.1f}", f"{cpu_seconds:.1f}", rows, f"{ratio:.1f}")


def _timed(command: list[object], table: Path) -> tuple[float, float, int]:
    table.unlink(missing_ok=True)
    started, before = time.perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run(list(map(str, command)), check=True, capture_output=True)
    seconds, after = time.perf_counter() - started, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    return seconds, after - before, len(pandas.read_csv(table))


def vowels(bench: Bench) -> None:
    """At the steady-state times of Hillenbrand, Getty, Clark and Wheeler, against their values."""
    folder = Path(shutil.copytree(DATA / "hillenbrand", bench.scratch / "vowels"))
    theirs = pandas.read_csv(folder / "labels.csv")
    tokens = [
        _token(folder / row.file, row.vowel, row.steady_s - 0.01, row.steady_s + 0.01)
        for row in theirs.itertuples()
    ]
    for speaker in theirs.speaker[theirs.group == "m"].unique():
        write_speaker_settings(folder, speaker, {"formant_ceiling_hz": 5000})
    print_header("Speakers", "Measure", "Vowels", "Median error", "Within 5%", "Within 10%")
    with Compute(jobs=2) as compute:
        settings = MeasureSettings(("pitch", "formants"), (50,))
        ours = measure_frame(tokens, folder, settings, compute, Progress())
    for group, title in (("m", "Men"), ("w", "Women")):
        for name in ("f0", "F1", "F2", "F3"):
            known = (theirs.group == group) & (theirs[name] > 0)
            error = (ours[f"{name.lower()}_50_hz"] - theirs[name]).abs()[known].fillna(np.inf)
            shares = (f"{(error <= share * theirs[name][known]).mean():.1%}" for share in (0.05, 0.1))
            print_row(title, name, known.sum(), f"{error.median():.1f} Hz", *shares)


def stops(_: Bench) -> None:
    """On the speakers whom the constants were not chosen on. A stop with no estimate counts as a miss."""
    marked = [stop for stop in emodb_stops(DATA / "emodb") if stop.sound.parent.name not in TUNING_SPEAKERS]
    tokens = [_token(stop.sound, stop.label, *stop.span) for stop in marked]
    with Compute(jobs=2) as compute:
        ours = measure_frame(tokens, DATA / "emodb", MeasureSettings(("vot",)), compute, Progress())
    theirs = pandas.DataFrame(marked)
    burst_errors = ours.burst_ms - 1000 * (theirs.burst_s - ours.start_s)
    vot_errors = ours.vot_ms - 1000 * (theirs.vowel_s - theirs.burst_s)
    is_voiceless, precedes_vowel = theirs.label.isin(list("ptk")), theirs.vowel_s.notna()
    print_header(
        "Estimate", "Stops", "Estimated", "Median error", "Within 5 ms", "Within 10 ms", "Within 20 ms"
    )
    for title, errors in {
        "Burst of /p t k/": burst_errors[is_voiceless],
        "Burst of /b d g/": burst_errors[~is_voiceless],
        "VOT of /p t k/ before a vowel": vot_errors[is_voiceless & precedes_vowel],
        "VOT of /b d g/ before a vowel": vot_errors[~is_voiceless & precedes_vowel],
    }.items():
        shares = (f"{(errors.abs() <= limit).mean():.0%}" for limit in (5, 10, 20))
        print_row(
            title, len(errors), f"{errors.notna().mean():.0%}", f"{errors.abs().median():.1f} ms", *shares
        )
    print(f"\nNegative VOT: {(ours.vot_ms[~is_voiceless & precedes_vowel] < 0).mean():.0%} of those /b d g/")


def _token(sound: Path, label: str, start_s: float, end_s: float) -> Token:
    speaker = sound.parent.name
    recording = Recording(f"{speaker}/{sound.name}", sound, sound.with_suffix(".TextGrid"), speaker)
    return Token(recording, speaker, "phones", start_s, end_s, label)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (speed, vowels, stops)}
    with TemporaryDirectory() as scratch:
        for part in sys.argv[1:] or parts:
            parts[part](Bench(Path(scratch)))
