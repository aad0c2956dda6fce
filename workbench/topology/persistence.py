"""From the lengths of edges to bars: the edge order and the sweep, taking turns."""

from collections.abc import Callable
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from workbench.core.errors import PhonotopeError
from workbench.topology.barcode import Bars
from workbench.topology.cocycles import OutOfRoom
from workbench.topology.compilation import kernel, routine, signed
from workbench.topology.edges import (
    GROUP,
    Edges,
    Lengths,
    Order,
    allocate_order,
    group_edges,
    length_of,
    sort_group,
    split_group,
)
from workbench.topology.sweep import (
    Sweep,
    add_in_order,
    add_quiet,
    allocate_sweep,
    end_of_quiet,
    finish_sweep,
    start_sweep,
    sweep_bytes,
)

Result = TypeVar("Result")

MAX_SWEEP_BYTES = 4 << 30
"""Only matrices with millions of loops alive at once reach this."""

_ROWS_PER_POINT = 32  # enough for speech and white noise


def _with_room(points: int, attempt: Callable[[int], Result]) -> Result:
    """Call `attempt(room)` with more and more room for cocycles and bars, until it has enough."""
    room = _ROWS_PER_POINT * points
    while sweep_bytes(points, room) <= MAX_SWEEP_BYTES:
        try:
            return attempt(room)
        except OutOfRoom:
            room *= 4
    raise PhonotopeError(
        f"These {points:,} points have too many loops to follow in {MAX_SWEEP_BYTES / 2**30:.3g} GB."
    )


def persistence(lengths: Lengths) -> tuple[NDArray[np.float64], Bars]:
    """Return the deaths of all components but the last, and the loops; zero-length bars included."""
    points = len(lengths)
    order, deaths = allocate_order(points), np.empty(points - 1)

    def attempt(room: int) -> tuple[NDArray[np.float64], Bars]:
        loops = np.empty((room, 2))
        return deaths, loops[: _find_bars(order, allocate_sweep(points, room), lengths, deaths, loops)]

    return _with_room(points, attempt)


def sweep_sorted(points: int, edges: Edges) -> NDArray[np.uint32]:
    """Sweep edges that are already in order, and return the positions of the events.

    They are the `points - 1` deaths of components, then each loop's birth and death. What outlives the edges
    dies at position `len(edges)`.
    """

    def attempt(room: int) -> NDArray[np.uint32]:
        sweep = allocate_sweep(points, room)
        loops = _sweep_sorted(sweep, edges)
        return np.concatenate([sweep.events.merges, sweep.events.loops[:loops].ravel()])

    return _with_room(points, attempt)


def as_bars(deaths: NDArray[np.float64], loops: Bars) -> tuple[Bars, Bars]:
    """Return (h0, h1) as ripser does: without zero-length bars, and with the component that never dies."""
    deaths = deaths[deaths > 0]
    h0 = np.zeros((len(deaths) + 1, 2))
    h0[:-1, 1], h0[-1, 1] = deaths, np.inf
    return h0, loops.compress(loops[:, 0] < loops[:, 1], axis=0)


@kernel
def _find_bars(order: Order, sweep: Sweep, lengths: Lengths, deaths: NDArray[np.float64], loops: Bars) -> int:
    """Fill `deaths` and the first rows of `loops`, and return the number of those rows."""
    radius, top = group_edges(order, lengths)
    start_sweep(sweep)
    total = signed(order.cuts[0])
    _sweep_groups(order, sweep, lengths, top, total)
    count = finish_sweep(sweep, total)

    swept, events = order.edges[:total], sweep.events
    for merge in range(len(deaths)):
        deaths[merge] = _length_at(lengths, swept, events.merges[merge], radius)
    for loop in range(count):
        for end in range(2):
            loops[loop, end] = _length_at(lengths, swept, events.loops[loop, end], radius)
    return count


@routine
def _sweep_groups(order: Order, sweep: Sweep, lengths: Lengths, top: int, total: int) -> None:
    start = quiet = 0  # edges before `start` are in the graph; from there to `quiet`, they change no class
    while start < total:
        quiet, stop = end_of_quiet(sweep, order.edges, quiet, total), signed(order.cuts[top])
        if quiet == total:
            return  # nothing more can happen, so the remaining edges need not even be added
        if stop <= quiet:
            while order.cuts[top] <= quiet:
                stop, top = signed(order.cuts[top]), top - 1
            add_quiet(sweep, order.edges, start, stop)
            start = stop
            continue
        if stop - start <= GROUP:
            sort_group(order, lengths, start, stop)
        else:
            finer = split_group(order, lengths, start, top)
            if finer > top:
                quiet, top = start, finer
                continue
        add_in_order(sweep, order.edges, start, stop)
        start, quiet, top = stop, stop, top - 1


@routine
def _length_at(lengths: Lengths, swept: Edges, position: int, radius: float) -> float:
    return length_of(lengths, swept[position]) if position < len(swept) else radius


@kernel
def _sweep_sorted(sweep: Sweep, edges: Edges) -> int:
    start_sweep(sweep)
    add_in_order(sweep, edges, 0, len(edges))
    return finish_sweep(sweep, len(edges))
