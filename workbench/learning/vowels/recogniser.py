"""From examples to templates, and from templates to the vowel that a token is most like."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from workbench.core.parameters import Parameters, choice, parameter
from workbench.learning.vowels.code import ANY_VOICE, ONE_VOICE, Code, Codes, Octaves, unit_length
from workbench.learning.vowels.modules import STORAGES, Module, store
from workbench.learning.vowels.voices import known_mean, normalised

Rows = NDArray[np.intp]
Misfits = NDArray[np.float64]
"""(tokens, vowels). Least for the vowel that a token is most like."""

MAX_TEMPLATES = 16
"""Of one vowel. Further examples are averaged into these."""

_CHUNK = 2000
_ROUNDS = 3
_MOST_BORROWED = 8
"""The unlabelled tokens of a vowel weigh as much as this many examples, so that corrections take over."""
_SIGNATURE_LEVELS = np.linspace(0.6, 1, 17)


@dataclass(frozen=True)
class VowelSettings(Parameters):
    context: str = choice("corpus", "speaker", "token", help="Learn about voices from the")
    method: str = choice("modules", "signatures", "nearest", help="Method")
    code: str = choice("analogue", "binary", help="Code")
    storage: str = choice(*STORAGES, help="Storage")
    rank: int = parameter(4, low=1, high=32, help="Rank, unless exact")


class Space(NamedTuple):
    """A corpus's vowels, as they are compared."""

    vowels: Octaves
    is_normalised: NDArray[np.bool_]

    @classmethod
    def of(cls, vowels: Octaves, speakers: Rows, examples: Rows, context: str) -> Self:
        """Normalising is worth it only if most tokens and most examples can be."""
        if context != "token":
            moved, was_moved = normalised(vowels, speakers)
            if min(was_moved.mean(), was_moved[examples].mean()) > 0.5:
                return cls(moved, was_moved)
        return cls(vowels, np.zeros(len(vowels), bool))

    def learn(self, examples: Rows, classes: Rows, unlabelled: Rows, settings: VowelSettings) -> "Recogniser":
        """`classes` numbers the vowel of each example, from 0 and without gaps."""
        # A template that lacked a measure would answer less to every token that has it.
        given = np.where(np.isnan(own := self.vowels[examples]), known_mean(own), own)
        groups = [given[classes == number] for number in range(classes.max() + 1)]
        recogniser = Recogniser([_at_most(each) for each in groups], self.is_normalised.any(), settings)
        if settings.context != "corpus" or not recogniser.is_one_voice:
            return recogniser
        others = self.vowels[unlabelled[self.is_normalised[unlabelled]]]
        templates = [each.mean(axis=0, keepdims=True) for each in groups]
        for _ in range(_ROUNDS):
            nearest = Recogniser(templates, True, VowelSettings(method="nearest")).misfits(others).argmin(1)
            templates = [_drawn_to(each, others[nearest == number]) for number, each in enumerate(groups)]
        return replace(recogniser, templates=templates)


def _at_most(examples: Octaves) -> Octaves:
    return np.array([part.mean(axis=0) for part in np.array_split(examples, MAX_TEMPLATES) if len(part)])


def _drawn_to(examples: Octaves, nearby: Octaves) -> Octaves:
    mean, borrowed = examples.mean(axis=0, keepdims=True), min(len(nearby), _MOST_BORROWED)
    moved: Octaves = mean + np.nan_to_num(known_mean(nearby) - mean) * borrowed / (borrowed + len(examples))
    return moved


@dataclass(frozen=True, eq=False)
class Recogniser:
    templates: list[Octaves]
    """Those of each vowel."""
    is_one_voice: bool | np.bool_
    settings: VowelSettings

    @cached_property
    def _code(self) -> Code:
        return Code.of(ONE_VOICE if self.is_one_voice else ANY_VOICE, np.isfinite(self.templates[0][0]))

    @cached_property
    def transformed(self) -> list[Octaves]:
        return list(map((ONE_VOICE if self.is_one_voice else ANY_VOICE).transformed, self.templates))

    @cached_property
    def modules(self) -> list[Module]:
        return store(list(map(self.encode, self.transformed)), self.settings.storage, self.settings.rank)

    def encode(self, vowels: Octaves) -> Codes:
        is_binary = self.settings.code == "binary"
        return unit_length(self._code.binary(vowels)) if is_binary else self._code.analogue(vowels)

    def misfits(self, vowels: Octaves) -> Misfits:
        """Each token's depend on that token alone."""
        method = {
            "modules": self._by_modules,
            "signatures": self._by_signatures,
            "nearest": self._by_distance,
        }
        chunks = (vowels[first : first + _CHUNK] for first in range(0, len(vowels), _CHUNK))
        return np.vstack([np.empty((0, len(self.templates))), *map(method[self.settings.method], chunks)])

    def _by_modules(self, vowels: Octaves) -> Misfits:
        codes = self.encode(vowels)
        return 1 - np.column_stack([module.response(codes) for module in self.modules]).astype(np.float64)

    def _by_signatures(self, vowels: Octaves) -> Misfits:
        """A token is like the template whose own signature, over all modules, is nearest to its."""
        signatures, misfits = self._signatures(vowels), []
        lengths = (signatures**2).sum(axis=1, keepdims=True)
        for own in self._own_signatures:
            misfits.append((lengths - 2 * signatures @ own.T + (own**2).sum(axis=1)).min(axis=1))
        return np.column_stack(misfits)

    @cached_property
    def _own_signatures(self) -> list[NDArray[np.float64]]:
        return list(map(self._signatures, self.templates))

    def _signatures(self, vowels: Octaves) -> NDArray[np.float64]:
        codes = self.encode(vowels)
        parts = [module.signatures(codes, _SIGNATURE_LEVELS) for module in self.modules]
        return np.concatenate(parts, axis=1).reshape(len(vowels), -1)

    def _by_distance(self, vowels: Octaves) -> Misfits:
        """The nearest neighbour, on the same axes with the same weights, but without transformations."""
        code = self._code
        places = code.places(vowels)[:, None]
        squares = (np.nan_to_num(places - code.places(own)) ** 2 @ code.weights for own in self.templates)
        return np.column_stack([each.min(axis=1) for each in squares])


def confidences(misfits: Misfits) -> NDArray[np.float64]:
    """The best vowel's share, if all scatter as the tokens do around their best. It is not calibrated."""
    best = misfits.min(axis=1, keepdims=True)
    scatter = max(float(np.median(abs(best))), 1e-6)
    chances: NDArray[np.float64] = 1 / np.exp((best - misfits) / scatter).sum(axis=1)
    return chances
