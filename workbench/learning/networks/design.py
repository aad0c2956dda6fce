"""What a network is made of, and how it is trained."""

from dataclasses import dataclass
from typing import NamedTuple

from workbench.core.parameters import Parameters, choice, parameter, switch
from workbench.learning.networks.kernels import BANKS, Kernels, bank_kernels
from workbench.learning.networks.masks import CHANNEL_MASKS, Mask

LEARNED = "nol"
"""The name of an ordinary layer, whose weights are all learned."""


class Layout(NamedTuple):
    """A row of features is a picture, band after band, followed by any further numbers."""

    bands: int
    frames: int

    @property
    def size(self) -> int:
        return self.bands * self.frames


@dataclass(frozen=True)
class NetworkDesign(Parameters):
    architecture: str = choice(
        "lean", "published", "three-block", "gru", "transformer", "mapper", help="Architecture"
    )
    first_layer: str = choice(LEARNED, *BANKS, help="First layer")
    second_layer: str = choice(*CHANNEL_MASKS, help="Second layer")
    filters: int = parameter(16, low=4, high=256, help="Filters in the first layer")
    second_filters: int = parameter(32, low=4, high=128, help="Filters in the second layer")
    equal_norm: bool = switch(True, help="Give all fixed filters the same strength")
    epochs: int = parameter(30, low=1, high=200, help="Most passes over the tokens")
    patience: int = parameter(10, low=1, high=200, help="Passes without progress before stopping")
    seed: int = parameter(0, low=0, high=999_999, help="Seed of the random numbers")

    def __post_init__(self) -> None:
        super().__post_init__()
        self.fixed_kernels()  # These two refuse a number of filters that does not suit the layer.
        self.second_mask()

    def fixed_kernels(self) -> Kernels | None:
        if self.first_layer == LEARNED:
            return None
        return bank_kernels(self.first_layer, self.filters, seed=self.seed, equal_norm=self.equal_norm)

    def second_mask(self) -> Mask:
        return CHANNEL_MASKS[self.second_layer](self.second_filters, self.filters)
