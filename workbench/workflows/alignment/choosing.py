"""Choosing an aligner by the options of `phonotope align`."""

from pathlib import Path

from workbench.core.errors import PhonotopeError
from workbench.workflows.alignment.aligners import Aligner, BuiltIn
from workbench.workflows.alignment.montreal import DEFAULT_MODEL, Montreal, find_mfa
from workbench.workflows.alignment.transcripts import read_own_words


def choose_aligner(
    dictionary: str | None, mfa: bool, mfa_model: str | None, mfa_program: str | None, scheduler: str | None
) -> Aligner:
    if not (mfa or mfa_model or mfa_program):
        return BuiltIn(read_own_words(Path(dictionary)) if dictionary else {})
    if scheduler:
        raise PhonotopeError("The Montreal Forced Aligner runs on this machine; leave out --scheduler.")
    return Montreal(find_mfa(mfa_program or "mfa"), dictionary or DEFAULT_MODEL, mfa_model or DEFAULT_MODEL)
