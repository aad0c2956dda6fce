"""Making sure that the speech model of a feature set is at hand, and downloading it once the user agrees."""

import io
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from workbench.analyses.attention.recipe import AttentionRecipe
from workbench.analyses.attention.speech_models import (
    CONFIG,
    PREPROCESSOR,
    WEIGHTS,
    NotDownloaded,
    SpeechModel,
    find_model,
    read_config,
    remember,
)
from workbench.analyses.recipes.base import Recipe
from workbench.analyses.recipes.sets import FeatureSet
from workbench.core.deep import require_deep
from workbench.core.errors import Cancelled, PhonotopeError
from workbench.core.progress import Progress

PURPOSE = "The set 'attention'"

_MEGABYTE = 1_000_000
_PROCESS_BYTES = 1_000_000_000
"""What a worker needs beside the weights: PyTorch itself, and one window's arrays."""


def speech_model(
    recipe: AttentionRecipe, progress: Progress | None = None, *, download: bool = False
) -> SpeechModel:
    """Raises `NotDownloaded` unless the user has agreed to a download, or none is needed."""
    require_deep(PURPOSE, "transformers")
    try:
        model = find_model(recipe.model, recipe.digest, recipe.revision)
    except NotDownloaded:
        if not download:
            raise
        _download(recipe.model, recipe.revision, progress or Progress())
        model = find_model(recipe.model, recipe.digest, recipe.revision)
    remember(model)
    return model


def pinned(features: FeatureSet, progress: Progress | None = None, *, download: bool = False) -> FeatureSet:
    """With the hash and the size of its speech model filled in, which settle its columns."""
    if features.attention:
        speech_model(features.attention, progress, download=download)
    return replace(features, recipes=tuple(map(pin, features.recipes)))


def pin(recipe: Recipe) -> Recipe:
    if not isinstance(recipe, AttentionRecipe) or recipe.digest:
        return recipe
    model = speech_model(recipe)
    sizes: dict[str, Any] = {"layer_count": model.layers, "head_count": model.heads, "width": model.width}
    return replace(recipe, digest=model.digest, revision=model.revision, **sizes)


def worker_bytes(recipes: Iterable[Recipe]) -> int:
    """The memory that a worker needs to run their speech model, or 0 if they have none."""
    models = [speech_model(each) for each in recipes if isinstance(each, AttentionRecipe)]
    # Weights stored at half precision double as they are loaded.
    return max((_PROCESS_BYTES + 2 * each.weights.stat().st_size for each in models), default=0)


def _download(name: str, revision: str, progress: Progress) -> None:
    """Only the settings and the weights. The weights come last, so their presence means that all is there."""
    from huggingface_hub import constants, errors, hf_hub_download
    from tqdm import tqdm

    # Nothing about this machine is reported. Plain HTTP, unlike the other transport, can be cancelled.
    constants.HF_HUB_DISABLE_TELEMETRY = constants.HF_HUB_DISABLE_XET = True

    class Bar(tqdm):
        def __init__(self, **settings: Any) -> None:
            super().__init__(**settings | {"file": io.StringIO(), "disable": False})
            progress.begin(f"Downloading {name}", (self.total or 0) // _MEGABYTE, "MB")

        def update(self, amount: int = 1) -> None:
            super().update(amount)
            progress.advance(self.n // _MEGABYTE - progress.status.done)

    def fetch(file: str) -> Path | None:
        with suppress(errors.RemoteEntryNotFoundError):
            return Path(hf_hub_download(name, file, revision=revision or None, token=False, tqdm_class=Bar))
        return None

    progress.begin(f"Downloading {name}", 0)
    try:
        if config := fetch(CONFIG):
            read_config(config)
            fetch(PREPROCESSOR)
        if not (config and any(map(fetch, WEIGHTS))):
            raise PhonotopeError(f"'{name}' on huggingface.co is not a model with {' or '.join(WEIGHTS)}.")
    except (PhonotopeError, Cancelled):
        raise
    except Exception as error:  # The hub, its HTTP library and the disk share no narrower base.
        reason = (str(error) or type(error).__name__).splitlines()[0]
        raise PhonotopeError(
            f"'{name}' could not be downloaded from huggingface.co. Check the name, the connection and the"
            f" free space, or give a folder that holds the model. ({reason})"
        ) from error
