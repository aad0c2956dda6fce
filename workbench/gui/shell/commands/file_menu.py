"""Opening, saving and recording."""

from functools import partial
from pathlib import Path

from workbench.formats.annotations import ANNOTATION_SUFFIXES
from workbench.formats.audio import SOUND_SUFFIXES
from workbench.gui.shell.commands.command import Command, Menu
from workbench.gui.shell.commands.parts import Parts
from workbench.gui.shell.dialogs.settings import PreferencesDialog
from workbench.gui.widgets.dialogs import ask_file_to_open, ask_file_to_write, ask_folder
from workbench.workflows.example import example_corpus


def file_menu(parts: Parts) -> Menu:
    window, workspace, shelf = parts.window, parts.workspace, parts.workspace.shelf
    on_recording = partial(Command, enabled=parts.has_recording)

    def last_folder() -> Path:
        return Path(workspace.settings.current.last_folder or Path.home())

    def open_folder() -> None:
        if folder := ask_folder(window, "Open a folder of recordings", last_folder()):
            workspace.open(folder)

    def open_recording() -> None:
        patterns = " ".join(f"*{suffix}" for suffix in (*SOUND_SUFFIXES, ".TextGrid", *ANNOTATION_SUFFIXES))
        if file := ask_file_to_open(
            window, "Open a recording", last_folder(), f"Recordings and annotations ({patterns})"
        ):
            workspace.open(file)

    def save() -> None:
        if document := workspace.editor.document:
            shelf.save(document)

    def save_copy() -> None:
        if document := workspace.editor.document:
            own = document.source.textgrid
            if path := ask_file_to_write(
                window, "Save a copy", own.with_stem(f"{own.stem} copy"), "TextGrids"
            ):
                shelf.save_copy(document, path)

    def record() -> None:
        from workbench.gui.shell.dialogs.recording import RecordingDialog

        corpus, title = workspace.corpus, "Choose a folder for the recording"
        if folder := corpus.folder if corpus else ask_folder(window, title, last_folder()):
            RecordingDialog(window, workspace, folder).open()

    def export() -> None:
        from workbench.gui.shell.dialogs.converting import ExportDialog

        ExportDialog(window, workspace).open()

    def show_versions() -> None:
        from workbench.gui.shell.dialogs.versions import VersionsDialog

        VersionsDialog(window, workspace).open()

    return [
        Command("Open a folder…", open_folder, "Ctrl+Shift+O", icon="folder-open-outline"),
        Command("Open a recording…", open_recording),
        Command(
            "Reopen the last folder",
            lambda: workspace.open(
                last_folder(), workspace.opened.recording.sound if workspace.opened else None
            ),
            "F5",
            lambda: workspace.settings.current.last_folder,
        ),
        Command("Try the example", lambda: workspace.open(example_corpus)),
        Command("Record…", record, "Ctrl+R", icon="microphone-outline"),
        None,
        Command("Next recording", lambda: workspace.step_recording(1), "Ctrl+PgDown", parts.has_corpus),
        Command("Previous recording", lambda: workspace.step_recording(-1), "Ctrl+PgUp", parts.has_corpus),
        None,
        on_recording("Save", save, "Ctrl+S", icon="content-save-outline"),
        Command("Save all", shelf.save_all, "Ctrl+Shift+S", lambda: shelf.unsaved),
        on_recording("Save a copy…", save_copy),
        Command("Export the annotation to ELAN, Audacity or CSV…", export, enabled=parts.has_tier),
        on_recording("Earlier versions…", show_versions),
        None,
        Command("Preferences…", lambda: PreferencesDialog(window, workspace.settings).open(), "Ctrl+,"),
        Command("Quit", window.close, "Ctrl+Q"),
    ]
