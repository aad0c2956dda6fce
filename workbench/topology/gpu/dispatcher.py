"""Sending clouds to the card when that is wanted and works, and to the CPU otherwise."""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

import numpy as np

from workbench.core.errors import PhonotopeError
from workbench.topology.barcode import Barcode
from workbench.topology.clouds import DelayCloud, cpu_barcode, delay_cloud
from workbench.topology.embedding import Embedding
from workbench.topology.gpu.card import Card, CardUnavailable
from workbench.topology.gpu.pipeline import card_barcodes, suits_card
from workbench.topology.gpu.race import Race

_log = logging.getLogger(__name__)


class Dispatcher:
    """Opens and checks the card on first use, and gives it up for good at its first failure."""

    def __init__(self, device: str, open_card: Callable[[], Card]) -> None:
        self._race = Race() if device == "auto" else None
        self._open_card = None if device == "cpu" else open_card
        self._card: Card | None = None
        self._description = "CPU (as chosen)"
        self._opening = threading.Lock()
        self._working = threading.Lock()  # one batch at a time has the card, and the clock to itself

    @property
    def card(self) -> Card | None:
        with self._opening:
            if self._open_card is not None:
                opener, self._open_card = self._open_card, None
                self._open(opener)
            return self._card

    @property
    def description(self) -> str:
        _ = self.card
        return self._description

    def barcodes(self, clouds: Sequence[DelayCloud]) -> list[Barcode]:
        suited = [cloud for cloud in clouds if suits_card(cloud)]
        if not suited or self.card is None:
            return [cpu_barcode(cloud) for cloud in clouds]
        with self._working:
            done = iter(self._on_better_device(suited))
        return [next(done) if suits_card(cloud) else cpu_barcode(cloud) for cloud in clouds]

    def _open(self, opener: Callable[[], Card]) -> None:
        try:
            self._card = opener()
            _check(self._card)
            self._description = f"GPU ({self._card.name})"
        except Exception as error:  # CUDA fails in many ways, and none of them should stop the work
            self._give_up(error)

    def _on_better_device(self, clouds: Sequence[DelayCloud]) -> list[Barcode]:
        card, pairs = self._card, sum(cloud.pairs for cloud in clouds)
        started, barcodes = time.perf_counter(), None
        if card is not None and (self._race is None or self._race.prefers_card(pairs)):
            self._description = f"GPU ({card.name})"
            barcodes = self._try_card(card, clouds)
        elif card is not None:
            self._description = f"CPU (the {card.name} has not proved faster for batches of this size)"
        on_card = barcodes is not None
        barcodes = barcodes or [cpu_barcode(cloud) for cloud in clouds]
        if self._race is not None:
            self._race.record(pairs, time.perf_counter() - started, on_card=on_card)
        return barcodes

    def _try_card(self, card: Card, clouds: Sequence[DelayCloud]) -> list[Barcode] | None:
        try:
            return card_barcodes(card, clouds)
        except PhonotopeError:
            raise
        except Exception as error:
            # The traceback would keep the failed batch's arrays on the card.
            failure = error.with_traceback(None)
        self._give_up(failure)
        return None

    def _give_up(self, error: Exception) -> None:
        if isinstance(error, CardUnavailable):
            reason = str(error)
        elif isinstance(error, MemoryError):
            reason = "the GPU ran out of memory"
        else:
            reason = f"the GPU failed: {type(error).__name__}"
        _log.info("Using the CPU, because %s", reason, exc_info=error)
        card, self._card, self._description = self._card, None, f"CPU ({reason})"
        if card is not None:
            with suppress(Exception):  # a card that has failed may fail at this too
                card.release()


def _check(card: Card) -> None:
    """Raise `CardUnavailable` unless the card gives the CPU's very bits, on clouds with and without ties."""
    noise = np.random.default_rng(0).normal(size=900)
    tone = np.sin(np.arange(900) / 7) + noise / 10
    clouds = [
        delay_cloud(tone, Embedding(100, 3, 5)),
        delay_cloud(noise, Embedding(7, 2, 3)),
        delay_cloud(noise[:80].round(), Embedding(3, 1, 1)),
    ]
    if card_barcodes(card, clouds) != [cpu_barcode(cloud) for cloud in clouds]:
        raise CardUnavailable("the GPU's results differed from the CPU's")
