"""Trains the members of the phone network, each without a quarter of the speakers. It needs the extra `deep`.

python -m installers.phone_network.train CORPUS [--members 0 1 2 3] [--epochs 80] [-o FOLDER]
"""

import argparse
import json
from itertools import islice
from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from installers.phone_network.layers import LABELS, PhoneNetwork, at_places
from installers.phone_network.speech import EXCERPTS, LENGTH, Batch, Utterance, batches
from workbench.acoustics.filterbank import ROW
from workbench.analyses.recipes.network import FOLDER, MEMBERS
from workbench.core.resources import resource

_RATE, _DECAY, _WARM_UP_STEPS = 3e-3, 0.07, 60
_LARGE_TENSOR = 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="FLAC files at 16 kHz with ARPAbet tiers, by speaker")
    parser.add_argument("--members", type=int, nargs="+", default=range(MEMBERS))
    parser.add_argument("--epochs", type=int, default=80)
    parser.add_argument("-o", "--output", type=Path, default=resource(FOLDER))
    options = parser.parse_args()
    torch.set_num_threads(1)
    sounds = sorted(options.corpus.rglob("*.flac"))
    speakers = sorted({sound.parent.name for sound in sounds})
    deaf_member = {speaker: place % MEMBERS for place, speaker in enumerate(speakers)}
    options.output.mkdir(parents=True, exist_ok=True)
    (options.output / "speakers.json").write_text(json.dumps(deaf_member))
    utterances = {sound: Utterance.read(sound) for sound in sounds}
    for member in options.members:
        heard = [each for sound, each in utterances.items() if deaf_member[sound.parent.name] != member]
        export(fit(heard, options.epochs, member), options.output / f"{member}.onnx")


def fit(utterances: list[Utterance], epochs: int, seed: int) -> PhoneNetwork:
    torch.manual_seed(seed)
    network = PhoneNetwork()
    steps = epochs * sum(len(each.samples) for each in utterances) // (LENGTH * EXCERPTS)
    matrices = network.hidden_matrices
    others = [each for each in network.parameters() if all(each is not matrix for matrix in matrices)]
    optimisers = (
        torch.optim.Muon(matrices, _RATE, _DECAY, adjust_lr_fn="match_rms_adamw", ns_steps=3),
        torch.optim.AdamW(others, _RATE, weight_decay=_DECAY, fused=True),
    )
    for step, batch in enumerate(islice(batches(utterances, np.random.default_rng(seed)), steps)):
        with torch.autocast("cpu", torch.bfloat16):
            loss = _loss(network, batch)
        loss.backward()
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = _RATE * min((step + 1) / _WARM_UP_STEPS, 1 - step / steps)
            optimiser.step()
            optimiser.zero_grad()
        if step % 1000 == 0:
            print(f"Member {seed}, step {step:,} of {steps:,}: loss {loss.item():.2f}", flush=True)
    return network.eval()


def _loss(network: PhoneNetwork, batch: Batch) -> Tensor:
    """Half an hour of speech is little, so frames and neighbours are asked about too."""
    bands, pooled, durations_s, labels, frame_labels, periodic = map(torch.from_numpy, batch)
    frames = network.encode(bands)
    tokens = network.describe(at_places(frames, pooled), durations_s)
    return (
        cross_entropy(network.own_label(tokens), labels[:, 0], label_smoothing=0.05)
        + 0.3 * cross_entropy(network.neighbours(tokens).view(-1, LABELS), labels[:, 1:].flatten())
        + 0.5 * cross_entropy(network.frame_label(frames), frame_labels)
        + 0.7 * binary_cross_entropy_with_logits(network.frame_periodic(frames)[:, 0], periodic)
    )


def export(network: PhoneNetwork, path: Path) -> None:
    example = torch.zeros(100, ROW), torch.zeros(2, 11, dtype=torch.int64), torch.ones(2)
    axes = {"bands": "frames"} | dict.fromkeys(("pooled", "durations_s", "phones", "periodic"), "tokens")
    torch.onnx.export(
        network,
        example,
        path,
        dynamo=False,
        input_names=list(axes)[:3],
        output_names=list(axes)[3:],
        dynamic_axes={name: {0: axis} for name, axis in axes.items()},
    )
    onnx.save(_in_half_precision(onnx.load(path)), path)


def _in_half_precision(model: onnx.ModelProto) -> onnx.ModelProto:
    """Halves the file. The weights are widened again when it is opened."""
    for weights in model.graph.initializer:
        values, name = onnx.numpy_helper.to_array(weights), weights.name
        if values.size > _LARGE_TENSOR:
            weights.CopyFrom(onnx.numpy_helper.from_array(values.astype(np.float16), f"{name}.half"))
            widen = onnx.helper.make_node("Cast", [weights.name], [name], to=onnx.TensorProto.FLOAT)
            model.graph.node.insert(0, widen)
    return model


if __name__ == "__main__":
    main()
