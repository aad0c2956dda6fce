"""Delay embedding: a signal becomes a cloud of points."""

from dataclasses import dataclass
from numbers import Integral

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike, NDArray

from workbench.core.errors import PhonotopeError

_SMALLEST_NORMAL = np.finfo(np.float64).smallest_normal


@dataclass(frozen=True)
class Embedding:
    """Point i is (x[i·skip], x[i·skip + delay], …), with `dimension` coordinates.

    Example:
        >>> Embedding(dimension=3, delay=2, skip=5).point_count(10)
        2
    """

    dimension: int
    delay: int
    skip: int

    def __post_init__(self) -> None:
        for name in ("dimension", "delay", "skip"):
            value = getattr(self, name)
            if not isinstance(value, Integral) or value < 1:
                raise PhonotopeError(f"The {name} must be a whole number of at least 1, not {value!r}.")
            object.__setattr__(self, name, int(value))

    @property
    def span(self) -> int:
        """How many samples one point reaches over."""
        return (self.dimension - 1) * self.delay + 1

    def point_count(self, n_samples: int) -> int:
        """How many points a signal of this length gives."""
        return max(0, (n_samples - self.span) // self.skip + 1)


def as_signal(samples: ArrayLike) -> NDArray[np.float64]:
    """Return samples as a one-dimensional array of doubles."""
    signal = np.asarray(samples, dtype=np.float64)
    if signal.ndim != 1:
        raise PhonotopeError(f"A signal must have one dimension, but this has shape {signal.shape}.")
    return signal


def normalise(signals: NDArray[np.floating]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Bring the peak along the last axis near 1. Return a new array, and the unit that it is in.

    The unit is a power of two, so nothing is rounded, and squares can no longer overflow or underflow.
    """
    peak = np.abs(signals, dtype=np.float64).max(axis=-1, initial=_SMALLEST_NORMAL)
    if not np.isfinite(peak).all():
        raise PhonotopeError("The sound has samples that are not finite numbers.")
    unit = np.ldexp(0.5, np.frexp(peak)[1])
    return np.multiply(signals, (1 / unit)[..., None], order="C"), unit


def into_phases(signal: NDArray[np.float64], skip: int, padding: int = 0) -> NDArray[np.float64]:
    """Deal a signal into `skip` rows, so that one coordinate of consecutive points is contiguous.

    Sample i lands at [i % skip, i // skip], and at least `padding` zeros end each row.
    """
    whole = np.zeros((-(-len(signal) // skip) + padding) * skip)
    whole[: len(signal)] = signal
    return whole.reshape(-1, skip).T.copy()


def delay_embed(samples: ArrayLike, embedding: Embedding) -> NDArray[np.float64]:
    """Return the cloud of a signal, of shape (points, dimension); it is empty if the signal is too short."""
    signal = as_signal(samples)
    if len(signal) < embedding.span:
        return np.empty((0, embedding.dimension))
    return sliding_window_view(signal, embedding.span)[:: embedding.skip, :: embedding.delay].copy()
