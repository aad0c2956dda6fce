"""The queue as a table, and decisions taken back from one that has been filled in."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path, PurePosixPath

from workbench.core.changes import apply
from workbench.core.errors import FileError, PhonotopeError
from workbench.core.progress import Progress
from workbench.core.tokens import Recording
from workbench.core.wording import counted, listed
from workbench.corpus.pairing import plain_name, textgrid_of
from workbench.formats.drafts import Draft, Unreadable, number
from workbench.formats.tables.reading import find_column, read_table
from workbench.formats.tables.workbook import Cell
from workbench.phonology.tasks import plain_label
from workbench.workflows.review.decisions import SKIPPED, deciding
from workbench.workflows.review.queue import Entry
from workbench.workflows.writing.tables import unguarded, write_rows
from workbench.workflows.writing.tiers import read_styled, rewrite

COLUMNS = (
    *("file", "speaker", "tier", "start_s", "end_s", "label"),
    *("task", "label_class", "prediction", "confidence", "validation_said", "disputed"),
    *("status", "reviewed_as", "decision"),
)

NEEDED = ("file", "start_s", "decision")
READ = (*NEEDED, "tier", "task", "prediction")

_TIME_TOLERANCE_S = 0.002
"""Spreadsheets round."""


def cells_of(entry: Entry) -> list[Cell]:
    """`decision` is always empty, so that taking an old table back cannot revert newer decisions."""
    return [
        *(entry.recording.name, entry.speaker, entry.run.source or "", *entry.span, entry.label),
        *(entry.run.task.name, entry.label_class or "", entry.prediction, entry.confidence, entry.rival),
        *(int(entry.is_disputed), entry.status, entry.decision if entry.is_decided else "", ""),
    ]


def write_queue(entries: Sequence[Entry], path: Path) -> Path | None:
    """Returns where a file that it replaced was kept."""
    return write_rows(path, "Queue", COLUMNS, list(map(cells_of, entries)))


def take_decisions(path: Path, entries: Sequence[Entry], progress: Progress) -> str:
    """Write a table's decisions into the TextGrids and the entries. Returns a summary."""
    return write_decisions(_read_decisions(path, entries, progress), progress)


def write_decisions(decided: Mapping[Entry, str], progress: Progress) -> str:
    by_recording: defaultdict[Recording, dict[Entry, str]] = defaultdict(dict)
    for entry, decision in decided.items():
        if decision != entry.decision and not (decision == SKIPPED and entry.is_decided):
            by_recording[entry.recording][entry] = decision
    progress.begin("Writing the decisions", len(by_recording))
    taken = []
    for recording, decisions in by_recording.items():
        with progress.carrying_on():
            _write(textgrid_of(recording), decisions)
            taken.append(len(decisions))
        progress.advance()
    if by_recording and not taken:
        raise PhonotopeError("None of the decisions could be written.")
    return f"Wrote {counted(sum(taken), 'new decision')} to {counted(len(taken), 'TextGrid')}."


def _write(textgrid: Path, decisions: dict[Entry, str]) -> None:
    before, style = read_styled(textgrid)
    after = before
    for entry, decision in decisions.items():
        after = apply(after, deciding(after, entry.run, entry.span, decision))[0]
    rewrite(textgrid, before, after, style)
    for entry, decision in decisions.items():
        entry.decision = decision


def _read_decisions(path: Path, entries: Sequence[Entry], progress: Progress) -> dict[Entry, str]:
    table = read_table(
        path,
        lambda names: all(_column(names, key) is not None for key in NEEDED),
        "the columns 'file', 'start_s' and 'decision'",
    )
    places = {key: _column(table.columns, key) for key in READ}
    draft, filled = Draft(path), FilledRows(entries)
    for row in table.rows:
        with draft.line(row.line):
            whole = table.cells(row)
            filled.read({key: unguarded(whole[at]) for key, at in places.items() if at is not None})
    progress.report(*draft.problems)
    if not filled.decisions:
        raise FileError(path, "it has no usable decision; write accept, keep, skip or a class in that column")
    return filled.decisions


def _column(names: list[str], key: str) -> int | None:
    return find_column(names, key.replace("_", " "))


def _meaning(word: str, entry: Entry, prediction: str) -> str:
    """`prediction` is the one that the person saw, which a newer model may have changed since."""
    classes = entry.run.task.classes or entry.run.classes
    orders = {"accept": prediction, "keep": entry.label_class, "skip": SKIPPED}
    if exact := [name for name in classes if plain_label(name) == word]:
        return exact[0]
    if (meant := orders.get(word.casefold())) and meant in (*classes, SKIPPED, entry.label_class):
        return meant
    if len(alike := [name for name in classes if plain_name(name) == plain_name(word)]) == 1:
        return alike[0]
    choices = [*(order for order, meant in orders.items() if meant), *classes]
    raise Unreadable(f"'{word[:30]}' is none of {listed(choices)}")


class FilledRows:
    """Rows of the queue, and what was decided in them."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self.decisions: dict[Entry, str] = {}
        stems = {each: _stem(each.name) for each in {entry.recording for entry in entries}}
        self._near: defaultdict[tuple[str, int], list[Entry]] = defaultdict(list)
        for entry in entries:
            self._near[stems[entry.recording], int(entry.span[0])].append(entry)

    def read(self, row: Mapping[str, str]) -> None:
        """Raises `Unreadable` if it names no single token, or no class of that token's task."""
        cells = {column: plain_label(cell) for column, cell in row.items()}
        if cells["decision"] not in ("", "NA"):
            entry = self._find(cells)
            decision = _meaning(cells["decision"], entry, cells.get("prediction") or entry.prediction)
            if self.decisions.setdefault(entry, decision) != decision:
                raise Unreadable("an earlier row decides otherwise about this token")

    def _find(self, cells: dict[str, str]) -> Entry:
        stem, start_s = _stem(cells["file"]), number(cells["start_s"])
        found = [
            entry
            for second in {int(start_s - _TIME_TOLERANCE_S), int(start_s + _TIME_TOLERANCE_S)}
            for entry in self._near.get((stem, second), [])
            if abs(entry.span[0] - start_s) <= _TIME_TOLERANCE_S
            and cells.get("task", "") in ("", plain_label(entry.run.task.name))
            and cells.get("tier", "") in ("", "NA", plain_label(entry.run.source or ""))
        ]
        found = [entry for entry in found if entry.span[0] == start_s] or found
        if len(found) != 1:
            how_many = "several predictions" if found else "no prediction"
            raise Unreadable(f"'{cells['file']}' has {how_many} at {start_s:g} s")
        return found[0]


def _stem(name: str) -> str:
    """A table names the sound or, if it was made where there is none, the TextGrid."""
    path = PurePosixPath(plain_label(name).replace("\\", "/"))
    return f"{path.parent}/{path.stem}"
