"""From signals to barcodes."""

from collections.abc import Sequence
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.spatial.distance import cdist

from workbench.core.errors import PhonotopeError
from workbench.topology.barcode import Barcode, WindowBars
from workbench.topology.embedding import Embedding, delay_embed
from workbench.topology.rips import rips_persistence
from workbench.topology.sweep import sweep

Device = Literal["auto", "cpu", "gpu"]
MAX_POINTS = 4000


class Engine:
    """Computes barcodes."""

    def __init__(self, device: str = "auto") -> None:
        self.description = "CPU"
        self.has_card = False

    def barcodes(self, signals: Sequence[tuple[ArrayLike, Embedding]], exact: bool = False) -> list[Barcode]:
        clouds = [delay_embed(*signal) for signal in signals]
        if exact and any(len(cloud) > MAX_POINTS for cloud in clouds):
            raise PhonotopeError(f"Exact persistence takes at most {MAX_POINTS:,} points.")
        return [_barcode(cloud) for cloud in clouds]

    def window_bars(self, windows: NDArray[np.floating], embedding: Embedding) -> WindowBars:
        scale = np.zeros(len(windows))
        h0 = np.zeros((len(windows), max(0, embedding.point_count(windows.shape[1]) - 1)))
        h1 = [np.empty((0, 2))]
        for b, window in enumerate(windows):
            cloud = delay_embed(window, embedding)
            cloud -= cloud.mean(axis=1, keepdims=True)
            scale[b] = np.sqrt(np.mean(cloud**2))
            cloud /= scale[b] or 1.0
            h0[b], bars = sweep(cdist(cloud, cloud))
            h1.append(bars)
        return WindowBars(scale, h0, np.concatenate(h1), np.cumsum([len(bars) for bars in h1]))


def _barcode(cloud: NDArray[np.float64]) -> Barcode:
    total, bound = len(cloud), 0.0
    if total > MAX_POINTS:
        chosen, gap = [], np.full(total, np.inf)
        for _ in range(MAX_POINTS):
            chosen.append(int(gap.argmax()))
            gap = np.minimum(gap, cdist(cloud, cloud[chosen[-1:]])[:, 0])
        cloud, bound = cloud[chosen], 2 * float(gap.max())
    return Barcode(*rips_persistence(cdist(cloud, cloud)), len(cloud), total, bound)
