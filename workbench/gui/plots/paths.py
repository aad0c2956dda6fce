"""From arrays of pixels to Qt's shapes, without a Python object for each point."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QPainterPath, QPolygonF
from shiboken6 import VoidPtr


def polygon(pixels: NDArray[np.floating]) -> QPolygonF:
    """From rows of x and y."""
    made = QPolygonF()
    if count := len(pixels):
        made.resize(count)
        size = 2 * count * np.dtype(np.float64).itemsize
        memory: Any = VoidPtr(made.data(), size, True)  # type: ignore[arg-type, call-arg]
        np.frombuffer(memory, np.float64).reshape(count, 2)[:] = pixels
    return made


def line_path(x: NDArray[np.floating], y: NDArray[np.floating]) -> QPainterPath:
    """The line has a gap wherever a value is not finite."""
    pixels, path = np.column_stack([x, y]), QPainterPath()
    edges = np.flatnonzero(np.diff(np.isfinite(pixels).all(axis=1), prepend=False, append=False))
    for first, last in edges.reshape(-1, 2).tolist():
        path.addPolygon(polygon(pixels[first:last]))
    return path
