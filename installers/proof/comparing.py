"""Whether an installation's results are the source's."""

import math
import re
from pathlib import Path

_NUMBER = re.compile(r"(-?\d+(?:\.\d+)?(?:e[-+]?\d+)?)")

TOLERANCE = 1e-3
"""Another system's mathematics library rounds differently, and tables print few digits."""


def differences(expected: Path, found: Path) -> list[str]:
    """Name each file that is missing or, being text, has other words or numbers."""
    names = (file.relative_to(expected) for file in sorted(expected.rglob("*")) if file.is_file())
    return [f"{name}: {cause}" for name in names if (cause := _difference(expected / name, found / name))]


def count_identical(expected: Path, found: Path) -> tuple[int, int]:
    """How many of the tables and annotations are the same to the last character, and how many there are."""
    names = [file.relative_to(expected) for file in expected.rglob("*") if _is_compared(file)]
    return sum(_text(expected / name) == _text(found / name) for name in names), len(names)


def _difference(expected: Path, found: Path) -> str | None:
    if not found.exists() or not found.stat().st_size:
        return "missing"
    if not _is_compared(expected):
        return None
    wanted, got = (_NUMBER.split(_text(file)) for file in (expected, found))
    if wanted[::2] != got[::2]:
        return "the words differ"
    for first, second in zip(wanted[1::2], got[1::2], strict=True):
        if not math.isclose(float(first), float(second), rel_tol=TOLERANCE, abs_tol=TOLERANCE):
            return f"{second} in place of {first}"
    return None


def _is_compared(file: Path) -> bool:
    """Not the records beside a result, which hold paths and hashes."""
    return file.suffix in (".csv", ".TextGrid") or file.name == "numbers.json"


def _text(file: Path) -> str:
    return file.read_text("utf-8")
