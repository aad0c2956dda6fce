"""Accuracy over repeated trainings. It varies with the seed, and with the speakers who were scored."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Estimate(NamedTuple):
    mean: float
    margin: float | None
    """Half the 95% interval. One seed and one speaker give none."""

    @property
    def is_clear(self) -> bool:
        """Whether a difference is more than chance would give."""
        return self.margin is not None and abs(self.mean) > self.margin


def estimate(hits: NDArray[np.int64], tokens: NDArray[np.int64]) -> Estimate:
    """From the right answers, (seeds, speakers), and each speaker's tokens.

    The hits of one classifier less those of another give their paired difference. The margins for seeds and
    for speakers are added in quadrature, each by its own t quantile (Banerjee's rule), which errs wide.
    """
    by_seed = hits.sum(axis=1) / tokens.sum()
    mean = float(by_seed.mean())
    by_speaker = (hits.mean(axis=0) - mean * tokens) / tokens.mean()
    margins = [_margin(values) for values in (by_seed, by_speaker) if len(values) > 1]
    return Estimate(mean, math.hypot(*margins) if margins else None)


def _margin(values: NDArray[np.float64]) -> float:
    from scipy.special import stdtrit

    return float(stdtrit(len(values) - 1, 0.975) * values.std(ddof=1) / math.sqrt(len(values)))
