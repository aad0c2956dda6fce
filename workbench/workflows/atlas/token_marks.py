"""What the pages share in drawing tokens."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from workbench.core.charts import Axis, Chart, Groups, Points
from workbench.core.charts.drawings import fitted_limits
from workbench.core.errors import PhonotopeError
from workbench.core.wording import counted
from workbench.workflows.atlas.page import Plate
from workbench.workflows.atlas.survey import Rows, Survey, shared_groups
from workbench.workflows.tokens.hit_table import hit_columns

MAX_CATEGORIES = 50

Places = NDArray[np.floating[Any]]
"""The x and y of every token of a survey, with NaN for one that is not shown."""


class _TokenLabels(Sequence[str]):
    """Each is worked out when the mouse reaches its token."""

    def __init__(self, survey: Survey, rows: Rows) -> None:
        self._survey, self._rows = survey, rows

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, item: Any) -> Any:
        row, hits = self._rows[item], self._survey.hits
        token, word, (sounds, codes) = hits.token(row), hits.context(row)[2], self._survey.sounds
        sound = f"{sounds[codes[row]].symbol} in “{word}”" if word else sounds[codes[row]].symbol
        return f"{sound}, {hits.taking(np.array([row])).durations_ms[0]:.0f} ms\n{token.recording.name}"


def token_points(
    survey: Survey, places: Places, groups: Groups, **measures: NDArray[np.floating[Any]]
) -> tuple[Points, Rows]:
    """The points and their rows, shuffled so that the last speaker does not cover the others.

    `measures` are further columns for the table of data.
    """
    rows = np.random.default_rng(0).permutation(np.flatnonzero(np.isfinite(places).all(axis=1)))
    points = Points(
        places[rows, 0],
        places[rows, 1],
        replace(groups, codes=groups.codes[rows]),
        labels=_TokenLabels(survey, rows),
        columns=lambda: (
            hit_columns(survey.hits.taking(rows))
            | {name: own[rows].tolist() for name, own in measures.items()}
        ),
    )
    return points, rows


def shared_axes(x: Axis, y: Axis, places: Sequence[Places], trimmed: float = 0) -> tuple[Axis, Axis]:
    """Axes that hold all sides, but for the `trimmed` share of tokens at each end."""
    pooled = np.concatenate(places, dtype=float)
    pooled = pooled[np.isfinite(pooled).all(axis=1)]
    if not len(pooled):
        raise PhonotopeError("None of these tokens could be measured for this page.")
    low = np.quantile(pooled, trimmed, axis=0, method="lower")
    high = np.quantile(pooled, 1 - trimmed, axis=0, method="higher")
    across, up = np.column_stack([low, high])
    return replace(x, limits=fitted_limits(x, across)), replace(y, limits=fitted_limits(y, up))


def scatter_plates(
    title: str, surveys: Sequence[Survey], places: Sequence[Places], axes: tuple[Axis, Axis], colouring: str
) -> list[Plate]:
    plates = []
    for survey, own, groups in zip(surveys, places, shared_groups(surveys, colouring), strict=True):
        points, rows = token_points(survey, own, groups)
        remark = f"{counted(len(rows), 'token')}."
        if len(rows) < len(survey):
            remark += f" Another {len(survey) - len(rows):,} were too short or could not be measured."
        plates.append(Plate(Chart(f"{survey.name}: {title}", [points], *axes), survey, {0: rows}, remark))
    return plates


def rows_by_code(codes: NDArray[np.integer[Any]], count: int) -> list[Rows]:
    """The rows that have each code from 0 to `count`. Other codes are left out."""
    order = np.argsort(codes, kind="stable")
    return np.split(order, np.searchsorted(codes[order], np.arange(count + 1)))[1:-1]


def commonest(counts: NDArray[np.integer[Any]]) -> Rows:
    """From the counts of each side and group, the groups that an axis has room for, in their own order."""
    shares = (counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)).sum(axis=0)
    kept = np.argsort(-shares, kind="stable")[:MAX_CATEGORIES]
    return np.sort(kept[shares[kept] > 0])
