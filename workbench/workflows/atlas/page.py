"""What a page of the atlas is: its controls, what it needs measured, and the charts it makes of that."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.analyses.recipes.base import Recipe
from workbench.core.charts import Chart
from workbench.core.parameters import Parameters
from workbench.core.progress import Progress
from workbench.workflows.atlas.survey import Rows, Survey
from workbench.workflows.compute import Compute
from workbench.workflows.features.measuring import measure_values


@dataclass(frozen=True)
class Measurement(ABC):
    """The slow part of a page, run as a job. Its result serves every page that asks for an equal one."""

    stages: ClassVar[int] = 1

    @abstractmethod
    def take(self, survey: Survey, compute: Compute, progress: Progress) -> Any: ...


@dataclass(frozen=True)
class Features(Measurement):
    """A row of float32 for each token, with NaN where it could not be measured."""

    recipes: tuple[Recipe, ...]

    def take(self, survey: Survey, compute: Compute, progress: Progress) -> NDArray[np.float32]:
        return measure_values(survey.tokens(), self.recipes, compute, progress)


class Side(NamedTuple):
    survey: Survey
    measured: Any
    """What the page's measurement gave."""


@dataclass(frozen=True, eq=False)
class Plate:
    """A chart, and the tokens that its marks lead to."""

    chart: Chart
    survey: Survey
    members: Mapping[int, Rows | Sequence[Rows]] = field(default_factory=dict)
    """By the number of a mark: one row for each of its items, or a list with the rows of each."""
    remark: str = ""
    """A sentence under the chart, such as how many tokens it leaves out."""

    def rows_of(self, mark: int, items: Rows) -> Rows:
        members = self.members.get(mark)
        if isinstance(members, np.ndarray):
            return np.unique(members[items])
        chosen = [members[item] for item in items.tolist()] if members else []
        return np.unique(np.concatenate([np.empty(0, np.intp), *chosen]))

    def items_of(self, rows: Rows) -> tuple[int, Rows] | None:
        """Where some tokens are, if a mark shows tokens one by one."""
        for mark, members in self.members.items():
            if isinstance(members, np.ndarray):
                return mark, np.flatnonzero(np.isin(members, rows))
        return None


@dataclass(frozen=True)
class Page(Parameters, ABC):
    """Its declared fields are its controls in the window, and its `--param`s on the command line."""

    name: ClassVar[str]
    """For the command line and the names of files."""
    title: ClassVar[str]
    explanation: ClassVar[str]
    """How to read it, for someone who knows no topology."""

    @property
    def measurement(self) -> Measurement | None:
        return None

    @abstractmethod
    def draw(self, sides: Sequence[Side], progress: Progress) -> list[Plate]:
        """Charts of one side or two, on shared axes. This runs off the window's thread at every change.

        A `PhonotopeError` says why there is nothing to show.
        """
