"""The report: one HTML file that needs no other, and runs no script."""

import base64
from pathlib import Path

from workbench import __version__
from workbench.core.charts import Chart
from workbench.core.errors import FileError
from workbench.core.resources import resource
from workbench.core.wording import listed
from workbench.formats.figures import figure_bytes
from workbench.workflows.classifiers.assessment import Assessment
from workbench.workflows.classifiers.model import Model
from workbench.workflows.reporting import tables
from workbench.workflows.reporting.charts import figures_of
from workbench.workflows.reporting.features import settings_table
from workbench.workflows.reporting.methods import methods_paragraphs
from workbench.workflows.writing.outputs import check_output, writing_output

REPORT_SUFFIX = ".html"

_MOST_CLASSES_NAMED = 12


def check_report_path(path: Path) -> None:
    """By its ending, a slip of the hand cannot replace a model or a table."""
    if path.suffix.lower() not in (REPORT_SUFFIX, ".htm"):
        raise FileError(path, f"the name of a report must end in {REPORT_SUFFIX}")
    check_output(path)


def write_report(model: Model, path: Path, evaluation: Assessment | None = None) -> Path | None:
    """Report an evaluation, or else the model's validation. Returns the copy kept of a file it replaced."""
    check_report_path(path)
    page = report_html(model, evaluation)
    with writing_output(path) as output:
        output.file.write(page.encode(errors="replace"))
    return output.kept


def report_html(model: Model, evaluation: Assessment | None = None) -> str:
    import jinja2

    assessment = evaluation or model.validation
    entries = assessment.details.leaderboard
    environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True)
    return environment.from_string(resource("report.html").read_text("utf-8")).render(
        title=f"{'Evaluation' if evaluation else 'Validation'} of the classifier '{model.task.name}'",
        assessment=assessment,
        subject=_subject(assessment),
        methods=methods_paragraphs(model, evaluation),
        settings=settings_table(model),
        figures=[
            (chart.title, _data_url(chart), caption) for chart, caption in figures_of(assessment).values()
        ],
        confusion=tables.confusion_table(assessment),
        leaderboard=tables.leaderboard_table(entries),
        leaderboard_note=tables.leaderboard_note(assessment),
        unfinished=tables.unfinished_note(entries),
        breakdowns={
            "By noise level": tables.noise_table(assessment),
            "By label": tables.with_classes(tables.label_table(assessment), assessment, model.task),
            "By speaker": tables.speaker_table(assessment),
        },
        version=__version__,
    )


def _subject(assessment: Assessment) -> str:
    """A saved model does not know its corpus."""
    classes = list(assessment.scores.confusion)
    corpus = f"Corpus: {assessment.outcomes.selection.folder.resolve().name}. " if assessment.outcomes else ""
    return f"{corpus}Classes: {listed(classes, _MOST_CLASSES_NAMED)}."


def _data_url(chart: Chart) -> str:
    """As an image of its own, a figure can be saved from the page."""
    return "data:image/svg+xml;base64," + base64.b64encode(figure_bytes(chart, ".svg", (5.2, 3.4))).decode()
