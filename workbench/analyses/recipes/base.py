"""What every family of features declares."""

from abc import ABC, abstractmethod
from dataclasses import asdict, dataclass
from typing import Any, ClassVar, Self

from workbench.core.parameters import Parameters
from workbench.core.tokens import Span

RATE_HZ = 16_000
"""Every recording is analysed at this rate."""
MAX_TOKEN_S = 60
LONGEST_RECORDING_S = 4 * 3600
"""For the recipes that hear a whole recording, part by part."""


@dataclass(frozen=True)
class Recipe(Parameters, ABC):
    """One family of features. A change to its method needs a new `version`, beside the old one."""

    family: ClassVar[str]
    version: ClassVar[int] = 1
    is_topological: ClassVar[bool] = False
    longest_s: ClassVar[int] = MAX_TOKEN_S

    @property
    @abstractmethod
    def columns(self) -> list[str]: ...

    @property
    def stored_as(self) -> Self:
        """The recipe that is measured and cached in this one's place. It has all of this one's columns."""
        return self

    @property
    def without_topology(self) -> "Recipe | None":
        return None if self.is_topological else self

    def seconds_allowed(self, span: Span) -> float:
        """For measuring a token, before the worker is taken to have hung."""
        return min(max(span[1] - span[0], 0), self.longest_s)

    def to_json(self) -> dict[str, Any]:
        return {"family": self.family, "version": self.version, "parameters": asdict(self)}
