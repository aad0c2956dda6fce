"""Numbers as they read in messages."""

from collections.abc import Sequence


def counted(number: int, noun: str, plural: str = "") -> str:
    """`counted(1200, "token")` is "1,200 tokens"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def percent(fraction: float | None) -> str:
    return "n/a" if fraction is None else f"{fraction:.1%}"


def listed(names: list[str], limit: int = 8) -> str:
    """Quote the first few names and count the rest."""
    shown = ", ".join(f"'{name}'" for name in names[:limit])
    return shown if len(names) <= limit else f"{shown} and {len(names) - limit:,} more"


def in_prose(phrases: Sequence[str], conjunction: str = "and") -> str:
    """`in_prose("abc")` is "a, b and c"."""
    return f" {conjunction} ".join(filter(None, [", ".join(phrases[:-1]), *phrases[-1:]]))


def clock(seconds: float) -> str:
    """`clock(3725)` is "1:02:05", and under a minute it is "7.10 s"."""
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes else f"{seconds:.2f} s"
