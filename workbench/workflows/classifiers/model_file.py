"""A model as a file: one zip of a JSON manifest and ONNX graphs."""

import json
import zlib
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

import numpy as np

from workbench.analyses.recipes.sets import FeatureSet
from workbench.core.errors import FileError, PhonotopeError, naming
from workbench.core.resources import resource
from workbench.learning.calibration import Calibration
from workbench.learning.classifier import Classifier
from workbench.phonology.tasks import Task
from workbench.workflows.classifiers.assessment import Assessment
from workbench.workflows.classifiers.model import Model, Predictor
from workbench.workflows.review.held_out import HeldOut
from workbench.workflows.writing.outputs import writing_output

MODEL_FORMAT = 2
MODEL_SUFFIX = ".phonotope"
MAX_MODEL_BYTES = 500_000_000
BUILTIN_PREFIX = "builtin:"
BUILTIN_MODELS = ("voicing",)

_MANIFEST = "manifest.json"
_HELD_OUT = "held_out.bin"
_DAMAGE = (
    BadZipFile, zlib.error, EOFError, RuntimeError, ArithmeticError, AttributeError, LookupError, TypeError,
    ValueError,
)  # fmt: skip


def save_model(model: Model, path: Path) -> Path | None:
    """Write a model. Returns where the file that it replaced was kept, if there was one."""
    predictors = model.predictors.items()
    manifest = {
        "phonotope_model": MODEL_FORMAT,
        "written_by": model.written_by,
        "task": model.task.to_json(),
        "classes": model.classes,
        "features": {role: each.features.to_json() for role, each in predictors},
        "calibration": {role: asdict(each.calibration) for role, each in predictors if each.calibration},
        "validation": model.validation.to_json(),
        "training": model.training,
    }
    members = {
        _MANIFEST: json.dumps(manifest, ensure_ascii=False, indent=1).encode(),
        **{f"{role}.onnx": each.classifier.graph for role, each in predictors},
        _HELD_OUT: model.held_out.content,
    }
    with writing_output(path) as output, ZipFile(output.file, "w") as archive:
        for name, content in members.items():
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)  # Undated: the same model, the same bytes.
    return output.kept


def model_path(name: str | Path) -> Path:
    """The file of a model, which may be named as `builtin:voicing`."""
    if not str(name).startswith(BUILTIN_PREFIX):
        return Path(name)
    if (own_name := str(name).removeprefix(BUILTIN_PREFIX)) not in BUILTIN_MODELS:
        choices = ", ".join(BUILTIN_PREFIX + each for each in BUILTIN_MODELS)
        raise PhonotopeError(f"There is no model '{name}'. Phonotope comes with {choices}.")
    return resource("models") / f"{own_name}{MODEL_SUFFIX}"


def load_model(name: str | Path) -> Model:
    path = model_path(name)
    with naming(path, "read"), path.open("rb") as file:
        try:
            with ZipFile(file) as archive:
                if sum(member.file_size for member in archive.infolist()) > MAX_MODEL_BYTES:
                    raise PhonotopeError(f"a model may hold at most {MAX_MODEL_BYTES // 10**6} MB")
                return _unpack(archive, json.loads(archive.read(_MANIFEST)))
        except PhonotopeError as error:
            raise FileError(path, str(error)) from error
        except _DAMAGE as error:
            raise FileError(path, "not a Phonotope model, or a damaged one") from error


def _unpack(archive: ZipFile, manifest: dict[str, Any]) -> Model:
    if manifest["phonotope_model"] > MODEL_FORMAT:
        raise PhonotopeError("it was saved by a newer Phonotope; update to open it")
    validation = Assessment.from_json(manifest["validation"])
    validation.to_json()  # This works out every figure, and so fails if the counts do not fit together.
    classes = tuple(manifest["classes"])
    if classes != tuple(validation.scores.confusion):
        raise PhonotopeError("it is damaged: its classes are not those that it was trained on")

    def predictor(role: str) -> Predictor:
        features = FeatureSet.from_json(manifest["features"][role])
        classifier = Classifier(archive.read(f"{role}.onnx"))
        if classifier.feature_count != len(features.columns):
            raise PhonotopeError("it is damaged: its classifier does not fit its features")
        stored = manifest["calibration"].get(role) if manifest["phonotope_model"] > 1 else None
        found = Predictor(features, classifier, len(classes), Calibration(**stored) if stored else None)
        found.probabilities(np.zeros((1, classifier.feature_count), np.float32))  # Fail now, not in a job.
        return found

    task = Task.from_json(manifest["task"])
    training = _checked_training(manifest["training"])
    if "table" in training and not task.table:  # Only here did format 1 name a table of whole recordings.
        task = replace(task, table=str(training["table"]))
    control = predictor("control") if "control" in manifest["features"] else None
    ours, baseline = predictor("classifier"), predictor("baseline")
    held_out = HeldOut()
    if _HELD_OUT in archive.namelist():
        held_out = HeldOut.from_bytes(archive.read(_HELD_OUT), len(classes))
    version = str(manifest["written_by"])
    model = Model(task, classes, ours, baseline, validation, training, control, version, held_out)
    return replace(model, validation=replace(validation, learner=str(model.learner)))


def _checked_training(stored: dict[str, Any]) -> dict[str, Any]:
    return stored | {
        "learner": str(stored["learner"]),
        "tokens": {name: int(count) for name, count in stored["tokens"].items()},
        "speakers": list(map(str, stored["speakers"])),
    }
