"""The tokens that one side of the atlas shows, named so that corpora in different alphabets compare."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from workbench.core.charts import Groups
from workbench.core.errors import FileError, PhonotopeError
from workbench.core.progress import Progress
from workbench.core.tokens import Token
from workbench.corpus.index import ALPHABETS
from workbench.corpus.query import Query, label_test
from workbench.corpus.search import Hits, search
from workbench.phonology.alphabets import Alphabet
from workbench.phonology.phones import detect_alphabet
from workbench.phonology.sounds import KINDS, VOICINGS, SpeechSound, speech_sound
from workbench.workflows.tokens.searching import open_index, saved_query, unread_files

MAX_TOKENS = 200_000
COLOURINGS = ("class", "voicing", "phone", "speaker")

Rows = NDArray[np.intp]
"""Places among a survey's tokens."""


@dataclass(frozen=True)
class Source:
    """A corpus, or a search in it. `hits` are those of a search that the user has weeded."""

    name: str
    corpus: Path
    query: Query = field(default_factory=Query)
    hits: Hits | None = None


@dataclass(frozen=True, eq=False)
class Survey:
    name: str
    hits: Hits
    """By recording, tier and time."""
    total: int = 0
    """How many tokens there are, if the hits are only a sample of them."""
    plain: bool = False
    """Whether phones that differ only in diacritics count as one."""

    def __len__(self) -> int:
        return len(self.hits)

    @property
    def folder(self) -> Path:
        return self.hits.index.corpus.folder

    @property
    def sampling(self) -> str:
        """What the user must be told if this is a sample."""
        return (
            f"{self.name}: a random {len(self):,} of {self.total:,} tokens are shown." if self.total else ""
        )

    def tokens(self, rows: Rows | None = None) -> list[Token]:
        return list(map(self.hits.token, range(len(self)) if rows is None else rows.tolist()))

    def taking(self, rows: Rows | NDArray[np.bool_]) -> Self:
        return replace(self, hits=self.hits.taking(rows))

    def without_pauses(self) -> Self:
        return self.taking(self.where(lambda sound: bool(sound.symbol)))

    def sampled(self) -> Self:
        if len(self) <= MAX_TOKENS:
            return self
        rows = np.sort(np.random.default_rng(0).choice(len(self), MAX_TOKENS, replace=False))
        return replace(self.taking(rows), total=len(self))

    def where(self, test: Callable[[SpeechSound], bool]) -> NDArray[np.bool_]:
        sounds, codes = self.sounds
        return np.array(list(map(test, sounds)), bool)[codes]

    @cached_property
    def sounds(self) -> tuple[list[SpeechSound], Rows]:
        """Each different reading of a label, and which of them each token has."""
        return self.read(self.hits.neighbours(0))

    def read(self, labels: NDArray[np.int32]) -> tuple[list[SpeechSound], Rows]:
        """As `sounds`, for one label on the tier of each token."""
        index, alphabets = self.hits.index, [*ALPHABETS, None]
        pairs, codes = np.unique(labels * np.int64(len(alphabets)) + self._alphabets, return_inverse=True)
        places = (divmod(pair, len(alphabets)) for pair in pairs.tolist())
        sounds = [speech_sound(index.labels[label], alphabets[place]) for label, place in places]
        return [sound.plain() for sound in sounds] if self.plain else sounds, codes

    @cached_property
    def _alphabets(self) -> NDArray[np.int64]:
        """Each token's place in `ALPHABETS`, or one past them for a word."""
        index = self.hits.index
        tiers, labels = index.tier_of[self.hits.items], self.hits.neighbours(0)
        alphabets = index.alphabet_of[tiers]
        if not index.settings.alphabet and (unknown := ~np.isin(tiers, index.phone_tiers)).any():
            counts = Counter(index.labels[label] for label in labels[unknown].tolist())
            alphabets[unknown] = ALPHABETS.index(detect_alphabet(counts))
        return np.where(np.isin(tiers, index.word_tiers), len(ALPHABETS), alphabets)

    def names(self, by: str) -> tuple[list[str], NDArray[np.integer[Any]]]:
        """Names, which may repeat, and which of them each token has. `by` is one of `COLOURINGS`."""
        if by == "speaker":
            index = self.hits.index
            tiers, codes = np.unique(index.tier_of[self.hits.items], return_inverse=True)
            return [index.tiers[tier].speaker for tier in tiers.tolist()], codes
        return [name_of(sound, by) for sound in self.sounds[0]], self.sounds[1]


def folder_name(corpus: Path) -> str:
    return corpus.resolve().name or str(corpus)


def name_of(sound: SpeechSound, by: str) -> str:
    return {"phone": sound.symbol, "class": sound.kind, "voicing": sound.voicing}[by]


def shared_groups(surveys: Sequence[Survey], by: str) -> list[Groups]:
    """The groups of each survey's tokens, with one list of names so that the colours agree."""
    named = [survey.names(by) for survey in surveys]
    if by == "speaker":
        order = sorted({name for names, _ in named for name in names})
    else:
        order = ordered_names([sound for survey in surveys for sound in survey.sounds[0]], by)
    return [regrouped(names, codes, order, by) for names, codes in named]


def ordered_names(sounds: Sequence[SpeechSound], by: str) -> list[str]:
    """A class has the same place, and so the same colour, in every chart."""
    if by == "phone":
        return list(dict.fromkeys(each.symbol for each in sorted(sounds, key=lambda each: each.rank)))
    return list(KINDS if by == "class" else VOICINGS)


def regrouped(names: Sequence[str], codes: NDArray[np.integer[Any]], order: list[str], title: str) -> Groups:
    """A name that is not in `order` gets the code -1."""
    place_of = {name: place for place, name in enumerate(order)}
    return Groups(order, np.array([place_of.get(name, -1) for name in names], np.intp)[codes], title)


def sources_of(
    corpora: list[Path], speakers: list[str], query_name: str | None, tier: str | None, progress: Progress
) -> list[Source]:
    """A corpus or a speaker that is given once serves both sides, as does the first corpus's query."""
    if len(speakers) > 2:
        raise PhonotopeError("The atlas has two sides. Put commas between the speakers of one side.")
    query = saved_query(open_index(corpora[0], progress), query_name) if query_name else Query()
    query = replace(query, tier=tier or query.tier)
    sides = [(corpora[side], speakers[side]) for side in (0, -1)][: max(len(corpora), len(speakers))]
    return [
        Source(speaker or folder_name(corpus), corpus, replace(query, speaker=speaker or query.speaker))
        for corpus, speaker in sides
    ]


def open_survey(source: Source, progress: Progress, only: str = "", plain: bool = False) -> Survey:
    """The saved tokens, without pauses. `only` is a search's pattern, in IPA or the corpus's alphabet."""
    index = open_index(source.corpus, progress)
    progress.report(*unread_files(index))
    hits = source.hits.carried_to(index) if source.hits else search(index, source.query)
    hits = hits.taking(np.argsort(hits.items))
    survey = Survey(source.name, hits.taking(hits.durations_ms > 0), plain=plain).without_pauses()
    if only.strip():
        test = label_test(only)
        survey = survey.taking(
            survey.where(
                lambda sound: (
                    test(sound.label, sound.alphabet)
                    or (sound.phone is not None and test(sound.symbol, Alphabet.IPA))
                )
            )
        )
    if not len(survey):
        cause = (
            f"no label of {source.name} matches '{only}'"
            if only.strip()
            else "no labelled interval was found"
        )
        raise FileError(source.corpus, cause)
    return survey.sampled()
