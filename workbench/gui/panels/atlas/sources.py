"""Choosing what the atlas shows, and what it is compared with."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLineEdit, QWidget

from workbench.corpus.query import Query
from workbench.gui.widgets.dialogs import ask_folder
from workbench.phonology.trigraphs import with_symbols
from workbench.workflows.atlas.survey import Source, folder_name
from workbench.workspace.workspace import Workspace

_ANOTHER = "Another corpus…"


def corpus_source(workspace: Workspace) -> Source:
    assert workspace.corpus
    return Source(folder_name(workspace.corpus.path), workspace.corpus.path)


def hits_source(workspace: Workspace) -> Source:
    hits = workspace.searcher.hits
    assert hits
    name = f"Hits for {hits.query.label}" if hits.query.label.strip() else "Hits"
    return Source(name, hits.index.corpus.path, hits.query, hits)


def _offers(workspace: Workspace) -> Iterator[Source]:
    if not workspace.corpus:
        return
    yield corpus_source(workspace)
    if workspace.searcher.hits:
        yield hits_source(workspace)
    if index := workspace.catalogue.index:
        noted = [index.settings.metadata_of(speaker).items() for speaker in index.speakers]
        groups = sorted({f"{field}={value}" for own in noted for field, value in own if value})
        for speakers in (*groups, *sorted(index.speakers)):
            yield Source(speakers, index.corpus.path, Query(speaker=speakers))


class _SourceBox(QComboBox):
    def __init__(self, workspace: Workspace, may_be_empty: bool) -> None:
        super().__init__(minimumContentsLength=12, maxVisibleItems=20)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.source: Source | None = None
        self._workspace, self._may_be_empty = workspace, may_be_empty
        self._listed: list[Source | None] = []

    def refill(self) -> None:
        offers = [*([None] if self._may_be_empty else []), *_offers(self._workspace)]
        self._listed = offers if self.source in offers else [self.source, *offers]
        self.clear()
        self.addItems([*(source.name if source else "Nothing" for source in self._listed), _ANOTHER])
        self.setCurrentIndex(self._listed.index(self.source))

    def take_choice(self) -> None:
        if self.currentIndex() < len(self._listed):
            self.source = self._listed[self.currentIndex()]
            return
        assert self._workspace.corpus
        if folder := ask_folder(self, "Corpus for the atlas", self._workspace.corpus.folder.parent):
            self.source = Source(folder_name(folder), folder)
        self.refill()


class SourceForm(QWidget):
    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.first, self.second = _SourceBox(workspace, False), _SourceBox(workspace, True)
        self.only = QLineEdit(placeholderText="m n s, or [fricative]", clearButtonEnabled=True)
        self.only.setToolTip(
            "Labels in IPA or the corpus's alphabet, a [phonetic class] or a /regular expression/"
        )
        layout = QFormLayout(self, rowWrapPolicy=QFormLayout.RowWrapPolicy.WrapAllRows, verticalSpacing=3)
        layout.setContentsMargins(0, 0, 0, 0)
        for title, field in (
            ("&Show", self.first),
            ("&Beside it", self.second),
            ("Only these &labels", self.only),
        ):
            layout.addRow(title, field)
        self.plain = QCheckBox("Ignore &diacritics")
        self.plain.setToolTip("Count a, aː and ã as one phone")
        self.plain.toggled.connect(self.changed)
        layout.addRow(self.plain)
        for box in (self.first, self.second):
            box.activated.connect(partial(self._choose, box))
        self.only.editingFinished.connect(self.changed)
        self.only.textChanged.connect(lambda text: None if text else self.changed.emit())

    @property
    def sources(self) -> list[Source]:
        return [box.source for box in (self.first, self.second) if box.source]

    @property
    def pattern(self) -> str:
        return with_symbols(self.only.text().strip())

    def refill(self) -> None:
        for box in (self.first, self.second):
            if not box.view().isVisible():
                box.refill()

    def _choose(self, box: _SourceBox, _row: int) -> None:
        box.take_choice()
        self.changed.emit()
