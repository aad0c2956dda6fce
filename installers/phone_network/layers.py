"""The network: convolutions over frames, then a classifier of the frames that stand for a token."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from workbench.acoustics.filterbank import FINE_BANDS, ROW
from workbench.analyses.recipes.network import NetworkRecipe

LABELS = len(NetworkRecipe.phones) + 1
"""The last stands for pauses and noises."""

_WIDTH, _FILTERS, _HIDDEN = 160, 16, 256
_DILATIONS = (1, 2, 3, 4, 6)
_DURATION_STEPS = torch.linspace(-3.5, -1.4, 8)


class Block(nn.Module):
    """A dilated convolution of three frames, written as a product, which is quicker on a CPU."""

    def __init__(self, dilation: int) -> None:
        super().__init__()
        self.dilation = dilation
        self.norm, self.mix = nn.LayerNorm(_WIDTH), nn.Linear(3 * _WIDTH, _WIDTH)
        self.drop = nn.Dropout1d(0.15)

    def forward(self, frames: Tensor) -> Tensor:
        here, step = self.norm(frames), self.dilation
        padded = functional.pad(here, (0, 0, step, step))
        change = self.mix(torch.cat([padded[:, : -2 * step], here, padded[:, 2 * step :]], -1)).relu()
        return frames + self.drop(change.transpose(1, 2)).transpose(1, 2)


class PhoneNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.patterns = nn.Sequential(
            nn.Conv2d(1, _FILTERS, (3, 7), (1, 2), (1, 3)),
            nn.BatchNorm2d(_FILTERS),
            nn.ReLU(),
            nn.Conv2d(_FILTERS, _FILTERS, (3, 5), (1, 2), (1, 2)),
            nn.BatchNorm2d(_FILTERS),
            nn.ReLU(),
        ).to(memory_format=torch.channels_last)
        self.entry = nn.Linear(ROW + _FILTERS * FINE_BANDS // 4, _WIDTH)
        self.context = nn.Sequential(*map(Block, _DILATIONS), nn.LayerNorm(_WIDTH))
        self.frame_label, self.frame_periodic = nn.Linear(_WIDTH, LABELS), nn.Linear(_WIDTH, 1)
        self.token = nn.Sequential(
            nn.Dropout(0.1),
            nn.Linear(5 * _WIDTH + len(_DURATION_STEPS), _HIDDEN),
            nn.ReLU(),
            nn.Dropout(0.2),
        )
        self.own_label, self.neighbours = nn.Linear(_HIDDEN, LABELS), nn.Linear(_HIDDEN, 2 * LABELS)

    @property
    def hidden_matrices(self) -> list[Tensor]:
        return [self.entry.weight, *(block.mix.weight for block in self.context[:-1]), self.token[1].weight]

    def encode(self, bands: Tensor) -> Tensor:
        """From (excerpts, frames, ROW) to (all frames, width)."""
        patterns = self.patterns(bands[:, None, :, :FINE_BANDS]).permute(0, 2, 3, 1).flatten(2)
        return self.context(self.entry(torch.cat([bands, patterns], -1))).flatten(0, 1)

    def describe(self, places: Tensor, durations_s: Tensor) -> Tensor:
        length = 3 * torch.tanh(2 * (durations_s.log()[:, None] - _DURATION_STEPS))
        return self.token(torch.cat([places.flatten(1), length], 1))

    def forward(self, bands: Tensor, pooled: Tensor, durations_s: Tensor) -> tuple[Tensor, Tensor]:
        """Each token's log-probability of each phone, and its share of periodic frames at five places."""
        frames = self.encode(bands[None])
        phones = self.own_label(self.describe(at_places(frames, pooled), durations_s))[:, :-1]
        return phones.log_softmax(1), at_places(self.frame_periodic(frames).sigmoid(), pooled)[..., 0]


def at_places(frames: Tensor, pooled: Tensor) -> Tensor:
    """Before each token, the mean of each of its thirds, and after it: (tokens, 5, width)."""
    width = frames.shape[1]
    picked = frames.index_select(0, pooled.flatten()).view(-1, 11, width)
    return torch.cat([picked[:, :1], picked[:, 1:10].reshape(-1, 3, 3, width).mean(2), picked[:, 10:]], 1)
