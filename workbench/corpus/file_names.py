"""Tables name a recording by its path or bare name, with or without its ending, on any system."""

from collections import defaultdict
from pathlib import Path, PureWindowsPath

from workbench.core.tokens import Recording
from workbench.core.wording import listed
from workbench.corpus.pairing import Corpus, plain_name
from workbench.formats.audio import SOUND_SUFFIXES
from workbench.formats.drafts import Unreadable
from workbench.phonology.tasks import plain_label

_Parts = tuple[str, ...]


class RecordingFinder:
    """It looks names up, as thousands of recordings may share one, each in its speaker's folder."""

    def __init__(self, corpus: Corpus, table: Path) -> None:
        self._bases = [_parts(str(folder.resolve())) for folder in (corpus.folder, table.parent)]
        self._by_path: defaultdict[_Parts, set[Recording]] = defaultdict(set)
        self._by_ending: defaultdict[_Parts, set[Recording]] = defaultdict(set)
        self._by_folder: defaultdict[str, set[Recording]] = defaultdict(set)
        for recording in corpus.recordings:
            inside = _parts(recording.name)
            self._by_path[self._bases[0] + inside].add(recording)
            for ending in _endings(self._bases[0] + inside):
                self._by_ending[ending].add(recording)
            for folder in inside[:-1]:
                self._by_folder[folder].add(recording)

    def find(self, name: str, speaker: str) -> Recording | None:
        wanted, path = _parts(name), PureWindowsPath(name)
        found = self._by_ending[wanted]
        if path.anchor or ".." in wanted:  # A path from another computer shares only its end with ours.
            found = found.union(*(self._by_path[self._bases[0] + ending] for ending in _endings(wanted)))
        exact = {recording for base in self._bases for recording in self._by_path[base + wanted]}
        for narrower in (exact, self._by_folder[plain_name(speaker)]):
            found = found & narrower or found
        found = {each for each in found if plain_label(each.sound.stem) == path.stem} or found
        if len(found) > 1:
            raise Unreadable(f"'{name}' could be any of {listed(sorted(each.name for each in found), 3)}")
        return next(iter(found), None)


def _parts(name: str) -> _Parts:
    path = PureWindowsPath(plain_name(name))
    return (path.with_suffix("") if path.suffix in SOUND_SUFFIXES else path).parts


def _endings(parts: _Parts) -> list[_Parts]:
    return [parts[first:] for first in range(len(parts))]
