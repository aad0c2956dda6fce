"""Checking, measuring and aligning the corpus, and acting on the hits of a search."""

from collections.abc import Callable
from functools import partial

from workbench.core.errors import PhonotopeError
from workbench.core.tokens import Token
from workbench.core.wording import counted
from workbench.corpus.search import Hits
from workbench.gui.shell.commands.command import Command, Menu
from workbench.gui.shell.commands.parts import Parts
from workbench.gui.widgets.dialogs import ask_file_to_write, ask_folder, ask_name
from workbench.gui.widgets.unsaved import after_saving
from workbench.phonology.tasks import Task
from workbench.phonology.trigraphs import with_symbols

HITS_MENU, ALIGN_CORPUS = "Hits", "Align the corpus with its transcripts…"


def corpus_menu(parts: Parts) -> Menu:
    window, workspace, docks = parts.window, parts.workspace, parts.docks
    on_corpus = partial(Command, enabled=parts.has_corpus)

    def show_speakers() -> None:
        from workbench.gui.shell.dialogs.speakers import SpeakersDialog

        if not (index := workspace.catalogue.index):
            raise PhonotopeError("The corpus is being indexed. Try again in a moment.")
        SpeakersDialog(window, workspace.catalogue, index).open()

    def show_search() -> None:
        docks.reveal(docks.search)
        docks.search.activateWindow()
        docks.search.setFocus()

    def check() -> None:
        docks.reveal(docks.check)
        docks.check.start()

    return [
        on_corpus("Speakers and tiers…", show_speakers),
        on_corpus("Check the corpus", lambda: after_saving(window, workspace.shelf, check)),
        None,
        on_corpus("Search the corpus", show_search, "Ctrl+Shift+F", icon="text-search", short_title="Search"),
        (HITS_MENU, _hits_menu(parts)),
        None,
        on_corpus("Measure…", partial(_measure, parts), icon="table-large"),
        None,
        *_aligning_rows(parts),
    ]


def _measure(parts: Parts, tokens: list[Token] | None = None) -> None:
    from workbench.gui.shell.dialogs.measuring import MeasureDialog

    MeasureDialog(parts.window, parts.workspace, tokens).open()


def _aligning_rows(parts: Parts) -> Menu:
    def align_recording() -> None:
        from workbench.gui.shell.dialogs.aligning import AlignRecordingDialog

        AlignRecordingDialog(parts.window, parts.workspace).open()

    def align_corpus() -> None:
        from workbench.gui.shell.dialogs.aligning import AlignCorpusDialog

        AlignCorpusDialog(parts.window, parts.workspace).open()

    def find_speech() -> None:
        from workbench.gui.shell.dialogs.aligning import FindSpeechDialog

        FindSpeechDialog(parts.window, parts.workspace).open()

    return [
        Command("Align this recording with a transcript…", align_recording, enabled=parts.has_recording),
        Command(ALIGN_CORPUS, align_corpus, enabled=parts.has_corpus),
        Command("Split into speech and silence…", find_speech, enabled=parts.has_recording),
    ]


def _hits_menu(parts: Parts) -> Menu:
    window, workspace, searcher = parts.window, parts.workspace, parts.workspace.searcher

    def on_hits(title: str, act: Callable[[Hits, list[Token]], object]) -> Command:
        return Command(
            title,
            lambda: after_saving(window, workspace.shelf, lambda: searcher.with_saved_hits(act)),
            enabled=lambda: searcher.hits,
        )

    def relabel(_: Hits, tokens: list[Token]) -> None:
        if (
            label := ask_name(
                window, f"New label for {counted(len(tokens), 'hit')}", tokens[0].label, "&Label"
            )
        ) is not None:
            searcher.relabel(tokens, with_symbols(label))

    def export_table(hits: Hits, _: list[Token]) -> None:
        if path := ask_file_to_write(
            window, "Export the hits", hits.index.corpus.folder / "hits.csv", "Tables"
        ):
            searcher.export_table(hits, path)

    def export_clips(hits: Hits, tokens: list[Token]) -> None:
        if folder := ask_folder(window, "Folder for the clips", hits.index.corpus.folder.parent):
            searcher.export_clips(tokens, folder)

    def train(hits: Hits, tokens: list[Token]) -> None:
        from workbench.gui.panels.wizard.page import Plan
        from workbench.gui.panels.wizard.wizards import training_wizard

        task = Task("phone", tier=hits.query.tier or None, within=hits.query.to_json())
        plan = Plan(workspace, hits.index.corpus, task, only=tokens, play=parts.player.play)
        training_wizard(window, plan).show()

    return [
        on_hits("Measure the hits…", lambda _, tokens: _measure(parts, tokens)),
        on_hits("Train on the hits…", train),
        on_hits("Export the hits as a table…", export_table),
        on_hits("Export the hits as clips…", export_clips),
        None,
        on_hits("Relabel the hits…", relabel),
        Command(
            "Undo the relabelling",
            lambda: after_saving(window, workspace.shelf, searcher.undo_relabelling),
            enabled=lambda: searcher.relabellings,
        ),
    ]
