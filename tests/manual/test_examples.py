"""Every example in a code block is run, in this process and in the order of its page."""

import csv
import importlib.util
import json
import shutil
import signal
import sys
from pathlib import Path

import pytest
import typer

from tests.manual.pages import PAGES, ROOT, blocks, command_lines
from tests.manual.stage import PLACEHOLDERS, lay_out
from tests.workflows.stand_ins import InlineWorkers, use_quick_learner
from workbench.cli.app import application, run
from workbench.cli.windows import Windows
from workbench.core.folders import HOME_VARIABLE
from workbench.core.log import DEBUG_VARIABLE
from workbench.learning.networks.catalogue import NETWORKS
from workbench.workflows import compute

ONLY_PARSED = {
    "a cluster": ("--scheduler", "dask_jobqueue"),
    "the Montreal Forced Aligner": ("--mfa",),
    "PyTorch": ("phonotope banks", *(f"--learner {name}" for name in NETWORKS)),
    "a speech model": ("attention", "phonotope heads", "phonotope verify", "phonotope speech-model"),
}
"""Words that show an example to need more than the standard installation."""


def is_only_parsed(example):
    return any(sign in example for signs in ONLY_PARSED.values() for sign in signs)


@pytest.fixture(scope="module")
def stage(tmp_path_factory):
    lay_out(folder := tmp_path_factory.mktemp("stage"))
    return folder


@pytest.fixture(autouse=True)
def on_stage(stage, tmp_path, monkeypatch):
    """Each page has files of its own, and all share one cache."""
    monkeypatch.chdir(shutil.copytree(stage, tmp_path / "stage"))
    monkeypatch.setenv(HOME_VARIABLE, str(stage.parent / "shared home"))
    monkeypatch.setenv(DEBUG_VARIABLE, "1")
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
    monkeypatch.setattr(compute, "WorkerPool", InlineWorkers)
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    use_quick_learner(monkeypatch)


def pages_with(examples):
    return [name for name, page in PAGES.items() if examples(page)]


def accept_all(queue):
    """The reader's part, between writing a queue and handing it back."""
    rows = list(csv.DictReader(queue.read_text("utf-8-sig").splitlines()))
    with queue.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(row | {"decision": "accept"} for row in rows)


def check_other_program(words):
    """Benchmarks and builds take minutes, so it is enough that they are there."""
    if "python" in words:
        assert importlib.util.find_spec(words[words.index("-m") + 1])
    elif words[0] == "bash":
        assert (ROOT / words[1]).is_file()
    else:
        assert words[0] in ("dask", "pip", "uv", "sudo"), "mark what is no command as ```text"


@pytest.mark.parametrize("name", pages_with(command_lines))
def test_the_commands_of_a_page_succeed(name, monkeypatch, capfd):
    for words in command_lines(PAGES[name]):
        arguments = [PLACEHOLDERS.get(word, word) for word in words[1:]]
        if "--decisions" in words:
            accept_all(Path(words[words.index("--decisions") + 1]))
        if words[0] != "phonotope":
            check_other_program(words)
        elif is_only_parsed(" ".join(words)):
            typer.main.get_command(application()).commands[words[1]].make_context(words[1], arguments[1:])
        else:
            monkeypatch.setattr(sys, "argv", ["phonotope", *arguments])
            with pytest.raises(SystemExit) as ending:
                run(Windows(print, str))
            assert ending.value.code == 0, f"{words}\n{capfd.readouterr().err}"
            assert "-o" not in words or Path(arguments[arguments.index("-o") + 1]).exists()


@pytest.mark.parametrize("name", pages_with(lambda page: blocks(page, "python")))
def test_the_python_of_a_page_runs(name):
    variables = {}
    for source in blocks(PAGES[name], "python"):
        code = compile(source, name, "exec")
        if not is_only_parsed(source):
            exec(code, variables)
            assert len(variables) > 1


@pytest.mark.parametrize("name", pages_with(lambda page: blocks(page, "json")))
def test_the_task_files_of_a_page_are_accepted(name):
    for source in blocks(PAGES[name], "json"):
        Path("task.json").write_text(source, "utf-8")
        application()(
            ["features", "corpus", "--task=task.json", "--set=acoustic", "-o", "out.csv"],
            standalone_mode=False,
        )
        assert all(
            f",{each}," in Path("out.csv").read_text("utf-8") for each in json.loads(source)["classes"]
        )
