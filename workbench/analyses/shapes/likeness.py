"""How alike the shapes of tokens are."""

from bisect import insort
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from workbench.analyses.recipes.base import RATE_HZ
from workbench.analyses.recipes.likeness import LOOPS_KEPT
from workbench.analyses.shapes.embedding import MIN_SAMPLES, automatic_embedding
from workbench.analyses.shapes.shape import MAX_SHAPE_S, WASSERSTEIN_ORDER
from workbench.topology import Engine, delay_embed
from workbench.topology.diagram_distances import wasserstein_distance

_TINY = 1e-20


def longest_loops(
    tokens: Sequence[NDArray[np.floating]], engine: Engine
) -> tuple[NDArray[np.float64], list[str]]:
    """The rows of `LikenessRecipe`, and a note on each. Missing loops are bars of no length."""
    values, notes = np.full((len(tokens), LOOPS_KEPT, 2), np.nan), [""] * len(tokens)
    for row, samples in enumerate(tokens):
        if not MIN_SAMPLES <= len(samples) <= MAX_SHAPE_S * RATE_HZ:
            notes[row] = f"shorter than 10 ms or longer than {MAX_SHAPE_S} s"
        elif samples.min() == samples.max():
            notes[row] = "silent"
        else:
            embedding = automatic_embedding(samples)
            [barcode] = engine.barcodes([(samples, embedding)])
            longest = barcode.h1[np.argsort(barcode.h1[:, 0] - barcode.h1[:, 1])[:LOOPS_KEPT]]
            values[row] = 0
            values[row, : len(longest)] = longest / np.sqrt(delay_embed(samples, embedding).var(axis=0).sum())
    return values.reshape(len(tokens), -1), notes


def nearest(wanted: NDArray[np.floating], loops: NDArray[np.floating], count: int) -> list[tuple[float, int]]:
    """The Wasserstein distance and number of the `count` nearest of `loops`, which is (tokens, bars, 2).

    The answer is exact, but only tokens whose lower bound could beat the best so far are really compared.
    """
    bounds, best = _lower_bounds(wanted, loops), list[tuple[float, int]]()
    for row in map(int, np.argsort(bounds)):
        if len(best) == count and bounds[row] >= best[-1][0]:
            break
        insort(best, (wasserstein_distance(wanted, loops[row], WASSERSTEIN_ORDER), row))
        del best[count:]
    return best


def _lower_bounds(wanted: NDArray[np.floating], loops: NDArray[np.floating]) -> NDArray[np.floating]:
    """Shrinking a bar away costs half its length, and moving it at least half the change in its length."""
    births, deaths = np.ascontiguousarray(loops.T)
    halves, own_halves = (deaths - births) / 2, np.diff(wanted).astype(loops.dtype) / 2
    # Both are in order of length, which is the cheapest way to match lengths alone.
    by_length = (np.abs(halves - own_halves) ** WASSERSTEIN_ORDER).sum(axis=0)
    # Or let every bar take its cheapest partner, and share that cost in proportion to their own.
    ends, own_ends = halves**WASSERSTEIN_ORDER, own_halves**WASSERSTEIN_ORDER
    own_costs, costs = np.zeros(len(loops), loops.dtype), ends.copy()
    for (birth, death), end in zip(wanted.tolist(), own_ends[:, 0].tolist(), strict=True):
        moves = np.maximum(np.abs(births - birth), np.abs(deaths - death)) ** WASSERSTEIN_ORDER
        shares = moves / (ends + end + _TINY)
        own_costs += end * shares.min(axis=0, initial=1)
        np.minimum(costs, ends * shares, out=costs)
    return np.maximum(by_length, own_costs + costs.sum(axis=0)) ** (1 / WASSERSTEIN_ORDER)
