"""Varying standardised log-mel pictures as other speakers and microphones would."""

import torch
from torch import Tensor

_SHIFT_BANDS = 1.5
_COLOURING, _COLOURING_WAVES = 0.2, 4
_HIDDEN_SHARE = 0.15


def augmented(pictures: Tensor) -> Tensor:
    """From and to (tokens, 1, bands, frames). Random numbers come from the CPU, whatever the device."""
    count, _, bands, frames = pictures.shape
    places = torch.arange(bands)
    sources = (places + _SHIFT_BANDS * (2 * torch.rand(count, 1) - 1)).clamp(0, bands - 1)
    shifts = (1 - (sources[..., None] - places).abs()).clamp(min=0)
    waves = torch.cos(torch.pi * torch.arange(_COLOURING_WAVES)[:, None] * places / bands)
    colouring = _COLOURING * torch.randn(count, _COLOURING_WAVES) @ waves
    shown = _all_but_a_stretch(count, bands)[:, :, None] * _all_but_a_stretch(count, frames)[:, None]
    shifts, colouring, shown = (each.to(pictures) for each in (shifts, colouring, shown))
    return ((shifts @ pictures[:, 0] + colouring[..., None]) * shown)[:, None]


def _all_but_a_stretch(count: int, length: int) -> Tensor:
    centres, widths = length * torch.rand(2, count, 1)
    return ((torch.arange(length) - centres).abs() > widths * _HIDDEN_SHARE / 2).float()
