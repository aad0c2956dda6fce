"""The best path through a graph of phones, in one pass that scores only what lies within a beam."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.analyses.alignment.acoustic_model import CEPSTRA, GAUSSIANS, STATES, STREAMS, Mixtures
from workbench.analyses.alignment.compiling import kernel

JUNCTION, WILDCARD = -1, -2
"""In the place of a phone: a node that takes no time, and one that matches any sound and is never pruned."""

_BEAM = 50.0
"""A path is dropped this far below the best that is no further on. Scores are in nats."""
_WIDE_BEAM = 380.0
"""And this far below the best of all, which may have leapt ahead to a word that matched by chance."""
_NEVER = -1e30


class Graph(NamedTuple):
    """Edges lead to later nodes only. Paths start at the first node and end at the last, both junctions."""

    phones: NDArray[np.int32]
    senones: NDArray[np.int32]
    """(nodes, states)"""
    first_edges: NDArray[np.int64]
    targets: NDArray[np.int32]
    costs: NDArray[np.float64]


class Step(NamedTuple):
    node: int
    first: int
    last: int
    fit: float
    """How much likelier its frames are than under the background, transitions included."""


def best_path(
    graph: Graph,
    mixtures: Mixtures,
    features: NDArray[np.float32],
    background: NDArray[np.float32],
    *,
    must_finish: bool,
) -> list[Step]:
    """Unless it must finish, the path may stop anywhere, and its unfinished last node is left out.

    `background` is each frame's log likelihood under a wildcard. Scores are counted from it.
    """
    exits, at = _search(graph, mixtures, features, background, must_finish)
    steps = []
    while at:
        node, frame, at, fit = exits[int(at)].tolist()
        steps.append(Step(int(node), int(exits[int(at), 1]), int(frame), fit))
    return steps[::-1]


@kernel
def _search(
    graph: Graph,
    mixtures: Mixtures,
    features: NDArray[np.float32],
    background: NDArray[np.float32],
    must_finish: bool,
) -> tuple[NDArray[np.float32], int]:
    """Returns rows of (node, frame, previous row, fit) for the nodes that paths left, and the best's row."""
    phones, senones, first_edges, targets, costs = graph
    means, half_precisions, log_peaks, weights, transitions = mixtures
    # Column 0 is the way into a node, and the others are its states.
    scores, fits = np.full((len(phones), STATES + 1), _NEVER), np.zeros((len(phones), STATES + 1))
    histories, is_live = np.zeros((len(phones), STATES + 1), np.int64), np.zeros(len(phones), np.bool_)
    densities, scales = np.empty_like(log_peaks), np.zeros(len(log_peaks))
    phone_scored_at, senone_scored_at = np.full(len(log_peaks), -1), np.full(len(weights), -1)
    senone_scores = np.zeros(len(weights))
    exits, exit_count = np.zeros((4096, 4), np.float32), 1
    scores[0, 0], is_live[0], best, best_history = 0.0, True, 0.0, 0

    for frame in range(len(features) + 1):
        is_end = frame == len(features)
        if is_end and not must_finish:
            break
        if exit_count + len(phones) > len(exits):
            exits = _grown(exits, 2 * (exit_count + len(phones)))
        floor, best = best - _WIDE_BEAM, _NEVER
        for node in range(len(phones)):
            if not is_live[node]:
                continue
            phone = phones[node]
            last = 0 if phone == JUNCTION else 1 if phone == WILDCARD else STATES
            leaving, history = scores[node, last], histories[node, last]
            if phone >= 0:
                leaving += transitions[phone, STATES - 1, 1]
            for state in range(1, last + 1):
                floor = max(floor, scores[node, state] - _BEAM)
            if leaving > (_NEVER if phone == JUNCTION or is_end else floor):
                if phone != JUNCTION:
                    exits[exit_count, 0], exits[exit_count, 1] = node, frame
                    exits[exit_count, 2], exits[exit_count, 3] = history, fits[node, last]
                    history, exit_count = exit_count, exit_count + 1
                for edge in range(first_edges[node], first_edges[node + 1]):
                    target, score = targets[edge], leaving - costs[edge]
                    if score > scores[target, 0] and (score > floor or phones[target] < 0):
                        scores[target, 0], histories[target, 0], is_live[target] = score, history, True
            if is_end:
                continue

            is_live[node] = False
            for state in range(last, 0, -1):
                staying, moving = scores[node, state], scores[node, state - 1]
                if phone >= 0:
                    staying += transitions[phone, state - 1, 0]
                    moving += transitions[phone, state - 2, 1] if state > 1 else 0.0
                source, score = (state, staying) if staying >= moving else (state - 1, moving)
                if phone == WILDCARD:
                    fit = 0.0
                elif score > floor:
                    senone = senones[node, state - 1]
                    if senone_scored_at[senone] != frame:
                        if phone_scored_at[phone] != frame:
                            phone_scored_at[phone] = frame
                            scales[phone] = _score_codebook(
                                features[frame], means[phone], half_precisions[phone], log_peaks[phone],
                                densities[phone],
                            )  # fmt: skip
                        senone_scored_at[senone] = frame
                        senone_scores[senone] = scales[phone] + _mix(weights, senone, densities, phone)
                    fit = senone_scores[senone] - background[frame]
                else:
                    scores[node, state] = _NEVER
                    continue
                scores[node, state], fits[node, state] = score + fit, fits[node, source] + fit
                histories[node, state], is_live[node] = histories[node, source], True
                if score + fit > best:
                    best, best_history = score + fit, histories[node, state]
            scores[node, 0] = _NEVER
    return exits, histories[-1, 0] if must_finish else best_history


