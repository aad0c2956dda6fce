"""The standings as a table, as charts and in words."""

import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from workbench.core.charts import Axis, Chart, Ink, Points, Segments
from workbench.core.wording import counted, percent
from workbench.learning.networks.design import LEARNED
from workbench.learning.repeats import Estimate
from workbench.workflows.banks.plan import ALL_DATA, ENTRANTS
from workbench.workflows.banks.standings import FEWEST_SPEAKERS, FEWEST_TOKENS, Cell, Condition, Standings
from workbench.workflows.writing.tables import write_rows

Record = dict[str, str | int | float | None]


def table(standings: Standings, *, as_gains: bool = False) -> list[list[str]]:
    """A heading, a row for each entrant in per cent, and what each column was scored on."""
    conditions, figure = standings.conditions, standings.gain if as_gains else standings.accuracy
    return [
        ["First layer", *(each.title for each in conditions)],
        *(
            [ENTRANTS[name].title, *(_written(figure(Cell(name, each)), as_gains) for each in conditions)]
            for name in standings.plan.entrants
        ),
        ["Tokens scored", *(f"{each.tokens.sum():,}" for each in conditions)],
        ["Coverage", *(percent(each.coverage) for each in conditions)],
    ]


def _written(found: Estimate | None, signed: bool) -> str:
    if found is None:
        return ""
    margin = "" if found.margin is None else f" ± {100 * found.margin:.1f}"
    return f"{100 * found.mean:{'+' if signed else ''}.1f}{margin}"


def method(standings: Standings) -> str:
    effort, unheard = standings.plan.effort, len(standings.conditions[0].tokens)
    spread = (
        f", ± half the 95% interval over {'seeds and speakers' if effort.seeds > 1 else 'speakers alone'}"
    )
    return (
        f"Trained on {counted(standings.learned_tokens, 'token')}"
        f" of {counted(standings.learned_speakers, 'speaker')} in {len(standings.classes)} classes,"
        f" {'noisy copies included' if effort.learn_noise else 'without added noise'}, for"
        f" {counted(effort.epochs, 'pass', 'passes')}; scored on {counted(unheard, 'other speaker')}."
        f" Figures are per cent correct: the mean of {counted(effort.seeds, 'seed')}"
        f"{spread if any(each.can_rank for each in standings.conditions) else ''}."
    )


def verdict(standings: Standings, condition: Condition) -> str:
    """How the best fixed layer stands to the ordinary network. Empty until both are known."""
    if not (best := standings.best_fixed(condition)) or not (gain := standings.gain(best)):
        return ""
    if not condition.can_rank:
        return _too_few(condition)
    words = f"{condition.title}: the best fixed layer is {ENTRANTS[best.entrant].title}."
    words += f" Against learned filters: {_judged(gain)}."
    if condition.share < ALL_DATA and (far := standings.gain(best, Cell(LEARNED, standings.conditions[0]))):
        words += f" Against those given all the data: {_judged(far)}."
    if standings.plan.effort.seeds == 1:
        words += " Each was trained once, and another seed may change that."
    return words


def _too_few(condition: Condition) -> str:
    tokens, speakers = int(condition.tokens.sum()), len(condition.tokens)
    return (
        f"{condition.title}: with only {counted(tokens, 'token')} of {counted(speakers, 'speaker')}"
        " scored, the figures cannot rank the layers or show that they are alike. One token is worth"
        f" {100 / tokens:.1f} points. Intervals and a verdict need {FEWEST_TOKENS} tokens of"
        f" {FEWEST_SPEAKERS} held-out speakers."
    )


def _judged(gain: Estimate) -> str:
    clear = "clearly better" if gain.mean > 0 else "clearly worse"
    return f"{_written(gain, signed=True)} points, {clear if gain.is_clear else 'within chance'}"


def chart(standings: Standings, condition: Condition, *, as_gains: bool = False) -> Chart:
    figure = standings.gain if as_gains else standings.accuracy
    names = standings.plan.entrants
    found = {row: each for row, name in enumerate(names) if (each := figure(Cell(name, condition)))}
    rows, means = list(found), [100 * each.mean for each in found.values()]
    margins = [math.nan if each.margin is None else 100 * each.margin for each in found.values()]
    lows, highs = (means + np.outer([-1, 1], margins)).clip(-100 if as_gains else 0, 100)
    labels = [f"{ENTRANTS[names[row]].title}: {_written(each, as_gains)}" for row, each in found.items()]
    reference = [0.0] if as_gains else [mean for row, mean in zip(rows, means, strict=True) if not row]
    top, bottom = -0.6, len(names) - 0.4
    return Chart(
        condition.title,
        [
            *(Segments([x], [top], [x], [bottom], widths=1.0, colour=Ink.FAINT) for x in reference),
            Segments(lows, rows, highs, rows, colour=0, labels=labels),
            Points(means, rows, sizes=9.0, colour=0, labels=labels),
        ],
        Axis("Points above learned filters" if as_gains else "Correct (%)"),
        Axis(limits=(top, bottom), reversed=True, categories=[ENTRANTS[name].title for name in names]),
        legend=False,
    )


def records(standings: Standings) -> list[Record]:
    """One for each finished cell, with accuracies as fractions."""
    cells = (Cell(name, each) for name in standings.plan.entrants for each in standings.conditions)
    return [
        {
            "first_layer": cell.entrant,
            "condition": cell.condition.title,
            "training_share": cell.condition.share / ALL_DATA,
            **_fields(("accuracy", "margin"), accuracy),
            **_fields(("gain_over_nol", "gain_margin"), standings.gain(cell)),
            "seeds": len(standings.hits[cell]),
            "epochs": standings.plan.effort.epochs,
            "tokens": int(cell.condition.tokens.sum()),
            "speakers": len(cell.condition.tokens),
            "classes": cell.condition.classes,
            "coverage": cell.condition.coverage,
        }
        for cell in cells
        if (accuracy := standings.accuracy(cell))
    ]


def _fields(names: Sequence[str], found: Estimate | None) -> Record:
    return dict(zip(names, found or (None, None), strict=True))


def write_standings(standings: Standings, path: Path) -> Path | None:
    """As CSV or for Excel. Returns where a file that it replaced was kept."""
    rows = records(standings)
    return write_rows(path, "First layers", list(rows[0]), [list(row.values()) for row in rows])
