"""The proof's steps, in the order of a user's life with the program."""

import hashlib
import shutil
import time
from collections.abc import Iterator
from pathlib import Path

from installers.building.workshop import CHECKOUT, RESOURCES, WORKSHOP, Build, Word, emptied, output
from installers.editions import EDITIONS
from installers.proof.comparing import TOLERANCE, count_identical, differences
from installers.proof.machine import OBSOLETE, Machine, require
from installers.proof.screen import photograph
from installers.systems.linux import Linux

_BARCODE_LIMIT_S = 5
_WORK = {".TextGrid", ".phonotope", ".json", ".csv", ".flac"}
_CARRIED = (
    "Third-party licences.txt",
    "_internal/workbench/docs/editor.md",
    "_internal/workbench/resources/example/CREDITS.md",
    "_internal/pocketsphinx/model/en-us/en-us/mdef",
)


class Proof:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._build = machine.system.build
        self._scripts = machine.home / "proof"
        self._results = machine.home / "Mes résultats"

    def findings(self) -> Iterator[str]:
        machine = self._machine
        machine.create()
        yield self._install()
        yield self._first_start()
        yield self._selftest()
        yield self._same_results()
        yield self._window()
        if module := self._build.edition.proof:
            yield machine.run(*self._probe(module), PHONOTOPE_SOURCE=self._scripts).strip()
        yield from machine.own_checks()
        yield self._nothing_compiled()
        machine.executable("probe").unlink()
        work = self._work()
        yield self._upgrade(work)
        yield self._uninstall(work)

    def _install(self) -> str:
        machine = self._machine
        machine.install()
        present = machine.traces() | {name: (machine.program / name).exists() for name in _CARRIED}
        require(all(present.values()), f"something was not installed: {present}")
        shutil.copy(machine.system.probe, machine.program)
        for folder in ("installers", "workbench"):
            shutil.copytree(self._build.source / folder, self._scripts / folder)
        size_mb = sum(file.lstat().st_size for file in machine.program.rglob("*")) / 1e6
        return f"Installed {size_mb:.0f} MB, with its {', '.join(machine.traces())}"

    def _probe(self, module: str, *arguments: Word) -> tuple[Word, ...]:
        return self._machine.executable("probe"), f"installers.proof.{module}", *arguments

    def _first_start(self) -> str:
        command = self._machine.command(*self._probe("first_start"), PHONOTOPE_SOURCE=self._scripts)
        started = time.time()
        moments = output("nice", "-n", "-39", *command, cwd=self._machine.home)  # Other work must not count.
        window_s, barcode_s = (float(moment) - started for moment in moments.split())
        finding = (
            f"The first start shows the window after {window_s:.1f} s, a barcode after {barcode_s:.1f} s"
        )
        self._barcode_s = barcode_s
        require(barcode_s < _BARCODE_LIMIT_S or not self._machine.judges_time, finding)
        return finding

    def _selftest(self) -> str:
        report = self._machine.run(self._machine.executable("phonotope"), "selftest")
        return "\n      ".join(["The selftest says:", *report.splitlines()])

    def _same_results(self) -> str:
        expected = _results_of_the_source(self._build.source)
        self._machine.run(*self._probe("exercise", self._results), PHONOTOPE_SOURCE=self._scripts)
        unequal = differences(expected, self._results)
        require(not unequal, "\n".join([f"{self._results} differs from {expected}", *unequal]))
        identical, total = count_identical(expected, self._results)
        return (
            f"With two workers, {total} results match the source's within {TOLERANCE:g}, {identical} exactly"
        )

    def _window(self) -> str:
        machine = self._machine
        picture = CHECKOUT / "dist" / f"proof-{self._build.folder.name}.png"
        textgrid = machine.data / "Example corpus" / "austen" / "austen-2.TextGrid"
        photograph(machine.window_command(textgrid), machine.display, textgrid.stem, picture, self._barcode_s)
        return f"The window opened a TextGrid: {picture}"

    def _nothing_compiled(self) -> str:
        shipped = _digests(self._machine.program / RESOURCES / "kernels")
        used = _digests(self._machine.cache / "kernels" / self._build.source.name)
        compiled = [str(name) for name, digest in used.items() if shipped.get(name) != digest]
        require(used and not compiled, f"the user had to wait for the compiler: {compiled}")
        return f"Nothing was compiled: all {len(used)} kernel files that were used came with the program"

    def _work(self) -> dict[Path, str]:
        """The user's annotations, models and settings."""
        work = {
            folder / name: digest
            for folder in (self._results, self._machine.data)
            for name, digest in _digests(folder).items()
            if name.suffix in _WORK
        }
        require({file.suffix for file in work} == _WORK, "the user has no work to lose")
        return work

    def _upgrade(self, work: dict[Path, str]) -> str:
        machine = self._machine
        machine.install_earlier_version()
        require((machine.program / OBSOLETE).exists(), "the earlier version was not installed")
        machine.install()
        require(not (machine.program / OBSOLETE).exists(), "a file of the earlier version remains")
        require(self._work() == work, "upgrading changed the user's files")
        version = machine.run(machine.executable("phonotope"), "--version").strip()
        return f"Upgrading to {version} removed the old program and kept the user's {len(work)} files whole"

    def _uninstall(self, work: dict[Path, str]) -> str:
        machine = self._machine
        machine.uninstall()
        remains = machine.traces() | {"program": machine.program.exists()}
        require(not any(remains.values()), f"something remains: {remains}")
        require(self._work() == work, "uninstalling changed the user's files")
        return "Uninstalling removed all of the program and kept those files whole"


def _digests(folder: Path) -> dict[Path, str]:
    files = (file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder): hashlib.sha256(file.read_bytes()).hexdigest() for file in files}


def _results_of_the_source(source: Path) -> Path:
    """Run the same exercise unfrozen, on this system, once for each commit."""
    results = WORKSHOP / "results" / source.name
    if not results.exists():
        system = Linux(Build("linux", EDITIONS["standard"], source))
        system.set_up()
        scratch = emptied(results.with_name("unfinished"))
        settings = {"PHONOTOPE_HOME": scratch, "PHONOTOPE_SOURCE": source, "PYTHONPATH": source}
        system.run(system.python, "-m", "installers.proof.exercise", scratch / "results", **settings)
        (scratch / "results").rename(results)
    return results
