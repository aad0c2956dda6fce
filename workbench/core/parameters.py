"""Parameters declared once. Forms, flags, range checks and cache keys all derive from the declaration."""

from contextlib import suppress
from dataclasses import dataclass, field, fields
from typing import Any

from workbench.core.errors import PhonotopeError

Value = int | bool | str

_SWITCH_WORDS = {"on": True, "yes": True, "true": True, "1": True}
_SWITCH_WORDS |= {"off": False, "no": False, "false": False, "0": False}


@dataclass(frozen=True)
class Parameter:
    """A whole number that the user may set."""

    default: int
    low: int
    high: int
    help: str
    unit: str = ""

    @property
    def allowed(self) -> str:
        return f"a whole number from {self.low} to {self.high}"

    def accepts(self, value: object) -> bool:
        return isinstance(value, int) and self.low <= value <= self.high

    def read(self, text: str) -> Value:
        """The value that was typed, or else the text itself, which `accepts` will refuse."""
        with suppress(ValueError):
            return int(text)
        return text


@dataclass(frozen=True)
class Switch:
    default: bool
    help: str
    allowed = "on or off"

    def accepts(self, value: object) -> bool:
        return isinstance(value, bool)

    def read(self, text: str) -> Value:
        return _SWITCH_WORDS.get(text.casefold(), text)


@dataclass(frozen=True)
class Choice:
    default: str
    options: tuple[str, ...]
    help: str

    @property
    def allowed(self) -> str:
        return f"one of {', '.join(self.options)}"

    def accepts(self, value: object) -> bool:
        return value in self.options

    def read(self, text: str) -> Value:
        return text.casefold()


@dataclass(frozen=True)
class Text:
    default: str
    help: str
    allowed = "a name"

    def accepts(self, value: object) -> bool:
        return isinstance(value, str) and bool(value) and "\0" not in value

    @staticmethod
    def read(text: str) -> Value:
        return text.strip().strip('"')  # Windows copies a path with its quotes.


Declaration = Parameter | Switch | Choice | Text


def as_typed(value: Value) -> str:
    """A value as it is written on the command line."""
    return ("on" if value else "off") if isinstance(value, bool) else str(value)


def parameter(default: int, *, low: int, high: int, help: str, unit: str = "") -> Any:
    """Declare a whole number as a field of a `Parameters` dataclass."""
    return _field(Parameter(default, low, high, help, unit))


def switch(default: bool, *, help: str) -> Any:
    return _field(Switch(default, help))


def choice(default: str, *others: str, help: str) -> Any:
    return _field(Choice(default, (default, *others), help))


def text(default: str, *, help: str, is_in_key: bool = True) -> Any:
    return _field(Text(default, help), is_in_key)


def _field(declared: Declaration, is_in_key: bool = True) -> Any:
    """Cache keys are made of `repr`."""
    return field(default=declared.default, repr=is_in_key, metadata={"parameter": declared})


@dataclass(frozen=True)
class Parameters:
    """A set of parameters that cannot exist with a value out of range."""

    @classmethod
    def declared(cls) -> dict[str, Declaration]:
        return {each.name: each.metadata["parameter"] for each in fields(cls) if each.metadata}

    @classmethod
    def number(cls, name: str) -> Parameter:
        """The declaration of a field that is a whole number."""
        declared = cls.declared()[name]
        assert isinstance(declared, Parameter)
        return declared

    def __post_init__(self) -> None:
        for name, declared in self.declared().items():
            if not declared.accepts(value := getattr(self, name)):
                raise PhonotopeError(f"{name} must be {declared.allowed}, not {value!r}.")
