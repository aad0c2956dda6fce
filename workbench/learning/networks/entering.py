"""What workers run for a comparison of first layers. Each gives an ONNX graph."""

import numpy as np
from numpy.typing import NDArray

from workbench.learning.fitting import fit
from workbench.learning.learners import DEFAULT
from workbench.learning.networks.design import Layout, NetworkDesign

Rows = NDArray[np.float32]
Numbers = NDArray[np.int64]


def fit_network(
    design: NetworkDesign, layout: Layout, rows: Rows, classes: Numbers, speakers: Numbers
) -> bytes:
    from workbench.learning.networks.deep.trainee import train_network  # Only the worker loads PyTorch.

    return train_network(design, layout, rows, classes, speakers)


def fit_ordinary(rows: Rows, classes: Numbers, speakers: Numbers, phone_columns: range | None) -> bytes:
    return fit(DEFAULT, rows, classes, speakers, phone_columns).graph
