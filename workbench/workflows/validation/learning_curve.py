"""Fits on fewer tokens, which show whether more would help."""

import numpy as np

from workbench.analyses.recipes.sets import FeatureSet
from workbench.workflows.classifiers.design import Design
from workbench.workflows.validation.data import TrainingData
from workbench.workflows.validation.fits import Fit, Run

_DIVISORS = (8, 4, 2)
_FEWEST_TO_LEARN_FROM = 10


def curve_sizes(design: Design, data: TrainingData) -> list[int]:
    """In tokens that could be measured. The last is that of the first fold's own fit."""
    most = min(int(np.sum(data.folds[data.measured_tokens(design.features)] != 0)), data.most_tokens(design))
    divisors = () if design.network else _DIVISORS
    return [*(size for part in divisors if (size := most // part) >= _FEWEST_TO_LEARN_FROM), most]


def fit_on_fewer(run: Run, size: int, counted_by: FeatureSet, data: TrainingData) -> Fit:
    """Speaker by speaker, as a smaller corpus would have fewer speakers. It is scored on the first fold."""
    others = np.flatnonzero(data.folds != 0)
    turns = np.random.default_rng(0).permutation(data.groups.max() + 1)[data.groups[others]]
    learned = np.zeros(len(data.truth), bool)
    in_turn = others[np.argsort(turns, kind="stable")]
    last = np.flatnonzero(data.usable(counted_by)[in_turn])[size - 1]
    learned[in_turn[: last + 1]] = True
    return Fit(run, learned, np.flatnonzero(data.folds == 0))
