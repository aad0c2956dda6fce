"""How fast the most similar of 100,000 tokens are found, beside comparing with each in turn by GUDHI.

Run with `python -m tests.benchmarks.similar ../shared/data/librispeech/train [HOURS]`.
"""

import os
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import numpy as np
import psutil
from threadpoolctl import threadpool_limits

from tests.benchmarks.corpus_speech import grow_corpus
from workbench.analyses.shapes.finding import selected_samples
from workbench.core.folders import HOME_VARIABLE
from workbench.core.progress import Progress
from workbench.workflows.compute import Compute
from workbench.workflows.shapes.similar import Wanted, build_library

QUESTIONS = 30
PEER_TOKENS = 5000


def cpu_s():
    return sum(sum(each.cpu_times()[:2]) for each in (psutil.Process(), *psutil.Process().children()))


def timed(work, *arguments):
    started = cpu_s()
    return work(*arguments), cpu_s() - started


def peer_s(library):
    """Its bottleneck distance, as its Wasserstein distance needs a library that is not installed."""
    from gudhi import bottleneck_distance

    started = time.process_time()
    for loops in library.loops[:PEER_TOKENS]:
        bottleneck_distance(library.loops[0], loops)
    return (time.process_time() - started) * len(library.tokens) / len(library.loops[:PEER_TOKENS])


def main(source, hours=3.1):
    with tempfile.TemporaryDirectory() as folder, threadpool_limits(1):
        os.environ[HOME_VARIABLE], corpus = folder, Path(folder) / "corpus"
        grow_corpus(Path(source), corpus, float(hours))
        with Compute(jobs=1, device="cpu") as compute:
            for what in ("The first time", "From the cache"):
                library, taken_s = timed(build_library, corpus, None, compute, Progress())
                print(f"{what}: {taken_s:.1f} s of CPU for {len(library.tokens):,} tokens", flush=True)
        times_ms = []
        for row in np.random.default_rng(0).choice(len(library.tokens), QUESTIONS):
            token = library.tokens[row]
            wanted = Wanted(
                selected_samples(token.recording.sound, None, token.span), token.recording.name, token.span
            )
            started = time.process_time()
            library.most_similar(wanted, 50)
            times_ms.append(1000 * (time.process_time() - started))
        print(f"The nearest 50: median {median(times_ms[1:]):.0f} ms, longest {max(times_ms[1:]):.0f} ms")
        print(f"GUDHI, token by token, scaled up from {PEER_TOKENS:,}: {peer_s(library):.1f} s")


if __name__ == "__main__":
    main(*sys.argv[1:])
