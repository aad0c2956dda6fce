"""Networks through `train`, `evaluate` and the model file."""

import json
import subprocess
import sys

import pytest

from workbench.core import deep
from workbench.core.errors import Cancelled
from workbench.jobs.workers import WorkerLost
from workbench.learning import folds
from workbench.learning.networks import rounds
from workbench.learning.networks.catalogue import NETWORKS
from workbench.workflows.classifiers.design import Design
from workbench.workflows.classifiers.model_file import load_model
from workbench.workflows.review.retraining import recipe_of
from workbench.workflows.validation import network_fits, network_limits

WITHOUT_PYTORCH = """
import sys
sys.modules["torch"] = None
import numpy as np
from workbench.workflows.classifiers.model_file import load_model
predictor = load_model(sys.argv[1]).predictor
print(predictor.probabilities(np.ones((3, len(predictor.features.columns)), np.float32)).shape)
"""


@pytest.fixture
def output(tmp_path):
    return tmp_path / "network.phonotope"


@pytest.fixture
def train(phonotope, corpus, output, monkeypatch):
    pytest.importorskip("torch")
    monkeypatch.setattr(folds, "MAX_FOLDS", 2)
    monkeypatch.setattr(rounds, "_ROUND_S", 0)

    def command(learner, *options, epochs=1):
        quick = "--no-noise", f"--param=training.epochs={epochs}"
        return phonotope(
            "train", corpus, "--task=voicing", "--learner", learner, *quick, "-o", output, *options
        )

    return command


def test_a_network_is_reported_evaluated_and_applied_without_pytorch(train, phonotope, corpus, output):
    report = output.with_suffix(".html")
    outcome = train("col", "--param=training.seed=7", "--param=spectrogram.bands=16", "--report", report)
    assert (outcome.status, outcome.err.count("Epoch 1: loss")) == (0, 1)
    assert "no learning curve" in outcome.out
    assert "in a COL layer" in report.read_text("utf-8")
    assert recipe_of(load_model(output))["network"]["seed"] == 7
    assert json.loads(phonotope("evaluate", output, corpus, "--json").out)["coverage"] == 1
    applied = subprocess.run([sys.executable, "-c", WITHOUT_PYTORCH, output], capture_output=True, text=True)
    assert applied.stdout == "(3, 2)\n"


def test_a_fixed_layer_is_named_and_its_topology_placed(train, phonotope, corpus, output):
    for shown in (train("kf").out, phonotope("evaluate", output, corpus).out):
        assert "This model: Klein filters (KF) on spectrogram" in shown
        assert "use no topology" not in shown
    verdict = load_model(output).validation.verdict
    assert "in the network's first layer" in verdict
    assert "Compare first layers" in verdict


def test_topnn_is_judged_against_itself_given_a_zero(train, output):
    assert json.loads(train("topnn", "--json").out)["control"]["coverage"] == 1
    model = load_model(output)
    ours, control = model.predictor.features.columns, model.control.features.columns
    assert (ours[-1], control[-1], ours[:-1]) == ("longest_lifetime", "zero", control[:-1])


@pytest.mark.parametrize("name", ["acoustic", "topcap"])
def test_a_mapper_architecture_takes_any_set(train, output, name):
    assert train("mapper", "--set", name).status == 0
    assert load_model(output).predictor.features.name == name


def test_a_stopped_training_resumes_to_the_same_model(train, output, monkeypatch):
    train("gru", "--no-cache", epochs=2)
    unbroken, begun = output.read_bytes(), []

    def train_round(*given):
        begun.append(given)
        if len(begun) == 2:
            raise WorkerLost("it was killed")
        return rounds.train_round(*given)

    def stop(stage):
        raise Cancelled

    output.unlink()
    monkeypatch.setattr(network_fits, "train_round", train_round)
    with monkeypatch.context() as patch:
        patch.setattr("workbench.cli.training.EpochPrinter", lambda: stop)
        with pytest.raises(Cancelled):
            train("gru", epochs=2)
    assert train("gru", epochs=2).status == 0
    assert len(begun) == 3 * 2 + 1
    assert output.read_bytes() == unbroken


def test_of_a_huge_corpus_a_sample_is_measured(train, output, monkeypatch):
    monkeypatch.setattr(network_limits, "MAX_PICTURE_VALUES", 20 * Design.named("stft-cnn").layout.size)
    assert "A random sample of 2" in train("stft-cnn").out
    assert load_model(output).validation.scores.tokens <= 22


@pytest.mark.parametrize("name", NETWORKS)
def test_every_network_has_a_design_with_the_parameters_that_it_offers(name):
    for published in {False, NETWORKS[name].has_published_form}:
        design = Design.named(name, published=published).with_parameters({"training.seed": 5})
        assert design.network.seed == 5
        assert (design.features.name == "stft" and design.network.filters == 64) == published


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--learner=kf", "--set=acoustic"], "takes no set"),
        (["--learner=gru", "--published"], "is for the learners nol, cf"),
        (["--learner=gru", "--param=training.filters=4"], "no parameter 'training.filters'"),
        (["--learner=kf", "--param=training.filters=12"], "square number"),
        (["--learner=nol", "--param=training.epochs=0"], "from 1 to 200"),
        (["--learner=nol"], "Install the full edition"),
    ],
)
def test_what_cannot_be_trained_is_refused_at_once(phonotope, corpus, output, monkeypatch, options, message):
    monkeypatch.setattr(deep, "find_spec", lambda _: None)
    outcome = phonotope("train", corpus, "--task=voicing", "-o", output, *options)
    assert outcome.status == 1
    assert message in outcome.err
