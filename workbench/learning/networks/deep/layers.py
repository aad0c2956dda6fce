"""The pieces that the architectures share."""

import torch
from torch import Tensor, nn
from torch.nn.utils import parametrize

from workbench.learning.networks.design import NetworkDesign
from workbench.learning.networks.masks import Mask


class _Masking(nn.Module):
    mask: Tensor

    def __init__(self, mask: Tensor) -> None:
        super().__init__()
        self.register_buffer("mask", mask, persistent=False)

    def forward(self, weight: Tensor) -> Tensor:
        return weight * self.mask


def masked(layer: nn.Linear | nn.Conv2d, mask: Mask) -> nn.Module:
    """Hold at zero the weights between units, or channels, that a correspondence does not join."""
    if mask.all():
        return layer
    factors = torch.from_numpy(mask).float().reshape(*mask.shape, *[1] * (layer.weight.dim() - 2))
    return parametrize.register_parametrization(layer, "weight", _Masking(factors))


def first_layer(design: NetworkDesign, *, bias: bool) -> nn.Conv2d:
    kernels = design.fixed_kernels()
    size = 3 if kernels is None else kernels.shape[-1]
    layer = nn.Conv2d(1, design.filters, size, padding=size // 2, bias=bias)
    if kernels is not None:
        layer.weight.requires_grad_(False).copy_(torch.from_numpy(kernels)[:, None])
    return layer


def second_layer(design: NetworkDesign, *, bias: bool) -> nn.Module:
    layer = nn.Conv2d(design.filters, design.second_filters, 3, padding=1, bias=bias)
    return masked(layer, design.second_mask())
