"""The files in `format_1` and `format_2` were saved from the example corpus. Never write them again."""

import json
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pytest

from tests.workflows.stand_ins import selection_of
from workbench.core.errors import FileError
from workbench.core.progress import Progress
from workbench.phonology.tasks import Task
from workbench.workflows.classifiers.model_file import load_model, save_model
from workbench.workflows.features.measuring import measure_tokens
from workbench.workflows.tokens.task_files import open_task, task_bytes

TASK = Path(__file__).with_name("format_1") / "nasals.json"
MODEL = TASK.with_suffix(".phonotope")
MODEL_2 = TASK.parent.with_name("format_2") / MODEL.name
NASALS = Task("nasals", {"nasal": ["M", "N", "NG"], "fricative": ["S", "Z", "F", "SH"]})

# The first letter of each phone's class. Most are neither, so a small drift in a feature shows.
PREDICTIONS = {
    "predictor": "fnnnffnnnffnnfnnnnfnnnfffnnnnnfnnnnffnffnfffnfffffffnnnfnnnnffnnnnnnfnnff",
    "baseline": "ffnnfffnnffnffnnnffffnffffnnnnffffffffffffnnnfffnnffffnfffnnfffnnnnnfffff",
}
# With the mean confidence.
ANSWERS_2 = {
    "classifier": ("fnnnffnnnffnnfnnnnffnnnffnnnnnffnnnffnffnfnfnfffnfffnnnffnnnffnnnnnnfnnff", 0.915),
    "baseline": ("fnnnnffnnfffffnnnffffnnffnnnnnfffnffffffffffnfffnnfffnnfffnnffnnnnnnffnff", 0.890),
    "control": ("fnnnfnnnnffnnfnnnnffnnnffnnnnnffnnnfffffffnfnffffnffnnnffnnnffnnnnnnfnnff", 0.921),
}


@pytest.mark.parametrize("role", PREDICTIONS)
def test_a_format_1_model_predicts_as_it_did(example, compute, role):
    model, tokens = load_model(MODEL), selection_of(example / "cards", "phone").tokens
    predictor = getattr(model, role)
    batches = list(measure_tokens(tokens, predictor.features.recipes, compute, Progress()))
    numbers = [number for batch in batches for number in predictor.classifier.predict(batch.values)]
    assert "".join(model.classes[number][0] for number in numbers) == PREDICTIONS[role]
    assert model.task == NASALS
    assert not predictor.is_calibrated
    chances = np.vstack([predictor.probabilities(batch.values) for batch in batches])
    assert np.array_equal(chances, np.eye(2)[numbers])


@pytest.mark.parametrize("role", ANSWERS_2)
def test_a_format_2_model_predicts_as_it_did(example, compute, role):
    model, tokens = load_model(MODEL_2), selection_of(example / "cards", "phone").tokens
    predictor, (predictions, confidence) = model.predictors[role], ANSWERS_2[role]
    batches = measure_tokens(tokens, predictor.features.recipes, compute, Progress())
    chances = np.vstack([predictor.probabilities(batch.values) for batch in batches])
    assert "".join(model.classes[number][0] for number in chances.argmax(axis=1)) == predictions
    assert chances.max(axis=1).mean() == pytest.approx(confidence, abs=0.001)


def test_a_format_1_model_of_whole_recordings_finds_its_table(tmp_path):
    changed = changed_model(tmp_path, ["task", "tier"], "manner", MODEL)
    changed = changed_model(tmp_path, ["training", "table"], "labels.csv", changed.rename(tmp_path / "first"))
    assert load_model(changed).task.table == "labels.csv"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_format_1_task_opens_as_any_editor_saves_it(tmp_path, encoding):
    (tmp_path / "task").write_text(TASK.read_text("utf-8"), encoding, newline="\r\n")
    assert open_task(tmp_path / "task") == NASALS


@pytest.mark.parametrize("saved", [MODEL, MODEL_2])
def test_what_is_saved_opens_the_same(tmp_path, saved):
    (tmp_path / "task").write_bytes(task_bytes(NASALS))
    assert open_task(tmp_path / "task") == NASALS
    save_model(load_model(saved), tmp_path / "model")
    ours, original = load_model(tmp_path / "model"), load_model(saved)
    assert (ours.validation, ours.training) == (original.validation, original.training)
    assert (ours.predictor.calibration, ours.held_out) == (original.predictor.calibration, original.held_out)
    assert ours.predictor.features == original.predictor.features
    assert ours.predictor.classifier.graph == original.predictor.classifier.graph


def changed_model(folder, keys, value, source=MODEL_2):
    with ZipFile(source) as original, ZipFile(folder / "changed", "w") as copy:
        manifest = place = json.loads(original.read("manifest.json"))
        for key in keys[:-1]:
            place = place[key]
        place[keys[-1]] = value
        copy.writestr("manifest.json", json.dumps(manifest))
        for name in set(original.namelist()) - {"manifest.json"}:
            copy.writestr(name, original.read(name))
    return folder / "changed"


@pytest.mark.parametrize(
    ("keys", "value", "cause"),
    [
        (["phonotope_model"], 3, "newer Phonotope"),
        (["features", "classifier", "recipes", 0, "version"], 99, "newer Phonotope"),
        (["features", "classifier", "recipes", 0, "parameters", "points"], 10**9, "from 8 to 128"),
        (["features", "baseline", "recipes"], [], "does not fit its features"),
        (["classes"], ["nasal"], "damaged"),
        (["validation"], None, "damaged"),
        (["validation", "tokens"], 0, "damaged"),
        (["validation", "roc", "hits"], "many", "damaged"),
        (["calibration", "classifier", "temperature"], -1, "calibration is out of range"),
        (["calibration"], [], "damaged"),
        (["training"], {}, "damaged"),
        (["training", "speakers"], 3, "damaged"),
        (["task"], [], "not a task"),
    ],
)
def test_a_changed_manifest_is_refused(tmp_path, keys, value, cause):
    with pytest.raises(FileError, match=f"changed: .*{cause}"):
        load_model(changed_model(tmp_path, keys, value))


@pytest.mark.parametrize("place", [0, 200, 5000, 200_000, -10])
def test_a_cut_or_overwritten_model_is_refused(tmp_path, place):
    content = MODEL.read_bytes()
    for damaged in (content[:place], content[:place] + b"\xff" * 8 + content[place + 8 :]):
        (tmp_path / "model").write_bytes(damaged)
        with pytest.raises(FileError, match="model: not a Phonotope model"):
            load_model(tmp_path / "model")
