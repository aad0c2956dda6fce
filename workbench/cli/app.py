"""The table of commands, and how a failure ends one."""

import io
import signal
import sys
from collections.abc import Iterable
from pathlib import Path
from pkgutil import resolve_name
from typing import Annotated, NoReturn

import typer

from workbench import __version__
from workbench.cli.faults import explain_fault
from workbench.cli.terminal import say
from workbench.cli.windows import Windows
from workbench.core.errors import PhonotopeError

COMMANDS: dict[str, str] = {
    "open": "opening:open_window",
    "example": "example:example",
    "inspect": "inspecting:inspect",
    "describe": "index_commands:describe",
    "check": "index_commands:check",
    "search": "index_commands:search",
    "features": "features:features",
    "train": "training:train",
    "evaluate": "training:evaluate",
    "annotate": "annotating:annotate",
    "measure": "measuring:measure",
    "convert": "converting:convert",
    "align": "aligning:align",
    "review": "reviewing:review",
    "vowels": "vowels:vowels",
    "track": "tracking:track",
    "report": "reporting:report",
    "compare": "comparing:compare",
    "sweep": "exploring:sweep",
    "variations": "exploring:variations",
    "atlas": "atlas:atlas",
    "inside": "inside:inside",
    "banks": "banks:banks",
    "heads": "attention:heads",
    "verify": "attention:verify",
    "speech-model": "attention:speech_model",
    "shape": "shapes:shape",
    "similar": "shapes:similar",
    "generate": "exploring:generate",
    "selftest": "selftest:selftest",
}
"""Each command's module and function. Only the one that is asked for is loaded."""


def application(names: Iterable[str] = COMMANDS) -> typer.Typer:
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback(invoke_without_command=True)(_options)
    for name in names:
        app.command(name)(resolve_name(f"workbench.cli.{COMMANDS[name]}"))
    return app


def _options(version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False) -> None:
    """See the shape of speech. With no command, or with only a recording or folder, the window opens."""
    if version:
        print(f"Phonotope {__version__}")
        raise typer.Exit


def run(windows: Windows) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # A legacy console cannot print IPA.
    # Ending by an exception lets temporary files and workers be cleared away.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        arguments = _with_default_command(sys.argv[1:])
        application(_commands_needed(arguments[0]))(arguments, prog_name="phonotope", obj=windows)
    except PhonotopeError as error:
        _fail(str(error))
    except OSError as error:
        _fail(
            f"{error.filename}: {error.strerror.lower()}" if error.filename and error.strerror else str(error)
        )
    except MemoryError:
        _fail("Phonotope ran out of memory. Close other programs, or work on a part of the corpus.")
    except Exception as error:
        _fail(explain_fault(error))


def _fail(message: str) -> NoReturn:
    say(f"Error: {message}")
    sys.exit(1)


def _with_default_command(arguments: list[str]) -> list[str]:
    match arguments:
        case []:
            return ["open"]
        case [word] if word not in COMMANDS and not word.startswith("-") and _could_be_path(word):
            return ["open", word]
    return arguments


def _commands_needed(first_word: str) -> Iterable[str]:
    """The help lists every command, and a mistyped one is compared with them all."""
    if first_word == "--version":
        return []
    return [first_word] if first_word in COMMANDS else COMMANDS


def _could_be_path(word: str) -> bool:
    """A bare word that names no file is more likely a mistyped command."""
    return not word.isalpha() or Path(word).exists()
