"""The files in `format_1` were saved by version 0.1.0, from the example corpus. Never write them again."""

import json
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.workflows.stand_ins import selection_of
from workbench.core.errors import FileError
from workbench.core.progress import Progress
from workbench.phonology.tasks import Task
from workbench.workflows.measuring import measure_tokens
from workbench.workflows.model_file import load_model, save_model
from workbench.workflows.selection import open_task, task_bytes

TASK = Path(__file__).with_name("format_1") / "nasals.json"
MODEL = TASK.with_suffix(".phonotope")
NASALS = Task("nasals", {"nasal": ["M", "N", "NG"], "fricative": ["S", "Z", "F", "SH"]})

# The first letter of each phone's class. Most are neither, so a small drift in a feature shows.
PREDICTIONS = {
    "predictor": "fnnnffnnnffnnfnnnnfnnnfffnnnnnfnnnnffnffnfffnfffffffnnnfnnnnffnnnnnnfnnff",
    "baseline": "ffnnfffnnffnffnnnffffnffffnnnnffffffffffffnnnfffnnffffnfffnnfffnnnnnfffff",
}


@pytest.mark.parametrize("role", PREDICTIONS)
def test_a_format_1_model_predicts_as_it_did(example, compute, role):
    model, tokens = load_model(MODEL), selection_of(example / "cards", "phone").tokens
    predictor = getattr(model, role)
    batches = measure_tokens(tokens, predictor.features.recipes, compute, Progress())
    numbers = [number for batch in batches for number in predictor.classifier.predict(batch.values)]
    assert "".join(model.classes[number][0] for number in numbers) == PREDICTIONS[role]
    assert model.task == NASALS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_format_1_task_opens_as_any_editor_saves_it(tmp_path, encoding):
    (tmp_path / "task").write_text(TASK.read_text("utf-8"), encoding, newline="\r\n")
    assert open_task(tmp_path / "task") == NASALS


def test_what_is_saved_opens_the_same(tmp_path):
    (tmp_path / "task").write_bytes(task_bytes(NASALS))
    assert open_task(tmp_path / "task") == NASALS
    save_model(load_model(MODEL), tmp_path / "model")
    ours, original = load_model(tmp_path / "model"), load_model(MODEL)
    assert (ours.validation, ours.training) == (original.validation, original.training)
    assert ours.predictor.features == original.predictor.features
    assert ours.predictor.classifier.graph == original.predictor.classifier.graph


def changed_model(folder, keys, value):
    with ZipFile(MODEL) as original, ZipFile(folder / "changed", "w") as copy:
        manifest = place = json.loads(original.read("manifest.json"))
        for key in keys[:-1]:
            place = place[key]
        place[keys[-1]] = value
        copy.writestr("manifest.json", json.dumps(manifest))
        for name in ("classifier.onnx", "baseline.onnx"):
            copy.writestr(name, original.read(name))
    return folder / "changed"


@pytest.mark.parametrize(
    ("keys", "value", "cause"),
    [
        (["phonotope_model"], 3, "newer Phonotope"),
        (["features", "classifier", "recipes", 0, "version"], 2, "newer Phonotope"),
        (["features", "classifier", "recipes", 0, "parameters", "points"], 10**9, "from 8 to 128"),
        (["features", "baseline", "recipes"], [], "does not fit its features"),
        (["classes"], ["nasal"], "damaged"),
        (["validation"], None, "damaged"),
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
