"""Any feature set, seen in two dimensions."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from workbench.analyses.recipes.sets import FEATURE_SETS, feature_set
from workbench.core.charts import Axis
from workbench.core.errors import PhonotopeError
from workbench.core.parameters import choice
from workbench.core.progress import Progress
from workbench.workflows.atlas.page import Features, Page, Plate, Side
from workbench.workflows.atlas.survey import COLOURINGS, shared_groups
from workbench.workflows.atlas.token_marks import Places, scatter_plates, shared_axes

_FITTED_PER_SIDE = 10_000
_ROWS_AT_ONCE = 10_000
_LEAST_SHRINKAGE = 0.1

Matrix = NDArray[np.float32]


@dataclass(frozen=True)
class Projection:
    centre: Matrix
    weights: Matrix
    shares: NDArray[np.float64]
    """Of the variance, or of that between the groups, along each axis."""
    is_principal: bool

    def __call__(self, features: Matrix) -> Places:
        """A missing value counts as the usual one. A token with none at all gets NaN."""
        places = np.empty((len(features), 2), np.float32)
        for first in range(0, len(features), _ROWS_AT_ONCE):
            block = features[first : first + _ROWS_AT_ONCE] - self.centre
            missing = ~np.isfinite(block)
            block[missing] = 0
            places[first : first + len(block)] = np.where(
                missing.all(axis=1)[:, None], np.nan, block @ self.weights
            )
        return places


def fit_projection(features: Matrix, groups: NDArray[np.intp] | None = None) -> Projection:
    """The first two principal components of the standardised features or, with groups, discriminants."""
    import scipy.linalg

    known = np.isfinite(features)
    centre = np.where(known, features, 0).sum(axis=0, dtype=float) / np.maximum(known.sum(axis=0), 1)
    centred = np.where(known, features - centre, 0)
    spread = centred.std(axis=0)
    spread[spread < 1e-9] = np.inf
    standard = centred / spread
    scatter, within = standard.T @ standard / len(standard), None
    if groups is not None:
        means = np.array([standard[groups == group].mean(axis=0) for group in np.unique(groups)])
        between = means.T * np.unique(groups, return_counts=True)[1] @ means / len(standard)
        # With few tokens to a feature, any groups at all could be pulled apart.
        shrinkage = _LEAST_SHRINKAGE + len(between) / len(standard)
        scatter, within = between, scatter - between + shrinkage * np.eye(len(between))
    variances, directions = scipy.linalg.eigh(scatter, within)
    variances, directions = variances[:-3:-1] / (variances.sum() or 1), directions[:, :-3:-1]
    # The sign of a direction is arbitrary, and must not differ between computers.
    directions = directions * np.sign(directions[np.abs(directions).argmax(axis=0), [0, 1]])
    return Projection(
        centre.astype(np.float32),
        (directions / spread[:, None]).astype(np.float32),
        variances.clip(0),
        groups is None,
    )


@dataclass(frozen=True)
class ProjectionPage(Page):
    name = "map"
    title = "Map of features"
    explanation = (
        "Each point is a token, and tokens with like features lie close together. The two axes are those"
        " along which the phones differ most, or the tokens do. The first view is drawn from the labels, so"
        " gaps in it do not prove that a classifier would succeed."
    )
    colour: str = choice(*COLOURINGS, help="Colour by")
    features: str = choice(*FEATURE_SETS, help="Feature set")
    spread: str = choice("phones", "tokens", help="Spread out the")

    @property
    def measurement(self) -> Features:
        return Features(feature_set(self.features).recipes)

    def draw(self, sides: Sequence[Side], progress: Progress) -> list[Plate]:
        surveys, projection = [side.survey for side in sides], self._fitted(sides)
        progress.check()
        places = [projection(side.measured) for side in sides]
        kind = "Principal component" if projection.is_principal else "Linear discriminant"
        x, y = (Axis(f"{kind} {number} ({share:.0%})") for number, share in enumerate(projection.shares, 1))
        title = f"map of the '{self.features}' features"
        return scatter_plates(title, surveys, places, shared_axes(x, y, places), self.colour)

    def _fitted(self, sides: Sequence[Side]) -> Projection:
        """One projection for all sides, fitted to a sample of each."""
        features, phones = [], []
        for side, groups in zip(sides, shared_groups([side.survey for side in sides], "phone"), strict=True):
            rows = np.random.default_rng(0).permutation(len(side.survey))[:_FITTED_PER_SIDE]
            rows = rows[np.isfinite(side.measured[rows]).any(axis=1)]
            features.append(side.measured[rows])
            phones.append(groups.codes[rows])
        pooled, codes = np.concatenate(features), np.concatenate(phones, dtype=np.intp)
        if len(pooled) < 3:
            raise PhonotopeError("A map needs at least three tokens that can be measured.")
        # Two phones have only one direction between them.
        is_by_phone = self.spread == "phones" and len(np.unique(codes)) >= 3
        return fit_projection(pooled, codes if is_by_phone else None)
