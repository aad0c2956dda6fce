"""Files that ship with the program."""

from pathlib import Path

_PACKAGE = Path(__file__).parent.parent


def resource(name: str) -> Path:
    """Find a file of `resources/`."""
    return _shipped("resources") / name


def manual_folder() -> Path:
    """The manual's Markdown pages and their pictures."""
    return _shipped("docs")


def _shipped(folder: str) -> Path:
    """A wheel or an installer holds the folder inside the package, and a checkout beside it."""
    installed = _PACKAGE / folder
    return installed if installed.is_dir() else _PACKAGE.parent / folder
