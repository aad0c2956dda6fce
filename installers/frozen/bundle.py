"""One file with the code of all the modules that a start loads.

Windows is slow to look for and open each of some 1,500 small files, and scans each on its first use. A
module from the bundle still names its own file, so it finds its data and its submodules as usual.
"""

import marshal
import mmap
import sys
from importlib.machinery import ModuleSpec, SourceFileLoader, SourcelessFileLoader
from importlib.util import spec_from_file_location
from pathlib import Path

_NAME = "start.bundle"


def use_bundle(folder: Path) -> None:
    if (folder / _NAME).exists():
        with (folder / _NAME).open("rb") as file:
            sys.meta_path.insert(0, _Finder(folder, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)))


def write_bundle(folder: Path) -> None:
    """Of the modules that this process has loaded from below the folder. Their index comes first."""
    index, content = {}, bytearray()
    for module in list(sys.modules.values()):
        spec = getattr(module, "__spec__", None)
        if spec and spec.cached and (compiled := Path(spec.cached)).is_relative_to(folder):
            start, place = len(content), str(Path(spec.origin).relative_to(folder))
            content += compiled.read_bytes()
            index[spec.name] = place, start, len(content)
    (folder / _NAME).write_bytes(marshal.dumps((index, len(content))) + content)


class _Finder:
    def __init__(self, folder: Path, bundle: mmap.mmap) -> None:
        self._index, length = marshal.loads(bundle)
        self._folder, self._content = folder, memoryview(bundle)[-length:]

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name not in self._index:
            return None
        place, start, end = self._index[name]
        file = str(self._folder / place)
        loader = (_SourceLoader if file.endswith(".py") else _CompiledLoader)(name, file)
        loader.compiled = self._content[start:end]
        return spec_from_file_location(name, file, loader=loader)


class _FromBundle:
    """Python's own loaders, but for where they get the compiled file."""

    compiled: memoryview

    def get_data(self, path: str) -> bytes:
        return bytes(self.compiled) if path.endswith(".pyc") else Path(path).read_bytes()

    def path_stats(self, _: str) -> dict[str, float]:
        return {"mtime": 0}  # The build compiles sources so that their times do not count.


class _SourceLoader(_FromBundle, SourceFileLoader):
    pass


class _CompiledLoader(_FromBundle, SourcelessFileLoader):
    pass
