"""Training, applying and evaluating classifiers, and looking inside them."""

from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from workbench.gui.shell.commands.command import Command, Menu
from workbench.gui.shell.commands.parts import Parts
from workbench.gui.widgets.windows import bring_forward

if TYPE_CHECKING:
    from workbench.gui.panels.banks.window import BanksWindow
    from workbench.gui.panels.inside.window import InsideWindow
    from workbench.gui.panels.wizard.starting import Starter
    from workbench.workflows.classifiers.model import Model

TRAIN, APPLY_BUILT_IN = "Train a classifier…", "Apply the built-in voicing model…"

_BUILT_IN = "builtin:voicing"


def classify_rows(parts: Parts) -> Menu:
    on_corpus = partial(Command, enabled=parts.has_corpus)

    def start() -> "Starter":
        from workbench.gui.panels.wizard.starting import Starter

        return Starter(parts.window, parts.workspace, parts.player.play)

    return [
        on_corpus(TRAIN, lambda: start().train(), icon="school-outline"),
        None,
        on_corpus(APPLY_BUILT_IN, lambda: start().apply(_BUILT_IN)),
        on_corpus("Apply a saved model…", lambda: start().apply()),
        on_corpus("Evaluate the built-in voicing model", lambda: start().evaluate(_BUILT_IN)),
        on_corpus("Evaluate a saved model…", lambda: start().evaluate()),
        None,
        on_corpus("Export features…", lambda: start().export_features()),
        None,
        on_corpus("Verify speakers…", lambda: start().verify_speakers()),
        on_corpus("Explore attention heads…", lambda: start().explore_heads()),
        *_inside_rows(parts),
        _banks_row(parts),
    ]


def _inside_rows(parts: Parts) -> Menu:
    @cache
    def window() -> "InsideWindow":
        from workbench.gui.panels.inside.window import InsideWindow

        made = InsideWindow(parts.workspace)
        parts.window.destroyed.connect(made.deleteLater)
        return made

    def show_built_in() -> None:
        from workbench.workflows.inside.specimen import open_specimen

        window().look_into(partial(open_specimen, [_BUILT_IN]))

    def show_unsaved(model: "Model") -> None:
        from workbench.workflows.inside.specimen import Specimen

        window().look_into(partial(Specimen.of, model, "The new model"))

    parts.workspace.look_inside_asked.connect(show_unsaved)
    return [
        Command("Look inside the built-in voicing model", show_built_in),
        Command("Look inside saved models…", lambda: window().open_models()),
    ]


def _banks_row(parts: Parts) -> Command:
    @cache
    def window_of(corpus: Path) -> "BanksWindow":
        from workbench.gui.panels.banks.window import BanksWindow

        return BanksWindow(parts.window, parts.workspace, corpus)

    def show() -> None:
        assert parts.workspace.corpus
        bring_forward(window_of(parts.workspace.corpus.path))

    return Command("Compare first layers of networks…", show, enabled=parts.has_corpus)
