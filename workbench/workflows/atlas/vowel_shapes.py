"""Where each vowel's tokens lie: its strays, its ellipse, and a colour unlike its neighbours'."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from workbench.core.charts import Groups
from workbench.core.charts.palette import PALETTE
from workbench.workflows.atlas.token_marks import Places, rows_by_code

MIN_ELLIPSE_TOKENS = 5

_STRAY_DEVIATIONS = 5
_MAD_TO_DEVIATION = 1.4826


def without_strays(places: Places, vowels: Groups) -> Places:
    """With NaN for a token that is far from its vowel's median, by the usual spread of all the vowels.

    A few tokens cannot show by their own spread that one of them is mistracked.
    """
    offsets, is_known = np.zeros(places.shape), np.isfinite(places).all(axis=1)
    members = rows_by_code(np.where(is_known, vowels.codes, -1), len(vowels.names))
    if not (common := [rows for rows in members if len(rows) >= MIN_ELLIPSE_TOKENS]):
        return places
    for rows in common:
        offsets[rows] = np.abs(places[rows] - np.median(places[rows], axis=0))
    spread = _MAD_TO_DEVIATION * np.median(offsets[np.concatenate(common)], axis=0)
    is_stray = ((offsets > _STRAY_DEVIATIONS * spread) & (spread > 0)).any(axis=1, keepdims=True)
    return np.where(is_stray, np.nan, places)


def ellipse(places: Places) -> tuple[float, ...]:
    """Centre, radii and angle at one standard deviation, without the tokens that lie beyond three."""
    offsets = places - places.mean(axis=0)
    kept = places[((offsets @ np.linalg.pinv(np.cov(places.T))) * offsets).sum(axis=1) <= 9]
    variances, directions = np.linalg.eigh(np.cov(kept.T))
    return *kept.mean(axis=0), *np.sqrt(variances.clip(0)), np.arctan2(directions[1, 0], directions[0, 0])


def recoloured(vowels: Sequence[Groups], places: Sequence[Places]) -> list[Groups]:
    """The sides' groups in an order in which those that share a colour lie far apart."""
    names, pooled = vowels[0].names, np.concatenate(places)
    if len(names) <= len(PALETTE):
        return list(vowels)
    codes = np.concatenate([each.codes for each in vowels])
    members = rows_by_code(np.where(np.isfinite(pooled).all(axis=1), codes, -1), len(names))
    scaled = pooled / np.maximum(np.nanstd(pooled, axis=0), 1e-9) @ [1, 1j]
    centres = {vowel: scaled[rows].mean() for vowel, rows in enumerate(members) if len(rows)}
    waiting, order = sorted(centres, key=lambda vowel: -len(members[vowel])), list[int]()
    while waiting:  # The commonest come first, and have a colour each.
        alike = np.array([centres[vowel] for vowel in order[len(order) % len(PALETTE) :: len(PALETTE)]])
        gaps = [np.abs(alike - centres[vowel]).min(initial=np.inf) for vowel in waiting]
        order.append(waiting.pop(int(np.argmax(gaps))))
    order += [vowel for vowel in range(len(names)) if vowel not in centres]
    new_codes: NDArray[np.intp] = np.argsort(order)
    return [replace(each, names=[names[at] for at in order], codes=new_codes[each.codes]) for each in vowels]
