"""The command that converts annotations."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from workbench.cli.terminal import say, say_if_kept
from workbench.core.errors import FileError
from workbench.formats.audio import Sound
from workbench.workflows.converting import plan_conversion


def convert(
    source: Annotated[
        Path, Argument(metavar="IN", help="A TextGrid, or ELAN, TIMIT, HTK, ESPS, Audacity or CSV labels.")
    ],
    target: Annotated[
        Path, Argument(metavar="OUT", help="A name that ends in .TextGrid, .eaf, .txt (Audacity) or .csv.")
    ],
    sound: Annotated[
        Path | None, Option("--sound", metavar="FILE", help="The recording, if it does not lie beside IN.")
    ] = None,
    lossless: Annotated[bool, Option("--lossless", help="Write nothing if anything would be lost.")] = False,
) -> None:
    """Convert an annotation, saying first what the new format cannot hold."""
    if sound:
        Sound(sound).close()  # One that was asked for must be readable.
    conversion = plan_conversion(source, target, sound)
    for problem in conversion.problems:
        say(f"Warning: {problem}")
    if conversion.losses:
        say(f"Warning: {target} cannot hold the following, which only {source} will have:")
        for loss in conversion.losses:
            say(f"  - {loss}")
    if lossless and (conversion.losses or conversion.problems):
        raise FileError(target, "not written, because of --lossless")
    say_if_kept(target, conversion.write())
    say(f"Wrote {target} ({conversion.format}).")
