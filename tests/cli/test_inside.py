import subprocess
import sys

import pandas as pd
import pytest

from workbench.learning import folds

BUILT_IN = "builtin:voicing"


def test_every_page_is_written_with_its_data(phonotope, corpus, tmp_path):
    token, out = f"{corpus / 'cards-1.flac'}@0.5-0.6", tmp_path / "out"
    choices = "--token", token, "--corpus", corpus, "--set=acoustic", "--task=vowel-consonant"
    outcome = phonotope("inside", BUILT_IN, "-o", out, *choices, "--param=layer=2", "--format=svg,csv")
    names = [f"{page}.{kind}" for page in ("filters", "weights", "features") for kind in ("svg", "csv")]
    assert outcome.out.splitlines() == [str(out / name) for name in names]
    assert "308 of 1,024 filters" in outcome.err
    assert pd.read_csv(out / "filters.csv", low_memory=False)["weight"].count() == 16 * 16 * 5 * 3
    assert pd.read_csv(out / "weights.csv", low_memory=False)["cell_15"].count() == 308
    assert set(pd.read_csv(out / "features.csv")["highest in"].dropna()) == {"vowel", "consonant"}


def test_a_model_without_filters_has_only_its_map(phonotope, model, corpus, tmp_path):
    outcome = phonotope("inside", model, "-o", tmp_path, "--corpus", corpus, "--format=csv", "--class=voiced")
    assert outcome.out.splitlines() == [str(tmp_path / "features.csv")]
    assert "has no filters" in phonotope("inside", model, "-o", tmp_path).err
    assert f"{model}: cannot be pooled" in phonotope("inside", BUILT_IN, model, "-o", tmp_path).err


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("--page=features", "--corpus"),
        ("--param=layer=3", "only 2 layers"),
        ("--param=training=5", "no training 5"),
        ("--token=0.5-0.6", "FILE@0.5-0.6"),
        ("--token={}@50-50.1", "outside the recording"),
        ("--token={}@0-2.5", "longer than 2 s"),
        ("{}", "not a Phonotope model"),
    ],
)
def test_what_cannot_be_shown_is_refused(phonotope, corpus, tmp_path, option, message):
    outcome = phonotope("inside", BUILT_IN, "-o", tmp_path / "out", option.format(corpus / "cards-1.flac"))
    assert (outcome.status, outcome.out) == (1, "")
    assert message in outcome.err


def test_trained_networks_are_pooled_and_seen_without_pytorch(phonotope, corpus, tmp_path, monkeypatch):
    pytest.importorskip("torch")
    monkeypatch.setattr(folds, "MAX_FOLDS", 2)
    models = [tmp_path / f"{seed}.phonotope" for seed in range(2)]
    for seed, model in enumerate(models):
        training = "--learner=nol", "--no-noise", "--param=training.epochs=1", f"--param=training.seed={seed}"
        assert phonotope("train", corpus, "--task=voicing", "-o", model, *training).status == 0
    choices = f"--token={corpus / 'cards-1.flac'}@0.5-0.6", "--param=epoch=0", "--format=csv"
    command = [
        sys.executable,
        "-X",
        "importtime",
        "-m",
        "workbench",
        "inside",
        *models,
        "-o",
        tmp_path,
        *choices,
    ]
    messages = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert " torch\n" not in messages
    assert "2 trainings" in messages
    assert "Layer 1, before training" in messages
    assert pd.read_csv(tmp_path / "filters.csv", low_memory=False)["response"].count() > 0
