"""Links lead somewhere, and the commands and options that the pages name exist."""

import re
import tomllib

import pytest
import typer

from tests.manual.pages import PAGES, ROOT, code_spans
from workbench.cli.app import COMMANDS, application
from workbench.workflows.manual import Manual

MOST_PICTURE_BYTES = 700_000


def files_linked_from(name):
    links = [link.partition("#") for link in PAGES[name].links if "://" not in link]
    return [
        (((ROOT / name).parent / (file or PAGES[name].name)).resolve(), anchor) for file, _, anchor in links
    ]


@pytest.mark.parametrize("name", PAGES)
def test_links_and_pictures_resolve(name):
    for file, anchor in files_linked_from(name):
        assert file.is_file()
        if name.startswith("docs/"):
            assert file.is_relative_to(ROOT / "docs"), "only that folder is installed"
        if anchor:
            assert anchor in [each.anchor for each in PAGES[file.relative_to(ROOT).as_posix()].sections], file


def test_the_index_reaches_every_page():
    assert {f"docs/{name}" for name in Manual().pages} == {name for name in PAGES if name.startswith("docs/")}


def test_the_pictures_are_all_used_and_small():
    pictures = set(ROOT.glob("docs/**/*.png"))
    assert pictures <= {file for name in PAGES for file, _ in files_linked_from(name)}
    assert sum(picture.stat().st_size for picture in pictures) < MOST_PICTURE_BYTES


def test_every_command_is_on_the_page_of_commands():
    named = {span.split()[0] for span in code_spans(PAGES["docs/commands.md"])}
    assert set(COMMANDS) - named == set()


@pytest.mark.parametrize("name", PAGES)
def test_commands_and_options_in_running_text_exist(name):
    options = {
        title: {"--help", *(flag for each in command.params for flag in each.opts + each.secondary_opts)}
        for title, command in typer.main.get_command(application()).commands.items()
    }
    any_option = {"--version", "--protocol", "--peers"}.union(*options.values())  # Two of other programs.
    for span in code_spans(PAGES[name]):
        flags = set(re.findall(r"(?<!\S)--?[a-z][a-z0-9-]*", span))
        if command := re.match(r"phonotope ([a-z]+)", span):
            assert flags <= options[command[1]], span
        elif span.startswith("--"):
            assert flags <= any_option, span


def test_a_search_puts_headings_first_and_needs_every_word():
    manual = Manual()
    assert manual.search("reading BARCODE")[0].address == "shapes.md#reading-a-barcode"
    assert manual.search("barcode zzzz") == manual.search(" ") == []


def test_the_citation_is_of_this_version():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    assert f"\nversion: {version}\n" in (ROOT / "CITATION.cff").read_text("utf-8")
