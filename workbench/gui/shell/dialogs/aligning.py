"""Aligning the open recording or the corpus, and splitting them into speech and silence."""

from pathlib import Path
from typing import ClassVar

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialogButtonBox,
    QFormLayout,
    QGroupBox,
    QLineEdit,
    QPlainTextEdit,
    QRadioButton,
    QVBoxLayout,
    QWidget,
)
from shiboken6 import isValid

from workbench.analyses.alignment.results import SPEECH_TIER, Pauses
from workbench.gui.widgets.dialogs import FormDialog, ask_file_to_open, ask_folder, form
from workbench.gui.widgets.parameter_form import ParameterForm
from workbench.gui.widgets.path_field import PathField
from workbench.gui.widgets.text import named, plain_label
from workbench.gui.widgets.unsaved import submit_after_saving
from workbench.workflows.alignment.aligners import BuiltIn
from workbench.workflows.alignment.aligning import has_alignment
from workbench.workflows.alignment.montreal import DEFAULT_MODEL, Montreal, find_mfa
from workbench.workflows.alignment.transcripts import read_own_words
from workbench.workspace.corpus.aligning import (
    CorpusChoices,
    MakeAligner,
    start_aligning_recording,
    start_on_corpus,
    start_splitting_recording,
    suggest_transcript,
)
from workbench.workspace.workspace import Workspace


class AlignerFields(QGroupBox):
    _last_used: ClassVar[tuple[int, list[str]]] = 0, ["", "", "", ""]
    """Offered again until the program ends."""

    def __init__(self, folder: Path) -> None:
        super().__init__("Aligner")
        self.kind = QComboBox()
        self.kind.addItems(["Built in, for English", "Montreal Forced Aligner (MFA)"])
        self.own_words = self._file_field("Own words", folder, "Optional: a file with lines like: wug W AH G")
        self.program = self._file_field("Program", folder, "mfa")
        self.model = QLineEdit(placeholderText=DEFAULT_MODEL)
        self.dictionary = QLineEdit(placeholderText=DEFAULT_MODEL)
        self._texts = self.own_words.field, self.program.field, self.model, self.dictionary
        self._rows = QFormLayout(self)
        for title, field in (
            ("&Use", self.kind),
            ("Own &words", self.own_words),
            ("&Program", self.program),
            ("Acoustic &model", self.model),
            ("&Dictionary", self.dictionary),
        ):
            self._rows.addRow(title, field)
        self.kind.setCurrentIndex(self._last_used[0])
        for each, text in zip(self._texts, self._last_used[1], strict=True):
            each.setText(text)
        self.kind.currentIndexChanged.connect(self._show_fields)
        self._show_fields()

    def _file_field(self, name: str, folder: Path, hint: str) -> PathField:
        field = PathField(name, folder, lambda start: ask_file_to_open(self, name, start, "Files (*)"))
        field.field.setPlaceholderText(hint)
        return field

    def _show_fields(self) -> None:
        is_mfa = bool(self.kind.currentIndex())
        self._rows.setRowVisible(self.own_words, not is_mfa)
        for field in (self.program, self.model, self.dictionary):
            self._rows.setRowVisible(field, is_mfa)

    def chosen(self) -> MakeAligner:
        AlignerFields._last_used = self.kind.currentIndex(), [each.text() for each in self._texts]
        own_words, program, model, dictionary = (each.text().strip().strip('"') for each in self._texts)
        if self.kind.currentIndex():
            mfa = Montreal(find_mfa(program or "mfa"), dictionary or DEFAULT_MODEL, model or DEFAULT_MODEL)
            return lambda: mfa
        path = self.own_words.path if own_words else None
        return lambda: BuiltIn(read_own_words(path) if path else {})


class Destination(QGroupBox):
    def __init__(self, corpus: Path, copies: str, *other_choices: QRadioButton) -> None:
        super().__init__("Add the tiers to")
        self.in_place = QRadioButton("The TextGrids of the whole &corpus (their earlier versions are kept)")
        self.elsewhere = QRadioButton("Copies of all the TextGrids, in another &folder:")
        self.folder = PathField(
            "Folder", corpus.parent, lambda start: ask_folder(self, "Folder for the copies", start)
        )
        self.folder.suggest(corpus.parent / f"{corpus.name} {copies}")
        self.folder.setEnabled(False)
        self.elsewhere.toggled.connect(self.folder.setEnabled)
        column = QVBoxLayout(self)
        for widget in (*other_choices, self.in_place, self.elsewhere, self.folder):
            column.addWidget(widget)
        (*other_choices, self.in_place)[0].setChecked(True)

    @property
    def path(self) -> Path | None:
        return self.folder.path if self.elsewhere.isChecked() else None


