"""The American English acoustic model that PocketSphinx ships, as arrays.

Each phone has a codebook of Gaussians for each of three feature streams. A senone, which is one state of
a phone in a context, mixes the Gaussians of its phone with weights of its own.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

SILENCE = "SIL"
STATES, STREAMS, GAUSSIANS, CEPSTRA = 3, 3, 128, 13
INSIDE, FIRST, LAST, ALONE = range(4)
"""A phone's place in its word, as the model numbers them."""

_VARIANCE_FLOOR = 1e-4
_NATS_PER_WEIGHT_STEP = 1024 * np.log(1.0001)
_PHONE_ENTRY = np.dtype([("sequence", "<i4"), ("transitions", "<i4"), ("context", "u1", 4)])
_TREE_NODE_BYTES = 8


class Mixtures(NamedTuple):
    """All that scoring a frame needs."""

    means: NDArray[np.float32]
    """(phones, streams, cepstra, Gaussians)"""
    half_precisions: NDArray[np.float32]
    log_peaks: NDArray[np.float32]
    """(phones, streams, Gaussians)"""
    weights: NDArray[np.float32]
    """(senones, streams, Gaussians)"""
    transitions: NDArray[np.float64]
    """Log probabilities of staying and of moving on, (phones, states, 2)."""


@dataclass(frozen=True)
class AcousticModel:
    phones: dict[str, int]
    senones: NDArray[np.int32]
    """(place in the word, phone, left neighbour, right neighbour, states)"""
    mixtures: Mixtures
    sketch: NDArray[np.float32]
    """One Gaussian for each state of each phone, as coefficients of a frame's squares, values and 1."""

    @property
    def typical_silence(self) -> NDArray[np.float32]:
        """The mean features of its middle state."""
        squares, values = self.sketch[:-1, len(self.phones) + self.phones[SILENCE]].reshape(2, -1)
        return -values / (2 * squares)

    def rough_scores(self, features: NDArray[np.float32]) -> NDArray[np.float32]:
        """Log likelihoods (frames, phones) that cost little enough to be had for every phone."""
        terms = np.hstack([features**2, features, np.ones((len(features), 1), np.float32)])
        by_state = (terms @ self.sketch).reshape(len(features), STATES, len(self.phones))
        return by_state.max(axis=1)


def _model_file(name: str) -> Path:
    from pocketsphinx import get_model_path

    return Path(get_model_path(), "en-us", "en-us", name)


@cache
def acoustic_model() -> AcousticModel:
    names, plain, senones = _read_definition(_model_file("mdef").read_bytes())
    shape = len(names), STREAMS, GAUSSIANS, CEPSTRA
    means = _read_floats("means", shape)
    variances = np.maximum(_read_floats("variances", shape), np.float32(_VARIANCE_FLOOR))
    counts = _read_floats("transition_matrices", (len(names), STATES, STATES + 1)).astype(np.float64)
    moves = np.stack([counts.diagonal(step, 1, 2) for step in (0, 1)], axis=-1)
    weights = _read_weights(int(senones.max()) + 1)
    mixtures = Mixtures(
        np.ascontiguousarray(means.swapaxes(2, 3)),
        np.ascontiguousarray(0.5 / variances.swapaxes(2, 3)),
        -0.5 * np.log(2 * np.pi * variances).sum(axis=-1),
        weights,
        np.log(moves / moves.sum(axis=-1, keepdims=True)),
    )
    phones = {name: number for number, name in enumerate(names)}
    return AcousticModel(phones, senones, mixtures, _sketch(weights[plain], means, variances))


def _read_definition(content: bytes) -> tuple[list[str], NDArray[np.int32], NDArray[np.int32]]:
    """The phones' names, their senones out of context, and in every context."""
    at = 12 + int.from_bytes(content[8:12], "little")  # The file begins by describing its own layout.
    count, entry_count, *_, tree_size, _ = np.frombuffer(content, "<i4", 10, at).tolist()
    *names, _ = content[(at := at + 40) : at + 1024].split(b"\0", count)
    at = (at + sum(len(name) + 1 for name in names) + 3) // 4 * 4 + tree_size * _TREE_NODE_BYTES
    entries = np.frombuffer(content, _PHONE_ENTRY, entry_count, at)
    sequences = np.frombuffer(content, "<u2", offset=at + entries.nbytes + 4).reshape(-1, STATES)
    own = sequences[entries["sequence"]].astype(np.int32)
    plain, (place, phone, left, right) = own[:count], entries["context"][count:].T
    # A context that training never met falls back on another place in the word, then on the bare phone.
    senones = np.broadcast_to(plain[:, None, None], (4, count, count, count, STATES)).copy()
    senones[:, phone, left, right] = own[count:]
    senones[place, phone, left, right] = own[count:]
    return [name.decode() for name in names], plain, senones


def _read_floats(name: str, shape: tuple[int, ...]) -> NDArray[np.float32]:
    """They end the file, but for a checksum."""
    content = _model_file(name).read_bytes()[:-4]
    return np.frombuffer(content[-4 * int(np.prod(shape)) :], "<f4").reshape(shape)


def _read_weights(senones: int) -> NDArray[np.float32]:
    content = _model_file("sendump").read_bytes()[-STREAMS * GAUSSIANS * senones :]
    steps = np.frombuffer(content, np.uint8).reshape(STREAMS, GAUSSIANS, senones).transpose(2, 0, 1)
    return np.exp(-_NATS_PER_WEIGHT_STEP * np.arange(256)).astype(np.float32)[np.ascontiguousarray(steps)]


def _sketch(
    weights: NDArray[np.float32], means: NDArray[np.float32], variances: NDArray[np.float32]
) -> NDArray[np.float32]:
    """Replace each mixture by the Gaussian of the same mean and variance."""
    shares = weights / weights.sum(axis=-1, keepdims=True)
    mean, square = (
        np.einsum("psfg,pfgc->fcsp", shares, moment).reshape(STREAMS * CEPSTRA, -1)
        for moment in (means, variances + means**2)
    )
    variance = square - mean**2
    constant = -0.5 * (np.log(2 * np.pi * variance) + mean**2 / variance).sum(axis=0)
    return np.vstack([-0.5 / variance, mean / variance, constant]).astype(np.float32)
