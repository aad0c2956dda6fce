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
from workbench.formats.audio import Sound
from workbench.phonology.pronouncing import ENGLISH_PHONES
from workbench.phonology.transcripts import Written

_ANY_SPEECH_HANDICAP = 2.0
"""In nats a frame. It keeps a wildcard behind the right words, and ahead of the wrong ones."""
_ANY_SILENCE_HANDICAP = 0.3
_TELEPHONE_RATE_HZ = 8000
"""Without the upper bands even the right words fit worse."""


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

    def __init__(self, sound: Sound, first: int, last: int) -> None:
        self.first, self.last = first, last
        self._model = model = acoustic_model()
        self._features, is_idle = features(Speech(sound), first, last)
        # Digital silence, or hiss with no speech to set it against, would pass for a fricative.
        self._features[is_idle] = model.typical_silence
        pause = model.phones[SILENCE]
        states = model.senones[INSIDE, pause, pause, pause]
        silence = state_scores(model.mixtures, pause, states, self._features)
        rough = model.rough_scores(self._features)
        handicap = _ANY_SPEECH_HANDICAP * (2 if sound.sample_rate <= _TELEPHONE_RATE_HZ else 1)
        self._background = np.maximum(rough.max(axis=1) - handicap, silence - _ANY_SILENCE_HANDICAP)
        sounds = [number for name, number in model.phones.items() if name in ENGLISH_PHONES]
        self.is_speech: NDArray[np.bool_] = (rough[:, sounds].max(axis=1) > silence) & ~is_idle

    def speech_after(self, frame: int) -> int:
        """How many frames from this one on sound like speech."""
        return int(self.is_speech[frame - self.first :].sum())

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
