"""Parameters declared once. Forms, flags, range checks and cache keys all derive from the declaration."""

from dataclasses import dataclass, field, fields
from typing import Any

from workbench.core.errors import PhonotopeError


@dataclass(frozen=True)
class Parameter:
    """A whole number that the user may set."""

    default: int
    low: int
    high: int
    help: str
    unit: str = ""


def parameter(default: int, *, low: int, high: int, help: str, unit: str = "") -> Any:
    """Declare a field of a `Parameters` dataclass."""
    return field(default=default, metadata={"parameter": Parameter(default, low, high, help, unit)})


@dataclass(frozen=True)
class Parameters:
    """A set of parameters that cannot exist with a value out of range."""

    @classmethod
    def declared(cls) -> dict[str, Parameter]:
        return {each.name: each.metadata["parameter"] for each in fields(cls) if each.metadata}

    def __post_init__(self) -> None:
        for name, declared in self.declared().items():
            value = getattr(self, name)
            if not isinstance(value, int) or not declared.low <= value <= declared.high:
                raise PhonotopeError(
                    f"{name} must be a whole number from {declared.low} to {declared.high}, not {value}."
                )
