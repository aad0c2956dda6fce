"""Where the program keeps its own files. `PHONOTOPE_HOME` moves them all into one folder."""

import os
from pathlib import Path

import platformdirs

HOME_VARIABLE = "PHONOTOPE_HOME"


def data_folder() -> Path:
    """Settings, earlier versions and the user's copy of the example."""
    return _moved("data") or platformdirs.user_data_path("Phonotope", appauthor=False)


def cache_folder() -> Path:
    """What may be deleted at any time."""
    return _moved("cache") or platformdirs.user_cache_path("Phonotope", appauthor=False)


def log_folder() -> Path:
    return _moved("log") or platformdirs.user_log_path("Phonotope", appauthor=False)


def _moved(name: str) -> Path | None:
    home = os.environ.get(HOME_VARIABLE)
    return Path(home, name) if home else None
