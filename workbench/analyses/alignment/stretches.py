"""Aligning up to half a minute of sound with the words that could lie in it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.analyses.alignment.acoustic_model import INSIDE, SILENCE, acoustic_model
from workbench.analyses.alignment.features import features
from workbench.analyses.alignment.lexicon import Lexicon
from workbench.analyses.alignment.network import build_network
from workbench.analyses.alignment.viterbi import best_path, state_scores
from workbench.analyses.speech import Speech
from workbench.phonology.transcripts import Written

_ANY_SPEECH_HANDICAP = 2.0
"""In nats a frame. It keeps a wildcard behind the right words, and ahead of the wrong ones."""
_ANY_SILENCE_HANDICAP = 0.3


class Phone(NamedTuple):
    label: str
    first: int
    last: int


class Word(NamedTuple):
    written: int
    """Its place in the transcript. A number may give several words."""
    label: str
    phones: list[Phone]
    fit: float

    @property
    def first(self) -> int:
        return self.phones[0].first

    @property
    def last(self) -> int:
        return self.phones[-1].last


class Stretch:
    """Frames `first` up to `last` of a recording. Answers count frames from the recording's start."""

    def __init__(self, speech: Speech, first: int, last: int) -> None:
        self.first, self.last = first, last
        self._model = model = acoustic_model()
        self._features = features(speech, first, last)
        pause = model.phones[SILENCE]
        silence = state_scores(
            model.mixtures, pause, model.senones[INSIDE, pause, pause, pause], self._features
        )
        rough = model.rough_scores(self._features)
        self._background = np.maximum(
            rough.max(axis=1) - _ANY_SPEECH_HANDICAP, silence - _ANY_SILENCE_HANDICAP
        )
        sounds = [number for name, number in model.phones.items() if name.isalpha() and name != SILENCE]
        self.is_speech: NDArray[np.bool_] = rough[:, sounds].max(axis=1) > silence

    def place(
        self, transcript: Sequence[Written], numbers: range, lexicon: Lexicon, *, is_last: bool
    ) -> list[Word]:
        """Those of the transcript's words with these numbers that are heard, in their order."""
        graph, roles = build_network(transcript, numbers, lexicon, self._model)
        path = best_path(graph, self._model.mixtures, self._features, self._background, must_finish=is_last)
        words: list[Word] = []
        finished = 0
        for step in path:
            if role := roles.get(step.node):
                before = Word(role.written, role.word, [], 0) if role.starts_word else words.pop()
                before.phones.append(Phone(role.phone, self.first + step.first, self.first + step.last))
                words.append(before._replace(fit=before.fit + step.fit))
                finished = len(words) if role.ends_written else finished
        return words[:finished]
