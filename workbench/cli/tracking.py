"""The command that tracks periodicity."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from workbench.analyses.periodicity.settings import MOVEMENT_WINDOW_S, track_settings
from workbench.cli.terminal import reporting, say, say_if_kept
from workbench.core.errors import PhonotopeError
from workbench.formats.figures import figure_kind
from workbench.workflows import tracking
from workbench.workflows.writing.figures import write_figure


def track(
    file: Annotated[Path, Argument(metavar="FILE", help="A recording, a video, or a CSV table of channels.")],
    output: Annotated[
        Path, Option("--output", "-o", metavar="OUT.csv", help="The table: time_s, periodicity and voiced.")
    ],
    preset: Annotated[
        str | None,
        Option(
            "--preset",
            metavar="voicing|wheezes|movement",
            help="What to look for: by default voicing, or movement if there is no sound."
            " Wheezes are a research measure, not a diagnosis.",
        ),
    ] = None,
    score: Annotated[
        str | None,
        Option(
            "--score",
            metavar="learned|lifetime|sw1pers",
            help="By default learned for voicing, and else the lifetime of the longest loop.",
        ),
    ] = None,
    threshold: Annotated[
        float | None, Option("--threshold", metavar="0..1", help="The least score that counts as periodic.")
    ] = None,
    channel: Annotated[
        int | None, Option("--channel", metavar="N", min=1, help="Only this channel, from 1. By default all.")
    ] = None,
    textgrid: Annotated[
        Path | None,
        Option("--textgrid", metavar="OUT.TextGrid", help="Also add a tier to this TextGrid, or make it."),
    ] = None,
    figure: Annotated[
        Path | None, Option("--figure", metavar="OUT.pdf|svg|png", help="Also draw the curve.")
    ] = None,
    frames: Annotated[
        str | None,
        Option(
            "--frames", metavar="pooled|sum", help="Movement: 100 values a frame (default), or their sum."
        ),
    ] = None,
    window_s: Annotated[
        float | None,
        Option(
            "--window",
            metavar="SECONDS",
            help=f"Movement: at least four of the slowest cycles. By default {MOVEMENT_WINDOW_S:g}.",
        ),
    ] = None,
    rate_hz: Annotated[
        float | None,
        Option("--rate", metavar="HZ", help="Movement: rows a second, for a table with no column of times."),
    ] = None,
) -> None:
    """Write periodicity over time: voicing or wheezes in a sound, or movement in a video or table."""
    given = {"frames": frames, "window_s": window_s, "rate_hz": rate_hz}
    for_movement: dict[str, Any] = {name: value for name, value in given.items() if value is not None}
    preset = preset or ("movement" if for_movement else tracking.usual_preset(file))
    settings = track_settings(preset, score, threshold, **for_movement)
    if for_movement and preset != "movement":
        raise PhonotopeError("--frames, --window and --rate go with --preset movement.")
    tracking.check_destination(file, output)
    if textgrid:
        tracking.check_textgrid(textgrid)
    if figure:
        figure_kind(figure)
        tracking.check_destination(file, figure)
        if figure.resolve() == output.resolve():
            raise PhonotopeError("The figure and the table need different names.")

    with reporting() as progress:
        curve = tracking.track_file(file, settings, progress, channel and channel - 1)
    say_if_kept(output, tracking.write_curve(curve, settings, output))
    if textgrid:
        say(f"The tier '{tracking.write_tier(curve, settings, textgrid)}' is in {textgrid}.")
    if figure:
        say_if_kept(figure, write_figure(tracking.curve_chart(curve, settings, file.name), figure))
    say(tracking.summary(curve, settings))
