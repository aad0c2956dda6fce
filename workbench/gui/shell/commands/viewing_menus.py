"""Seeing and hearing."""

from functools import partial

from PySide6.QtWidgets import QWidget

from workbench.gui.audio.player import SPEEDS
from workbench.gui.shell.commands.command import Command, Menu
from workbench.gui.shell.commands.parts import Parts
from workbench.gui.shell.dialogs.settings import SpectrogramDialog, VoiceDialog
from workbench.gui.shell.layouts import LAYOUTS
from workbench.workspace.preferences import NARROW_BAND_MS, THEMES, WIDE_BAND_MS

_PAGE = 0.8


def view_menu(parts: Parts) -> Menu:
    view, docks = parts.workspace.view, parts.docks
    on_sound = partial(Command, enabled=parts.has_recording)

    def panel_switch(panel: QWidget) -> Command:
        dock = docks.by_panel[panel]
        return Command(
            f"{dock.windowTitle()} panel", lambda: docks.toggle(panel), "", parts.has_corpus, dock.isVisible
        )

    def arrange(titles: tuple[str, ...]) -> None:
        docks.arrange(titles)
        parts.timeline.setFocus()

    return [
        on_sound(
            "Show all",
            lambda: view.zoom_to(view.extent),
            "Ctrl+A",
            icon="arrow-expand-horizontal",
            in_timeline=True,
        ),
        on_sound("Zoom in", lambda: view.zoom(0.5), "Ctrl+I", icon="magnify-plus-outline"),
        on_sound("Zoom out", lambda: view.zoom(2), "Ctrl+O", icon="magnify-minus-outline"),
        on_sound(
            "Zoom to the selection", lambda: view.zoom_to(view.selection), "Ctrl+N", icon="magnify-scan"
        ),
        on_sound("Zoom back", view.zoom_back, "Ctrl+B"),
        on_sound("Page back", lambda: view.scroll(-_PAGE), "PgUp", in_timeline=True),
        on_sound("Page forward", lambda: view.scroll(_PAGE), "PgDown", in_timeline=True),
        None,
        *(
            Command(f"{name} layout", partial(arrange, layout.panels), layout.keys, parts.has_corpus)
            for name, layout in LAYOUTS.items()
        ),
        Command("Reset the layout", docks.reset, enabled=parts.has_corpus),
        None,
        ("Panels", [panel_switch(panel) for panel in docks.by_panel]),
        Command("Go to the next panel", lambda: docks.focus_next(parts.timeline), "F6", parts.has_corpus),
        ("Theme", [parts.choice(f"{theme.capitalize()} theme", "theme", theme) for theme in THEMES]),
    ]


def analysis_menu(parts: Parts) -> Menu:
    window, workspace = parts.window, parts.workspace
    return [
        parts.switch("Show pitch", "show_pitch", short_title="Pitch"),
        parts.switch("Show formants", "show_formants", short_title="Formants"),
        parts.switch("Show intensity", "show_intensity", short_title="Intensity"),
        Command(
            "Settings for this speaker…",
            lambda: VoiceDialog(window, workspace).open(),
            enabled=parts.has_recording,
        ),
        None,
        parts.choice("Wide band", "window_ms", WIDE_BAND_MS),
        parts.choice("Narrow band", "window_ms", NARROW_BAND_MS),
        parts.switch("Mel axis", "mel_axis"),
        parts.switch("Grid lines", "grid_lines"),
        Command("Spectrogram settings…", lambda: SpectrogramDialog(window, workspace.settings).open()),
        None,
        Command(
            "Spectral slice", lambda: parts.docks.reveal(parts.docks.slice), "Ctrl+L", parts.has_recording
        ),
    ]


def play_menu(parts: Parts) -> Menu:
    player, workspace = parts.player, parts.workspace
    on_sound = partial(Command, enabled=parts.has_recording, in_timeline=True)

    def play_interval() -> None:
        if place := workspace.editor.place:
            player.play((place.item.start, place.item.end))

    def interrupt() -> None:
        """As in Praat, the cursor stays where the sound stopped, unless something is selected."""
        heard_s = player.position_s
        player.stop()
        workspace.editor.cancel_drag()
        if heard_s is not None and not workspace.view.has_selection:
            workspace.view.select(heard_s, heard_s)

    def speed(value: float) -> Command:
        title = "Normal speed" if value == 1 else f"Slow down to {value:.0%}"
        return Command(title, lambda: player.change(speed=value), checked=lambda: player.speed == value)

    def next_channel() -> None:
        if opened := workspace.opened:
            following = 0 if opened.channel is None else opened.channel + 1
            workspace.choose_channel(following if following < opened.facts.channels else None)

    return [
        on_sound("Play or stop", player.play_selection_or_stop, "Tab", icon="play"),
        on_sound("Play the window", lambda: player.play(workspace.view.visible), "Shift+Tab;Shift+Backtab"),
        Command("Play the interval", play_interval, "Ctrl+T", parts.has_tier),
        on_sound("Interrupt", interrupt, "Esc", icon="stop"),
        None,
        Command(
            "Loop", lambda: player.change(loops=not player.loops), checked=lambda: player.loops, icon="repeat"
        ),
        *map(speed, SPEEDS),
        None,
        Command(
            "Next channel",
            next_channel,
            "Ctrl+J",
            lambda: workspace.opened and workspace.opened.facts.channels > 1,
        ),
    ]
