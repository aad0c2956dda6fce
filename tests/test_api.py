import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.annotations import write_recording
from tests.workflows.stand_ins import InlineWorkers, use_quick_learner
from workbench.api import (
    PhonotopeError,
    PhonotopeWarning,
    barcode,
    compare,
    leaderboard,
    open_corpus,
    scores,
    track,
    write_report,
)
from workbench.learning import folds
from workbench.workflows import compute


def test_the_manuals_example_runs_as_a_plain_script(example, tmp_path):
    manual = (Path(__file__).parents[1] / "docs" / "python.md").read_text("utf-8")
    script = re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1].replace('"corpus"', repr(str(example)))
    checks = """
assert len(vowels) == len(table) > 100 and (table["duration_ms"] >= 50).all()
assert scores(model).loc["model", "coverage"] == 1
assert set(predictions["prediction"]) == {"voiced", "voiceless"} and len(predictions) == 300
# These tokens trained the model, so their confidence is that of validation, which may dispute it.
assert predictions["confidence"].between(0, 1).all() and predictions["confidence"].median() > 0.8
"""
    (tmp_path / "script.py").write_text(script + checks, "utf-8")
    subprocess.run([sys.executable, "script.py"], cwd=tmp_path, check=True)
    assert len(list((tmp_path / "predicted").rglob("*.TextGrid"))) == 17


def test_measures_line_up_with_the_rows_given(tmp_path):
    for name, frequency_hz in (("low", 120), ("high", 240)):
        write_recording(tmp_path / name / "a.wav", frequencies_hz=(frequency_hz,))
    corpus = open_corpus(tmp_path, jobs=1)
    hits = corpus.search("ʌ n").sample(frac=1, random_state=1)
    table = corpus.measure(hits, groups=["pitch"], points=[50])
    assert table[["file", "start_s"]].values.tolist() == hits[["file", "start_s"]].values.tolist()
    assert list(table.index) == list(hits.index)
    assert list(table.filter(like="f0_50").iloc[:, 0].round()) == [
        120 if each == "low" else 240 for each in hits["speaker"]
    ]
    assert len(corpus.measure(corpus.search("none"), groups=["pitch"])) == 0
    with pytest.raises(PhonotopeError, match="they lack 'tier'"):
        corpus.measure(hits.drop(columns="tier"))


def test_a_bad_file_is_a_warning_and_a_finding(tmp_path):
    write_recording(tmp_path / "good.wav")
    write_recording(tmp_path / "bad.wav").write_text("notes")
    with pytest.warns(PhonotopeWarning, match=r"bad\.TextGrid"):
        corpus = open_corpus(tmp_path)
    assert list(corpus.check()["kind"]) == ["Damaged file"]
    assert list(corpus.speakers()["recordings"]) == [1, 1]


def test_learners_are_compared_and_reported(example, tmp_path, monkeypatch):
    monkeypatch.setattr(compute, "WorkerPool", InlineWorkers)
    monkeypatch.setattr(folds, "MAX_FOLDS", 2)
    use_quick_learner(monkeypatch)
    corpus = open_corpus(example / "cards")
    model = corpus.train("voicing", "acoustic", learner="bayes", compare=True, noise=False)
    assert leaderboard(model).loc["bayes", "accuracy"] == scores(model).loc["model", "accuracy"]
    write_report(model, tmp_path / "report.html")
    assert "Learners compared" in (tmp_path / "report.html").read_text("utf-8")


def test_a_tone_is_one_loop_and_periodic(tmp_path):
    write_recording(sound := tmp_path / "a.wav", frequencies_hz=(200,))
    loops = barcode(sound, 0.1, 0.2).query("degree == 1").eval("death - birth")
    assert (loops > loops.max() / 5).sum() == 1
    curve = track(sound, score="lifetime")
    assert list(curve) == ["time_s", "periodicity", "voiced"]
    assert curve["voiced"].mean() > 0.8


def test_one_changed_label_is_one_disagreement(example, tmp_path):
    first = example / "cards" / "cards-1.TextGrid"
    (second := tmp_path / first.name).write_text(first.read_text("utf-8").replace('"N"', '"M"', 1), "utf-8")
    assert len(compare(first, second)) == 1
