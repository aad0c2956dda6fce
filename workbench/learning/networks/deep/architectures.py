"""The networks. Each describes a token's picture, adds the further numbers, and classifies the whole."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn

from workbench.learning.networks.deep.layers import first_layer, masked, second_layer
from workbench.learning.networks.design import Layout, NetworkDesign
from workbench.learning.networks.masks import Mask

_FRAME_WIDTH, _LEAN_HIDDEN = 96, 192
_PUBLISHED_HIDDEN = 512
_GRU_UNITS = 32
_ATTENTION_WIDTH, _HEADS = 64, 4


class Parts(NamedTuple):
    body: nn.Module
    """From pictures, (tokens, 1, bands, frames), to a row for each."""
    head: nn.Module
    """From that row and the further numbers to the logits."""


class Network(nn.Module):
    centre: Tensor
    scale: Tensor

    def __init__(
        self, design: NetworkDesign, layout: Layout, columns: int, classes: int, masks: Sequence[Mask]
    ) -> None:
        """`masks` are the layers of a Mapper architecture."""
        super().__init__()
        self.layout = layout
        self.register_buffer("centre", torch.zeros(columns))
        self.register_buffer("scale", torch.ones(columns))
        self.body, self.head = (
            _mapper(masks, classes)
            if design.architecture == "mapper"
            else _BUILDERS[design.architecture](design, layout, columns - layout.size, classes)
        )

    def split(self, rows: Tensor) -> tuple[Tensor, Tensor]:
        """Standardised pictures and further numbers."""
        rows, size = (rows - self.centre) / self.scale, self.layout.size
        return rows[:, :size].reshape(rows.shape[0], 1, *self.layout), rows[:, size:]

    def logits(self, pictures: Tensor, numbers: Tensor) -> Tensor:
        return self.head(torch.cat([self.body(pictures), numbers], 1) if self.layout.size else numbers)

    def forward(self, rows: Tensor) -> Tensor:
        return self.logits(*self.split(rows)).softmax(1)


class _Frames(nn.Module):
    """From (tokens, channels, bands, frames) to (tokens, frames, all of a frame)."""

    def forward(self, pictures: Tensor) -> Tensor:
        return pictures.permute(0, 3, 2, 1).flatten(2)


class _ChannelsLast(nn.Module):
    """Pooling and normalising are several times quicker in this order of memory."""

    def forward(self, pictures: Tensor) -> Tensor:
        return pictures.contiguous(memory_format=torch.channels_last)


class _LastState(nn.Module):
    def __init__(self, bands: int) -> None:
        super().__init__()
        self.gru = nn.GRU(bands, _GRU_UNITS, batch_first=True)

    def forward(self, frames: Tensor) -> Tensor:
        return self.gru(frames)[1][0]


class _Attention(nn.Module):
    def __init__(self, layout: Layout) -> None:
        super().__init__()
        self.entry = nn.Linear(layout.bands, _ATTENTION_WIDTH)
        self.places = nn.Parameter(torch.randn(layout.frames, _ATTENTION_WIDTH) / 2)
        self.layer = nn.TransformerEncoderLayer(
            _ATTENTION_WIDTH, _HEADS, 2 * _ATTENTION_WIDTH, dropout=0, batch_first=True
        )

    def forward(self, frames: Tensor) -> Tensor:
        return self.layer(self.entry(frames) + self.places).mean(1)


def _lean(design: NetworkDesign, layout: Layout, numbers: int, classes: int) -> Parts:
    """Narrowing each frame before the dense layer saves most of its weights."""
    body = nn.Sequential(
        *(first_layer(design, bias=False), _ChannelsLast(), nn.MaxPool2d(2)),
        *(nn.BatchNorm2d(design.filters), nn.ReLU(inplace=True)),
        *(second_layer(design, bias=False), nn.MaxPool2d((2, 1))),
        *(nn.BatchNorm2d(design.second_filters), nn.ReLU(inplace=True)),
        *(_Frames(), nn.Linear(design.second_filters * (layout.bands // 4), _FRAME_WIDTH)),
        *(nn.LayerNorm(_FRAME_WIDTH), nn.ReLU(), nn.Flatten(), nn.Dropout(0.1)),
    )
    return Parts(body, _dense(_FRAME_WIDTH * (layout.frames // 2) + numbers, _LEAN_HIDDEN, classes))


def _published(design: NetworkDesign, layout: Layout, numbers: int, classes: int) -> Parts:
    body = nn.Sequential(
        *(first_layer(design, bias=True), _ChannelsLast(), nn.MaxPool2d(2), nn.ReLU()),
        *(second_layer(design, bias=True), nn.MaxPool2d(2), nn.ReLU(), nn.Flatten()),
    )
    width = design.second_filters * math.prod(side // 4 for side in layout)
    return Parts(body, _dense(width + numbers, _PUBLISHED_HIDDEN, classes))


def _three_block(design: NetworkDesign, layout: Layout, numbers: int, classes: int) -> Parts:
    channels = design.second_filters
    third = nn.Conv2d(channels, channels, 3, padding=1, bias=False)
    body = nn.Sequential()
    layers = first_layer(design, bias=False), second_layer(design, bias=False), third
    for layer, outputs in zip(layers, (design.filters, channels, channels), strict=True):
        body.extend([layer, _ChannelsLast(), nn.MaxPool2d(2), nn.BatchNorm2d(outputs), nn.ReLU()])
    width = channels * math.prod(side // 8 for side in layout)
    return Parts(body.append(nn.Flatten()), _dense(width + numbers, _LEAN_HIDDEN, classes))


def _gru(_: NetworkDesign, layout: Layout, numbers: int, classes: int) -> Parts:
    return Parts(nn.Sequential(_Frames(), _LastState(layout.bands)), nn.Linear(_GRU_UNITS + numbers, classes))


def _transformer(_: NetworkDesign, layout: Layout, numbers: int, classes: int) -> Parts:
    return Parts(nn.Sequential(_Frames(), _Attention(layout)), nn.Linear(_ATTENTION_WIDTH + numbers, classes))


def _mapper(masks: Sequence[Mask], classes: int) -> Parts:
    head = nn.Sequential(nn.Dropout(0.1))
    for mask in masks:
        outputs, inputs = mask.shape
        head.extend([masked(nn.Linear(inputs, outputs), mask), nn.LayerNorm(outputs), nn.ReLU()])
    return Parts(nn.Identity(), head.extend([nn.Dropout(0.2), nn.Linear(len(masks[-1]), classes)]))


def _dense(inputs: int, hidden: int, classes: int) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, hidden), nn.ReLU(), nn.Dropout(0.2), nn.Linear(hidden, classes))


_BUILDERS = {
    "lean": _lean,
    "published": _published,
    "three-block": _three_block,
    "gru": _gru,
    "transformer": _transformer,
}
