"""A task says which tokens count, and which class each belongs to."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

from workbench.core.errors import PhonotopeError
from workbench.core.wording import in_prose
from workbench.phonology.alphabets import Alphabet
from workbench.phonology.classes import class_test
from workbench.phonology.phones import Phone, is_pause, read_phone

TASK_FORMAT = 2

Search = dict[str, Any]
"""A query of the corpus, as it is saved."""

_FORMAT_2 = ("features", "searches", "within", "table")

_TOPCAP_PHONES = {
    "voiced": {"v", "l", "ŋ", "m", "n", "j", "ʒ"},
    "voiceless": {"f", "θ", "t", "s", "k", "tʃ"},
}


def _voicing(phone: Phone) -> str | None:
    if phone.is_vowel or phone.voiced is None:
        return None
    return "voiced" if phone.voiced else "voiceless"


def _topcap_voicing(phone: Phone) -> str | None:
    voicing = _voicing(phone)
    return voicing if voicing and phone.letters in _TOPCAP_PHONES[voicing] else None


class Rule(NamedTuple):
    title: str
    classes: tuple[str, ...]
    """Empty if the corpus decides."""
    class_of: Callable[[Phone], str | None]
    aim: str
    """What follows "The task was to" in a methods paragraph."""


RULES = {
    "voicing": Rule(
        "Voiced or voiceless: all consonants",
        ("voiced", "voiceless"),
        _voicing,
        "tell voiced from voiceless consonants",
    ),
    "voicing-topcap": Rule(
        "Voiced or voiceless: the 13 phones of TopCap",
        ("voiced", "voiceless"),
        _topcap_voicing,
        "tell voiced from voiceless consonants among the 13 phones of TopCap",
    ),
    "vowel-consonant": Rule(
        "Vowel or consonant",
        ("consonant", "vowel"),
        lambda phone: "vowel" if phone.is_vowel else "consonant",
        "tell vowels from consonants",
    ),
    "phone": Rule("Which phone", (), lambda phone: phone.spelling, "identify each phone"),
}


def plain_label(label: str) -> str:
    """Labels that look the same are the same."""
    return unicodedata.normalize("NFC", label.strip())


@dataclass(frozen=True)
class Task:
    """One of the built-in `RULES` by name, or classes of the user's by `labels`, `features` or `searches`."""

    name: str
    labels: dict[str, list[str]] | None = None
    """The labels of each class."""
    tier: str | None = None
    """The tier that holds the tokens, if it is not the phone tier. With `table`, its column."""
    features: dict[str, str] | None = None
    """Each class in phonetic terms, such as "voiced fricative"."""
    searches: dict[str, Search] | None = None
    """The search that finds each class."""
    within: Search | None = None
    """Only the hits of this search count."""
    table: str | None = None
    """The file that labels whole recordings, relative to the corpus."""

    def __post_init__(self) -> None:
        if self.is_built_in and self.name not in RULES:
            raise PhonotopeError(f"There is no task '{self.name}'. Choose from {', '.join(RULES)}.")
        if sum(each is not None for each in (self.labels, self.features, self.searches)) > 1:
            raise PhonotopeError("a task may have only one of 'classes', 'features' and 'searches'")
        if self.table and (not self.tier or self.labels is None or self.within):
            raise PhonotopeError(
                "a task with a 'table' needs 'classes' and a column as 'tier', and no search"
            )
        for description in (self.features or {}).values():
            class_test(description)

    @property
    def is_built_in(self) -> bool:
        return self.labels is None and self.features is None and self.searches is None

    @property
    def classes(self) -> tuple[str, ...]:
        """The classes that must have tokens."""
        if self.is_built_in:
            return RULES[self.name].classes
        return tuple(self.labels or self.features or self.searches or ())

    @property
    def description(self) -> str:
        """How tokens get their classes, as a sentence."""
        if self.table:
            return f"Whole recordings were classed by the column '{self.tier}' of {self.table}."
        if self.is_built_in:
            aim = RULES[self.name].aim
        else:
            meanings = (
                {name: f"labelled {in_prose(own, 'or')}" for name, own in (self.labels or {}).items()}
                | (self.features or {})
                | {name: search_in_words(search) for name, search in (self.searches or {}).items()}
            )
            classes = [f"“{name}”" + f" ({own})" * (name != own) for name, own in meanings.items()]
            aim = f"tell apart the classes {in_prose(classes)}"
        among = f", among the hits of a search ({search_in_words(self.within)})" if self.within else ""
        return f"The task was to {aim}{among}."

    def classes_fitting(self, label: str, alphabet: Alphabet) -> list[str]:
        """Phonetic features may overlap. A search needs more than the label, so none of its classes fits."""
        phone = read_phone(label, alphabet)
        if self.features is not None:
            return [name for name, own in self.features.items() if class_test(own)(phone, is_pause(label))]
        if self.is_built_in:
            name = RULES[self.name].class_of(phone) if phone else None
        else:
            name = self._class_by_label.get(plain_label(label))
        return [] if name is None else [name]

    def class_of(self, label: str, alphabet: Alphabet) -> str | None:
        fitting = self.classes_fitting(label, alphabet)
        return fitting[0] if len(fitting) == 1 else None

    @cached_property
    def _class_by_label(self) -> dict[str, str]:
        return {plain_label(label): name for name, own in (self.labels or {}).items() for label in own}

    def to_json(self) -> dict[str, Any]:
        """In the oldest format that can hold the task, so that colleagues need not update to open it."""
        later = {name: value for name in _FORMAT_2 if (value := getattr(self, name)) is not None}
        first = {"name": self.name, "tier": self.tier, "classes": self.labels}
        return {"phonotope_task": TASK_FORMAT if later else 1, **first, **later}

    @classmethod
    def from_json(cls, stored: object) -> Self:
        match stored:
            case {"phonotope_task": int(version)} if version > TASK_FORMAT:
                raise PhonotopeError("the task was saved by a newer Phonotope; update to open it")
            case {"phonotope_task": 1 | 2, **fields}:
                name, labels, tier = map(fields.get, ("name", "classes", "tier"))
                if not isinstance(name, str) or not isinstance(tier, str | None):
                    raise PhonotopeError("the task's 'name' and 'tier' must be text in double quotes")
                if not isinstance(labels, dict | None):
                    raise PhonotopeError("the task's 'classes' must give each class's name and labels")
                _check_classes(labels or {})
                later: dict[str, Any] = {key: fields.get(key) for key in _FORMAT_2}
                _check_later_fields(**later)
                return cls(name, labels, tier, **later)
        raise PhonotopeError('not a task saved by Phonotope: it lacks "phonotope_task": 1 or 2')


def search_in_words(search: Search) -> str:
    return ", ".join(f"{field}: {value}" for field, value in search.items() if value) or "every label"


def _check_later_fields(features: object, searches: object, within: object, table: object) -> None:
    for field, classes, kind in (("features", features, str), ("searches", searches, dict)):
        if classes is not None and not (
            isinstance(classes, dict)
            and all(name.strip() and isinstance(each, kind) for name, each in classes.items())
        ):
            raise PhonotopeError(f"the task's '{field}' must give each class's name and what it holds")
    if not isinstance(within, dict | None) or not isinstance(table, str | None):
        raise PhonotopeError("the task's 'within' must be a search, and its 'table' a file's name")


def _check_classes(labels: dict[str, Any]) -> None:
    owners: dict[str, str] = {}
    for name, own in labels.items():
        if not isinstance(own, list) or not all(isinstance(label, str) for label in own):
            raise PhonotopeError(f"the labels of '{name}' must be a list of texts in double quotes")
        if not name.strip():
            raise PhonotopeError("a class has no name")
        for label in own:
            if (owner := owners.setdefault(plain_label(label), name)) != name:
                raise PhonotopeError(f"the label '{label}' is in both '{owner}' and '{name}'")
