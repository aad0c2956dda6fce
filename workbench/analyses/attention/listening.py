"""Running a frozen speech model. Only this module needs PyTorch."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
import torch
import transformers
from numpy.typing import NDArray

from workbench.analyses.attention.speech_models import KINDS, SpeechModel
from workbench.core.errors import PhonotopeError

Floats = NDArray[np.float32]

_VARIANCE_FLOOR = 1e-7
_UNUSED_WEIGHTS = {"masked_spec_embed"}


def listen(model: SpeechModel, samples: Floats, on_maps: Callable[[Floats], object]) -> Floats:
    """The embeddings, (layers + 1, frames, width), beginning with those that enter the first layer.

    `on_maps` gets each layer's attention, (heads, frames, frames), so that one layer's is held at a time.
    """
    network = _load(model)
    embeddings: list[torch.Tensor] = []

    def note_layer(_layer: object, inputs: Any, output: Any) -> None:
        if not embeddings:
            embeddings.append(inputs[0][0])
        embeddings.append((output[0] if isinstance(output, tuple) else output)[0])

    def note_maps(_attention: object, _inputs: object, output: Any) -> None:
        on_maps(output[1][0].numpy())

    if model.normalises:
        samples = (samples - samples.mean()) / np.sqrt(samples.var() + _VARIANCE_FLOOR)
    layers = network.encoder.layers
    hooks = [layer.register_forward_hook(note_layer) for layer in layers]
    hooks += [layer.attention.register_forward_hook(note_maps) for layer in layers]
    try:
        with torch.inference_mode():
            network(torch.tensor(samples)[None])
            return torch.stack(embeddings).numpy()
    finally:
        for hook in hooks:
            hook.remove()


@lru_cache(maxsize=1)
def _load(model: SpeechModel) -> Any:
    """By the library's own class, never by one that the model's settings name."""
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        network, report = getattr(transformers, KINDS[model.kind]).from_pretrained(
            model.folder,
            local_files_only=True,
            use_safetensors=model.weights.suffix == ".safetensors",
            weights_only=True,
            attn_implementation="eager",
            dtype=torch.float32,
            output_loading_info=True,
        )
    except MemoryError:
        raise
    except Exception as error:  # The readers of weights share no narrower base.
        cause = f"is damaged, holds more than weights, or does not fit its settings ({type(error).__name__})"
        raise PhonotopeError(f"{model.weights}: {cause}") from error
    # The library would fill the gaps with random numbers.
    if missing := sorted(set(report["missing_keys"]) - _UNUSED_WEIGHTS):
        raise PhonotopeError(f"{model.weights}: lacks some of the model's weights, such as {missing[0]}")
    return network.eval()
