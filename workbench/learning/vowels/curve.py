"""How accuracy grows with the number of examples, among the tokens whose vowel is known."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.core.progress import Progress
from workbench.learning.vowels.recogniser import Rows, Space, VowelSettings

UNKNOWN = -1

_SIZES = 1, 2, 4, 8, 16
_DRAWS = 10
_MOST_TOKENS = 1500


class Curve(NamedTuple):
    sizes: list[int]
    """Examples of each vowel."""
    accuracies: dict[str, NDArray[np.float64]]
    """For each method: (draws, sizes)."""
    is_by_speaker: bool


def learning_curve(
    space: Space, classes: Rows, speakers: Rows, rows: Rows, settings: VowelSettings, progress: Progress
) -> Curve | None:
    """Among `rows`, half of the speakers give examples and the rest are the test; a lone one is halved.

    None if too few vowels are known to test any.
    """
    random, known = np.random.default_rng(0), rows[classes[rows] != UNKNOWN]
    is_by_speaker = len(np.unique(speakers[known])) > 1
    groups = speakers[known] if is_by_speaker else np.arange(len(known))
    draws = [each for _ in range(_DRAWS) if (each := _draw(known, classes, groups, random))]
    if not draws or np.median(np.bincount(classes[known])) < 2:
        return None
    available = np.median([np.median([len(own) for own in offered]) for offered, _ in draws])
    sizes = [size for size in _SIZES if size <= available]
    methods = dict.fromkeys([settings.method, "modules", "nearest"])
    accuracies = {method: np.empty((len(draws), len(sizes))) for method in methods}
    progress.begin("Testing with fewer and more examples", len(draws) * len(sizes))
    for draw, (offered, test) in enumerate(draws):
        pool, vowels = random.permutation(rows)[:_MOST_TOKENS], classes[[own[0] for own in offered]]
        for place, size in enumerate(sizes):
            examples = np.concatenate([own[:size] for own in offered])
            numbers = np.searchsorted(vowels, classes[examples])
            learned = space.learn(examples, numbers, np.setdiff1d(pool, examples), settings)
            for method, scores in accuracies.items():
                recogniser = replace(learned, settings=replace(settings, method=method))
                said = vowels[recogniser.misfits(space.vowels[test]).argmin(axis=1)]
                scores[draw, place] = np.mean(said == classes[test])
            progress.advance()
    return Curve(sizes, accuracies, is_by_speaker)


def _draw(
    known: Rows, classes: Rows, groups: Rows, random: np.random.Generator
) -> tuple[Sequence[Rows], Rows] | None:
    """The tokens on offer as examples of each vowel, and the test tokens of those vowels."""
    names = random.permutation(np.unique(groups))
    gives = np.isin(groups, names[: (len(names) + 1) // 2])
    given, test = random.permutation(known[gives]), random.permutation(known[~gives])
    offered = [given[classes[given] == vowel] for vowel in np.unique(classes[given])]
    test = test[np.isin(classes[test], classes[given])][:_MOST_TOKENS]
    return (offered, test) if len(offered) > 1 and len(test) else None
