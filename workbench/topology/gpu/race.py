"""Choosing the faster device by timing both on the real work."""

from collections import defaultdict, deque
from statistics import median

_TRIALS = 3  # the median of three forgives a first run that had to compile or allocate


class Race:
    """Remembers each device's recent seconds per pair, by the batch's size to within a factor of four."""

    def __init__(self) -> None:
        self._paces: dict[tuple[int, bool], deque[float]] = defaultdict(lambda: deque(maxlen=_TRIALS))

    def prefers_card(self, pairs: int) -> bool:
        """Alternate until both devices have been tried enough at this size, then keep to the faster."""
        cpu, card = self._paces_of(pairs, on_card=False), self._paces_of(pairs, on_card=True)
        if len(card) < _TRIALS:
            return len(card) < len(cpu)
        return median(card) < median(cpu)

    def record(self, pairs: int, seconds: float, *, on_card: bool) -> None:
        self._paces_of(pairs, on_card=on_card).append(seconds / pairs)

    def _paces_of(self, pairs: int, *, on_card: bool) -> deque[float]:
        return self._paces[pairs.bit_length() // 2, on_card]
