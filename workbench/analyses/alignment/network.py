"""A stretch of transcript as a graph of phones, with every reading, pause and way around its words."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from workbench.analyses.alignment.acoustic_model import ALONE, FIRST, INSIDE, LAST, SILENCE, AcousticModel
from workbench.analyses.alignment.lexicon import Lexicon
from workbench.analyses.alignment.results import UNKNOWN_SOUND
from workbench.analyses.alignment.viterbi import JUNCTION, WILDCARD, Graph
from workbench.phonology.pronouncing import Pronunciation, without_stress
from workbench.phonology.transcripts import Written

_PAUSE_COST = 8.0
_DETOUR_COST = 130.0
"""For leaving the transcript, to pass over speech that it lacks or words that were not said."""
_SKIPPED_WORD_COST = 0.1


class Role(NamedTuple):
    """What a node stands for."""

    written: int
    """Its place in the transcript."""
    word: str
    phone: str
    starts_word: bool
    ends_written: bool


class Network(NamedTuple):
    graph: Graph
    roles: dict[int, Role]
    """Of the nodes that belong to words."""


class _Arc(NamedTuple):
    """One pronunciation of one word, between two gaps."""

    written: int
    word: str
    labels: Pronunciation
    phones: Pronunciation
    """The labels as the model knows them, without stress."""
    gap_after: "_Gap"


class _Gap:
    """A place between words. Phones sound unlike by their neighbours, so it joins words pair by pair."""

    def __init__(self, *, is_in_reading: bool = False) -> None:
        self.is_in_reading = is_in_reading
        self.arcs: list[_Arc] = []
        self.arrivals: dict[tuple[str, str], list[int]] = {}
        """The nodes that end a word here, by their phone and the one that they expect next."""

    def openings(self) -> list[str]:
        return list(dict.fromkeys([SILENCE, *(arc.phones[0] for arc in self.arcs if arc.phones)]))


def build_network(
    transcript: Sequence[Written], numbers: range, lexicon: Lexicon, model: AcousticModel
) -> Network:
    gaps = [gap := _Gap()]
    for number in numbers:
        end = _Gap()
        for reading in transcript[number].readings:
            inner = [_Gap(is_in_reading=True) for _ in reading[1:]]
            for word, before, after in zip(reading, [gap, *inner], [*inner, end], strict=True):
                before.arcs += (
                    _Arc(number, word, each, without_stress(each), after)
                    for each in lexicon.pronunciations(word) or [()]
                )
            gaps += inner
        gaps.append(gap := end)
    builder = _Builder(model)
    for gap in gaps:
        builder.add_gap(gap)
    return builder.network()


class _Builder:
    def __init__(self, model: AcousticModel) -> None:
        self._model = model
        self._contexts: list[tuple[int, int, int, int]] = []
        self._edges: list[tuple[int, int, float]] = []
        self._roles: dict[int, Role] = {}
        self._last_detour: int | None = None

    def add_gap(self, gap: _Gap) -> None:
        silence = self._model.phones[SILENCE]
        before_pause = [
            node for (_, after), nodes in gap.arrivals.items() if after == SILENCE for node in nodes
        ]
        arrival = self._node(JUNCTION, before_pause)
        pause = self._node(silence, [arrival], _PAUSE_COST, (INSIDE, silence, silence))
        ways_on = [pause]
        if not gap.is_in_reading:
            detour = self._node(JUNCTION, [arrival], _DETOUR_COST)
            if self._last_detour is not None:
                self._edges.append((self._last_detour, detour, _SKIPPED_WORD_COST))
            self._last_detour = detour
            ways_on += [detour, self._node(WILDCARD, [detour])]
        departure = self._node(JUNCTION, ways_on)
        self._edges.append((arrival, departure, _PAUSE_COST))  # A recording may be cut close to its words.
        for arc in gap.arcs:
            entries = {SILENCE: [departure]} | {
                before: nodes
                for (before, after), nodes in gap.arrivals.items()
                if arc.phones and after == arc.phones[0]
            }
            self._add_word(arc, entries)

    def _add_word(self, arc: _Arc, entries: dict[str, list[int]]) -> None:
        """`entries` are the nodes that lead to the word, by the phone that they end on."""
        numbers, arrivals = self._model.phones, arc.gap_after.arrivals
        ends_written = not arc.gap_after.is_in_reading
        if not arc.phones:
            node = self._node(WILDCARD, entries[SILENCE])
            self._roles[node] = Role(arc.written, arc.word, UNKNOWN_SOUND, True, ends_written)
            arrivals.setdefault((SILENCE, SILENCE), []).append(node)
        for index, phone in enumerate(arc.phones):
            is_first, is_last = index == 0, index == len(arc.phones) - 1
            place = (ALONE if is_last else FIRST) if is_first else (LAST if is_last else INSIDE)
            role = Role(arc.written, arc.word, arc.labels[index], is_first, is_last and ends_written)
            nodes = []
            for after in arc.gap_after.openings() if is_last else arc.phones[index + 1 : index + 2]:
                for before, sources in entries.items():
                    nodes.append(
                        self._node(numbers[phone], sources, 0, (place, numbers[before], numbers[after]))
                    )
                    self._roles[nodes[-1]] = role
                    if is_last:
                        arrivals.setdefault((phone, after), []).append(nodes[-1])
            entries = {phone: nodes}

    def _node(
        self, phone: int, sources: list[int], cost: float = 0, context: tuple[int, int, int] = (0, 0, 0)
    ) -> int:
        node = len(self._contexts)
        self._contexts.append((phone, *context))
        for source in sources:
            self._edges.append((source, node, cost))
        return node

    def network(self) -> Network:
        phones, places, lefts, rights = np.array(self._contexts, np.int32).T.copy()
        sources, targets, costs = np.array(sorted(self._edges)).T.copy()
        first_edges = np.searchsorted(sources, np.arange(len(phones) + 1))
        senones = self._model.senones[places, phones, lefts, rights]
        return Network(Graph(phones, senones, first_edges, targets.astype(np.int32), costs), self._roles)
