"""The changes that the wizard makes to a task."""

from collections.abc import Iterable
from dataclasses import replace

from workbench.core.errors import PhonotopeError
from workbench.core.wording import listed
from workbench.phonology.tasks import Search, Task, plain_label
from workbench.workspace.classifying.census import LabelRow

_MOST_NAME_LETTERS = 60


def _name_for(classes: Iterable[str]) -> str:
    """Until the task is saved under a name of its own."""
    names = sorted(classes)
    name = "-".join(names)
    return name if 1 < len(names) <= 3 and len(name) <= _MOST_NAME_LETTERS else "class"


def _with_labels(task: Task, class_of: dict[str, str]) -> Task:
    classes: dict[str, list[str]] = {}
    for label, name in class_of.items():
        if name:
            classes.setdefault(name, []).append(label)
    is_named = not task.is_built_in and task.name != _name_for(task.classes)
    name = task.name if is_named else _name_for(classes)
    return replace(task, name=name, labels=classes, features=None, searches=None)


def _classes_by_label(task: Task, rows: list[LabelRow]) -> dict[str, str]:
    """A saved task may list labels that this corpus lacks, and they stay in it."""
    if task.labels is not None:
        return {plain_label(label): name for name, own in task.labels.items() for label in own}
    return {row.label: row.class_name for row in rows if row.class_name}


def without_classes() -> Task:
    return Task(_name_for(()), {})


def reclassified(task: Task, rows: list[LabelRow], labels: list[str], class_name: str) -> Task:
    """The user's own task: as the given one, but with some labels in another class or in none."""
    return _with_labels(task, _classes_by_label(task, rows) | dict.fromkeys(labels, plain_label(class_name)))


def renamed(task: Task, rows: list[LabelRow], old: str, new: str) -> Task:
    """Giving a class the name of another joins the two."""
    labels = [label for label, name in _classes_by_label(task, rows).items() if name == old]
    return reclassified(task, rows, labels, new)


def by_features(task: Task, descriptions: Iterable[str]) -> Task:
    """A class for each description, such as "voiced stop", and named after it."""
    classes = {name: name for each in descriptions if (name := " ".join(each.split()).strip(", "))}
    return Task(_name_for(classes), tier=task.tier, features=classes, within=task.within)


def by_searches(task: Task, searches: dict[str, Search]) -> Task:
    tiers = {str(search.get("tier") or "") for search in (*searches.values(), *filter(None, [task.within]))}
    if len(tiers) > 1:
        names = listed(sorted(tier or "the phone tier" for tier in tiers))
        raise PhonotopeError(f"The searches must be of one tier, but these are of {names}.")
    tier = tiers.pop() or None if tiers else task.tier
    return Task(_name_for(searches), tier=tier, searches=searches, within=task.within)


def limited_to(task: Task, search: Search | None) -> Task:
    """The task among the hits of a search, on that search's tier."""
    if search is None:
        return replace(task, within=None)
    return replace(task, within=search, tier=str(search.get("tier") or "") or None)


def named_as(task: Task, name: str) -> Task:
    """A built-in rule is known by its name, and so keeps it."""
    return task if task.is_built_in else replace(task, name=name)
