"""The corpus, by speaker and recording."""

from collections import defaultdict
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QHeaderView, QLineEdit, QTreeWidgetItem, QVBoxLayout, QWidget

from workbench.core.tokens import Recording
from workbench.core.wording import counted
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


class CorpusPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._speakers: dict[str | None, _Speaker] = {}
        self._rows: dict[Path, _Row] = {}
        self._marked: set[Path] = set()
        self.filter = QLineEdit(placeholderText="Filter by name", clearButtonEnabled=True)
        self.tree = text_table("Recordings", ["Name"], QHeaderView.ResizeMode.Stretch)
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
        self._rows = {}
        self._speakers = {name: _Speaker(name, own) for name, own in groups.items() if name}
        with QSignalBlocker(self.tree):
            self.tree.clear()
        self.tree.setRootIsDecorated(bool(self._speakers))
        self.tree.addTopLevelItems([*self._speakers.values(), *self._new_rows(groups[None])])
        if len(recordings) <= _OPEN_ALL_UP_TO:
            for speaker in self._speakers.values():
                speaker.setExpanded(True)
        speakers = f"{counted(len(self._speakers), 'speaker')}, " if self._speakers else ""
        self._summary.setText(speakers + counted(len(recordings), "recording"))
        self._summary.setToolTip(tooltip(str(corpus.folder)))
        self._point_to_open()

    def _fill_speaker(self, speaker: QTreeWidgetItem) -> None:
        if isinstance(speaker, _Speaker) and not speaker.childCount():
            speaker.addChildren(self._new_rows(speaker.recordings))

    def _new_rows(self, recordings: list[Recording]) -> list[QTreeWidgetItem]:
        rows = {recording.sound: _Row(recording) for recording in recordings}
        self._rows.update(rows)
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
