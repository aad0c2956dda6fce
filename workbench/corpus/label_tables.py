"""A table that gives each recording of a corpus one label, such as an emotion or a diagnosis."""

from collections import defaultdict
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from workbench.core.annotation import Item, Tier
from workbench.core.errors import FileError, Problem
from workbench.core.progress import Progress
from workbench.core.tokens import Recording
from workbench.core.wording import counted, listed
from workbench.corpus.pairing import Corpus, plain_name
from workbench.corpus.roles import speaker_of
from workbench.corpus.segments import Segmentation, Segments
from workbench.formats.audio import SOUND_SUFFIXES, Sound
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

    finder, draft = _Finder(corpus, path), Draft(path)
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
    progress.report(*draft.problems)
    if strangers:
        cause = f"the corpus has no recording for {counted(len(strangers), 'row')}: {listed(strangers, 3)}"
        progress.report(Problem(path, cause))
    return {recording: entry for recording, entry in entries.items() if recording not in disputed}


class _Finder:
    """Tables name a recording by its path or bare name, with or without its ending, on any system."""

    def __init__(self, corpus: Corpus, table: Path) -> None:
        self._bases = [_parts(str(folder.resolve())) for folder in (corpus.folder, table.parent)]
        self._by_stem: defaultdict[str, list[tuple[Recording, tuple[str, ...]]]] = defaultdict(list)
        for recording in corpus.recordings:
            inside = _parts(recording.name)
            self._by_stem[inside[-1]].append((recording, inside))

    def find(self, name: str, speaker: str) -> Recording | None:
        if not (wanted := _parts(name)):
            return None
        # A path from another computer shares only its end with ours.
        is_foreign = bool(PureWindowsPath(name).anchor) or ".." in wanted
        found = [
            (recording, whole)
            for recording, inside in self._by_stem.get(wanted[-1], [])
            if (whole := self._bases[0] + inside)[-len(wanted) :] == wanted
            or (is_foreign and wanted[-len(inside) :] == inside)
        ]
        stem = PureWindowsPath(name).stem
        for narrower in (
            [each for each in found if each[1] in (base + wanted for base in self._bases)],
            [each for each in found if plain_name(speaker) in each[1][len(self._bases[0]) : -1]],
            [each for each in found if plain_label(each[0].sound.stem) == stem],
        ):
            found = [each for each in found if each in narrower] or found
        if len(found) > 1:
            raise Unreadable(f"'{name}' could be any of {listed([each.name for each, _ in found], 3)}")
        return found[0][0] if found else None


def _parts(name: str) -> tuple[str, ...]:
    path = PureWindowsPath(plain_name(name))
    return (path.with_suffix("") if path.suffix in SOUND_SUFFIXES else path).parts
