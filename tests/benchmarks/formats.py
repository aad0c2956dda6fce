"""Times the reading of TextGrids beside praatio, the pairing of a large folder, and a long m4a.

python -m tests.benchmarks.formats [--rounds N] [--only textgrids pairing m4a]
"""

import argparse
import os
import random
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from itertools import cycle
from pathlib import Path

import av
import numpy as np
import soxr
from praatio import textgrid as praatio

from tests.benchmarks.corpus_runs import LIBRISPEECH, print_header, print_row
from tests.formats.test_compressed_sound import RATE_HZ, encode
from workbench.core.annotation import Annotation, Item
from workbench.core.folders import HOME_VARIABLE
from workbench.core.progress import Progress
from workbench.corpus.pairing import find_corpus
from workbench.formats.annotations import read_annotation
from workbench.formats.audio import Sound
from workbench.formats.textgrid import Style, textgrid_bytes

_REPEATS_IN_LARGE_FILE = 500


def best_seconds(rounds: int, *works: Callable[[], object]) -> list[float]:
    """Processor time, the best of interleaved rounds, so that a change of load falls on all."""
    best = [float("inf")] * len(works)
    for _ in range(rounds):
        for place, work in enumerate(works):
            started = time.process_time()
            work()
            best[place] = min(best[place], time.process_time() - started)
    return best


def _large_files(scratch: Path) -> dict[str, list[Path]]:
    short = read_annotation(min(LIBRISPEECH.rglob("*.TextGrid"))).annotation
    edges = [round(short.end * repeat, 3) for repeat in range(_REPEATS_IN_LARGE_FILE + 1)]
    tiers = []
    for tier in short.tiers:
        starts = [round(edge + item.start, 3) for edge in edges[:-1] for item in tier.items]
        labels = [item.label for item in tier.items] * _REPEATS_IN_LARGE_FILE
        items = tuple(map(Item, starts, [*starts[1:], edges[-1]], labels))
        tiers.append(replace(tier, end=edges[-1], items=items))
    files = {}
    for form in ("long", "short"):
        path = scratch / f"{form}.TextGrid"
        path.write_bytes(textgrid_bytes(Annotation(0, edges[-1], tuple(tiers)), Style(form)))
        files[f"one file, {form} form"] = [path]
    return files


def time_textgrids(scratch: Path, rounds: int) -> None:
    print_header("TextGrids", "Files", "Intervals", "Phonotope, ms", "praatio, ms", "Ratio")
    corpora = ("librispeech", "emodb", "voxangeles", "hillenbrand")
    sets = {name: sorted((LIBRISPEECH.parent / name).rglob("*.TextGrid"))[:200] for name in corpora}
    for name, files in (sets | _large_files(scratch)).items():

        def ours(files: list[Path] = files) -> int:
            return sum(len(tier.items) for file in files for tier in read_annotation(file).annotation.tiers)

        def theirs(files: list[Path] = files) -> int:
            grids = (praatio.openTextgrid(str(file), includeEmptyIntervals=True) for file in files)
            return sum(len(tier) for grid in grids for tier in grid.tiers)

        intervals = ours()
        assert intervals == theirs()
        own, peer = best_seconds(rounds, ours, theirs)
        print_row(
            name, len(files), f"{intervals:,}", f"{own * 1e3:.1f}", f"{peer * 1e3:.1f}", f"{peer / own:.1f}"
        )


def time_pairing(scratch: Path, rounds: int) -> None:
    print_header("Recordings with TextGrids", "Pairing, s")
    for number in range(10_000):
        (folder := scratch / "corpus" / f"speaker {number // 100}").mkdir(parents=True, exist_ok=True)
        for suffix in (".wav", ".TextGrid"):
            (folder / f"take {number}{suffix}").touch()
    (seconds,) = best_seconds(rounds, lambda: find_corpus(scratch / "corpus", Progress()))
    print_row("10,000", f"{seconds:.2f}")


def time_long_m4a(scratch: Path, rounds: int) -> None:
    """Ten seconds of speech, encoded once and repeated for an hour."""
    os.environ[HOME_VARIABLE] = str(scratch)
    with Sound(min(LIBRISPEECH.rglob("*.flac"))) as sound:
        speech = soxr.resample(sound.read(0, 10 * sound.sample_rate), sound.sample_rate, RATE_HZ)
    short, path = encode(scratch / "short.m4a", "aac", np.stack([speech, speech], 1)), scratch / "hour.m4a"
    with av.open(short) as source, av.open(path, "w") as target:
        track = target.add_stream_from_template(source.streams.audio[0])
        packets = [bytes(packet) for packet in source.demux()][1:-2]
        for start, content in zip(range(0, 3600 * RATE_HZ, 1024), cycle(packets), strict=False):
            packet = av.Packet(content)
            packet.stream, packet.time_base, packet.duration = track, Fraction(1, RATE_HZ), 1024
            packet.pts = packet.dts = start
            target.mux(packet)

    def look() -> None:
        with Sound(path) as sound:
            sound.read(first := random.randrange(sound.frames - RATE_HZ), first + RATE_HZ)

    print_header("An hour of stereo m4a at 48 kHz", "First opening, s", "Opening and reading a second, ms")
    print_row("", f"{best_seconds(1, look)[0]:.1f}", f"{best_seconds(rounds, look)[0] * 1e3:.1f}")


def main() -> None:
    parts = {"textgrids": time_textgrids, "pairing": time_pairing, "m4a": time_long_m4a}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    options = parser.parse_args()
    for name in options.only:
        with tempfile.TemporaryDirectory() as scratch:
            parts[name](Path(scratch), options.rounds)


if __name__ == "__main__":
    main()
