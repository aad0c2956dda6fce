"""Training, applying and evaluating classifiers, and looking inside them."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from workbench.gui.shell.commands.actions import Actions
from workbench.gui.shell.commands.command import Command, Menu
from workbench.gui.shell.commands.comparing import comparing_row
from workbench.gui.shell.commands.parts import Parts
from workbench.gui.shell.commands.reviewing import ReviewCommands
from workbench.gui.widgets.windows import bring_forward

if TYPE_CHECKING:
    from workbench.gui.panels.banks.window import BanksWindow
    from workbench.gui.panels.inside.window import InsideWindow
    from workbench.gui.panels.wizard.starting import Starter
    from workbench.workflows.classifiers.model import Model

_TRAIN, _APPLY_BUILT_IN = "Train a classifier…", "Apply the built-in voicing model…"
_BUILT_IN = "builtin:voicing"


def classify_menu(parts: Parts, actions: Callable[[], Actions]) -> Menu:
    """In the order of the work: train, apply, review, evaluate, and then the rest."""
    on_corpus = partial(Command, enabled=parts.has_corpus)

    def start() -> "Starter":
        from workbench.gui.panels.wizard.starting import Starter

        return Starter(parts.window, parts.workspace, parts.player.play)

    review = ReviewCommands(
        parts,
        lambda: [actions()[_TRAIN], actions()[_APPLY_BUILT_IN]],
        lambda path: start().show_results(path),
    )
    return [
        on_corpus(_TRAIN, lambda: start().train(), icon="school-outline"),
        on_corpus(_APPLY_BUILT_IN, lambda: start().apply(_BUILT_IN)),
        on_corpus("Apply a saved model…", lambda: start().apply()),
        *review.rows,
        None,
        on_corpus("Results and report of a saved model…", lambda: start().show_results()),
        on_corpus("Evaluate the built-in voicing model", lambda: start().evaluate(_BUILT_IN)),
        on_corpus("Evaluate a saved model…", lambda: start().evaluate()),
        comparing_row(parts),
        None,
        *review.vowels.rows,
        None,
        on_corpus("Export features…", lambda: start().export_features()),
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
