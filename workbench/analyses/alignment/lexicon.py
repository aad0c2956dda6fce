"""The pronunciations that the aligner may choose among."""

import gzip
from bisect import bisect_left
from collections.abc import Mapping
from functools import cache

from workbench.core.resources import resource
from workbench.phonology.pronouncing import Pronunciation, guess_pronunciations, without_stress


class Lexicon:
    """The user's own entries, else those of the CMU dictionary, else a guess."""

    def __init__(self, own: Mapping[str, list[Pronunciation]]) -> None:
        self._own = own

    def look_up(self, word: str) -> list[Pronunciation]:
        return self._own.get(word) or _in_dictionary(word)

    def pronunciations(self, word: str) -> list[Pronunciation]:
        """The model does not hear stress, so of those that differ only in it, the first stands for all."""
        distinct: dict[Pronunciation, Pronunciation] = {}
        for each in self.look_up(word) or guess_pronunciations(word, self.look_up):
            distinct.setdefault(without_stress(each), each)
        return list(distinct.values())


def _in_dictionary(word: str) -> list[Pronunciation]:
    lines = _dictionary_lines()
    # The lines for "read" and "read(2)" begin with the word and either a space or a bracket.
    return [
        tuple(line.partition(" #")[0].split()[1:])
        for start, stop in (" !", "()")
        for line in lines[bisect_left(lines, word + start) : bisect_left(lines, word + stop)]
    ]


@cache
def _dictionary_lines() -> list[str]:
    """Searching the lines spares taking 135,000 of them apart. PocketSphinx's own copy lacks the stress."""
    return sorted(gzip.decompress(resource("dictionary/cmudict.dict.gz").read_bytes()).decode().splitlines())
