"""One row of the table."""

from collections.abc import Callable
from dataclasses import dataclass


def always() -> bool:
    return True


@dataclass(frozen=True)
class Command:
    title: str
    run: Callable[[], object]
    keys: str = ""
    """Several are separated by semicolons."""
    enabled: Callable[[], object] = always
    checked: Callable[[], object] | None = None
    icon: str = ""
    """Its name among the Material Design icons."""
    short_title: str = ""
    in_timeline: bool = False
    """Its keys mean something else in other panels, so they work only while the timeline has the keyboard."""


Menu = list["Command | tuple[str, Menu] | None"]
"""Commands, titled submenus, and None for a line between groups."""
