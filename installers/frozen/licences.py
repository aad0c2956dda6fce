"""The licences of everything that the frozen program carries, as one text."""

import platform
import re
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, distributions
from pathlib import Path

_NOTICE = re.compile(r"licen[cs]e|copying|notice|authors|thirdpartynotices", re.IGNORECASE)
_RULE = "=" * 100


def third_party_licences(source: Path, extras: Path) -> str:
    libraries = distributions(path=[sysconfig.get_path("purelib"), str(extras)])
    notes = source / "installers" / "licences"
    sections = [
        (notes / "README.txt").read_text("utf-8"),
        *(_section(file.stem, [file]) for file in sorted(notes.glob("*.txt")) if file.stem != "README"),
        _section(f"Python {platform.python_version()}", _python_licences()),
        *map(_of_distribution, sorted(libraries, key=lambda each: each.name.lower())),
        _section("The aligner's acoustic model", [_aligner_notice()]),
        _section("The CMU Pronouncing Dictionary", [source / "resources" / "dictionary" / "LICENSE.txt"]),
        _section("Noto Sans", [source / "resources" / "fonts" / "LICENSE.txt"]),
        _section("The example corpus", [source / "resources" / "example" / "CREDITS.md"]),
    ]
    return "\n\n".join(sections)


def _aligner_notice() -> Path:
    return Path(sysconfig.get_path("purelib"), "pocketsphinx/model/en-us/en-us/README")


def _python_licences() -> Iterator[Path]:
    for folder in (sys.base_prefix, sysconfig.get_path("stdlib")):
        yield from Path(folder).glob("LICENSE*.txt")


def _of_distribution(distribution: Distribution) -> str:
    facts = distribution.metadata
    classifiers = (line for line in facts.get_all("Classifier", []) if line.startswith("License"))
    licence = facts.get("License-Expression") or facts.get("License") or "; ".join(classifiers)
    title = f"{distribution.name} {distribution.version}\n{licence}"
    files = (file for file in distribution.files or () if _is_notice(file.parts))
    return _section(title, (Path(file.locate()) for file in files))


def _is_notice(parts: tuple[str, ...]) -> bool:
    is_code = parts[-1].endswith((".py", ".pyc", ".pyi"))
    in_licence_folder = parts[0].endswith(".dist-info") and parts[1] == "licenses"
    return in_licence_folder or (bool(_NOTICE.match(parts[-1])) and not is_code)


def _section(title: str, files: Iterable[Path]) -> str:
    texts = dict.fromkeys(file.read_text("utf-8", errors="replace") for file in files)
    return "\n".join([_RULE, title, _RULE, *texts])


if __name__ == "__main__":
    _, extras_folder, destination = map(Path, sys.argv)
    destination.write_text(third_party_licences(Path(__file__).parents[2], extras_folder), "utf-8")
