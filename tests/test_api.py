import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.annotations import write_recording
from tests.speech_models import label_recordings, save_tiny_model
from tests.vowels.voices import SAID, write_corpus
from tests.workflows.stand_ins import InlineWorkers, use_quick_learner
from workbench.api import (
    PhonotopeError,
    PhonotopeWarning,
    barcode,
    compare,
    decide,
    leaderboard,
    open_corpus,
    review,
    scores,
    track,
    write_report,
)
from workbench.learning import folds
from workbench.workflows import compute


@pytest.fixture
def inline(monkeypatch):
    monkeypatch.setattr(compute, "WorkerPool", InlineWorkers)
    monkeypatch.setattr(folds, "MAX_FOLDS", 2)
    use_quick_learner(monkeypatch)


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


def test_learners_are_compared_and_reported(example, tmp_path, inline):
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


def test_aligned_words_can_be_searched(example, tmp_path, inline):
    (folder := tmp_path / "new").mkdir()
    shutil.copy(example / "harvard-low" / "harvard-low-2.flac", folder / "well.flac")
    (folder / "well.txt").write_text("It's easy to tell the depth of a well.")
    corpus = open_corpus(folder)
    [row] = corpus.align(corpus.path).itertuples()
    assert (row.file, row.tiers, row.words, row.missed_words) == ("well.flac", ["words", "phones"], 9, 0)
    assert list(corpus.search(word="depth")["label"]) == ["D", "EH1", "P", "TH"]


def test_features_have_a_row_for_each_token_among_the_hits(example, inline):
    corpus = open_corpus(example / "cards")
    whole, nasals = corpus.features("voicing", "acoustic"), corpus.search("N")
    some = corpus.features("voicing", "acoustic", hits=nasals)
    assert list(whole)[-2:] == ["class", "note"]
    assert (len(some), set(some["class"])) == (len(nasals), {"voiced"})
    assert some.equals(whole.query("label == 'N'").reset_index(drop=True))
    with pytest.raises(PhonotopeError, match="number of decibels"):
        corpus.features(snr_db=float("nan"))


def test_whole_recordings_are_learned_annotated_and_reviewed(example, tmp_path, inline):
    corpus, out = open_corpus(label_recordings(example)), tmp_path / "out"
    model = corpus.train(features="acoustic", labels="labels.csv", column="emotion", noise=False)
    assert corpus.evaluate(model).loc["model", "tokens"] == len(corpus.annotate(model, out)) == 17
    rows = review(out).head(2).assign(decision=["keep", "sad"])
    with pytest.raises(PhonotopeError, match="row 1 'sad' is none of"):
        decide(out, rows)
    assert review(out, show="reviewed").empty
    decided = decide(out, rows.assign(decision=["keep", None]))
    assert list(decided["reviewed_as"]) == [rows.loc[0, "label_class"]]
    assert (len(review(out)), list(review(out, show="reviewed")["file"])) == (16, [rows.loc[0, "file"]])


def test_vowels_are_suggested_from_rows_of_a_search(tmp_path, inline):
    write_corpus(tmp_path, ["V"] * 12, ["V"] * 12)
    corpus = open_corpus(tmp_path)
    found = corpus.vowels(examples=corpus.search("V").head(4).assign(vowel=SAID[:4]))
    assert (list(found["prediction"]), found["is_example"].sum()) == (SAID * 2, 4)
    assert not list(tmp_path.rglob("*.predictions.json"))
    corpus.vowels(corpus.path, examples=corpus.search("V").head(4).assign(vowel=SAID[:4]))
    assert len(review(tmp_path)) == 24


def test_the_atlas_gives_the_data_of_a_page(tmp_path, inline):
    write_corpus(tmp_path)
    (tmp_path / "ann").rename(tmp_path / "007")
    corpus = open_corpus(tmp_path)
    points = corpus.atlas("vowels", speakers="007", normalisation="none").query("mark == 'points'")
    assert (len(points), set(points["speaker"])) == (12, {"007"})
    assert points.groupby("label")["F1 (Hz)"].mean().idxmax() == "ɑ"
    with pytest.raises(PhonotopeError, match="no control 'color'"):
        corpus.atlas("vowels", color="phone")


def test_similar_tokens_come_nearest_first(tmp_path, inline):
    for name, frequency_hz in (("ann", 200), ("bo", 200), ("cy", 3100)):
        write_recording(tmp_path / name / "a.wav", frequencies_hz=(frequency_hz,))
    found = open_corpus(tmp_path).similar("ann/a.wav", 0.4, 0.6, count=4, other_speakers=True)
    assert list(found["speaker"]) == ["bo", "bo", "bo", "cy"]
    assert found["distance"].is_monotonic_increasing


def test_heads_are_ranked_and_speakers_verified(example, tmp_path, inline):
    corpus = open_corpus(label_recordings(example))
    tiny = {"attention.model": str(save_tiny_model(tmp_path / "tiny"))}
    heads = corpus.heads(labels="labels.csv", column="emotion", against="angry", parameters=tiny)
    assert (len(heads), set(heads["first"])) == (6, {"calm"})
    assert heads["separation"].is_monotonic_decreasing
    pairs = corpus.verify(parameters=tiny)
    assert list(pairs["same_speaker"]) == list(pairs["speaker_a"] == pairs["speaker_b"])
    assert pairs.attrs["baseline_equal_error_rate"] < 0.3
