"""Time the engine beside its peers on one thread, and check that all give the same bars."""

import argparse
import sys
from functools import partial
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from tests.benchmarks.engine_clouds import KINDS, distance_matrix
from tests.benchmarks.engine_memory import peak_megabytes
from tests.benchmarks.engine_peers import ENGINES, OURS, PEERS, same_bars
from tests.benchmarks.engine_script import plain_topcap
from tests.benchmarks.engine_speech import LIBRISPEECH, VOICED, VOICELESS, Samples, speech_tokens
from tests.benchmarks.engine_timing import best_times
from workbench.analyses.features.topcap import topcap_features
from workbench.topology import Embedding, Engine

_TOPCAP_TOKENS = 400
_WINDOWS, _WINDOW_POINTS, _WINDOW_EMBEDDING = 1500, 48, Embedding(40, 2, 8)
_PARTS = [*KINDS, "topcap", "windows"]


def compare_engines(kind: str, corpus: Path, peers: list[str]) -> bool:
    """Print one kind of cloud's times and memory, and return whether all bars agreed."""
    matrices = [distance_matrix(cloud) for cloud in KINDS[kind](corpus)]
    if not matrices:
        print(f"\n{kind}: the corpus has no such clouds")
        return True
    names, sizes = [OURS, *peers], [len(matrix) for matrix in matrices]
    seconds, bars = best_times({name: ENGINES[name] for name in names}, matrices)
    agreed = {name: all(map(same_bars, bars[OURS], bars[name])) for name in names}

    print(
        f"\n{kind}: {len(sizes)} clouds of {min(sizes)} to {max(sizes)} points, median {np.median(sizes):.0f}"
    )
    print(f"  {'':<12}{'mean ms':>10}{'/ ours':>9}{'least':>9}{'peak MB':>9}  bars")
    for name in names:
        print(
            f"  {name:<12}{1000 * seconds[name].mean():>10.3f}"
            f"{seconds[name].sum() / seconds[OURS].sum():>9.1f}{min(seconds[name] / seconds[OURS]):>9.1f}"
            f"{peak_megabytes(name, max(matrices, key=len)):>9.2f}  {_verdict(agreed[name])}",
            flush=True,
        )
    return all(agreed.values())


def compare_topcap(tokens: list[Samples]) -> bool:
    """Print the time from samples to features, and return whether the script's features agreed."""
    engine = Engine("cpu")
    seconds, features = best_times(
        {
            OURS: lambda batch: topcap_features(batch, engine)[0],
            "script": lambda batch: np.array([plain_topcap(token) for token in batch]),
        },
        [tokens[start : start + 10] for start in range(0, len(tokens), 10)],
    )
    ours, script = (1000 * seconds[name].sum() / len(tokens) for name in (OURS, "script"))
    agreed = np.allclose(
        np.vstack(features[OURS]), np.vstack(features["script"]), rtol=1e-4, atol=1e-6, equal_nan=True
    )
    print(f"\ntopcap: {len(tokens)} consonants, from samples to features")
    print(f"  ours {ours:.3f} ms a token, NumPy and ripser {script:.1f} ms: {script / ours:.0f} times")
    print(f"  features {_verdict(agreed)}")
    return agreed


def time_windows(tokens: list[Samples]) -> None:
    sound = np.concatenate(tokens)
    length = _WINDOW_EMBEDDING.span + (_WINDOW_POINTS - 1) * _WINDOW_EMBEDDING.skip
    windows = sound[: len(sound) // length * length].reshape(-1, length)[:_WINDOWS]
    window_bars = partial(Engine("cpu").window_bars, embedding=_WINDOW_EMBEDDING)
    seconds, _ = best_times({OURS: window_bars}, [windows], rounds=20)
    print(f"\nwindows: {len(windows)} of {_WINDOW_POINTS} points, from samples to bars")
    print(f"  ours {1e6 * seconds[OURS].sum() / len(windows):.1f} microseconds a window")


def _verdict(agreed: bool) -> str:
    return "agree" if agreed else "DIFFER"


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.engine", description=__doc__)
    parser.add_argument(
        "--corpus", type=Path, default=LIBRISPEECH / "test", help="16 kHz FLAC files with ARPAbet phone tiers"
    )
    parser.add_argument("--only", nargs="+", choices=_PARTS, default=_PARTS, help="the parts to run")
    parser.add_argument("--peers", nargs="*", choices=PEERS, default=PEERS)
    options = parser.parse_args(arguments)
    consonants = speech_tokens(options.corpus, VOICED | VOICELESS)
    if not consonants:
        parser.error(f"{options.corpus} has no labelled speech; try --corpus resources/example")
    if missing := [peer for peer in options.peers if peer not in ENGINES]:
        print(f"Left out, because not installed: {', '.join(missing)}")
    peers = [peer for peer in options.peers if peer in ENGINES]

    print(
        "'/ ours' divides total times, 'least' is the lowest ratio on one cloud; memory is for the largest."
    )
    with threadpool_limits(1):
        agreed = [compare_engines(kind, options.corpus, peers) for kind in KINDS if kind in options.only]
        if "topcap" in options.only:
            agreed.append(compare_topcap(consonants[:_TOPCAP_TOKENS]))
        if "windows" in options.only:
            time_windows(consonants)
    return 0 if all(agreed) else 1


if __name__ == "__main__":
    sys.exit(main())
