import base64
import html
import json
import re
from dataclasses import replace
from pathlib import Path

import pytest

from workbench.learning import folds
from workbench.learning.learners import FAMILIES
from workbench.workflows.classifiers import model_file
from workbench.workflows.classifiers.training import with_leaderboard
from workbench.workflows.reporting.charts import figures_of
from workbench.workflows.reporting.page import report_html
from workbench.workflows.validation.details import Details, Entry, Trial

SAVED = Path(__file__).parents[1] / "workflows"
FORMAT_1, FORMAT_2 = (SAVED / f"format_{version}" / "nasals.phonotope" for version in (1, 2))


def figures(page):
    """By name. A report may refer to nothing but what it holds."""
    assert not re.search(r"<script|<link|href=|url\(|src=\"(?!data:)", page)
    found = re.findall(r'<img alt="(.*?)" src="data:image/svg\+xml;base64,(.*?)"', page)
    assert all(b"<svg" in base64.b64decode(content) for _, content in found)
    return [name for name, _ in found]


def test_training_compares_learners_and_reports_its_methods(phonotope, corpus, tmp_path, monkeypatch):
    monkeypatch.setattr(folds, "MAX_FOLDS", 2)
    task, report = tmp_path / "task.json", tmp_path / "report.html"
    classes = {"<script>$x^$": ["N", "V", "R", "L"], "hiss": ["S", "Z", "F"]}
    task.write_text(json.dumps({"phonotope_task": 1, "name": "<b>mine", "classes": classes}))
    outcome = phonotope(
        "train", corpus, "--task", task, "--set=topcap", "--param=topcap.skip=7",
        "--param=topcap.min_points=10", "--learner=logistic", "--compare", "--json", "--report", report,
        "-o", tmp_path / "model",
    )  # fmt: skip
    result, page = json.loads(outcome.out), report.read_text("utf-8")
    accuracies = {entry["learner"]: entry["accuracy"] for entry in result["leaderboard"]}
    assert len(accuracies) == 9
    assert accuracies["logistic"] == result["accuracy"]
    assert {"Decision boundary", "ROC curve", "Calibration", "Accuracy in noise"} <= set(figures(page))
    assert "<b>" not in page
    assert "unfinished" not in page
    for words in (
        "A point was taken every 7 samples.",
        "tell apart the classes “<script>$x^$” (labelled N, V, R or L) and “hiss”",
        "trained and scored on the same folds",
        "tokens that it could classify (100.0%)",
        "by a logistic regression",
        "C was chosen from 0.01, 0.1 and 1",
        result["verdict"],
        "Corpus: cards. Classes: '<script>$x^$'",
        '<th scope="row">Z</th><td>hiss</td>',
    ):
        assert words in html.unescape(page)


@pytest.mark.parametrize(("saved", "has_curves"), [(FORMAT_1, False), (FORMAT_2, True)])
def test_a_saved_model_of_each_format_is_reported(phonotope, tmp_path, saved, has_curves):
    assert phonotope("report", saved, "-o", tmp_path / "report.html").status == 0
    page = (tmp_path / "report.html").read_text("utf-8")
    assert ("Learning curve" in figures(page)) == ("Learners compared" in page) == has_curves
    assert "Majority baseline" in page
    assert "Majority baseline" in phonotope("report", saved).out


def test_a_report_names_the_learners_that_had_not_finished():
    model = model_file.load_model(FORMAT_2)
    entries = tuple(Entry(name) for name in FAMILIES if name != "tree")
    assert f"lacks: {FAMILIES['tree'].title}." in report_html(with_leaderboard(model, entries))


@pytest.mark.parametrize(("interval", "has_band"), [((0.7, 0.9), True), ((0.02, 1.0), False)])
def test_the_learning_curve_has_a_band_only_if_it_tells_something(interval, has_band):
    curve = tuple(Trial(size, 60, 0.5, 0.8, interval, 0.9, 0.6) for size in (20, 40))
    assessment = replace(model_file.load_model(FORMAT_2).validation, details=Details(learning_curve=curve))
    chart, caption = figures_of(assessment)["Learning curve"]
    assert (chart.marks[0].low is not None) == ("The band is" in caption) == has_band
    assert "30 tokens are scored" in caption
    assert "majority baseline is 60.0% here" in caption


def test_a_built_in_model_is_evaluated_in_noise(phonotope, corpus, tmp_path, monkeypatch):
    (tmp_path / "voicing.phonotope").write_bytes(FORMAT_2.read_bytes())
    monkeypatch.setattr(model_file, "resource", lambda _: tmp_path)
    report = tmp_path / "report.html"
    outcome = phonotope("evaluate", "builtin:voicing", corpus, "--by-noise", "--json", "--report", report)
    result = json.loads(outcome.out)
    assert [trial["at"] for trial in result["noise"]] == [None, 20, 10, 0]
    at_0_db = json.loads(phonotope("evaluate", "builtin:voicing", corpus, "--snr=0", "--json").out)
    assert result["noise"][-1]["accuracy"] == at_0_db["accuracy"]
    assert "The saved model was then evaluated" in report.read_text("utf-8")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (
            ["report", "builtin:tone"],
            "There is no model 'builtin:tone'. Phonotope comes with builtin:voicing",
        ),
        (["report", FORMAT_2, "-o", "report.csv"], "must end in .html"),
        (["train", ".", "--task=voicing", "-o", "m", "--learner=oracle"], "Choose from default, tree"),
        (["train", ".", "--task=voicing", "-o", "m.html", "--report=m.html"], "this is the model"),
        (["evaluate", FORMAT_2, ".", "--snr=3", "--by-noise"], "either --snr or --by-noise"),
    ],
)
def test_wrong_options_are_refused_before_any_work(phonotope, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    outcome = phonotope(*arguments)
    assert outcome.status == 1
    assert cause in outcome.err
    assert list(tmp_path.iterdir()) == []
