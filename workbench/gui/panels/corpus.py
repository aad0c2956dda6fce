"""The corpus, by speaker and recording."""

from collections import defaultdict
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QHeaderView, QLineEdit, QTreeWidgetItem, QVBoxLayout, QWidget

from workbench.core.tokens import Recording
from workbench.core.wording import clock, counted, listed
from workbench.corpus.entries import Entry
from workbench.corpus.pairing import plain_name
from workbench.gui.widgets.tables import text_table
from workbench.gui.widgets.text import plain_label, tooltip
from workbench.workspace.workspace import Workspace

_OPEN_ALL_UP_TO = 300
_UNSAVED_MARK = "● "


class _Speaker(QTreeWidgetItem):
    """Its rows are made when it is first opened, so a large corpus appears at once."""

    def __init__(self, name: str, recordings: list[Recording]) -> None:
        super().__init__([f"{name}  ({len(recordings):,})"])
        self.recordings = recordings
        self.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)


class _Row(QTreeWidgetItem):
    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        self.title = recording.name.removeprefix(f"{recording.folder_speaker}/").removesuffix(
            recording.sound.suffix
        )
        super().__init__([self.title])
        self.entry: Entry | None = None

    def describe(self, entry: Entry | None) -> None:
        if entry and entry is not self.entry:
            self.entry, problems = entry, entry.sound_problems + entry.annotation_problems
            _show_duration(self, "⚠" if problems or not entry.sound else clock(entry.sound.duration_s))
            tiers = f"Tiers: {listed([tier.name for tier in entry.tiers]) or 'none'}"
            for column in range(2):
                self.setToolTip(column, tooltip("\n".join([self.recording.name, tiers, *problems])))


def _show_duration(item: QTreeWidgetItem, text: str) -> None:
    item.setText(1, text)
    item.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)


class CorpusPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._speakers: dict[str | None, _Speaker] = {}
        self._rows: dict[Path, _Row] = {}
        self._marked: set[Path] = set()
        self.filter = QLineEdit(placeholderText="Filter by name", clearButtonEnabled=True)
        self.tree = text_table("Recordings", ["Name", "Duration"], QHeaderView.ResizeMode.Stretch)
        self.tree.header().setStretchLastSection(False)
        self.tree.header().setSectionResizeMode(1, QHeaderView.ResizeMode.Fixed)
        self.tree.setColumnWidth(1, self.fontMetrics().horizontalAdvance("00:00:000"))
        self.tree.setHeaderHidden(True)
        self.tree.setIndentation(14)
        self.tree.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self._summary = plain_label(faint=True)
        column = QVBoxLayout(self)
        column.setContentsMargins(6, 2, 2, 4)
        for widget in (self.filter, self.tree, self._summary):
            column.addWidget(widget)
        self.setFocusProxy(self.tree)

        self.filter.textChanged.connect(self._fill)
        self.tree.itemExpanded.connect(self._fill_speaker)
        self.tree.currentItemChanged.connect(self._choose)
        workspace.corpus_opened.connect(self._show_corpus)
        workspace.catalogue.relisted.connect(self._fill)
        workspace.catalogue.indexed.connect(self._describe)
        workspace.recording_opened.connect(self._point_to_open)
        workspace.shelf.changed.connect(self._mark_unsaved)

    def _show_corpus(self) -> None:
        self.filter.clear()
        self._fill()

    def _fill(self) -> None:
        if not (corpus := self._workspace.corpus):
            return
        wanted = plain_name(self.filter.text())
        recordings = [each for each in corpus.recordings if not wanted or wanted in plain_name(each.name)]
        groups: defaultdict[str | None, list[Recording]] = defaultdict(list)
        for recording in recordings:
            groups[recording.folder_speaker].append(recording)
        were_open = {name for name, speaker in self._speakers.items() if speaker.isExpanded()}
        self._rows = {}
        self._speakers = {name: _Speaker(name, own) for name, own in groups.items() if name}
        with QSignalBlocker(self.tree):
            self.tree.clear()
        self.tree.setRootIsDecorated(bool(self._speakers))
        self.tree.addTopLevelItems([*self._speakers.values(), *self._new_rows(groups[None])])
        for name, speaker in self._speakers.items():
            speaker.setExpanded(name in were_open or len(recordings) <= _OPEN_ALL_UP_TO)
        self._summary.setToolTip(tooltip(str(corpus.folder)))
        self._describe()
        self._point_to_open()

    def _describe(self) -> None:
        corpus, index = self._workspace.corpus, self._workspace.catalogue.index
        total = len(corpus.recordings) if corpus else 0
        if index is None or len(index.indexed) < total:
            self._summary.setText(f"Indexing: {len(index.indexed) if index else 0:,} of {total:,}")
        else:
            self._summary.setText(f"{counted(len(index.speakers), 'speaker')}, {counted(total, 'recording')}")
        if index:
            for row in self._rows.values():
                row.describe(index.entries.get(row.recording.name))
            for speaker in self._speakers.values():
                entries = (index.entries.get(each.name) for each in speaker.recordings)
                _show_duration(
                    speaker, clock(sum(each.sound.duration_s for each in entries if each and each.sound))
                )

    def _fill_speaker(self, speaker: QTreeWidgetItem) -> None:
        if isinstance(speaker, _Speaker) and not speaker.childCount():
            speaker.addChildren(self._new_rows(speaker.recordings))

    def _new_rows(self, recordings: list[Recording]) -> list[QTreeWidgetItem]:
        rows = {recording.sound: _Row(recording) for recording in recordings}
        self._rows.update(rows)
        if index := self._workspace.catalogue.index:
            for row in rows.values():
                row.describe(index.entries.get(row.recording.name))
        self._retitle(self._marked)
        return list(rows.values())

    def _choose(self, item: QTreeWidgetItem | None) -> None:
        if isinstance(item, _Row):
            self._workspace.show(item.recording)

    def _point_to_open(self) -> None:
        if chosen := self._workspace.chosen:
            if speaker := self._speakers.get(chosen.folder_speaker):
                speaker.setExpanded(True)
            if row := self._rows.get(chosen.sound):
                with QSignalBlocker(self.tree):
                    self.tree.setCurrentItem(row)

    def _mark_unsaved(self) -> None:
        before, self._marked = self._marked, {each.source.sound for each in self._workspace.shelf.unsaved}
        self._retitle(before ^ self._marked)

    def _retitle(self, sounds: set[Path]) -> None:
        for sound in sounds:
            if row := self._rows.get(sound):
                row.setText(0, _UNSAVED_MARK * (sound in self._marked) + row.title)
