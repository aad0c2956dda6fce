"""Which tokens are measured again in white noise, to learn from and to be scored."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from workbench.analyses.recipes.base import Recipe
from workbench.core.progress import Progress
from workbench.core.tokens import Token
from workbench.workflows.compute import Compute
from workbench.workflows.features.measuring import Measured, measure_tokens

NOISE_LEVELS_DB = (20.0, 10.0, 0.0)
MAX_TOKENS_PER_LEVEL = 4000

NoisyCopies = dict[float, NDArray[np.int64]]
"""The places of the tokens that are measured at each signal-to-noise ratio."""

_PASSAGE_S = 30


def noisy_copies(tokens: Sequence[Token]) -> NoisyCopies:
    """Every token at every level or, in a large corpus, a seeded sample that differs from level to level.

    The samples are drawn from whole passages, so that most recordings of a huge corpus are not read again.
    """
    random = np.random.default_rng(0)
    passages = groupby(tokens, lambda token: (token.recording.name, token.start_s // _PASSAGE_S))
    sizes = [sum(1 for _ in own) for _, own in passages]
    by_passage = np.argsort(np.repeat(random.permutation(len(sizes)), sizes), kind="stable")
    pool = random.permutation(by_passage[: MAX_TOKENS_PER_LEVEL * len(NOISE_LEVELS_DB)])
    return {
        snr_db: np.sort(np.roll(pool, number * len(pool) // len(NOISE_LEVELS_DB))[:MAX_TOKENS_PER_LEVEL])
        for number, snr_db in enumerate(NOISE_LEVELS_DB)
    }


def measure_with_copies(
    tokens: Sequence[Token],
    noisy: NoisyCopies,
    recipes: tuple[Recipe, ...],
    compute: Compute,
    progress: Progress,
    *,
    snr_db: float | None = None,
    own_recipes: Mapping[str, tuple[Recipe, ...]] | None = None,
) -> Iterator[tuple[NDArray[np.int64], Measured]]:
    """The tokens at `snr_db`, then their copies. Each batch comes with its rows, counted through all."""
    passes = [(snr_db, tokens), *((at, [tokens[place] for place in own]) for at, own in noisy.items())]
    filled = 0
    for at, own in passes:
        for batch in measure_tokens(own, recipes, compute, progress, snr_db=at, own_recipes=own_recipes):
            yield np.arange(filled, filled := filled + len(batch.tokens)), batch
