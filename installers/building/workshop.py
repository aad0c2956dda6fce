"""Where builds happen, and the tools that they run."""

import os
import runpy
import shutil
import subprocess
import sys
import tarfile
import time
import venv
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

from installers.editions import Edition

CHECKOUT = Path(__file__).parents[2]
WORKSHOP = Path(os.environ.get("PHONOTOPE_BUILD") or Path.home() / ".cache" / "phonotope-build").resolve()
"""Environments and half-made programs, kept for the next build. It may be deleted."""

RESOURCES = Path("_internal", "workbench", "resources")
"""Where a frozen program keeps `resources/`."""

Word = str | Path


@dataclass(frozen=True)
class Build:
    """One edition for one system, from a clean export that is named after its commit."""

    system: str
    edition: Edition
    source: Path
    quick: bool = False

    @classmethod
    def last(cls, system: str, edition: Edition) -> "Build":
        stamp = cls(system, edition, CHECKOUT).folder / "commit"
        if not stamp.exists():
            sys.exit(f"Build it first: python3 -m installers.build {system} --edition {edition.name}")
        return cls(system, edition, export(stamp.read_text()))

    @property
    def shared(self) -> Path:
        """What the system's editions have in common."""
        return WORKSHOP / self.system

    @property
    def frozen(self) -> Path:
        return self.shared / "frozen" / "phonotope"

    @property
    def kernels(self) -> Path:
        """The editions share them."""
        return WORKSHOP / "kernels" / self.system / self.source.name

    @property
    def icons(self) -> Path:
        return self.shared / "icons"

    @property
    def folder(self) -> Path:
        return WORKSHOP / f"{self.system}-{self.edition.name}"

    @property
    def program(self) -> Path:
        return self.folder / "phonotope"

    @property
    def version(self) -> str:
        return runpy.run_path(str(self.source / "workbench" / "__init__.py"))["__version__"]

    def download(self, ending: str) -> Path:
        (CHECKOUT / "dist").mkdir(exist_ok=True)
        return CHECKOUT / "dist" / f"{self.edition.package}-{self.version}-{ending}"


def export(commit: str) -> Path:
    """Write out a commit's files, so that nothing uncommitted can reach an installer."""
    name = output("git", "-C", CHECKOUT, "rev-parse", "--short=12", f"{commit}^{{commit}}").strip()
    source = WORKSHOP / "sources" / name
    if not source.exists():
        archive = subprocess.check_output(["git", "-C", CHECKOUT, "archive", name])
        unfinished = emptied(source.with_name("unfinished"))
        with tarfile.open(fileobj=BytesIO(archive)) as files:
            files.extractall(unfinished)
        unfinished.rename(source)
    return source


def emptied(folder: Path) -> Path:
    if folder.exists():
        shutil.rmtree(folder)
    folder.mkdir(parents=True)
    return folder


def run(*command: Word, variables: Mapping[str, str] = {}, cwd: Path | None = None) -> None:
    """Run a tool, and end the build if it fails."""
    _finished(subprocess.run(command, env=os.environ | variables, cwd=cwd, stdin=subprocess.DEVNULL))


def output(*command: Word, variables: Mapping[str, str] = {}, cwd: Path | None = None) -> str:
    """Run a tool for what it prints. Both streams are pipes, without which Python does not start in Wine."""
    process = subprocess.run(
        command,
        env=os.environ | variables,
        cwd=cwd,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if process.returncode:
        print(process.stdout, process.stderr, sep="\n", file=sys.stderr)
    return _finished(process).stdout


def _finished(process: subprocess.CompletedProcess) -> subprocess.CompletedProcess:
    if process.returncode:  # Only the program is named, as its arguments may hold credentials.
        sys.exit(f"{process.args[0]} failed with status {process.returncode}.")
    return process


def python_in(environment: Path) -> Path:
    return environment / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def pip(*arguments: Word) -> None:
    python = python_in(WORKSHOP / "tools")
    if not python.exists():
        install_packages("ca-certificates", "python3-venv")
        venv.create(WORKSHOP / "tools", with_pip=True)
    output(python, "-m", "pip", *arguments)


def uv(*arguments: Word) -> str:
    program = python_in(WORKSHOP / "tools").with_stem("uv")
    if not program.exists():
        pip("install", "uv")
    return output(program, *arguments, variables={"UV_SYSTEM_CERTS": "1"})


def install_packages(*names: str) -> None:
    """Install those of the Debian packages that are missing. Other systems are left alone."""
    if sys.platform == "linux":
        run(*_with_shell_helpers('install_packages "$@"'), *names)


def window_libraries() -> list[str]:
    return output(*_with_shell_helpers('echo "${WINDOW_LIBRARIES[@]}"')).split()


def _with_shell_helpers(command: str) -> tuple[Word, ...]:
    return "bash", "-c", f'source "$0"; {command}', CHECKOUT / "installers" / "environment.sh"


@contextmanager
def step(title: str) -> Iterator[None]:
    print(f"{title}...", file=sys.stderr, flush=True)
    started = time.monotonic()
    yield
    print(f"  {time.monotonic() - started:.0f} s", file=sys.stderr, flush=True)
