"""Exporting the open annotation, with what its new format cannot hold shown first."""

from pathlib import Path

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from workbench.core.errors import PhonotopeError
from workbench.formats.annotations import WRITTEN_FORMATS, Format
from workbench.gui.widgets.choices import choice_box
from workbench.gui.widgets.dialogs import FormDialog, ask_file_to_write, form
from workbench.gui.widgets.path_field import PathField
from workbench.gui.widgets.text import named
from workbench.workflows.converting import Conversion, plan_export
from workbench.workspace.background import Latest
from workbench.workspace.workspace import Workspace

_TITLE = "Export the annotation"


class ExportDialog(FormDialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        assert workspace.opened
        assert workspace.editor.document
        recording, document = workspace.opened.recording, workspace.editor.document
        self._workspace, self._annotation, self._sound = workspace, document.annotation, recording.sound
        own = document.source.textgrid
        self._source = own if own.exists() else recording.annotation or own
        self.planned: Conversion | None = None

        self.format = choice_box({suffix: f"{kind} ({suffix})" for suffix, kind in WRITTEN_FORMATS.items()})
        self.format.setCurrentIndex(list(WRITTEN_FORMATS.values()).index(Format.EAF))
        self.target = PathField("File", self._sound.parent, self._browse)
        self.outlook = named(QPlainTextEdit(readOnly=True, tabChangesFocus=True), "What would be lost")
        super().__init__(parent, _TITLE, form(("&Format", self.format), ("F&ile", self.target)), self.outlook)
        self._export = self.buttons.buttons()[0]
        self._export.setText("&Export")
        self.resize(640, 380)

        self._planner = Latest(workspace.post, lambda error: self.outlook.setPlainText(str(error)))
        self.finished.connect(self._planner.close)
        self.format.activated.connect(self._follow_format)
        self.target.field.textChanged.connect(self._plan)
        self._suggest(self._sound)

    def _browse(self, start: Path) -> Path | None:
        return ask_file_to_write(self, _TITLE, start, WRITTEN_FORMATS[self.format.currentData()])

    def _follow_format(self) -> None:
        try:
            self._suggest(self.target.path)
        except (PhonotopeError, ValueError):  # What was typed is no file's name.
            self._suggest(self._sound)

    def _suggest(self, like: Path) -> None:
        """Beside the recording, the bare name is enough."""
        name = like.with_suffix(self.format.currentData())
        if name.name.casefold() == self._source.name.casefold():
            name = name.with_stem(f"{name.stem} copy")
        self.target.suggest(Path(name.name) if name.parent == self._sound.parent else name)

    def _plan(self) -> None:
        self.planned = None
        self._export.setEnabled(False)
        self.outlook.setPlainText("Checking what the file can hold…")
        self._planner.drop()
        try:
            target = self.target.path
        except PhonotopeError as error:
            self.outlook.setPlainText(str(error))
            return
        self._planner.ask(
            lambda _: plan_export(self._annotation, self._source, target, self._sound), self._show
        )

    def _show(self, conversion: Conversion) -> None:
        self.planned = conversion
        self.format.setCurrentIndex(list(WRITTEN_FORMATS.values()).index(conversion.format))
        self.outlook.setPlainText(_outlook(conversion))
        self._export.setEnabled(True)

    def apply(self) -> None:
        if not (conversion := self.planned):
            raise PhonotopeError("Choose a file that can be written.")
        notices = self._workspace.notices
        self._workspace.disk.run(
            conversion.write, lambda _: notices.tell(f"Exported {conversion.target}"), notices.warn
        )


def _outlook(conversion: Conversion) -> str:
    name = conversion.target.name
    losses = "".join(f"\n• {loss}" for loss in conversion.losses)
    paragraphs = [
        f"{name} cannot hold:{losses}" if losses else f"{name} will hold everything.",
        "\n".join(f"{problem.path.name}: {problem.cause}" for problem in conversion.problems),
        "It replaces a file of that name, which is kept as an earlier version." * conversion.replaces,
        f"It goes into {conversion.target.parent}. Your annotation stays as it is.",
    ]
    return "\n\n".join(filter(None, paragraphs))
