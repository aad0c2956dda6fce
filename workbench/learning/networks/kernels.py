"""Banks of fixed kernels (Love, Filippenko, Maroulas and Carlsson, JMLR 2023; Yu et al., arXiv 2505.21173).

A kernel's columns run along time and its rows along frequency, from low to high.
"""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.core.errors import PhonotopeError

Kernels = NDArray[np.float64]
"""(kernels, size, size), with an odd size."""

Angles = NDArray[np.float64]

_SLOPE = np.tile([1.0, 0, -1], (3, 1))
_BEND = np.tile([1.0, -2, 1], (3, 1))
_FLANKS = np.tile([1.0, 0, 1], (3, 1)).T
_NARROW, _WIDE = 5, 9


def klein_function(a: Angles, b: Angles, x: NDArray[np.float64], y: NDArray[np.float64]) -> Angles:
    """The patch on [-1, 1]² at the point (a, b) of the Klein bottle. The arguments broadcast."""
    t = x * np.cos(a) + y * np.sin(a)
    return t * np.sin(b) + (2 * t**2 - 1) * np.cos(b)


def klein_kernels(a: Angles, b: Angles, size: int = 3) -> Kernels:
    """The integral of each patch over each cell of a square grid."""
    a, b, side = a[:, None, None], b[:, None, None], 2 / size
    centres = (np.arange(size) + 0.5) * side - 1
    return side**2 * (klein_function(a, b, centres, centres[:, None]) + side**2 / 6 * np.cos(b))


def circle_angles(count: int) -> Angles:
    return 2 * np.pi * np.arange(count) / count


def klein_grid(count: int) -> tuple[Angles, Angles]:
    """The a and the b of each point of a square grid on the Klein bottle."""
    side = math.isqrt(count)
    if side**2 != count:
        raise PhonotopeError(f"A Klein layer needs a square number of filters, such as 16, not {count}.")
    return np.repeat(circle_angles(side) / 2, side), np.tile(circle_angles(side), side)


def circle_bank(count: int, _: np.random.Generator) -> Kernels:
    return klein_kernels(circle_angles(count), np.full(count, np.pi / 2))


def klein_bank(count: int, _: np.random.Generator) -> Kernels:
    return klein_kernels(*klein_grid(count))


def orthogonal_bank(count: int, random: np.random.Generator, second: Kernels = _BEND) -> Kernels:
    """Each of `count / 4` random rotations of two seed kernels, with both signs."""
    from scipy.linalg import expm

    if count % 4:
        raise PhonotopeError(f"An orthogonal layer needs a multiple of 4 filters, not {count}.")
    gaussian = random.standard_normal((count // 4, 1, 3, 3))
    rotations = expm(gaussian - gaussian.swapaxes(2, 3))
    return (rotations @ np.array([_SLOPE, -_SLOPE, second, -second])).reshape(count, 3, 3)


def combined_bank(count: int, random: np.random.Generator) -> Kernels:
    """Half are Klein filters, the four of each direction being two edges and two lines. Half are OF."""
    directions = _eighths(count, "combined")
    a, b = np.repeat(circle_angles(directions) / 2, 4), np.tile(circle_angles(4), directions)
    return np.concatenate([klein_kernels(a, b), orthogonal_bank(count // 2, random)])


def multiscale_bank(count: int, _: np.random.Generator) -> Kernels:
    """Local levels, and edges and ridges at two sizes. None seeks valleys, which noise fills."""
    eighth = _eighths(count, "multi-scale")
    places = np.arange(_WIDE) - _WIDE // 2
    widths = np.linspace(0.3, 1, eighth)[:, None, None]
    levels = np.exp(-(places**2 + places[:, None] ** 2) / (2 * widths**2))
    edges = circle_angles(2 * eighth), np.full(2 * eighth, np.pi / 2)
    few, many = ((circle_angles(each) / 2, np.full(each, np.pi)) for each in (eighth, 2 * eighth))
    narrow = np.concatenate([klein_kernels(*edges, _NARROW), _tapered(klein_kernels(*few, _NARROW))])
    wide = _tapered(np.concatenate([klein_kernels(*edges, _WIDE), klein_kernels(*many, _WIDE)]))
    margin = (_WIDE - _NARROW) // 2
    return np.concatenate([levels, np.pad(narrow, [(0, 0), (margin, margin), (margin, margin)]), wide])


def _tapered(kernels: Kernels) -> Kernels:
    """Fading towards the rim, and summing to zero, so that the level does not move them."""
    fade = np.sin(np.linspace(0, np.pi, kernels.shape[-1] + 2)[1:-1])
    window = np.outer(fade, fade)
    return window * (kernels - (kernels * window).sum(axis=(1, 2), keepdims=True) / window.sum())


def _eighths(count: int, name: str) -> int:
    if count % 8:
        raise PhonotopeError(f"A {name} layer needs a multiple of 8 filters, not {count}.")
    return count // 8


def random_bank(count: int, random: np.random.Generator) -> Kernels:
    return random.standard_normal((count, 3, 3))


class Bank(NamedTuple):
    title: str
    description: str
    """It follows "a first layer of" in a sentence."""
    make: Callable[[int, np.random.Generator], Kernels]


BANKS = {
    "cf": Bank("Circle filters (CF)", "fixed edge filters on a circle", circle_bank),
    "kf": Bank("Klein filters (KF)", "fixed edge and line filters on a Klein bottle", klein_bank),
    "of": Bank(
        "Orthogonal filters (OF)",
        "fixed rotations of a first and a second difference along time",
        orthogonal_bank,
    ),
    "of-program": Bank(
        "Orthogonal filters (OF), as programmed",
        "fixed rotations of a first difference along time and of (1, 0, 1) along frequency",
        partial(orthogonal_bank, second=_FLANKS),
    ),
    "combined": Bank("Combined filters (KF and OF)", "fixed Klein and orthogonal filters", combined_bank),
    "multiscale": Bank(
        "Multi-scale filters", "fixed level, edge and ridge filters of several sizes", multiscale_bank
    ),
    "random": Bank("Random filters (a control)", "fixed random filters", random_bank),
}


def bank_kernels(name: str, count: int, *, seed: int = 0, equal_norm: bool = True) -> Kernels:
    """As published, the banks differ threefold in norm. `equal_norm` gives every kernel the norm 1."""
    kernels = BANKS[name].make(count, np.random.default_rng(seed))
    return kernels / np.linalg.norm(kernels, axis=(1, 2), keepdims=True) if equal_norm else kernels
