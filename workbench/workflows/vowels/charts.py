"""Pictures of the templates, of a token's signature and of the learning curve."""

import numpy as np

from workbench.core.charts import Axis, Chart, Groups, Ink, Line, Mark, Points, Segments, Texts
from workbench.learning.vowels.code import F1, F2
from workbench.learning.vowels.curve import Curve
from workbench.learning.vowels.recogniser import Rows
from workbench.workflows.atlas.token_marks import shared_axes
from workbench.workflows.vowels.suggesting import Suggestions

_MOST_POINTS = 5000
_STRAY_SHARE = 0.005
_RIVALS = 4
_METHODS = {"modules": "modules", "signatures": "signatures", "nearest": "nearest neighbour"}


def shown_rows(made: Suggestions) -> Rows:
    """The tokens that the first mark of `templates_chart` shows: all, or evenly many."""
    others = np.setdiff1d(made.wanted, made.examples)
    return others[:: 1 + len(others) // _MOST_POINTS]


def templates_chart(made: Suggestions) -> Chart:
    """Its marks are the suggested tokens, then the examples, then the templates."""
    hertz, rows, recogniser = 2 ** made.space.vowels[:, [F2, F1]], shown_rows(made), made.recogniser
    templates = 2 ** np.vstack(recogniser.templates)[:, [F2, F1]]
    lowest, highest = (2 ** np.vstack(recogniser.transformed)[:, end, [F2, F1]] for end in (0, -1))
    names = [name for name, own in zip(made.names, recogniser.templates, strict=True) for _ in own]

    def points(rows: Rows, classes: Rows, *, are_examples: bool) -> Points:
        return Points(
            hertz[rows, 0],
            hertz[rows, 1],
            Groups(made.names, classes[rows], "vowel"),
            sizes=13 if are_examples else None,
            hollow=are_examples,
            opacity=1 if are_examples else 0.55,
            labels=[f"{made.names[classes[row]]}: {_place(made, row)}" for row in rows],
        )

    unit = "Hz, in the average voice" if recogniser.is_one_voice else "Hz"
    x, y = (Axis(f"{name} ({unit})", reversed=True) for name in ("F2", "F1"))
    marks: list[Mark] = [
        points(rows, made.best, are_examples=False),
        points(made.examples, made.known, are_examples=True),
        Segments(lowest[:, 0], lowest[:, 1], highest[:, 0], highest[:, 1], colour=Ink.FAINT),
        Texts(templates[:, 0], templates[:, 1], names, size=18),
    ]
    shown = [hertz[rows], hertz[made.examples], templates]
    return Chart("Templates", marks, *shared_axes(x, y, shown, _STRAY_SHARE), legend=False)


def signature_chart(made: Suggestions, row: int) -> Chart:
    """For the modules that answer most, the distribution of the best template's dot products."""
    code = made.recogniser.encode(made.space.vowels[[row]])
    products = [module.dot_products(code)[0] for module in made.recogniser.modules]
    best = [np.sort(each[each.max(axis=1).argmax()]) for each in products]
    shares = np.repeat(np.linspace(0, 100, len(best[0]) + 1), 2)[1:-1]
    lines = [
        Line(np.repeat(best[number], 2), shares, name=made.names[number], colour=number)
        for number in sorted(range(len(best)), key=lambda number: -best[number][-1])[:_RIVALS]
    ]
    x, y = Axis("Likeness (dot product)"), Axis("Shifts at or below (%)", (0, 100))
    return Chart(f"Signature: {_place(made, row)}", lines, x, y)


def curve_chart(curve: Curve) -> Chart:
    """The band spans the middle eight of ten random choices of examples."""
    lines = []
    for method, accuracies in curve.accuracies.items():
        low, high = np.percentile(100 * accuracies, [10, 90], axis=0)
        places, means = np.arange(len(curve.sizes)), 100 * accuracies.mean(axis=0)
        is_baseline = method == "nearest"
        lines.append(Line(places, means, low, high, dashed=is_baseline, markers=True, name=_METHODS[method]))
    tested_on = "other speakers" if curve.is_by_speaker else "the same speaker"
    x = Axis("Examples of each vowel", categories=list(map(str, curve.sizes)))
    return Chart(f"Learning curve, on {tested_on}", lines, x, Axis("Correct (%)"))


def least_sure(made: Suggestions) -> int:
    rows = made.wanted if len(made.wanted) else made.examples
    return int(rows[made.confidence[rows].argmin()])


def _place(made: Suggestions, row: int) -> str:
    token = made.tokens[row]
    return f"{token.recording.sound.stem} at {token.start_s:.2f} s"
