"""Periodicity over time."""

from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMenu

from workbench.analyses.periodicity.settings import PRESETS, SCORES
from workbench.core.errors import PhonotopeError
from workbench.gui.shell.commands.command import Command, Menu
from workbench.gui.shell.commands.parts import Parts
from workbench.gui.widgets.dialogs import ask_file_to_write
from workbench.workflows.writing.outputs import free_path

_MENU = "Periodicity track"


def tracking_rows(parts: Parts) -> Menu:
    window, workspace, periodicity = parts.window, parts.workspace, parts.workspace.periodicity
    on_recording = partial(Command, enabled=parts.has_recording)
    show = partial(workspace.settings.change, show_periodicity=True)

    def preset(name: str) -> Command:
        return Command(
            f"Track {name}",
            lambda: show(periodicity_preset=name, periodicity_score=""),
            checked=lambda: periodicity.settings.preset == name,
        )

    def score(name: str) -> Command:
        return Command(
            f"Score: {SCORES[name]}",
            lambda: show(periodicity_score=name),
            enabled=lambda: name in periodicity.settings.kind.thresholds,
            checked=lambda: periodicity.settings.score == name,
        )

    def ask_threshold() -> None:
        from workbench.gui.shell.dialogs.tracking import ThresholdDialog

        show()
        ThresholdDialog(window, periodicity).open()

    def to_tier() -> None:
        from workbench.workspace.recording.tracking_jobs import make_tier

        try:
            make_tier(workspace)
        except PhonotopeError as error:
            workspace.notices.warn(error)

    def export_table() -> None:
        from workbench.workspace.recording.tracking_jobs import export_curve

        assert workspace.opened
        sound = workspace.opened.recording.sound
        suggestion = free_path(sound.parent, f"{sound.stem} {periodicity.settings.preset}", ".csv")
        if path := ask_file_to_write(window, "Export the periodicity curve", suggestion, "CSV tables"):
            export_curve(workspace, path)

    def show_figure() -> None:
        from workbench.gui.shell.dialogs.tracking import show_chart
        from workbench.workflows.tracking import curve_chart

        curve, span = periodicity.curve, workspace.view.visible
        if not (workspace.opened and curve and curve.part(span).is_whole):
            show()
            raise PhonotopeError("Wait until the curve is drawn, and choose this again.")
        show_chart(
            window, curve_chart(curve, periodicity.settings, workspace.opened.recording.sound.name, span)
        )

    def track_movement() -> None:
        from workbench.gui.shell.dialogs.movement import MovementDialog

        (dialog := MovementDialog(window, workspace)).show()
        dialog.choose_file()

    def pop_up(place: QPoint) -> None:
        next(menu for menu in window.findChildren(QMenu) if menu.title() == _MENU).popup(place)

    parts.timeline.periodicity.menu_wanted.connect(pop_up)
    parts.timeline.periodicity.tier_button.clicked.connect(to_tier)
    return [
        parts.switch("Show periodicity", "show_periodicity", "Ctrl+Shift+Y", "Periodicity"),
        (
            _MENU,
            [
                *map(preset, PRESETS),
                None,
                *map(score, SCORES),
                Command("Periodicity threshold…", ask_threshold),
                None,
                on_recording("Make a tier of the periodic stretches", to_tier),
                on_recording("Export the periodicity curve…", export_table),
                on_recording("Figure of the periodicity in view…", show_figure),
            ],
        ),
        Command("Periodic movement in a video or table…", track_movement),
    ]
