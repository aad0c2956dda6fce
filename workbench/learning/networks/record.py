"""What a trained network remembers of its training, as plain arrays inside its ONNX graph."""

import base64
import json
from dataclasses import asdict, dataclass
from io import BytesIO
from typing import NamedTuple, Self
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from workbench.core.errors import PhonotopeError
from workbench.learning.classifier import Classifier
from workbench.learning.networks.design import Layout, NetworkDesign

RECORD_KEY = "network"
"""In a graph's metadata."""


class Epoch(NamedTuple):
    """One pass over the tokens. The held-out figures are None if no speaker could be spared."""

    loss: float
    accuracy: float
    held_out_loss: float | None
    held_out_accuracy: float | None


@dataclass(frozen=True, eq=False)
class NetworkRecord:
    design: NetworkDesign
    layout: Layout
    epochs: tuple[Epoch, ...]
    kept: int
    """After how many epochs the network had the weights that were kept."""
    centre: NDArray[np.float32]
    scale: NDArray[np.float32]
    """The network begins with `(row - centre) / scale`."""
    snapshots: tuple[NDArray[np.float32], ...]
    """For each convolution, (1 + epochs, outputs, inputs, size, size). The first is before training."""

    def to_text(self) -> str:
        arrays = BytesIO()
        np.savez(arrays, self.centre, self.scale, *self.snapshots)
        plain = {"design": asdict(self.design), "layout": self.layout, "epochs": self.epochs}
        return json.dumps(plain | {"kept": self.kept, "arrays": base64.b64encode(arrays.getvalue()).decode()})

    @classmethod
    def of(cls, classifier: Classifier) -> Self | None:
        """None if the classifier is not one of these networks."""
        if RECORD_KEY not in classifier.metadata:
            return None
        try:
            stored = json.loads(classifier.metadata[RECORD_KEY])
            centre, scale, *snapshots = np.load(BytesIO(base64.b64decode(stored["arrays"]))).values()
            design, layout = NetworkDesign(**stored["design"]), Layout(*stored["layout"])
            epochs = tuple(Epoch(*each) for each in stored["epochs"])
            return cls(design, layout, epochs, int(stored["kept"]), centre, scale, tuple(snapshots))
        except (BadZipFile, EOFError, KeyError, TypeError, ValueError) as error:
            raise PhonotopeError("The model's record of its training is damaged.") from error
