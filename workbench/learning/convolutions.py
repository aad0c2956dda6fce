"""The convolutions in an ONNX graph: their weights, and what passes through them. No PyTorch is needed."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from workbench.core.errors import PhonotopeError
from workbench.learning.graphs import open_graph

if TYPE_CHECKING:
    from onnx import ModelProto, NodeProto

Tensor = NDArray[np.float32]


def convolution_weights(graph: bytes) -> list[Tensor]:
    """For each layer, (outputs, inputs, rows, columns)."""
    from onnx import load_model_from_string, numpy_helper

    model = load_model_from_string(graph)
    stored = {each.name: each for each in model.graph.initializer}
    # Weights in half precision are widened by a node of their own.
    stored |= {
        node.output[0]: stored[node.input[0]]
        for node in model.graph.node
        if node.op_type == "Cast" and node.input[0] in stored
    }
    return [numpy_helper.to_array(stored[node.input[1]]).astype(np.float32) for node in _layers(model)]


class Tap:
    """Runs a graph for its inner values."""

    def __init__(self, graph: bytes) -> None:
        from onnx import load_model_from_string

        model = load_model_from_string(graph)
        if not (layers := _layers(model)):
            raise PhonotopeError("The network has no filters.")
        self._names = [layers[0].input[0], *(layer.output[0] for layer in layers)]
        for name in self._names:
            model.graph.output.add(name=name)
        self._session = open_graph(model.SerializeToString())
        self.inputs: list[str] = [each.name for each in self._session.get_inputs()]

    def run(self, inputs: Mapping[str, NDArray[Any]]) -> list[Tensor]:
        """For one token, what the first layer takes and what each gives, as (channels, rows, columns)."""
        return [values[0] for values in self._session.run(self._names, inputs)]


def _layers(model: "ModelProto") -> list["NodeProto"]:
    return [node for node in model.graph.node if node.op_type == "Conv"]