def _replace_box() -> QCheckBox:
    box = QCheckBox("Rep&lace the tiers 'words' and 'phones', with any corrections in them")
    box.setToolTip(
        "Otherwise only tiers that this aligner made, and nobody has edited, are replaced.\n"
        "Beside any others, the new ones are 'words 2' and 'phones 2'."
    )
    return box


class _JobDialog(FormDialog):
    def __init__(
        self, parent: QWidget, workspace: Workspace, title: str, verb: str, *widgets: QWidget
    ) -> None:
        super().__init__(parent, title, *widgets)
        self._workspace = workspace
        self.buttons.button(QDialogButtonBox.StandardButton.Ok).setText(verb)
        self.setMinimumWidth(560)

    def _start_on_corpus(self, choices: CorpusChoices) -> None:
        workspace = self._workspace  # The job may start after this dialog is gone.
        submit_after_saving(self, workspace.shelf, lambda: start_on_corpus(workspace, choices))


class AlignRecordingDialog(_JobDialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        assert workspace.opened
        self.text = named(QPlainTextEdit(tabChangesFocus=True), "Transcript")
        self.text.setPlaceholderText(
            "Type or paste what is said. Punctuation and numbers can stay as they are."
        )
        self._span = start, end = workspace.view.selection
        self.only_selection = QCheckBox(f"This is said within the &selection, {start:.2f} to {end:.2f} s")
        self.aligner = AlignerFields(workspace.opened.recording.sound.parent)
        guidance = plain_label("Tiers of words and phones are added. You can undo this.", wrap=True)
        self.replacing = _replace_box()
        widgets = guidance, self.text, self.only_selection, self.replacing, self.aligner
        super().__init__(parent, workspace, "Align this recording", "&Align", *widgets)
        self.only_selection.setVisible(workspace.view.has_selection)
        self.replacing.setVisible(has_alignment(workspace.editor.annotation))
        self.text.setFocus()
        suggest_transcript(workspace, self._offer)

    def _offer(self, text: str) -> None:
        if isValid(self) and not self.text.document().isModified():
            self.text.setPlainText(text)
            self.text.selectAll()

    def apply(self) -> None:
        span = self._span if self.only_selection.isChecked() else None
        text, replacing = self.text.toPlainText(), self.replacing.isChecked()
        start_aligning_recording(self._workspace, text, span, self.aligner.chosen(), replacing=replacing)


class AlignCorpusDialog(_JobDialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        assert workspace.corpus
        guidance = plain_label(
            "Each recording gets tiers of words and phones, and no other tier is changed. Its transcript is a"
            " .lab or .txt file of its name, or else a tier of its TextGrid. A recording without one is split"
            " into speech and silence.",
            wrap=True,
        )
        self.tier = QLineEdit(placeholderText="Optional: take the transcripts only from this tier")
        self.aligner = AlignerFields(workspace.corpus.folder)
        self.destination = Destination(workspace.corpus.folder, "aligned")
        self.replacing = _replace_box()
        widgets = guidance, self.aligner, self.destination, self.replacing, form(("&Tier", self.tier))
        super().__init__(parent, workspace, "Align the corpus", "&Align", *widgets)
        # Once the fields of the other aligner have been laid out.
        self.aligner.kind.currentIndexChanged.connect(lambda: QTimer.singleShot(0, self, self.adjustSize))

    def apply(self) -> None:
        tier = self.tier.text().strip() or None
        folder, replacing = self.destination.path, self.replacing.isChecked()
        self._start_on_corpus(CorpusChoices(folder, self.aligner.chosen(), tier, replacing=replacing))


class FindSpeechDialog(_JobDialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        assert workspace.corpus
        guidance = plain_label(
            f"A new tier, '{SPEECH_TIER}', marks what stands out from the background. It needs no transcript,"
            " and works in any language.",
            wrap=True,
        )
        self.pauses = ParameterForm(Pauses())
        self.only_this = QRadioButton("This &recording (you can undo it)")
        self.destination = Destination(workspace.corpus.folder, "split", self.only_this)
        widgets = guidance, self.pauses, self.destination
        super().__init__(parent, workspace, "Split into speech and silence", "&Split", *widgets)

    def apply(self) -> None:
        pauses = Pauses(**self.pauses.values)
        if self.only_this.isChecked():
            start_splitting_recording(self._workspace, pauses)
        else:
            self._start_on_corpus(CorpusChoices(self.destination.path, None, pauses=pauses))
