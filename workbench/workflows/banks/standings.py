"""What a comparison has found so far."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.learning.networks.design import LEARNED
from workbench.learning.repeats import Estimate, estimate
from workbench.workflows.banks.plan import LAYERS, Plan

FEWEST_SPEAKERS, FEWEST_TOKENS = 5, 200


@dataclass(frozen=True, eq=False)
class Condition:
    """A column of the table."""

    title: str
    share: int
    """Of the training tokens, in per cent."""
    tokens: NDArray[np.int64]
    """How many were scored of each speaker."""
    classes: int
    coverage: float

    @property
    def can_rank(self) -> bool:
        """Fewer speakers agree or differ by luck, which makes an interval absurdly narrow or wide."""
        return len(self.tokens) >= FEWEST_SPEAKERS and int(self.tokens.sum()) >= FEWEST_TOKENS

    def estimate(self, hits: NDArray[np.int64]) -> Estimate:
        found = estimate(hits, self.tokens)
        return found if self.can_rank else Estimate(found.mean, None)


class Cell(NamedTuple):
    entrant: str
    condition: Condition


@dataclass(frozen=True)
class Standings:
    plan: Plan
    conditions: tuple[Condition, ...]
    """The first is clean speech, after learning from all tokens."""
    learned_tokens: int
    learned_speakers: int
    classes: tuple[str, ...]
    remarks: tuple[str, ...] = ()
    hits: Mapping[Cell, NDArray[np.int64]] = field(default_factory=dict)
    """Right answers, (seeds, speakers), of the cells whose every seed is done."""

    def accuracy(self, cell: Cell) -> Estimate | None:
        return cell.condition.estimate(self.hits[cell]) if cell in self.hits else None

    def gain(self, cell: Cell, over: Cell | None = None) -> Estimate | None:
        """Paired by seed and speaker. By default it is over the ordinary network in the same condition."""
        over = over or Cell(LEARNED, cell.condition)
        if cell == over or cell not in self.hits or over not in self.hits:
            return None
        return cell.condition.estimate(self.hits[cell] - self.hits[over])

    def best_fixed(self, condition: Condition) -> Cell | None:
        """The most accurate of the layers that are not learned."""
        cells = (Cell(name, condition) for name in LAYERS if name != LEARNED)
        done = [cell for cell in cells if cell in self.hits]
        return max(done, key=lambda cell: int(self.hits[cell].sum()), default=None)
