import base64
import html
import json
import re
from pathlib import Path

import pytest

from workbench.learning import folds
from workbench.workflows import model_file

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
    for words in (
        "next: 7 samples",
        "by a logistic regression",
        "C was chosen from 0.01, 0.1 and 1",
        result["verdict"],
    ):
        assert words in html.unescape(page)


@pytest.mark.parametrize(("saved", "has_curves"), [(FORMAT_1, False), (FORMAT_2, True)])
def test_a_saved_model_of_each_format_is_reported(phonotope, tmp_path, saved, has_curves):
    assert phonotope("report", saved, "-o", tmp_path / "report.html").status == 0
    page = (tmp_path / "report.html").read_text("utf-8")
    assert ("Learning curve" in figures(page)) == ("Learners compared" in page) == has_curves
    assert "Majority baseline" in page
    assert "Majority baseline" in phonotope("report", saved).out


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
