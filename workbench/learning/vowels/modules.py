"""Hubel-Wiesel modules: each stores one vowel's templates under known transformations."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.learning.vowels.code import Codes, unit_length

_OJA_STEPS = 1000
_OJA_RATES = 0.6, 0.05
_DIRECTIONS_PER_RANK = 8
"""Random directions know nothing of the templates, so it takes many more of them."""


class Module(NamedTuple):
    basis: Codes | None
    """(units, directions), or None if the rows are kept whole."""
    rows: Codes
    """(templates, transformations, directions)."""
    restores_length: bool = False
    """A random projection changes lengths by more than vowels differ, but keeps small angles small."""

    def dot_products(self, codes: Codes) -> Codes:
        """What its simple cells answer: (tokens, templates, transformations)."""
        seen = codes if self.basis is None else codes @ self.basis
        seen = unit_length(seen) if self.restores_length else seen
        flat = self.rows.reshape(-1, self.rows.shape[-1])
        return (seen @ flat.T).reshape(len(codes), *self.rows.shape[:2])

    def response(self, codes: Codes) -> Codes:
        """What its complex cell answers, which a transformation of the token hardly changes."""
        largest: Codes = self.dot_products(codes).max(axis=(1, 2))
        return largest

    def signatures(self, codes: Codes, levels: NDArray[np.float64]) -> NDArray[np.float64]:
        """The share of each template's dot products at or below each level: (tokens, templates, levels)."""
        products = self.dot_products(codes)
        return np.stack([(products <= level).mean(axis=2) for level in levels], axis=2)


def _exact(books: Sequence[Codes], rank: int) -> Sequence[None]:
    return [None] * len(books)


def _svd(books: Sequence[Codes], rank: int) -> Sequence[Codes]:
    return [np.linalg.svd(book, full_matrices=False).Vh[:rank].T for book in books]


def _random(books: Sequence[Codes], rank: int) -> Sequence[Codes]:
    """All modules share one projection, so that its errors cancel when their responses are compared."""
    units = books[0].shape[1]
    directions = min(rank * _DIRECTIONS_PER_RANK, units)
    basis = np.linalg.qr(np.random.default_rng(0).normal(size=(units, directions))).Q
    return [basis.astype(np.float32)] * len(books)


def _oja(books: Sequence[Codes], rank: int) -> Sequence[Codes]:
    """Oja's rule in Sanger's form. At each step every module sees one of its rows."""
    random, units = np.random.default_rng(0), books[0].shape[1]
    sizes, rows = np.array([len(book) for book in books]), np.concatenate(books)
    shown = random.integers(sizes, size=(_OJA_STEPS, len(books))) + np.cumsum(sizes) - sizes
    weights = random.normal(0, 0.1 / np.sqrt(units), (len(books), rank, units)).astype(np.float32)
    for chosen, rate in zip(shown, np.linspace(*_OJA_RATES, _OJA_STEPS, dtype=np.float32), strict=True):
        seen = rows[chosen, None]
        outputs = weights @ seen.mT
        weights += rate * outputs * (seen - np.cumsum(outputs * weights, axis=1))
    return list(np.linalg.qr(weights.mT).Q)  # The rule leaves them only nearly orthonormal.


STORAGES: dict[str, Callable[[Sequence[Codes], int], Sequence[Codes | None]]] = {
    "exact": _exact,
    "svd": _svd,
    "random": _random,
    "oja": _oja,
}


def store(books: Sequence[Codes], storage: str, rank: int) -> list[Module]:
    """A module for each book of codes, whose shape is (templates, transformations, units)."""
    bases = STORAGES[storage]([book.reshape(-1, book.shape[-1]) for book in books], rank)
    is_random, modules = storage == "random", []
    for book, basis in zip(books, bases, strict=True):
        rows = book if basis is None else book @ basis
        modules.append(Module(basis, unit_length(rows) if is_random else rows, is_random))
    return modules
