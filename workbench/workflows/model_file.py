"""A model as a file: one zip of a JSON manifest and two ONNX graphs."""

import json
import zlib
from dataclasses import asdict
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from workbench import __version__
from workbench.analyses.recipes import FeatureSet
from workbench.core.errors import FileError, PhonotopeError, naming
from workbench.core.resources import resource
from workbench.learning.calibration import Calibration
from workbench.learning.classifier import Classifier
from workbench.phonology.tasks import Task
from workbench.workflows.assessment import Assessment
from workbench.workflows.model import Model, Predictor
from workbench.workflows.outputs import writing_output

MODEL_FORMAT = 2
MODEL_SUFFIX = ".phonotope"
MAX_MODEL_BYTES = 500_000_000
BUILTIN_PREFIX = "builtin:"
BUILTIN_MODELS = ("voicing",)

_MANIFEST = "manifest.json"


def save_model(model: Model, path: Path) -> Path | None:
    """Write a model. Returns where the file that it replaced was kept, if there was one."""
    manifest = {
        "phonotope_model": MODEL_FORMAT,
        "written_by": __version__,
        "task": model.task.to_json(),
        "classes": model.classes,
        "features": {
            "classifier": model.predictor.features.to_json(),
            "baseline": model.baseline.features.to_json(),
        },
        "calibration": {
            role: asdict(each.calibration)
            for role, each in (("classifier", model.predictor), ("baseline", model.baseline))
            if each.calibration
        },
        "validation": model.validation.to_json(),
        "training": model.training,
    }
    members = {
        _MANIFEST: json.dumps(manifest, ensure_ascii=False, indent=1).encode(),
        "classifier.onnx": model.predictor.classifier.graph,
        "baseline.onnx": model.baseline.classifier.graph,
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
        except (BadZipFile, zlib.error, EOFError, RuntimeError, LookupError, TypeError, ValueError) as error:
            raise FileError(path, "not a Phonotope model, or a damaged one") from error


def _unpack(archive: ZipFile, manifest: dict[str, Any]) -> Model:
    if manifest["phonotope_model"] > MODEL_FORMAT:
        raise PhonotopeError("it was saved by a newer Phonotope; update to open it")

    def predictor(role: str) -> Predictor:
        features = FeatureSet.from_json(manifest["features"][role])
        classifier = Classifier(archive.read(f"{role}.onnx"))
        if classifier.feature_count != len(features.columns):
            raise PhonotopeError("it is damaged: its classifier does not fit its features")
        stored = manifest.get("calibration", {}).get(role)
        return Predictor(features, classifier, len(classes), Calibration(**stored) if stored else None)

    validation = Assessment.from_json(manifest["validation"])
    classes = tuple(manifest["classes"])
    if classes != tuple(validation.scores.confusion):
        raise PhonotopeError("it is damaged: its classes are not those that it was trained on")
    task = Task.from_json(manifest["task"])
    training = manifest["training"] | {"speakers": list(map(str, manifest["training"]["speakers"]))}
    return Model(task, classes, predictor("classifier"), predictor("baseline"), validation, training)
