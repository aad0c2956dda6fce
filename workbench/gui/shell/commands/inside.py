"""Looking inside a model."""

from functools import cache, partial
from typing import TYPE_CHECKING

from workbench.gui.shell.commands.command import Command, Menu
from workbench.gui.shell.commands.parts import Parts
from workbench.workflows.classifiers.model import Model

if TYPE_CHECKING:
    from workbench.gui.panels.inside.window import InsideWindow


def inside_rows(parts: Parts) -> Menu:
    @cache
    def window() -> "InsideWindow":
        from workbench.gui.panels.inside.window import InsideWindow

        made = InsideWindow(parts.workspace)
        parts.window.destroyed.connect(made.deleteLater)
        return made

    def show_built_in() -> None:
        from workbench.workflows.inside.specimen import open_specimen

        window().look_into(partial(open_specimen, ["builtin:voicing"]))

    def show_unsaved(model: Model) -> None:
        from workbench.workflows.inside.specimen import Specimen

        window().look_into(partial(Specimen.of, model, "The new model"))

    parts.workspace.look_inside_asked.connect(show_unsaved)
    return [
        Command("Look inside the built-in voicing model", show_built_in),
        Command("Look inside saved models…", lambda: window().open_models()),
    ]
