"""A linear classifier for thousands of features of several kinds, and few tokens.

Each kind gets ridge regressions of its own. Their answers for groups that they did not learn from, which have
a closed form, decide how they are blended and train a logistic regression on top. All of it is one matrix.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

PENALTIES = (0.05, 0.3)
"""Relative to the total variance of a block's standardised features."""

_INTERCEPT = 10.0
"""Added to the kernel. Without it, centred rows would give away the class of one that is held out."""
_FEWEST_GROUPS = 3
_LOGISTIC_COST = 10

Matrix = NDArray[np.float64]


def fit_blend(
    features: NDArray[np.float32], classes: NDArray[np.int64], groups: NDArray[np.int64], sizes: Sequence[int]
) -> Any:
    """A fitted scikit-learn pipeline. `sizes` are the numbers of columns in the blocks."""
    from scipy.optimize import nnls
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    scaler = StandardScaler().fit(features)
    blocks = np.split(scaler.transform(features), np.cumsum(sizes)[:-1], axis=1)
    targets = (classes[:, None] == np.unique(classes)).astype(np.float64)
    members = _held_out_together(groups, classes)
    ridges = [_ridges(block, targets, members) for block in blocks]
    held_out = np.stack([answers for own in ridges for _, answers in own], axis=-1)
    centred = held_out - targets.mean(axis=0)[:, None]
    shares = nnls(centred.reshape(targets.size, -1), (targets - targets.mean(axis=0)).ravel())[0]
    top = LogisticRegression(C=_LOGISTIC_COST, max_iter=300).fit(held_out @ shares, classes)

    duals = [
        sum(share * dual for share, (dual, _) in zip(own_shares, own, strict=True))
        for own_shares, own in zip(shares.reshape(len(blocks), -1), ridges, strict=True)
    ]
    weights = [block.T @ np.float32(dual) / block.shape[1] for block, dual in zip(blocks, duals, strict=True)]
    top.intercept_ += top.coef_ @ (_INTERCEPT * np.sum(duals, axis=(0, 1)))
    top.coef_, top.n_features_in_ = top.coef_ @ np.vstack(weights).T, features.shape[1]
    return make_pipeline(scaler, top)


def _held_out_together(groups: NDArray[np.int64], classes: NDArray[np.int64]) -> list[NDArray[np.intp]]:
    """The rows of each group, or single rows if most classes could not be learned without one group."""
    spread = [len(np.unique(groups[classes == each])) for each in np.unique(classes)]
    names = groups if np.median(spread) >= _FEWEST_GROUPS else np.arange(len(groups))
    return [np.flatnonzero(names == name) for name in np.unique(names)]


def _ridges(
    block: NDArray[np.float32], targets: Matrix, members: list[NDArray[np.intp]]
) -> list[tuple[Matrix, Matrix]]:
    """For each penalty, the dual coefficients, and each row's answer from a fit without its group."""
    kernel = (block @ block.T).astype(np.float64) / block.shape[1] + _INTERCEPT
    found = []
    for penalty in PENALTIES:
        inverse = np.linalg.inv(kernel + penalty * np.eye(len(kernel)))
        dual, answers = inverse @ targets, targets.copy()
        for rows in members:
            answers[rows] -= np.linalg.solve(inverse[np.ix_(rows, rows)], dual[rows])
        found.append((dual, answers))
    return found
