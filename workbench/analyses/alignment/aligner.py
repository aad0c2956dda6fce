"""Aligning a recording of any length, stretch by stretch, and saying what did not fit."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

import numpy as np
from numpy.typing import NDArray

from workbench.analyses.alignment.features import FRAMES_PER_S, STEP
from workbench.analyses.alignment.lexicon import Lexicon
from workbench.analyses.alignment.results import Alignment, not_found
from workbench.analyses.alignment.stretches import Stretch, Word
from workbench.analyses.speech import Speech
from workbench.core.annotation import Item
from workbench.core.tokens import Span
from workbench.formats.audio import Sound
from workbench.phonology.transcripts import Written, read_transcript

_STRETCH = 30 * FRAMES_PER_S
_UNSETTLED = 3 * FRAMES_PER_S
"""The end of a stretch is aligned again with the next, which knows what follows."""
_WORDS_IN_VIEW = 200
_FURTHER_VIEWS = 6
"""Where nothing fits, this many more are tried, in case a passage was left out."""
_SHORTEST_RUN, _CONVINCING_RUN = 3, 10
_CLEAR_PAUSE = 10
_NOTABLE_SPEECH = 30
_DOUBTFUL_FIT, _DOUBTFUL_FIT_PER_FRAME = -40.0, -1.0


def align_text(sound: Sound, text: str, span: Span | None, lexicon: Lexicon) -> Alignment:
    """Time grows with the length of the span, and memory only with that of the text."""
    transcript, length = read_transcript(text), Speech(sound).length // STEP
    first, last = (
        (min(max(round(time_s * FRAMES_PER_S), 0), length) for time_s in span) if span else (0, length)
    )
    words: list[Word] = []
    is_speech = np.zeros(length, np.bool_)
    if _is_pronounceable(transcript, lexicon):
        words = _follow(sound, transcript, first, last, lexicon, is_speech)
    placed = len({word.written for word in words})
    if placed < _CONVINCING_RUN and 2 * placed < len(transcript):
        words, placed = [], 0
    return Alignment(
        [_item(word.first, word.last, word.label) for word in words],
        [_item(phone.first, phone.last, phone.label) for word in words for phone in word.phones],
        sorted([*_gaps(transcript, words, first, last, is_speech), *_doubts(words)]),
        {
            word.label: " ".join(phone.label for phone in word.phones)
            for word in words
            if not transcript[word.written].is_note and not lexicon.look_up(word.label)
        },
        len(transcript) - placed,
    )


def _is_pronounceable(transcript: Sequence[Written], lexicon: Lexicon) -> bool:
    """Wildcards match anything, so a text in another script would only seem to be aligned."""
    sample = [each.readings[0][0] for each in transcript[:_WORDS_IN_VIEW] if not each.is_note]
    return 2 * sum(bool(lexicon.pronunciations(word)) for word in sample) >= len(sample)


def _follow(
    sound: Sound,
    transcript: Sequence[Written],
    first: int,
    last: int,
    lexicon: Lexicon,
    is_speech: NDArray[np.bool_],
) -> list[Word]:
    """Place the words, and mark in `is_speech` the frames that sound like speech."""
    words: list[Word] = []
    while first < last:
        is_last = last - first <= _STRETCH + _UNSETTLED
        stretch = Stretch(sound, first, last if is_last else first + _STRETCH)
        is_speech[first : stretch.last] = stretch.is_speech
        due = words[-1].written + 1 if words else 0
        found, has_seen_all = _look_ahead(stretch, transcript, due, lexicon, is_last)
        if found and not has_seen_all and stretch.speech_after(found[-1].last) >= _UNSETTLED:
            first = found[-1].last  # The rest may be of words that were not in view.
        else:
            first = last if is_last else _cut(found, stretch)
        words += (word for word in found if word.last <= first)
    return words


def _look_ahead(
    stretch: Stretch, transcript: Sequence[Written], due: int, lexicon: Lexicon, is_last: bool
) -> tuple[list[Word], bool]:
    """The words heard in a stretch, from the one that is due onwards, and whether the last was in view."""
    starts = range(due, len(transcript), _WORDS_IN_VIEW * 3 // 4)
    for start in starts[: 1 + _FURTHER_VIEWS]:
        view = range(start, min(start + _WORDS_IN_VIEW, len(transcript)))
        found: list[Word] = []
        for run in _runs(stretch.place(transcript, view, lexicon, is_last=is_last)):
            leap = run[0].written - (found[-1].written + 1 if found else due)
            if len(run) >= min(_words_to_believe(leap), len(transcript) // 2):
                found += run
        has_seen_all = view.stop == len(transcript)
        if found or has_seen_all or stretch.speech_after(stretch.first) < _UNSETTLED:
            return found, has_seen_all
    return [], False


def _words_to_believe(leap: int) -> int:
    """How many in a row must match after a leap over so many. The further, the likelier a chance match."""
    return min(_SHORTEST_RUN + leap // 15, _CONVINCING_RUN) if leap else 1


def _runs(words: list[Word]) -> list[list[Word]]:
    """Split where words of the transcript were passed over."""
    runs: list[list[Word]] = []
    for word in words:
        if not runs or word.written > runs[-1][-1].written + 1:
            runs.append([])
        runs[-1].append(word)
    return runs


def _cut(words: list[Word], stretch: Stretch) -> int:
    """Where the next stretch starts: late in this one, in a pause if there is one, and never in a word."""
    middle, horizon = (stretch.first + stretch.last) // 2, stretch.last - _UNSETTLED
    extents = [
        (own[0].first, own[-1].last) for own in (list(g) for _, g in groupby(words, lambda w: w.written))
    ]
    edges = pairwise([(stretch.first, stretch.first), *extents, (stretch.last, stretch.last)])
    places = [
        (start - end >= _CLEAR_PAUSE, min(max(start - _CLEAR_PAUSE, (start + end) // 2), horizon))
        for (_, end), (start, _) in edges
        if end <= horizon and start >= middle
    ]
    # Only a note or an endless number can cover the whole second half.
    return max(places)[1] if places else min(end for _, end in extents if end > horizon)


def _gaps(
    transcript: Sequence[Written], words: list[Word], first: int, last: int, is_speech: NDArray[np.bool_]
) -> Iterator[Item]:
    """Words without sound, and sound without words."""
    for before, after in pairwise([None, *words, None]):
        start, end = before.last if before else first, after.first if after else last
        missed = transcript[before.written + 1 if before else 0 : after.written if after else None]
        if missed:
            if end - start < _CLEAR_PAUSE:  # The remark needs room on a tier.
                start, end = before.first if before else first, after.last if after else last
            yield _item(start, end, not_found([each.text for each in missed]))
        elif len(heard := np.flatnonzero(is_speech[start:end])) >= _NOTABLE_SPEECH:
            yield _item(
                start + int(heard[0]), start + int(heard[-1]) + 1, "speech or noise not in the transcript"
            )


def _doubts(words: list[Word]) -> Iterator[Item]:
    for word in words:
        is_poor = word.fit < min(_DOUBTFUL_FIT, _DOUBTFUL_FIT_PER_FRAME * (word.last - word.first))
        if is_poor:
            yield _item(word.first, word.last, f"'{word.label}' fits the sound poorly")


def _item(first: int, last: int, label: str) -> Item:
    return Item(first / FRAMES_PER_S, last / FRAMES_PER_S, label)