@kernel
def state_scores(
    mixtures: Mixtures, phone: int, senones: NDArray[np.int32], features: NDArray[np.float32]
) -> NDArray[np.float32]:
    """Each frame's log likelihood in the best of some states of one phone."""
    means, half_precisions, log_peaks, weights, _ = mixtures
    scores, densities = np.empty(len(features), np.float32), np.empty_like(log_peaks)
    for frame in range(len(features)):
        scale = _score_codebook(
            features[frame], means[phone], half_precisions[phone], log_peaks[phone], densities[phone]
        )
        best = _NEVER
        for senone in senones:
            best = max(best, _mix(weights, senone, densities, phone))
        scores[frame] = scale + best
    return scores


@kernel
def _grown(rows: NDArray[np.float32], length: int) -> NDArray[np.float32]:
    grown = np.empty((length, rows.shape[1]), np.float32)
    for row in range(len(rows)):  # A slice would take seconds longer to compile.
        for column in range(rows.shape[1]):
            grown[row, column] = rows[row, column]
    return grown


@kernel
def _score_codebook(
    frame: NDArray[np.float32],
    means: NDArray[np.float32],
    half_precisions: NDArray[np.float32],
    log_peaks: NDArray[np.float32],
    densities: NDArray[np.float32],
) -> float:
    """Fill in each Gaussian's density as a share of its stream's highest, and return the log of those."""
    scale = 0.0
    for stream in range(STREAMS):
        for each in range(GAUSSIANS):
            densities[stream, each] = log_peaks[stream, each]
        for order in range(CEPSTRA):
            value = frame[stream * CEPSTRA + order]
            for each in range(GAUSSIANS):
                distance = value - means[stream, order, each]
                densities[stream, each] -= distance * distance * half_precisions[stream, order, each]
        highest = densities[stream, 0]
        for each in range(GAUSSIANS):
            highest = max(highest, densities[stream, each])
        for each in range(GAUSSIANS):
            # (1 + x/64)^64 is near enough to exp(x) for the Gaussians that count, and runs in vectors.
            share = max(np.float32(1) + (densities[stream, each] - highest) / np.float32(64), np.float32(0.5))
            for _ in range(6):
                share *= share
            densities[stream, each] = share
        scale += highest
    return scale


@kernel
def _mix(weights: NDArray[np.float32], senone: int, densities: NDArray[np.float32], phone: int) -> float:
    product = 1.0
    for stream in range(STREAMS):
        total = np.float32(0)
        for each in range(GAUSSIANS):
            total += weights[senone, stream, each] * densities[phone, stream, each]
        product *= float(total)
    return np.log(product)
