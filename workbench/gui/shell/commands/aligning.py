"""Making word and phone tiers from transcripts, and finding speech without them."""

from workbench.gui.shell.commands.command import Command, Menu
from workbench.gui.shell.commands.parts import Parts
from workbench.gui.shell.dialogs.aligning import AlignCorpusDialog, AlignRecordingDialog, FindSpeechDialog


def aligning_rows(parts: Parts) -> Menu:
    window, workspace = parts.window, parts.workspace
    return [
        Command(
            "Align this recording with a transcript…",
            lambda: AlignRecordingDialog(window, workspace).open(),
            enabled=parts.has_recording,
        ),
        Command(
            "Align the corpus with its transcripts…",
            lambda: AlignCorpusDialog(window, workspace).open(),
            enabled=parts.has_corpus,
        ),
        Command(
            "Split into speech and silence…",
            lambda: FindSpeechDialog(window, workspace).open(),
            enabled=parts.has_recording,
        ),
    ]
