"""Check the graphics card against the CPU, and time both. Needs only NumPy, SciPy, Numba and CuPy."""

import argparse
import logging
import os
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from scipy.signal import lfilter

from tests.benchmarks.engine_timing import best_times
from workbench.topology import Embedding, Engine
from workbench.topology.clouds import DelayCloud, cpu_barcode, delay_cloud
from workbench.topology.distances import delay_squared_distances
from workbench.topology.gpu.batch import measure, pack
from workbench.topology.gpu.card import Card, open_card
from workbench.topology.gpu.pipeline import batches, card_barcodes

_RATE_HZ = 16_000
_DISTANCES_TARGET, _CORPUS_TARGET = 20, 2


def synthetic_tokens(count: int) -> list[DelayCloud]:
    """Return clouds like TopCap's, of 40 to 800 points: pulses or noise through two formants, in 16 bits."""
    rng, clouds = np.random.default_rng(0), []
    for token in range(count):
        period = int(rng.integers(60, 180))
        voiced = token % 2 == 0
        embedding = Embedding(100, round(6 * period / 100) if voiced else 1, 5)
        length = embedding.span + 5 * int(np.clip(rng.lognormal(np.log(220), 0.5), 39, 799))
        sound = rng.normal(size=length)
        if voiced:
            sound = sound / 100 + (np.arange(length) % period == 0)
        for formant_hz in rng.uniform((300, 900), (800, 2500)) if voiced else rng.uniform(2000, 7000, 2):
            sound = lfilter([1], [1, -1.9 * np.cos(2 * np.pi * formant_hz / _RATE_HZ), 0.95**2], sound)
        clouds.append(delay_cloud(np.round(sound / np.abs(sound).max() * 2**14), embedding))
    return clouds


def compare_distances(card: Card, clouds: Sequence[DelayCloud]) -> None:
    def on_cpu(batch: list[DelayCloud]) -> None:
        for cloud in batch:
            delay_squared_distances(cloud.signal, cloud.embedding)

    seconds, _ = best_times(
        {
            "one CPU core": on_cpu,
            # Fetching the radii waits for the kernel. The engine never fetches the distances themselves.
            "card, signals sent and radii fetched": lambda b: card.to_host(measure(card, pack(b)).radii),
            "card, all distances fetched too": lambda b: len(card.to_host(measure(card, pack(b)).squares)),
        },
        list(batches(clouds)),
    )
    _report("Distances", {name: times.sum() for name, times in seconds.items()}, _DISTANCES_TARGET)


def compare_corpus(card: Card, clouds: Sequence[DelayCloud]) -> bool:
    """Print the times from signals to barcodes, and return whether the card gave the CPU's very bits."""
    with ThreadPoolExecutor(os.cpu_count()) as threads:
        seconds, barcodes = best_times(
            {
                f"{os.cpu_count()} CPU threads": lambda corpus: list(threads.map(cpu_barcode, corpus)),
                "one CPU core": lambda corpus: list(map(cpu_barcode, corpus)),
                "card and CPU threads": lambda corpus: card_barcodes(card, corpus),
            },
            [clouds],
        )
    _report("Barcodes", {name: times.sum() for name, times in seconds.items()}, _CORPUS_TARGET)
    return barcodes["card and CPU threads"] == barcodes["one CPU core"]


def _report(work: str, seconds: dict[str, float], target: int) -> None:
    print(f"\n{work} (the card's target is {target} times the first row)")
    baseline = next(iter(seconds.values()))
    for name, taken in seconds.items():
        print(f"  {name:<40}{1000 * taken:>10.1f} ms{baseline / taken:>8.2f} times")


def main(arguments: list[str] | None = None, open_card: Callable[[], Card] = open_card) -> int:
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.gpu", description=__doc__)
    parser.add_argument("--tokens", type=int, default=4000, help="the size of the synthetic corpus")
    options = parser.parse_args(arguments)
    if options.tokens < 1:
        parser.error("--tokens must be at least 1")
    # The status bar's few words would not be enough to mend a card that fails.
    logging.basicConfig(format="%(message)s")
    logging.getLogger("workbench.topology").setLevel(logging.INFO)
    engine = Engine("gpu", open_card=open_card)
    print(f"Device: {engine.description}")
    if not engine.has_card:
        return 1
    card, clouds = open_card(), synthetic_tokens(options.tokens)
    print(f"{len(clouds):,} synthetic tokens, {sum(cloud.pairs for cloud in clouds):,} pairs of points")
    compare_distances(card, clouds)
    agreed = compare_corpus(card, clouds)
    print("\nThe card's bars", "equal the CPU's to the bit." if agreed else "DIFFER from the CPU's.")
    return 0 if agreed else 1


if __name__ == "__main__":
    sys.exit(main())
