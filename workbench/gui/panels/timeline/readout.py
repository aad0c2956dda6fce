"""The values under the pointer, or else at the selection."""

import math
from collections.abc import Iterator

from workbench.workspace.workspace import Workspace

_FORMANTS_SHOWN = 4


def readout(workspace: Workspace, time_s: float | None, frequency_hz: float | None) -> str:
    start, end = workspace.view.selection
    if time_s is not None:
        parts = [f"{time_s:.4f} s", *([] if frequency_hz is None else [f"{frequency_hz:.0f} Hz"])]
    elif end > start:
        parts, time_s = [f"{start:.4f} to {end:.4f} s ({(end - start) * 1000:,.1f} ms)"], (start + end) / 2
    else:
        parts, time_s = [f"Cursor at {start:.4f} s"], start
    values = list(_values(workspace, time_s))
    if values and end > start and time_s == (start + end) / 2:
        values[0] = f"At the middle: {values[0]}"
    return "      ".join([*parts, *values])


def _values(workspace: Workspace, time_s: float) -> Iterator[str]:
    for kind in workspace.overlays.kinds:
        if (values := workspace.overlays.at(kind, time_s)) is None:
            continue
        if kind == "formants":
            yield "  ".join(
                f"F{n} {_number(hz, 0, 'Hz')}" for n, hz in enumerate(values[:_FORMANTS_SHOWN], 1)
            )
        else:
            yield f"{kind} {_number(values[0], 1, 'Hz' if kind == 'pitch' else 'dB')}"
    curve = workspace.periodicity.curve
    if workspace.periodicity.is_shown and curve and not math.isnan(score := curve.at(time_s)):
        yield f"periodicity {score:.2f}"


def _number(value: float, decimals: int, unit: str) -> str:
    return "undefined" if math.isnan(value) else f"{value:.{decimals}f} {unit}"
