"""A table that gives each recording of a corpus one label, such as an emotion or a diagnosis."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from workbench.core.annotation import Item, Tier
from workbench.core.errors import FileError, Problem
from workbench.core.progress import Progress
from workbench.core.tokens import Recording
from workbench.core.wording import counted, listed
from workbench.corpus.file_names import RecordingFinder
from workbench.corpus.pairing import Corpus
from workbench.corpus.roles import speaker_of
from workbench.corpus.segments import Segmentation, Segments
from workbench.formats.audio import Sound
from workbench.formats.drafts import Draft, Unreadable
from workbench.formats.tables.reading import FILE_COLUMNS, Table, column_key, find_column, read_table
from workbench.phonology.alphabets import Alphabet
from workbench.phonology.tasks import plain_label

_FILE_COLUMNS = (*FILE_COLUMNS, "name", "id", "utterance")
_MISSING = ("", "NA", "N/A", "#N/A", "NaN")
_USUAL_CLASSES = 50


class _Entry(NamedTuple):
    label: str
    speaker: str


def read_labelled_recordings(corpus: Corpus, table: Path, column: str, progress: Progress) -> Segments:
    """Each recording as one token, on a tier named after the column."""
    entries = _entries(corpus, table, column, progress)
    unlisted = [each.name for each in corpus.recordings if each not in entries]
    unlabelled = [each.name for each, entry in entries.items() if not entry.label]
    for names, cause in ((unlisted, "no row"), (unlabelled, f"no value for '{column}'")):
        if names:
            left_out = f"it has {cause} for {counted(len(names), 'recording')}, left out: {listed(names, 3)}"
            progress.report(Problem(table, left_out))

    labelled = {each: entries[each] for each in corpus.recordings if each in entries and entries[each].label}
    segments = _as_tokens(corpus, labelled, column, progress)
    if not segments.segmentations:
        raise FileError(table, f"it labels no readable recording of {corpus.path}")
    return segments


def whole_recordings(corpus: Corpus, tier: str, progress: Progress) -> Segments:
    """Each recording as one token whose label is not known."""
    return _as_tokens(corpus, dict.fromkeys(corpus.recordings, _Entry("?", "")), tier, progress)


def label_columns(path: Path) -> list[str]:
    """The columns that could hold classes, likeliest first: the last with a few different values."""
    table = _read(path)
    file_at, speaker_at = find_column(table.columns, *_FILE_COLUMNS), _speaker_column(table.columns)

    def unlikeliness(at: int) -> tuple[bool, bool, int]:
        values = {row.cells[at] for row in table.rows if at < len(row.cells)}
        return not 1 < len(values) <= _USUAL_CLASSES, at == speaker_at, -at

    places = [at for at, name in enumerate(table.columns) if name and at != file_at]
    return [table.columns[at] for at in sorted(places, key=unlikeliness)]


def _as_tokens(corpus: Corpus, entries: dict[Recording, _Entry], name: str, progress: Progress) -> Segments:
    progress.begin("Reading the lengths of recordings", len(entries))
    found = []
    for recording, (label, speaker) in entries.items():
        with progress.carrying_on(), Sound(recording.sound) as sound:
            tier = Tier(name, "interval", 0.0, sound.duration_s, (Item(0.0, sound.duration_s, label),))
            found.append(Segmentation(recording, tier, speaker or speaker_of(recording, ""), Alphabet.IPA))
        progress.advance()
    return Segments(corpus, tuple(found), (name,))


def _read(path: Path) -> Table:
    def is_header(names: list[str]) -> bool:
        return len(names) > 1 and find_column(names, *_FILE_COLUMNS) is not None

    return read_table(path, is_header, "a column 'file' and one of labels")


def _speaker_column(names: list[str]) -> int | None:
    return find_column(names, "speaker", "speaker id")


def _entries(corpus: Corpus, path: Path, column: str, progress: Progress) -> dict[Recording, _Entry]:
    table = _read(path)
    names = table.columns
    label_at = names.index(column) if column in names else find_column(names, column_key(column))
    if label_at is None:
        raise FileError(path, f"it has no column '{column}'; choose one of {listed([*filter(None, names)])}")
    file_at, speaker_at = find_column(names, *_FILE_COLUMNS), _speaker_column(names)
    assert file_at is not None  # The header was chosen for it.

    finder, draft = RecordingFinder(corpus, path), Draft(path)
    entries: dict[Recording, _Entry] = {}
    strangers, disputed = [], set()
    for row in table.rows:
        with draft.line(row.line):
            cells = [plain_label(cell) for cell in table.cells(row)]
            label, speaker = (
                "" if at is None or cells[at] in _MISSING else cells[at] for at in (label_at, speaker_at)
            )
            if not (recording := finder.find(cells[file_at], speaker)):
                strangers.append(cells[file_at])
            elif entries.setdefault(recording, _Entry(label, speaker)) != (label, speaker):
                disputed.add(recording)
                raise Unreadable(f"an earlier row, also left out, says something else of {recording.name}")
    if strangers:
        cause = f"the corpus has no recording for {counted(len(strangers), 'row')}: {listed(strangers, 3)}"
        progress.report(Problem(path, cause))
    for noun, values in (
        ("labels", (each.label for each in entries.values())),
        ("speakers", (each.speaker for each in entries.values())),
    ):
        for spellings in _lookalikes(values):
            cause = f"{listed(spellings)} count as different {noun}; if they are one, spell them alike"
            draft.report(cause)
    progress.report(*draft.problems)
    return {recording: entry for recording, entry in entries.items() if recording not in disputed}


def _lookalikes(values: Iterable[str]) -> Iterator[list[str]]:
    """Those that differ only in case, spacing or a full stop. They are not merged, as SAMPA's s is not S."""
    spellings: defaultdict[str, list[str]] = defaultdict(list)
    for value in dict.fromkeys(values):
        plain = "".join(unicodedata.normalize("NFKC", value).casefold().split())
        spellings[plain.rstrip(".")].append(value)
    return (own for own in spellings.values() if len(own) > 1)
