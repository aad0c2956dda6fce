"""Finding a pretrained speech model on this machine, and knowing it by its hash. Nothing here loads one."""

import hashlib
import json
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from workbench.core.errors import FileError, PhonotopeError, naming
from workbench.core.folders import data_folder
from workbench.store.digests import current_digest
from workbench.store.safe_write import write_safely

CONFIG, PREPROCESSOR = "config.json", "preprocessor_config.json"
WEIGHTS = ("model.safetensors", "pytorch_model.bin")
"""In order of preference. The second is read as bare tensors, which runs no code either."""
KINDS = {"wav2vec2": "Wav2Vec2Model", "hubert": "HubertModel"}
HOP, FIELD = 320, 400
"""The samples from one frame to the next, and those that a frame sees."""

_MAX_CONFIG_BYTES = 1_000_000
_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*", re.ASCII)


class NotDownloaded(PhonotopeError):
    """The user must agree to a download first."""

    def __init__(self, name: str, revision: str) -> None:
        super().__init__(name, revision)
        self.name, self.revision = name, revision

    def __str__(self) -> str:
        return (
            f"The speech model '{self.name}' is not on this computer. To download it once from"
            f" huggingface.co, add --download to the command, or run: phonotope speech-model {self.name}"
            " --download"
        )


class SpeechModel(NamedTuple):
    folder: Path
    weights: Path
    digest: str
    """SHA-256 over its settings and weights."""
    kind: str
    layers: int
    heads: int
    width: int
    normalises: bool

    @property
    def revision(self) -> str:
        """The commit on the hub, if it came from there."""
        return self.folder.name if self.folder.parent.name == "snapshots" else ""


def find_model(name: str, digest: str = "", revision: str = "") -> SpeechModel:
    """A folder, or a model downloaded earlier. With a digest, only that very model, wherever it now lies."""
    if digest:
        with suppress(OSError, FileError):
            if (known := read_model(Path(os.fsdecode(_pointer(digest).read_bytes())))).digest == digest:
                return known
    found = read_model(_folder_of(name, revision))
    if digest not in ("", found.digest):
        raise PhonotopeError(
            f"The speech model '{name}' is not the one that was trained with: its hash begins"
            f" {found.digest[:12]}, not {digest[:12]}. If you have the right one, run:"
            " phonotope speech-model FOLDER"
        )
    return found


def remember(model: SpeechModel) -> None:
    """So that classifiers find it by its hash, though they name a folder of another computer."""
    with suppress(FileError):
        write_safely(_pointer(model.digest), os.fsencode(model.folder))


def _pointer(digest: str) -> Path:
    return data_folder() / "speech models" / digest


def _folder_of(name: str, revision: str) -> Path:
    if os.path.isdir(folder := os.path.expanduser(name)):  # noqa: PTH111, PTH112 (Path's raise on odd names)
        return Path(folder).resolve()
    if not _HUB_NAME.fullmatch(name) or "--" in name or ".." in name:
        raise PhonotopeError(
            f"The speech model '{name}' is neither a folder nor a name like facebook/wav2vec2-base-960h."
            " If it has moved, run: phonotope speech-model FOLDER"
        )
    from huggingface_hub import try_to_load_from_cache

    for weights in WEIGHTS:
        if isinstance(path := try_to_load_from_cache(name, weights, revision=revision or None), str):
            return Path(path).parent
    raise NotDownloaded(name, revision)


def read_model(folder: Path) -> SpeechModel:
    kind, layers, heads, width = read_config(folder / CONFIG)
    weights = next((folder / name for name in WEIGHTS if (folder / name).is_file()), None)
    if weights is None:
        raise FileError(folder, f"holds neither {' nor '.join(WEIGHTS)}")
    settings = folder / PREPROCESSOR
    preprocessing = _read_json(settings) if settings.is_file() else {}
    if preprocessing.get("sampling_rate", 16_000) != 16_000:
        raise FileError(settings, "the model must take sound at 16 kHz")
    files = [folder / CONFIG, *([settings] if preprocessing else []), weights]
    digest = hashlib.sha256(" ".join(map(current_digest, files)).encode())
    normalises = bool(preprocessing.get("do_normalize", True))
    return SpeechModel(folder, weights, digest.hexdigest(), kind, layers, heads, width, normalises)


def read_config(path: Path) -> tuple[str, int, int, int]:
    """The kind of model, its layers, the heads in each, and the width of an embedding."""
    config = _read_json(path)
    kind = str(config.get("model_type"))
    if kind not in KINDS:
        raise FileError(path, f"describes a model of the type '{kind}', not HuBERT or wav2vec 2.0")
    # Either would have the loader look beyond the files that were hashed.
    if config.get("quantization_config") or config.get("transformers_weights"):
        raise FileError(path, "describes quantised or relocated weights, which are not supported")
    frames = config.get("conv_stride"), config.get("conv_kernel")
    if frames not in ((None, None), ([5, 2, 2, 2, 2, 2, 2], [10, 3, 3, 3, 3, 2, 2])):
        raise FileError(path, "the model must have the usual frames of 25 ms, one every 20 ms")
    match config.get("num_hidden_layers"), config.get("num_attention_heads"), config.get("hidden_size"):
        case int(layers), int(heads), int(width) if min(layers, heads, width) > 0:
            return kind, layers, heads, width
    raise FileError(path, "does not give the numbers of layers, heads and hidden units")


def _read_json(path: Path) -> dict[str, object]:
    with naming(path, "read"), path.open("rb") as file:
        content = file.read(_MAX_CONFIG_BYTES)
    with suppress(ValueError, RecursionError):
        if isinstance(stored := json.loads(content), dict):
            return stored
    raise FileError(path, "is damaged, or not the settings of a model")
