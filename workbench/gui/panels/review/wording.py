"""What the queue says of a token."""

from workbench.workflows.review.queue import Entry

COLUMNS = {
    "Label": 88,
    "Model says": 78,
    "Confidence": 84,
    "Why, or your decision": 194,
    "Recording": 200,
}
NUMBERED_CLASSES = 9

_UNSURE_BELOW = 0.9
_RIVAL = "The model was trained on this token, so this is what it said before it had heard the speaker.\n"


def _standing(entry: Entry) -> str:
    if entry.decision:
        return f"{entry.decision} ({entry.status})" if entry.is_decided else "skipped"
    is_unsure = entry.confidence is not None and entry.confidence < _UNSURE_BELOW
    return "disputed" if entry.is_disputed else "unsure" * is_unsure


def cells(entry: Entry) -> list[str]:
    is_own_class = entry.label_class in (None, entry.label)
    return [
        entry.label if is_own_class else f"{entry.label} ({entry.label_class})",
        entry.prediction,
        # A model is never certain.
        "" if entry.confidence is None else f"{min(entry.confidence, 0.999):.1%}",
        _standing(entry),
        entry.recording.name,
    ]


def about(entry: Entry | None) -> str:
    """What its row has no room for, in whole lines."""
    if entry is None:
        return ""
    place, (label, prediction, *_) = f"{entry.recording.name} at {entry.span[0]:.2f} s", cells(entry)
    return f"{place}: {label}. The model says {prediction}.\n" + (_RIVAL if entry.rival else "")


def class_keys(entry: Entry) -> str:
    numbered = enumerate(entry.run.classes[:NUMBERED_CLASSES], 1)
    return "Correct at once:   " + "    ".join(
        f"{number}\N{NO-BREAK SPACE}{name}" for number, name in numbered
    )
