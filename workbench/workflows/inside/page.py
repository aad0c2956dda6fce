"""What a page of the look inside is: its controls, and the charts that it makes of a scene."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from workbench.core.charts import Chart, Groups
from workbench.core.parameters import Parameters, parameter
from workbench.workflows.inside.specimen import Specimen
from workbench.workflows.shapes.stretches import Stretch

LAST_EPOCH = 200

_Result = TypeVar("_Result")


def call_here(function: Callable[..., _Result], *arguments: object) -> _Result:
    return function(*arguments)


@dataclass(frozen=True, eq=False)
class Sample:
    """Some tokens of a corpus: their features, with NaN where one is missing, and their classes."""

    values: NDArray[np.float32]
    classes: Groups
    total: int
    """How many tokens they were drawn from."""


class Scene(NamedTuple):
    specimen: Specimen
    stretch: Stretch | None = None
    """The selected token."""
    sample: Sample | None = None
    call: Callable[..., Any] = call_here
    """Runs a function where it may hold the GIL."""


class Exhibit(NamedTuple):
    chart: Chart
    remark: str


@dataclass(frozen=True)
class Page(Parameters, ABC):
    """Its declared fields are its controls in the window, and its `--param`s on the command line."""

    name: ClassVar[str]
    title: ClassVar[str]
    explanation: ClassVar[str]

    @abstractmethod
    def draw(self, scene: Scene) -> list[Exhibit]:
        """Not for the window's thread. A `PhonotopeError` says why there is nothing to show."""


@dataclass(frozen=True)
class LayerPage(Page, ABC):
    layer: int = parameter(1, low=1, high=9, help="Layer")
    epoch: int = parameter(LAST_EPOCH, low=0, high=LAST_EPOCH, help="Passes over the training tokens")

    def moment(self, epochs: int) -> str:
        """In words, for a training of so many epochs."""
        if self.epoch >= epochs:
            return "as saved"
        return f"after pass {self.epoch} of {epochs}" if self.epoch else "before training"
