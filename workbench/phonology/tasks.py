"""A task says which tokens count, and which class each belongs to."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

from workbench.core.errors import PhonotopeError
from workbench.phonology.alphabets import Alphabet
from workbench.phonology.phones import Phone, read_phone

TASK_FORMAT = 1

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


RULES = {
    "voicing": Rule("Voiced or voiceless: all consonants", ("voiced", "voiceless"), _voicing),
    "voicing-topcap": Rule(
        "Voiced or voiceless: the 13 phones of TopCap", ("voiced", "voiceless"), _topcap_voicing
    ),
    "vowel-consonant": Rule(
        "Vowel or consonant", ("consonant", "vowel"), lambda phone: "vowel" if phone.is_vowel else "consonant"
    ),
    "phone": Rule("Which phone", (), lambda phone: phone.spelling),
}


def plain_label(label: str) -> str:
    """Labels that look the same are the same."""
    return unicodedata.normalize("NFC", label.strip())


@dataclass(frozen=True)
class Task:
    """One of the built-in `RULES` by name or, if `labels` is given, the user's own classes."""

    name: str
    labels: dict[str, list[str]] | None = None
    """The labels of each class."""
    tier: str | None = None
    """The tier that holds the tokens, if it is not the phone tier."""

    def __post_init__(self) -> None:
        if self.labels is None and self.name not in RULES:
            raise PhonotopeError(f"There is no task '{self.name}'. Choose from {', '.join(RULES)}.")

    @property
    def classes(self) -> tuple[str, ...]:
        """The classes that must have tokens."""
        return RULES[self.name].classes if self.labels is None else tuple(self.labels)

    def class_of(self, label: str, alphabet: Alphabet) -> str | None:
        if self.labels is not None:
            return self._class_by_label.get(plain_label(label))
        phone = read_phone(label, alphabet)
        return RULES[self.name].class_of(phone) if phone else None

    @cached_property
    def _class_by_label(self) -> dict[str, str]:
        return {plain_label(label): name for name, own in (self.labels or {}).items() for label in own}

    def to_json(self) -> dict[str, Any]:
        return {"phonotope_task": TASK_FORMAT, "name": self.name, "tier": self.tier, "classes": self.labels}

    @classmethod
    def from_json(cls, stored: object) -> Self:
        match stored:
            case {"phonotope_task": int(version)} if version > TASK_FORMAT:
                raise PhonotopeError("the task was saved by a newer Phonotope; update to open it")
            case {"phonotope_task": 1, **fields}:
                name, labels, tier = map(fields.get, ("name", "classes", "tier"))
                if not isinstance(name, str) or not isinstance(tier, str | None):
                    raise PhonotopeError("the task's 'name' and 'tier' must be text in double quotes")
                if not isinstance(labels, dict | None):
                    raise PhonotopeError("the task's 'classes' must give each class's name and labels")
                _check_classes(labels or {})
                return cls(name, labels, tier)
        raise PhonotopeError('not a task saved by Phonotope: it lacks "phonotope_task": 1')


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
