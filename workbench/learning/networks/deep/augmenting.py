"""Varying standardised log-mel pictures as other speakers, microphones and aligners would.

Pictures are (tokens, 1, bands, frames). Random numbers come from the CPU, whatever the device.
"""

import torch
from torch import Tensor

_SHIFT_BANDS, _SHIFT_FRAMES = 1.5, 0.4
_COLOURING = 0.2
_HIDDEN_SHARE = 0.15
_MOST_BLENDED = 0.5


def augmented(pictures: Tensor, strength: float) -> Tensor:
    """`strength` is from 0 to 1."""
    count, _, bands, frames = pictures.shape
    up = _shifting(strength * _SHIFT_BANDS * (2 * torch.rand(count, 1) - 1), bands)
    along = _shifting(strength * _SHIFT_FRAMES * _smooth_curves(count, frames, waves=3), frames)
    colouring = _COLOURING * _smooth_curves(count, bands, waves=4)[..., None]
    bands_shown, frames_shown = (_all_but(strength * _HIDDEN_SHARE, count, side) for side in (bands, frames))
    shown = bands_shown[:, :, None] * frames_shown[:, None]
    up, along, colouring, shown = (each.to(pictures) for each in (up, along, colouring, shown))
    return ((up @ pictures[:, 0] @ along.mT + colouring) * shown)[:, None]


def blending_shares(count: int, strength: float) -> Tensor:
    """How much of another token to mix into each, with its class (mixup). Most get little."""
    return strength * _MOST_BLENDED * torch.rand(count) ** 2


def _smooth_curves(count: int, length: int, waves: int) -> Tensor:
    cosines = torch.cos(torch.pi * torch.arange(waves)[:, None] * torch.arange(length) / length)
    return torch.randn(count, waves) @ cosines


def _shifting(shifts: Tensor, length: int) -> Tensor:
    """Matrices that read each place from a shifted one, between neighbours."""
    places = torch.arange(length)
    sources = (places + shifts).clamp(0, length - 1)
    return (1 - (sources[..., None] - places).abs()).clamp(min=0)


def _all_but(largest_share: float, count: int, length: int) -> Tensor:
    """Ones, with a random stretch of zeros."""
    centres, widths = length * torch.rand(2, count, 1)
    return ((torch.arange(length) - centres).abs() >= widths * largest_share / 2).float()
