"""Opening and changing ONNX graphs."""

import os
from typing import Any

_LOG_ONLY_FATAL = 4


def open_graph(graph: bytes) -> Any:
    """A session on one thread of the CPU, so that the same input always gives the same output."""
    # ONNX Runtime reports on its use to its makers, unless told otherwise before it loads.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = _LOG_ONLY_FATAL
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])


def rename_value(model: Any, old: str, new: str) -> None:
    """In the nodes only, so that further nodes can come between them and an output."""
    for node in model.graph.node:
        for names in (node.input, node.output):
            names[:] = [new if name == old else name for name in names]
