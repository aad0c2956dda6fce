"""The colours of every chart, which colour-blind readers can tell apart on white and on dark grey."""

import numpy as np
from numpy.typing import NDArray

# Okabe and Ito's colours, but for their yellow and black, which one of the backgrounds hides.
PALETTE = ("#0072b2", "#d55e00", "#009e73", "#e69f00", "#cc79a7", "#56b4e9", "#8c8c8c")
SHAPES = ("circle", "triangle", "square", "diamond")

# Stops of viridis, and of a blue-white-red ramp.
SEQUENTIAL = (
    "#440154", "#472d7b", "#3b528b", "#2c728e", "#21918c", "#28ae80", "#5ec962", "#addc30", "#fde725",
)  # fmt: skip
DIVERGING = ("#2166ac", "#67a9cf", "#d1e5f0", "#f7f7f7", "#fddbc7", "#ef8a62", "#b2182b")


def shape_of(place: int) -> int:
    """An index into `SHAPES`. Colours and shapes come round together only after 28 places."""
    return place % len(SHAPES)


def rgba(colour: str, opacity: float = 1.0) -> NDArray[np.uint8]:
    return np.array([*bytes.fromhex(colour[1:]), round(255 * opacity)], np.uint8)


def shades(stops: tuple[str, ...], shares: NDArray[np.float64]) -> NDArray[np.uint8]:
    """The colours at shares from 0 to 1 of the way along a ramp. NaN is transparent."""
    along = np.linspace(0, 1, len(stops))
    channels = np.array([rgba(stop) for stop in stops]).T
    table = np.column_stack([np.interp(np.linspace(0, 1, 256), along, each) for each in channels])
    colours = table.round().astype(np.uint8)[(np.nan_to_num(shares).clip(0, 1) * 255).astype(np.intp)]
    colours[np.isnan(shares)] = 0
    return colours
