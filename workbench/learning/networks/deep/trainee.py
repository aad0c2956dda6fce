"""Training one network, an epoch at a time. Between epochs it can be put away, and taken up anywhere."""

import copy
import math
import warnings
from collections.abc import Callable
from io import BytesIO
from typing import Any

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, one_hot

from workbench.core.errors import PhonotopeError
from workbench.learning.classifier import CLASSES_KEY, PROBABILITIES
from workbench.learning.networks.deep.architectures import Network
from workbench.learning.networks.deep.augmenting import augmented, blending_shares
from workbench.learning.networks.deep.optimising import optimisers_for
from workbench.learning.networks.design import Layout, NetworkDesign
from workbench.learning.networks.lessons import Lesson, best_epoch, is_finished
from workbench.learning.networks.masks import mapper_masks
from workbench.learning.networks.record import RECORD_KEY, Epoch, NetworkRecord

_RATE = 6e-3
_WARM_UP_STEPS = 30
_SMOOTHING = 0.05
_EPOCHS_FOR_FULL_VARIATION = 30
"""A shorter training has no time to learn its tokens by heart, and needs less."""
_MAX_BATCH, _MIN_BATCH, _FEWEST_STEPS = 128, 8, 30


class Trainee:
    """The same design and lesson give the same weights on one machine, however often it is put away."""

    def __init__(
        self, design: NetworkDesign, lesson: Lesson, checkpoint: bytes = b"", device: str = "cpu"
    ) -> None:
        # Sums split over threads round differently, and training would grow the difference.
        torch.set_num_threads(1)
        torch.manual_seed(design.seed)
        self._design, self._lesson = design, lesson
        self._classes, targets = np.unique(lesson.classes, return_inverse=True)
        self._rows = torch.asarray(lesson.rows, dtype=torch.float32, device=device, copy=True)
        self._targets = torch.from_numpy(targets).to(device)
        self._learned, self._held_out = map(torch.from_numpy, lesson.split(design.seed))
        state = torch.load(BytesIO(checkpoint), "cpu", weights_only=True) if checkpoint else self._beginning()
        self._masks: list[Tensor] = state["masks"]
        shape = lesson.layout, self._rows.shape[1], len(self._classes)
        self._network = Network(design, *shape, [mask.numpy() for mask in self._masks]).to(device)
        self._network.load_state_dict(state["weights"], strict=bool(checkpoint))
        self._optimisers = optimisers_for(self._network)
        for optimiser, saved in zip(self._optimisers, state.get("optimisers", ()), strict=False):
            optimiser.load_state_dict(saved)
        self.epochs = [Epoch(*each) for each in state.get("epochs", ())]
        self._best: dict[str, Tensor] = state.get("best", {})
        self._snapshots: list[list[Tensor]] = state.get("snapshots") or [self._filters()]

    def _beginning(self) -> dict[str, Any]:
        rows = self._rows[self._learned].cpu()
        centre, scale = _standardisation(rows, self._lesson.layout, self._design)
        masks = (
            mapper_masks(((rows - centre) / scale).numpy()) if self._design.architecture == "mapper" else []
        )
        return {"weights": {"centre": centre, "scale": scale}, "masks": list(map(torch.from_numpy, masks))}

    def checkpoint(self) -> bytes:
        state = {
            "weights": self._network.state_dict(),
            "masks": self._masks,
            "optimisers": [optimiser.state_dict() for optimiser in self._optimisers],
            "epochs": list(map(tuple, self.epochs)),
            "best": self._best,
            "snapshots": self._snapshots,
        }
        torch.save(state, file := BytesIO())
        return file.getvalue()

    @property
    def is_finished(self) -> bool:
        return is_finished(self.epochs, self._design)

    def train_epoch(self) -> Epoch:
        design, done = self._design, len(self.epochs)
        torch.manual_seed(int(np.random.SeedSequence([design.seed, done]).generate_state(1)[0]))
        order = self._learned[torch.randperm(len(self._learned))]
        size = min(max(len(order) // _FEWEST_STEPS, _MIN_BATCH), _MAX_BATCH)
        batches = order.tensor_split(math.ceil(len(order) / size))
        self._network.train()
        logits = []
        for step, batch in enumerate(batches, done * len(batches)):
            share = min((step + 1) / _WARM_UP_STEPS, 1 - step / (design.epochs * len(batches)))
            logits.append(self._learn(batch, _RATE * share))
        loss, accuracy = self._score(torch.cat(logits), order)
        if not math.isfinite(loss):
            raise PhonotopeError("The network's training diverged. Try another seed.")
        self.epochs.append(Epoch(loss, accuracy, *self._score_held_out()))
        self._snapshots.append(self._filters())
        if best_epoch(self.epochs) == len(self.epochs):
            self._best = copy.deepcopy(self._network.state_dict())
        return self.epochs[-1]

    def _learn(self, batch: Tensor, rate: float) -> Tensor:
        pictures, numbers = self._network.split(self._rows[batch])
        targets = one_hot(self._targets[batch], len(self._classes)).float()
        if self._design.architecture == "lean":
            strength = min(self._design.epochs / _EPOCHS_FOR_FULL_VARIATION, 1)
            shares = blending_shares(len(batch), strength).to(targets)
            pictures, numbers, targets = (
                each.lerp(each.roll(1, 0), shares.view(-1, *[1] * (each.dim() - 1)))
                for each in (augmented(pictures, strength), numbers, targets)
            )
        logits = self._network.logits(pictures, numbers)
        cross_entropy(logits, targets, label_smoothing=_SMOOTHING).backward()
        for optimiser in self._optimisers:
            optimiser.param_groups[0]["lr"] = rate
            optimiser.step()
            optimiser.zero_grad()
        return logits.detach()

    @torch.no_grad()
    def _score_held_out(self) -> tuple[float | None, float | None]:
        if not len(self._held_out):
            return None, None
        network = self._network.eval()
        batches = self._held_out.split(_MAX_BATCH)
        logits = torch.cat([network.logits(*network.split(self._rows[batch])) for batch in batches])
        return self._score(logits, self._held_out)

    def _score(self, logits: Tensor, rows: Tensor) -> tuple[float, float]:
        targets = self._targets[rows]
        return cross_entropy(logits, targets).item(), (logits.argmax(1) == targets).float().mean().item()

    def _filters(self) -> list[Tensor]:
        layers = (each for each in self._network.modules() if isinstance(each, nn.Conv2d))
        return [layer.weight.detach().cpu().clone() for layer in layers]

    def record(self) -> NetworkRecord:
        centre, scale = self._network.centre.cpu().numpy(), self._network.scale.cpu().numpy()
        snapshots = tuple(torch.stack(layer).numpy() for layer in zip(*self._snapshots, strict=True))
        history = tuple(self.epochs), best_epoch(self.epochs)
        return NetworkRecord(self._design, self._lesson.layout, *history, centre, scale, snapshots)

    def graph(self) -> bytes:
        """The best weights so far, as `Classifier` runs them and `NetworkRecord.of` reads them."""
        shape = self._lesson.layout, self._rows.shape[1], len(self._classes)
        network = Network(self._design, *shape, [mask.numpy() for mask in self._masks])
        network.load_state_dict(self._best)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # This exporter is the older, but needs no further package.
            torch.onnx.export(
                network.eval(),
                (self._rows[:2].cpu(),),
                file := BytesIO(),  # type: ignore[arg-type,unused-ignore]
                dynamo=False,
                input_names=["rows"],
                output_names=[PROBABILITIES],
                dynamic_axes={"rows": {0: "tokens"}, PROBABILITIES: {0: "tokens"}},
            )
        model = onnx.load_model_from_string(file.getvalue())
        model.metadata_props.add(key=CLASSES_KEY, value=" ".join(map(str, self._classes)))
        model.metadata_props.add(key=RECORD_KEY, value=self.record().to_text())
        return model.SerializeToString()


def _standardisation(rows: Tensor, layout: Layout, design: NetworkDesign) -> tuple[Tensor, Tensor]:
    """A convolution needs all of a picture treated alike. A sequence has each band treated by itself."""
    scale, centre = torch.std_mean(rows, 0, correction=0)
    if layout.size:
        pictures = rows[:, : layout.size].reshape(-1, *layout)
        over = (0, 2) if design.architecture in ("gru", "transformer") else (0, 1, 2)
        spread, mean = torch.std_mean(pictures, over, correction=0, keepdim=True)
        scale[: layout.size], centre[: layout.size] = (x.expand(1, *layout).flatten() for x in (spread, mean))
    return centre, scale.where(scale > 1e-6, 1)


def train_network(
    design: NetworkDesign,
    layout: Layout,
    rows: NDArray[np.float32],
    classes: NDArray[np.int64],
    speakers: NDArray[np.int64],
    on_epoch: Callable[[Epoch], object] = lambda _: None,
) -> bytes:
    """Train to the end in this process, and return the graph. `on_epoch` may raise to cancel."""
    trainee = Trainee(design, Lesson(layout, rows, classes, speakers))
    while not trainee.is_finished:
        on_epoch(trainee.train_epoch())
    return trainee.graph()
