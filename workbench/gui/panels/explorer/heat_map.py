"""The longest loop over dimension and delay, for the selection or a class."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox

from workbench.analyses.shapes.shape import ChosenEmbedding
from workbench.core.errors import PhonotopeError
from workbench.core.progress import Progress
from workbench.core.tokens import Token
from workbench.corpus.roles import speaker_and_role
from workbench.gui.plots.chart_or_hint import ChartOrHint
from workbench.gui.widgets.text import named
from workbench.phonology.tasks import Task
from workbench.workflows.exploring.sweeping import Sweep
from workbench.workflows.tokens.choosing import class_tokens
from workbench.workspace.jobs import AwaitedJob
from workbench.workspace.shapes.exploring import ChooseTokens, Explorer
from workbench.workspace.workspace import Workspace

_CLASSES = {
    "voiced consonants": ("voicing", "voiced"),
    "voiceless consonants": ("voicing", "voiceless"),
    "vowels": ("vowel-consonant", "vowel"),
    "consonants": ("vowel-consonant", "consonant"),
}
_ROOT_TIP = "Lifetimes grow with the square root of the dimension. Divide that out to compare the rows."


class HeatMap(ChartOrHint):
    """Its two controls are for the panel to place."""

    chosen = Signal(ChosenEmbedding)

    def __init__(self, workspace: Workspace, explorer: Explorer) -> None:
        super().__init__("The heat map shows which dimension and delay give the longest loop.")
        self._workspace, self._explorer = workspace, explorer
        self._of_class: Sweep | None = None
        self._awaited = AwaitedJob(workspace.jobs, lambda job: self.show_hint(job.outcome))
        self._choices: dict[str, Callable[[], tuple[str, ChooseTokens]]] = {
            "Map all with its label": self._same_label,
            "Map the search's hits": self._hits,
            **{f"Map {title}": partial(self._class, title) for title in _CLASSES},
        }
        self.subject = named(QComboBox(), "What the heat map shows")
        self.subject.addItems(["Map the selection", *self._choices])
        self.per_root = QCheckBox("Level rows")
        self.per_root.setToolTip(_ROOT_TIP)
        self.subject.activated.connect(self._choose_subject)
        self.per_root.toggled.connect(self._present)
        self.view.clicked.connect(self._choose_cell)
        explorer.sweep.changed.connect(self._present_selection)
        workspace.corpus_opened.connect(self._forget_class)

    @property
    def sweep(self) -> Sweep | None:
        return self._of_class if self.subject.currentIndex() else self._explorer.sweep.finding

    def follow(self) -> None:
        if not self.subject.currentIndex():
            self._explorer.ask_sweep()

    def mark_embedding(self) -> None:
        """Ring the cell that the cloud is made with, if the map has it."""
        if (sweep := self.sweep) and self.view.chart:
            shape = self._workspace.shape.finding
            used = shape and (shape.dimension, shape.delay)
            self.view.highlight(0, [item for item, cell in enumerate(sweep.cells) if cell == used])

    def _choose_cell(self, _mark: int, item: int) -> None:
        if sweep := self.sweep:
            cell = sweep.cells[item]
            self.chosen.emit(ChosenEmbedding(*cell, sweep.recipe.skip_at(*cell, sweep.samples)))

    def _forget_class(self) -> None:
        self.subject.setCurrentIndex(0)
        self._choose_subject()

    def _choose_subject(self) -> None:
        self._of_class = None
        self._awaited.drop()
        if not self.subject.currentIndex():
            if self.isVisible():
                self.follow()
            self._present_selection()
            return
        try:
            subject, choose = self._choices[self.subject.currentText()]()
        except PhonotopeError as error:
            self.show_hint(str(error))
        else:
            work = self._explorer.class_sweep(subject, choose)
            self._awaited.start("Heat map", work, lambda found: f"Mapped {found.subject}.", self._receive)
            self.show_hint(f"Measuring {subject}…")

    def _same_label(self) -> tuple[str, ChooseTokens]:
        editor = self._workspace.editor
        if not (editor.tier and editor.place and (label := editor.place.item.label.strip())):
            raise PhonotopeError("Select a labelled interval, then choose this again.")
        tier = speaker_and_role(editor.tier.name)[1]
        return f"'{label}'", partial(class_tokens, self._corpus(), tier, labels=[label])

    def _hits(self) -> tuple[str, ChooseTokens]:
        if not (hits := self._workspace.searcher.hits):
            raise PhonotopeError("Search the corpus, then choose this again.")

        def tokens(_: Progress) -> list[Token]:
            return hits.tokens()

        return "the hits", tokens

    def _class(self, title: str) -> tuple[str, ChooseTokens]:
        task, name = _CLASSES[title]
        return title, partial(class_tokens, self._corpus(), None, task=Task(task), name=name)

    def _corpus(self) -> Path:
        if not self._workspace.corpus:
            raise PhonotopeError("Open a corpus, then choose this again.")
        return self._workspace.corpus.path

    def _receive(self, sweep: Sweep) -> None:
        self._of_class = sweep
        self._present()

    def _present_selection(self) -> None:
        if not self.subject.currentIndex():
            self._present()

    def _present(self) -> None:
        if sweep := self.sweep:
            self.show_chart(sweep.chart(self.per_root.isChecked()))
            self.mark_embedding()
        elif not self.subject.currentIndex():
            self.explain(self._explorer.sweep)
