"""Keeping both devices busy: the card orders one batch while threads sweep the one before."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.topology.barcode import Barcode
from workbench.topology.clouds import MAX_POINTS, DelayCloud, barcode_from_squares
from workbench.topology.gpu.batch import Ordered, measure, order, pack, squares_at
from workbench.topology.gpu.card import Card
from workbench.topology.persistence import sweep_sorted

PAIRS_PER_BATCH = 4_000_000
"""About 70 tokens of speech. A larger cloud is a batch by itself."""

_CLOUDS_PER_BATCH = 1024


class _Running(NamedTuple):
    clouds: Sequence[DelayCloud]
    ordered: Ordered
    sweeps: list[Future[NDArray[np.uint32]]]


def suits_card(cloud: DelayCloud) -> bool:
    """Whether a cloud has pairs and needs no subsampling."""
    return 2 <= cloud.points <= MAX_POINTS


def card_barcodes(card: Card, clouds: Sequence[DelayCloud]) -> list[Barcode]:
    """Return the barcodes of clouds that all suit the card."""
    barcodes: list[Barcode] = []
    running: list[_Running] = []
    with ThreadPoolExecutor(os.cpu_count(), thread_name_prefix="sweep") as threads:
        for batch in batches(clouds):
            running.append(_start(card, threads, batch))
            if len(running) > 1:
                barcodes += _finish(card, running.pop(0))
        for last in running:
            barcodes += _finish(card, last)
    return barcodes


def batches(clouds: Sequence[DelayCloud]) -> Iterator[list[DelayCloud]]:
    batch: list[DelayCloud] = []
    pairs = 0
    for cloud in clouds:
        if batch and (pairs + cloud.pairs > PAIRS_PER_BATCH or len(batch) == _CLOUDS_PER_BATCH):
            yield batch
            batch, pairs = [], 0
        batch.append(cloud)
        pairs += cloud.pairs
    if batch:
        yield batch


def _start(card: Card, threads: Executor, clouds: Sequence[DelayCloud]) -> _Running:
    ordered = order(card, measure(card, pack(clouds)))
    shares = zip(clouds, np.split(ordered.edges, ordered.bounds[1:-1]), strict=True)
    return _Running(
        clouds, ordered, [threads.submit(sweep_sorted, cloud.points, edges) for cloud, edges in shares]
    )


def _finish(card: Card, running: _Running) -> list[Barcode]:
    events = squares_at(card, running.ordered, [sweep.result() for sweep in running.sweeps])
    return [
        barcode_from_squares(cloud, squares[: cloud.points - 1], squares[cloud.points - 1 :].reshape(-1, 2))
        for cloud, squares in zip(running.clouds, events, strict=True)
    ]
