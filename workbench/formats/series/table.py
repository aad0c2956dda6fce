"""A table of numbers as a series: a row for each moment, and a column for each channel."""

import io
import re
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from workbench.core.errors import FileError, Problem
from workbench.core.progress import Progress
from workbench.core.wording import counted, listed
from workbench.formats.series.samples import Samples, evenly_spaced
from workbench.formats.tables.reading import column_key
from workbench.formats.text import read_text, with_plain_line_ends

if TYPE_CHECKING:
    import pandas as pd

TABLE_SUFFIXES = (".csv", ".tsv", ".txt")
MAX_CHANNELS = 1000

_TIME_NAME = re.compile(r"(?:(?:time|times|t|timestamp|seconds) ?(?:in )?)?(s|sec|secs|seconds|ms|msec)?")
_COUNTERS = ("frame", "frames", "index", "sample", "row")
_NUMBER = re.compile(r'\s*"?[+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE][+-]?\d+)?"?\s*')
_LEAST_NOISE = 0.1
"""Of a channel's spread, so that a smooth trend is not magnified without end."""


def read_series(path: Path, rate_hz: float | None, channel: int | None, progress: Progress) -> Samples:
    """Channels may be in any units: each is divided by its own jitter, so that a noisy one counts for less.

    A rate that is given overrides a column of times. `channel` keeps one channel, counted from 0.
    """
    table = _numbers(path, progress)
    keys = {name: column_key(str(name)) for name in table}
    clock = next((name for name, key in keys.items() if key and _TIME_NAME.fullmatch(key)), None)
    if rate_hz:
        times_s = np.arange(len(table)) / rate_hz
    elif clock is None:
        raise FileError(path, "it has no column of seconds named time or time_s; add one, or give the rate")
    else:
        table = table[table[clock].notna()]
        times_s = table[clock].to_numpy(np.float64) / (1000 if keys[clock].endswith(("ms", "msec")) else 1)
        if len(falls := np.flatnonzero(np.diff(times_s) < 0)):
            raise FileError(path, f"its time runs backwards after {times_s[falls[0]]:g} s")

    channels = table[[name for name, key in keys.items() if name != clock and not _is_counter(key)]]
    if not 0 < (count := channels.shape[1]) <= MAX_CHANNELS:
        raise FileError(path, f"it must have 1 to {MAX_CHANNELS:,} columns of measurements, not {count:,}")
    if channel is not None:
        if channel >= count:
            raise FileError(path, f"it has only {counted(count, 'channel')}")
        channels = channels.iloc[:, [channel]]
    if missing := int(channels.isna().to_numpy().sum()):
        progress.report(
            Problem(path, f"the rows around stand in for {counted(missing, 'cell')} with no number")
        )
    filled = channels.interpolate(limit_direction="both").fillna(0)
    return evenly_spaced(path, times_s, _in_units_of_jitter(filled.to_numpy(np.float64)))


def _is_counter(key: str) -> bool:
    """R and pandas write their row numbers without a name."""
    return key in _COUNTERS or key == "unnamed 0"


def _numbers(path: Path, progress: Progress) -> "pd.DataFrame":
    """The columns that mostly hold numbers. The header, if any, is the line above the first number."""
    import pandas as pd

    text = with_plain_line_ends(read_text(path)).replace("\N{MINUS SIGN}", "-")
    lines = [line for line in text.split("\n") if line.strip(" \t,;")]
    usual = lines[len(lines) // 2] if lines else ""
    delimiter = next((each for each in "\t;|," if each in usual), r"\s+")
    splitter = re.compile(delimiter.replace("|", r"\|"))

    def numbers_in(line: str) -> int:
        return sum(map(bool, map(_NUMBER.fullmatch, splitter.split(line.strip()))))

    least = max(numbers_in(usual) / 2, 1)
    first = next((number for number, line in enumerate(lines) if numbers_in(line) >= least), None)
    if first is None:
        raise FileError(path, "it has no rows of numbers")
    text = "\n".join(lines[max(first - 1, 0) :])
    try:
        table = pd.read_csv(
            io.StringIO(text if delimiter == "," else text.replace(",", ".")),
            sep=delimiter,
            header=0 if first else None,
            skipinitialspace=True,
            low_memory=False,
        )
    except ValueError as error:
        raise FileError(
            path, f"its rows do not make a table ({str(error).split(': ')[-1].strip()})"
        ) from error
    numbers = table.apply(pd.to_numeric, errors="coerce").astype(float).replace([np.inf, -np.inf], np.nan)
    is_kept = numbers.notna().sum() > table.notna().sum() / 2
    if odd := [str(name) for name in table if not is_kept[name] and _starts_as_numbers(table[name])]:
        progress.report(Problem(path, f"columns whose numbers are not plain are left out: {listed(odd)}"))
    return numbers.loc[:, is_kept]


def _starts_as_numbers(cells: "pd.Series") -> bool:
    """As those do that have units, brackets or marks between thousands."""
    return bool(cells.astype(str).str.match(r"[-+(]?\d").mean() > 0.5)


def _in_units_of_jitter(values: NDArray[np.float64]) -> NDArray[np.float32]:
    centred = values - values.mean(axis=0)
    jitter = np.sqrt(np.square(np.diff(centred, 2, axis=0)).sum(axis=0) / len(values))
    units = np.maximum(jitter, _LEAST_NOISE * centred.std(axis=0))
    return (centred / np.where(np.ptp(values, axis=0) > 0, units, np.inf)).astype(np.float32)
