"""Looking at the shape of the selection."""

from functools import cache, partial
from typing import TYPE_CHECKING

from workbench.analyses.shapes.shape import FIELDS
from workbench.core.tokens import Token
from workbench.gui.shell.commands.command import Command, Menu
from workbench.gui.shell.commands.parts import Parts

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

    from workbench.gui.panels.pins import PinsPanel
    from workbench.gui.panels.similar import SimilarPanel
    from workbench.gui.panels.tour import TourPanel

TOUR, PIN, FIND_SIMILAR = "Take the five-minute tour", "Pin this shape", "Find similar shapes"
HOMOLOGY_MENU = "Hollows and fields"


def shapes_rows(parts: Parts) -> Menu:
    probe, docks = parts.workspace.shape, parts.docks
    pins_panel, similar_panel = cache(partial(_pins_panel, parts)), cache(partial(_similar_panel, parts))
    tour_panel = cache(partial(_tour_panel, parts))

    def pin() -> None:
        pins_panel().pins.pin_shown()
        docks.reveal(pins_panel())

    def find_similar() -> None:
        similar_panel().similar.find_like_shown()
        docks.reveal(similar_panel())

    def draw_as(kind: str) -> None:
        docks.barcode.show_as(kind)
        docks.reveal(docks.barcode)

    def drawing(title: str, kind: str) -> Command:
        return Command(title, partial(draw_as, kind), enabled=parts.has_corpus)

    def field(prime: int) -> Command:
        title = f"Coefficients in Z/{prime}"
        return Command(
            title, lambda: probe.choose(field=prime), checked=lambda: probe.homology.field == prime
        )

    voids = Command(
        "Show hollows (H2)",
        lambda: probe.choose(voids=not probe.homology.voids),
        checked=lambda: probe.homology.voids,
    )
    return [
        Command(TOUR, lambda: tour_panel().tour.start(), short_title="Take the tour"),
        None,
        Command(PIN, pin, "Ctrl+P", parts.has_corpus, short_title="Pin"),
        Command("Show the pinned shapes", lambda: docks.reveal(pins_panel()), enabled=parts.has_corpus),
        Command(FIND_SIMILAR, find_similar, "Ctrl+Shift+L", parts.has_corpus, short_title="Find similar"),
        (
            "Draw the bars as",
            [
                drawing("Barcode", "barcode"),
                drawing("Persistence diagram", "diagram"),
                drawing("Persistence image", "image"),
                drawing("Persistence landscape", "landscape"),
            ],
        ),
        (HOMOLOGY_MENU, [voids, None, *map(field, FIELDS)]),
        Command(
            "Shape follows playback",
            lambda: setattr(probe, "follows_playback", not probe.follows_playback),
            checked=lambda: probe.follows_playback,
        ),
    ]


def _play(parts: Parts, token: Token) -> None:
    workspace = parts.workspace
    if workspace.corpus and any(each.sound == token.recording.sound for each in workspace.corpus.recordings):
        workspace.go_to(token.recording, token.tier, token.span, lambda: parts.player.play(token.span))
    else:
        workspace.notices.tell(f"{token.recording.sound.name} is not in the folder that is open now.")


def _pins_panel(parts: Parts) -> "PinsPanel":
    from workbench.gui.panels.pins import PinsPanel
    from workbench.workspace.shapes.pins import Pins

    parts.docks.add_below("Pinned shapes", panel := PinsPanel(Pins(parts.workspace), partial(_play, parts)))
    return panel


def _similar_panel(parts: Parts) -> "SimilarPanel":
    from workbench.gui.panels.similar import SimilarPanel
    from workbench.workspace.shapes.similar import SimilarShapes

    panel = SimilarPanel(SimilarShapes(parts.workspace), partial(_play, parts))
    parts.docks.add_below("Similar shapes", panel)
    return panel


def _tour_panel(parts: Parts) -> "TourPanel":
    from workbench.gui.panels.tour import TourPanel
    from workbench.workspace.shapes.tour import Tour

    docks, panel = parts.docks, TourPanel(Tour(parts.workspace), parts.player)
    put_away: list[QWidget] = []

    def set_the_stage() -> None:
        # Only now, as the welcome page has no panels to put it beside.
        if panel not in docks.by_panel:
            docks.add_beside("Tour", panel)
        put_away.extend(docks.clear_below())
        docks.barcode.show_as("barcode")
        for each in (docks.cloud, docks.barcode, panel):
            docks.reveal(each)
        panel.setFocus()

    def clear_the_stage() -> None:
        docks.by_panel[panel].hide()
        while put_away:
            docks.reveal(put_away.pop())

    panel.tour.arrived.connect(set_the_stage)
    panel.finished.connect(clear_the_stage)
    panel.finished.connect(panel.tour.finish)
    return panel
