"""A task by its name, or as a file."""

import json
from dataclasses import replace
from pathlib import Path

from workbench.core.errors import FileError, PhonotopeError, naming
from workbench.phonology.tasks import RULES, Task
from workbench.workflows.writing.outputs import writing_output

_MAX_TASK_BYTES = 10_000_000


def open_task(name_or_path: str | Path, tier: str | None = None) -> Task:
    """A built-in task or one saved from the wizard, optionally on another tier."""
    if name_or_path in RULES:
        return Task(str(name_or_path), tier=tier)
    path = Path(name_or_path)
    if not path.is_file():
        raise PhonotopeError(f"'{path}' is neither a task file nor one of {', '.join(RULES)}.")
    with naming(path, "read"), path.open("rb") as file:
        content = file.read(_MAX_TASK_BYTES)
    try:
        task = Task.from_json(json.loads(content))
    except (ValueError, RecursionError) as error:
        raise FileError(path, f"not a task saved by Phonotope ({error})") from error
    except PhonotopeError as error:
        raise FileError(path, str(error)) from error
    return on_tier(task, tier)


def on_tier(task: Task, tier: str | None) -> Task:
    """The task on another tier, if one is given. That tier then takes the place of a table."""
    return replace(task, tier=tier, table=None) if tier else task


def task_bytes(task: Task) -> bytes:
    return json.dumps(task.to_json(), ensure_ascii=False, indent=2).encode()


def save_task(task: Task, path: Path) -> None:
    with writing_output(path) as output:
        output.file.write(task_bytes(task))
