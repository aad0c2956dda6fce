"""Aligning through the Montreal Forced Aligner (MFA), for those who have it."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

import psutil

from workbench.analyses.alignment.calls import stage_utterances
from workbench.analyses.alignment.results import UNKNOWN_SOUND, Alignment, Utterance, not_found
from workbench.core.annotation import Item
from workbench.core.errors import FileError, PhonotopeError, naming
from workbench.core.progress import Progress
from workbench.core.tokens import Span
from workbench.formats.textgrid import read_textgrid
from workbench.jobs.workers import POLL_S, Call, Workers
from workbench.workflows.alignment.aligners import Aligned, Assignment, answers_in_order

DEFAULT_MODEL = "english_us_arpa"
"""The name of both an acoustic model and a dictionary."""

_LOG_LINES_SHOWN = 12
_BOX_LINES = " │─╭╮╰╯"


def find_mfa(program: str = "mfa") -> Path:
    """By its path, or its name on the search path."""
    if found := shutil.which(os.path.expanduser(program)):  # noqa: PTH111 (Path's own raises on "~name")
        return Path(found).absolute()
    raise PhonotopeError(
        f"The Montreal Forced Aligner was not found as '{program}'. Give the path of the program 'mfa',"
        " which is in the folder 'bin' or 'Scripts' of its conda environment."
    )


@dataclass(frozen=True)
class Montreal:
    """MFA gets a scratch corpus of one file for each utterance, so it never touches the user's."""

    stages: ClassVar[int] = 2
    program: Path
    dictionary: str = DEFAULT_MODEL
    model: str = DEFAULT_MODEL

    def align(self, assignments: list[Assignment], workers: Workers, progress: Progress) -> Iterator[Aligned]:
        names = _scratch_names(assignments)
        with tempfile.TemporaryDirectory(prefix="phonotope-mfa-", ignore_cleanup_errors=True) as folder:
            scratch = Path(folder)

            def stage(each: Assignment) -> Call[list[Span]]:
                places = [scratch / "corpus" / name for name in names[each.recording.sound]]
                arguments = each.recording.sound, each.utterances, places
                return workers.submit(stage_utterances, *arguments, timeout_s=each.timeout_s)

            progress.begin("Preparing recordings for MFA", len(assignments))
            if staged := list(answers_in_order(assignments, stage, workers, progress)):
                progress.begin("MFA is aligning", 0)
                self._run(scratch, workers.size, progress)
            for each, spans in staged:
                with progress.carrying_on():
                    outputs = (
                        scratch / "aligned" / f"{name}.TextGrid" for name in names[each.recording.sound]
                    )
                    yield each, list(map(_read_output, outputs, each.utterances, spans))

    def _run(self, scratch: Path, jobs: int, progress: Progress) -> None:
        options = f"--temporary_directory={scratch / 'work'}", f"--num_jobs={jobs}", "--clean"
        places = scratch / "corpus", self.dictionary, self.model, scratch / "aligned"
        # MFA calls the programs of its conda environment, which nobody has activated.
        folder = self.program.parent
        search_path = folder, folder.parent / "Library" / "bin", os.environ.get("PATH", "")
        # Our settings for Numba would break MFA's own.
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
        environment = inherited | {"PATH": os.pathsep.join(map(str, search_path)), "PYTHONUTF8": "1"}
        with (scratch / "log").open("wb") as log, naming(self.program, "started"):
            process = subprocess.Popen(
                [self.program, "align", *options, "--", *places],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                env=environment,
            )
        try:
            while process.poll() is None:
                progress.check()
                with suppress(subprocess.TimeoutExpired):
                    process.wait(POLL_S)
        finally:
            _stop(process)
        if process.returncode:
            raise FileError(self.program, f"failed. Its last words:\n{_last_lines(scratch / 'log')}")


def _scratch_names(assignments: list[Assignment]) -> dict[Path, list[str]]:
    """Numbers, which no program misreads. MFA adapts to each speaker, and knows them by their folder."""
    speakers: dict[str, int] = {}

    def folder(each: Assignment, utterance: Utterance) -> int:
        speaker = utterance.speaker or each.recording.folder_speaker or each.recording.name
        return speakers.setdefault(speaker, len(speakers))

    return {
        each.recording.sound: [
            f"s{folder(each, utterance)}/r{number}u{turn}" for turn, utterance in enumerate(each.utterances)
        ]
        for number, each in enumerate(assignments)
    }


def _stop(process: subprocess.Popen[bytes]) -> None:
    """With the workers that it started."""
    if process.poll() is None:
        with suppress(psutil.Error):
            parent = psutil.Process(process.pid)
            parent.suspend()  # Or it might start another meanwhile.
            for child in parent.children(recursive=True):
                with suppress(psutil.Error):
                    child.kill()
        process.kill()
        process.wait()


def _last_lines(log: Path) -> str:
    lines = (line.strip(_BOX_LINES) for line in log.read_text("utf_8", "replace").splitlines())
    return "\n".join([line for line in lines if line][-_LOG_LINES_SHOWN:])


def _read_output(path: Path, utterance: Utterance, span: Span) -> Alignment:
    """MFA writes nothing for an utterance that it cannot align."""
    if not path.exists():
        missed = utterance.text.split()
        return Alignment(remarks=[Item(*span, not_found(missed))], missed=len(missed))
    tiers = {
        tier.name: [
            Item(round(span[0] + start, 6), min(round(span[0] + end, 6), span[1]), label)
            for start, end, label in tier.items
            if label
        ]
        for tier in read_textgrid(path).tiers
    }
    words, phones = tiers.get("words", []), tiers.get("phones", [])
    unknown = {phone.start for phone in phones if phone.label == UNKNOWN_SOUND}
    guesses = {
        word.label: UNKNOWN_SOUND for word in words if word.start in unknown and word.label[0].isalnum()
    }
    return Alignment(words, phones, guesses=guesses)
