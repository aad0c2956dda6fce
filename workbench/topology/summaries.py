"""Bars as a picture and as curves of a fixed size, by persim."""

import numpy as np
from numpy.typing import NDArray

from workbench.topology.barcode import Bars

IMAGE_PIXELS = 48
LANDSCAPE_STEPS = 400
LANDSCAPE_LAYERS = 4

_BLUR_PIXELS = 1.5


def persistence_image(bars: Bars, reach: float) -> NDArray[np.float64]:
    """Return [lifetime, birth], both from 0 to `reach`. Each bar is a Gaussian that weighs its lifetime."""
    from persim import PersistenceImager

    imager = PersistenceImager(
        (0.0, IMAGE_PIXELS), (0.0, IMAGE_PIXELS), 1.0, kernel_params={"sigma": _BLUR_PIXELS**2}
    )
    pixel = reach / IMAGE_PIXELS
    return np.asarray(imager.transform(bars / pixel)).T * pixel


def persistence_landscape(bars: Bars, reach: float) -> NDArray[np.float64]:
    """Return [layer, step], in even steps up to `reach`. Layer k is the k-th highest of the bars' tents."""
    from persim import PersLandscapeApprox

    layers = np.zeros((LANDSCAPE_LAYERS, LANDSCAPE_STEPS))
    # Persim cannot take bars that all fall between its steps.
    visible = bars[bars[:, 1] - bars[:, 0] > 3 * reach / (LANDSCAPE_STEPS - 1)]
    if len(visible):
        highest = PersLandscapeApprox(0, reach, LANDSCAPE_STEPS, [visible]).values[:LANDSCAPE_LAYERS]
        layers[: len(highest)] = highest
    return layers
