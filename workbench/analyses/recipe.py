"""What every family of features declares."""

from abc import ABC, abstractmethod
from dataclasses import asdict, dataclass
from typing import Any, ClassVar

from workbench.core.parameters import Parameters

RATE_HZ = 16_000
"""Every recording is analysed at this rate."""


@dataclass(frozen=True)
class Recipe(Parameters, ABC):
    """One family of features. A change to its method needs a new `version`, beside the old one."""

    family: ClassVar[str]
    version: ClassVar[int] = 1
    is_topological: ClassVar[bool] = False

    @property
    @abstractmethod
    def columns(self) -> list[str]: ...

    def to_json(self) -> dict[str, Any]:
        return {"family": self.family, "version": self.version, "parameters": asdict(self)}
