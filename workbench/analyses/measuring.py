"""Applying recipes to a piece of a recording."""

import math
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from workbench.analyses.attention.recipe import AttentionRecipe
from workbench.analyses.exploring.recipes import SampleRecipe
from workbench.analyses.features.band_shapes import band_shape_features
from workbench.analyses.features.band_troughs import trough_features
from workbench.analyses.features.mfcc import mfcc_features, mfcc_statistics
from workbench.analyses.features.phone_network import network_features
from workbench.analyses.features.pictures import lifetimes, magnitudes, spectrograms
from workbench.analyses.features.topcap import topcap_features
from workbench.analyses.features.topcap_frames import frame_features
from workbench.analyses.measures.groups import Group
from workbench.analyses.pieces import OUTSIDE_NOTE, Piece, Table
from workbench.analyses.recipes.acoustic import DurationRecipe, MfccRecipe, MfccStatisticsRecipe
from workbench.analyses.recipes.bands import BandShapeRecipe, TroughRecipe
from workbench.analyses.recipes.base import MAX_TOKEN_S, RATE_HZ, Recipe
from workbench.analyses.recipes.likeness import LikenessRecipe
from workbench.analyses.recipes.network import NetworkRecipe
from workbench.analyses.recipes.pictures import LifetimeRecipe, SpectrogramRecipe, StftRecipe, ZeroRecipe
from workbench.analyses.recipes.topcap import FramesRecipe, TopCapRecipe
from workbench.analyses.shapes.likeness import longest_loops
from workbench.analyses.speech import Noise, Speech, mean_power, sample_bounds
from workbench.core.errors import FileError, PhonotopeError
from workbench.core.tokens import Span
from workbench.formats.audio import Sound
from workbench.store.digests import current_digest
from workbench.topology import Engine

if TYPE_CHECKING:
    from workbench.analyses.measures.taking import Measurer

_OVERHANG_S = 0.05
"""Aligners round up to whole frames, so a token may reach this far past the sound."""


def measure(piece: Piece, engine: Engine) -> list[Table]:
    # A cluster may hold another file at the same path, and its numbers must not enter the cache.
    if current_digest(piece.sound) != piece.digest:
        raise FileError(piece.sound, "changed during the job, or differs on the worker's machine")
    with Sound(piece.sound, piece.channel) as sound:
        if piece.channel is not None and not sound.channels:
            raise FileError(piece.sound, f"has no channel {piece.channel + 1}")
        speech = Speech(sound, _noise(piece))
        measurer = cache(lambda: _measurer(sound, speech, engine))

        @cache
        def measurable(longest_s: int) -> tuple[list[str], list[int], list[Span]]:
            obstacles = [obstacle(span, sound.duration_s, longest_s) for span in piece.spans]
            rows = [row for row, note in enumerate(obstacles) if not note]
            return obstacles, rows, [piece.spans[row] for row in rows]

        tables = []
        for recipe in piece.recipes:
            obstacles, rows, spans = measurable(recipe.longest_s)
            table = Table(np.full((len(obstacles), len(recipe.columns)), np.nan, np.float32), [*obstacles])
            if rows:
                table.values[rows], notes = (
                    measurer().take(recipe, spans)
                    if isinstance(recipe, Group)
                    else _apply(recipe, speech, sample_bounds(spans), engine, piece)
                )
                for row, note in zip(rows, notes, strict=True):
                    table.notes[row] = note
            tables.append(table)
        return tables


def obstacle(span: Span, duration_s: float, longest_s: int = MAX_TOKEN_S) -> str:
    """Why no recipe can measure a span, if that is so."""
    start, end = span
    if start < -_OVERHANG_S or start >= duration_s or end <= 0 or end > duration_s + _OVERHANG_S:
        return OUTSIDE_NOTE
    if math.floor(end * RATE_HZ) <= math.floor(start * RATE_HZ):
        return "no duration"
    return f"longer than {longest_s} s" if end - start > longest_s else ""


def _apply(
    recipe: Recipe, speech: Speech, bounds: NDArray[np.int64], engine: Engine, piece: Piece
) -> tuple[NDArray[np.floating], list[str]]:
    def tokens() -> list[NDArray[np.float32]]:
        return [speech.token(first, last) for first, last in bounds.tolist()]

    no_notes = [""] * len(bounds)
    match recipe:
        case TopCapRecipe():
            try:
                return topcap_features(tokens(), engine, recipe, exact=piece.exact)
            except PhonotopeError as refusal:
                raise PhonotopeError(f"{piece.sound}: {refusal}") from refusal
        case FramesRecipe():
            return frame_features(tokens(), engine, recipe)
        case SampleRecipe():
            return recipe.measure(tokens(), engine)
        case LikenessRecipe():
            return longest_loops(tokens(), engine)
        case BandShapeRecipe():
            return band_shape_features(speech, bounds, engine, recipe), no_notes
        case TroughRecipe():
            return trough_features(speech, bounds, recipe), no_notes
        case NetworkRecipe():
            return network_features(speech, bounds, recipe), no_notes
        case MfccRecipe():
            return mfcc_features(speech, bounds, recipe), no_notes
        case SpectrogramRecipe():
            return spectrograms(speech, bounds, recipe), no_notes
        case StftRecipe():
            return magnitudes(tokens(), recipe), no_notes
        case LifetimeRecipe():
            return lifetimes(tokens(), engine), no_notes
        case ZeroRecipe():
            return np.zeros((len(bounds), 1)), no_notes
        case MfccStatisticsRecipe():
            return mfcc_statistics(speech, bounds, recipe), no_notes
        case AttentionRecipe():
            from workbench.analyses.attention.features import attention_features  # It loads PyTorch.

            return attention_features(speech, bounds, recipe), no_notes
        case DurationRecipe():
            return np.log(np.diff(bounds) / RATE_HZ), no_notes
    raise NotImplementedError(recipe)


def _measurer(sound: Sound, speech: Speech, engine: Engine) -> "Measurer":
    from workbench.analyses.measures.taking import Measurer  # It loads Praat, which features do without.

    return Measurer(sound, speech, engine)


def _noise(piece: Piece) -> Noise | None:
    if piece.snr_db is None:
        return None
    power = _mean_power(piece.sound, piece.digest, piece.channel) / 10 ** (piece.snr_db / 10)
    return Noise(math.sqrt(power), int(piece.digest[:16], 16))


# A long recording comes as many pieces. The second argument tells a changed file from a known one.
@lru_cache(maxsize=8)
def _mean_power(path: Path, _digest: str, channel: int | None) -> float:
    with Sound(path, channel) as sound:
        return mean_power(sound)
