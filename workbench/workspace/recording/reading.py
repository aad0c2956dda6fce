"""Reading a recording for the editor, away from the window's thread."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from workbench.core.errors import FileError
from workbench.core.tokens import Recording
from workbench.corpus.pairing import textgrid_of
from workbench.formats.annotations import read_annotation
from workbench.formats.audio import Sound, SoundFacts
from workbench.workspace.documents import on_disk
from workbench.workspace.documents.document import Document


class Read(NamedTuple):
    facts: SoundFacts | None
    """None if the sound cannot be read."""
    warnings: list[str]
    document: Document | None = None
    stamp: str | None = None


def read_recording(recording: Recording, corpus: Path, in_hand: Document | None) -> Read:
    try:
        with Sound(recording.sound) as sound:
            facts, warnings = sound.facts, list(map(str, sound.problems))
    except FileError as error:
        return Read(None, [str(error)])
    if in_hand:
        return Read(facts, warnings, in_hand)
    source = on_disk.Source(textgrid_of(recording), recording.sound, corpus, facts.duration_s)
    stamp, found = on_disk.stamp_of(source.textgrid), on_disk.load(source)
    if recording.annotation and (found.problem or found.content is None):
        found, remarks = _in_place_of(found, recording.annotation, source)
        warnings += remarks
    return Read(facts, warnings, Document(source, found), stamp)


def _in_place_of(
    found: on_disk.OnDisk, annotation: Path, source: on_disk.Source
) -> tuple[on_disk.OnDisk, list[str]]:
    """Another format's tiers, or what can be recovered of a damaged TextGrid, which is then only shown."""
    try:
        reading = read_annotation(annotation, source.sound)
    except FileError as error:
        return replace(
            found, annotation=replace(found.annotation, tiers=()), problem=found.problem or str(error)
        ), []
    shown = replace(found, annotation=on_disk.in_order(reading.annotation))
    if found.problem:
        return shown, []
    remarks = list(map(str, reading.problems))
    if reading.dropped:
        remarks.append(
            f"{annotation.name} is left as it is, and edits are saved as {source.textgrid.name},"
            f" which cannot hold {'; '.join(reading.dropped)}"
        )
    return shown, remarks
