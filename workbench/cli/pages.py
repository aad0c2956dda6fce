"""The options of a command that writes pages of figures, each with its own controls."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, TypeVar

from typer import Option

from workbench.cli.options import split_names
from workbench.core.errors import PhonotopeError
from workbench.core.parameters import Choice, Parameters, as_typed
from workbench.formats.figures import FIGURE_KINDS

_FORMATS = [kind[1:] for kind in FIGURE_KINDS]

_Page = TypeVar("_Page", bound=Parameters)

Folder = Annotated[Path, Option("--output", "-o", metavar="DIR", help="The folder for the figures.")]
Formats = Annotated[
    list[str] | None,
    Option("--format", metavar="FORMATS", help=f"Any of {', '.join(_FORMATS)}; by default pdf and csv."),
]
SetName = Annotated[
    str | None, Option("--set", metavar="SET", help="The feature set; short for --param features=SET.")
]


def page_option(pages: Mapping[str, Parameters]) -> Any:
    return Option("--page", metavar="PAGES", help=f"Only some of {', '.join(pages)}.")


def param_option(pages: Mapping[str, Parameters]) -> Any:
    def controls(page: Parameters) -> str:
        return ", ".join(
            f"{name}=" + (" or ".join(each.options) if isinstance(each, Choice) else as_typed(each.default))
            for name, each in page.declared().items()
        )

    listing = " ".join(f"For {name}: {controls(page)}." for name, page in pages.items())
    purpose = "Set a control on every page that has it, or on one as PAGE.NAME=VALUE."
    return Option("--param", metavar="NAME=VALUE", help=f"{purpose} {listing}")


def chosen_pages(
    pages: Mapping[str, _Page], names: list[str] | None, set_name: str | None, changes: list[str] | None
) -> list[_Page]:
    chosen = {name: pages[name] for name in _names(names, pages, "page") or pages}
    for change in [*([f"features={set_name}"] if set_name else []), *(changes or [])]:
        chosen |= _changed(chosen, change)
    return list(chosen.values())


def chosen_kinds(formats: list[str] | None) -> list[str]:
    return [f".{name}" for name in _names(formats, _FORMATS, "format") or ("pdf", "csv")]


def _names(arguments: list[str] | None, known: Collection[str], kind: str) -> list[str]:
    names = split_names(arguments)
    for name in names:
        if name not in known:
            raise PhonotopeError(f"There is no {kind} '{name}'. Choose from {', '.join(known)}.")
    return list(dict.fromkeys(names))


def _changed(pages: Mapping[str, _Page], change: str) -> dict[str, _Page]:
    """A value need only suit one of the pages that have the control: vowels have no colour by class."""
    target, has_value, text = map(str.strip, change.partition("="))
    wanted, _, name = target.rpartition(".")
    controls = {
        page_name: page.declared()[name]
        for page_name, page in pages.items()
        if name in page.declared() and wanted in ("", page_name)
    }
    if not (has_value and controls):
        known = ", ".join(f"{own}.{each}" for own, page in pages.items() for each in page.declared())
        raise PhonotopeError(f"--param needs NAME=VALUE with one of {known}, not '{change}'.")
    values = {page: each.read(text) for page, each in controls.items() if each.accepts(each.read(text))}
    if not values:
        raise PhonotopeError(f"{name} must be {next(iter(controls.values())).allowed}, not '{text}'.")
    return {page: replace(pages[page], **{name: value}) for page, value in values.items()}
