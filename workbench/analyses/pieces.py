"""The unit of corpus work, as it travels to a worker and back."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.analyses.recipes.base import Recipe
from workbench.core.tokens import Span

OUTSIDE_NOTE = "outside the recording"


class Table(NamedTuple):
    """One row of features and one note per span. A span that cannot be measured has a row of NaN."""

    values: NDArray[np.float32]
    notes: list[str]


@dataclass(frozen=True)
class Piece:
    """Some nearby spans of one recording. Its result is a `Table` for each recipe."""

    sound: Path
    digest: str
    spans: list[Span]
    recipes: tuple[Recipe, ...]
    snr_db: float | None = None
    exact: bool = False
    channel: int | None = None
