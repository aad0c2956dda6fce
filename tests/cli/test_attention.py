"""The set `attention` and its commands, with a tiny random model."""

import csv
import json
import shutil
from types import SimpleNamespace

import numpy as np
import pytest

from tests.speech_models import NAME, label_recordings, save_tiny_model, stand_in_for_hub
from tests.workflows.stand_ins import inline_compute
from workbench.analyses.attention.recipe import AttentionRecipe
from workbench.core import deep
from workbench.core.progress import Progress
from workbench.workflows import compute
from workbench.workflows.classifiers import verifying
from workbench.workflows.classifiers.model_file import load_model
from workbench.workflows.features.measuring import measure_tokens


@pytest.fixture
def tiny(tmp_path):
    return save_tiny_model(tmp_path / "tiny")


@pytest.fixture
def emotions(example):
    return label_recordings(example), "--labels", "labels.csv", "--column", "emotion"


def rows_of(path):
    return list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))


def test_a_classifier_knows_its_speech_model_by_its_hash(phonotope, emotions, tiny, tmp_path):
    path, corpus = tmp_path / "m.phonotope", emotions[0]
    chosen = "--set", "attention", f"--param=attention.model={tiny}", "--param=attention.layer_means=on"
    trained = phonotope("train", *emotions, *chosen, "-o", path, "--report", tmp_path / "report.html")
    assert trained.status == 0, trained.err
    model = load_model(path)
    digest = model.predictor.features.attention.digest
    assert (model.learner, model.training["noise_db"]) == ("blend", [])
    assert model.control.features.attention.heads == "off"
    assert digest in (tmp_path / "report.html").read_text("utf-8")
    scores = json.loads(phonotope("evaluate", path, corpus, "--json").out)
    assert scores["classified"] == scores["tokens"] == 17

    moved = shutil.move(tiny, tmp_path / "moved")
    assert "neither a folder" in phonotope("evaluate", path, corpus).err
    save_tiny_model(tiny, seed=1)
    assert "not the one that was trained with" in phonotope("evaluate", path, corpus).err
    assert digest in phonotope("speech-model", moved).out
    assert json.loads(phonotope("evaluate", path, corpus, "--json", "--no-cache").out) == scores
    assert phonotope("annotate", path, corpus, "-o", tmp_path / "out").status == 0
    assert len(list((tmp_path / "out").rglob("*.TextGrid"))) == 17


def test_speakers_as_classes_are_validated_by_recording(phonotope, emotions, tiny, tmp_path):
    chosen = "--set", "attention", f"--param=attention.model={tiny}"
    assert phonotope("train", *emotions[:-1], "speaker", *chosen, "-o", tmp_path / "m").status == 0
    assert "had not heard its recording" in load_model(tmp_path / "m").validation.method


def test_nothing_is_downloaded_unasked_or_twice(phonotope, corpus, tiny, tmp_path, monkeypatch):
    asked = stand_in_for_hub(monkeypatch, tiny, tmp_path / "hub")
    chosen = "--task", "voicing", "--set", "attention", f"--param=attention.model={NAME}"
    command = "features", corpus, *chosen, "--param=attention.rtd=off", "-o", tmp_path / "f.csv"
    refused = phonotope(*command)
    assert (refused.status, "--download" in refused.err, asked) == (1, True, [])
    assert phonotope(*command, "--download").status == phonotope(*command, "--download").status == 0
    assert asked == ["config.json", "preprocessor_config.json", "model.safetensors"]
    rows = rows_of(tmp_path / "f.csv")
    assert len({row["L2H3_link_h0"] for row in rows}) == len(rows) > 10
    assert not any("rtd" in name or "mean" in name for name in rows[0])


def test_without_pytorch_the_command_says_how_to_get_it(phonotope, emotions, tmp_path, monkeypatch):
    monkeypatch.setattr(deep, "find_spec", lambda _: None)
    assert "full edition" in phonotope("train", *emotions, "--set", "attention", "-o", tmp_path / "m").err


def test_one_pass_serves_every_variant_on_as_many_workers_as_memory_allows(example, tiny, monkeypatch):
    monkeypatch.setattr(compute.psutil, "virtual_memory", lambda: SimpleNamespace(available=2_500_000_000))
    tokens, recipe = verifying.every_recording(example, Progress()).tokens, AttentionRecipe(str(tiny))
    with inline_compute() as machine:
        machine.workers.size = 8
        for _ in measure_tokens(tokens, (recipe,), machine, Progress()):
            assert sum(not call.is_settled for call in machine.workers.calls) < 2
        assert len(machine.workers.take_pieces()) == len(tokens)
        last = AttentionRecipe(str(tiny), heads="off", layer_means="last")
        assert {each.values.shape for each in measure_tokens(tokens, (last,), machine, Progress())} == {
            (1, 12)
        }
        assert machine.workers.take_pieces() == []


def test_heads_are_ranked_by_the_features_that_are_exported(phonotope, emotions, tiny, tmp_path):
    model, folder = f"--param=attention.model={tiny}", tmp_path / "heads"
    command = "heads", *emotions, model, "-o", folder
    drawn = phonotope(*command, "--class", "calm", "--recording", "cards-2", "--format", "csv")
    assert drawn.status == 0, drawn.err
    phonotope("features", *emotions, "--set", "attention", model, "-o", tmp_path / "f.csv")
    ranking, tokens = rows_of(folder / "ranking.csv"), rows_of(tmp_path / "f.csv")
    best = ranking[0]
    values = np.array([float(row[f"{best['head']}_link_h0"]) for row in tokens])
    is_calm = np.array([row["class"] == "calm" for row in tokens])
    calm, angry = values[is_calm], values[~is_calm]
    separations = [float(row["separation"]) for row in ranking]
    assert separations == sorted(separations, reverse=True)
    assert separations[0] == pytest.approx(
        abs(calm.mean() - angry.mean()) / max(calm.std(), angry.std()), 0.01
    )
    durations = [float(row["end_s"]) for row in tokens]
    assert float(best["r_duration_s"]) == pytest.approx(np.corrcoef(values, durations)[0, 1], abs=0.01)
    assert "AH" in (folder / "barcode.csv").read_text("utf-8")
    assert len(list(folder.glob("*.csv"))) == 7
    for wrong, cause in (
        ("--class=sad", "no class"),
        ("--head=L9H9", "no head"),
        ("--recording=x", "no token"),
    ):
        assert cause in phonotope(*command, wrong).err


def test_speakers_are_verified_by_classifiers_that_never_heard_them(
    phonotope, example, tiny, tmp_path, monkeypatch
):
    speakers = [token.speaker for token in verifying.every_recording(example, Progress()).tokens]
    score_pairs, overlaps = verifying.score_pairs, []

    def watched(features, known, voices, unheard):
        overlaps.append({speakers[row] for row in known.flat} & {speakers[row] for row in unheard.flat})
        return score_pairs(features, known, voices, unheard)

    monkeypatch.setattr(verifying, "score_pairs", watched)
    model = f"--param=attention.model={tiny}"
    found = json.loads(phonotope("verify", example, model, "--json", "-o", tmp_path / "pairs.csv").out)
    assert overlaps == [set()] * 4
    assert found["baseline_equal_error_rate"] < 0.3
    pairs = rows_of(tmp_path / "pairs.csv")
    voices = {frozenset((row["speaker_a"], row["speaker_b"])) for row in pairs if row["same_speaker"] == "0"}
    assert (len(pairs), len(voices)) == (found["pairs"], found["voice_pairs"])
    assert "needs 4 speakers" in phonotope("verify", example / "cards", model).err
