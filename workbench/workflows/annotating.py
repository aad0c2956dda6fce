"""Writing a model's predictions as a new tier."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

from workbench.core.annotation import Item
from workbench.core.errors import FileError
from workbench.core.progress import Progress
from workbench.core.tokens import Recording, Token
from workbench.core.wording import counted
from workbench.corpus.pairing import is_textgrid
from workbench.corpus.roles import speaker_and_role
from workbench.corpus.segments import Segments
from workbench.formats.annotations import read_annotation
from workbench.formats.textgrid import read_textgrid
from workbench.phonology.alphabets import Alphabet
from workbench.phonology.phones import is_pause, read_phone
from workbench.store.versions import versions_folder
from workbench.workflows.compute import Compute
from workbench.workflows.measuring import measure_tokens
from workbench.workflows.model import Model, class_names
from workbench.workflows.new_tiers import TierWriter
from workbench.workflows.selection import select_some

_Predicted = tuple[Token, str | None]


@dataclass
class Annotated:
    tier: str
    folder: Path
    files: int = 0
    tokens: int = 0
    classified: int = 0
    versions_kept: int = 0
    left_behind: set[str] = field(default_factory=set)
    """What annotations in other formats hold, and the TextGrids made from them cannot."""
    renamed: int = 0
    """Files that had another tier of the name, perhaps a corrected one."""

    @property
    def summary(self) -> str:
        done = (
            f"Wrote the tier '{self.tier}' to {counted(self.files, 'TextGrid')} in {self.folder}:"
            f" {self.classified:,} of {counted(self.tokens, 'token')} got a prediction."
        )
        if self.renamed:
            done += f" In {self.renamed:,} it got a number, as a different tier has that name."
        if self.left_behind:
            done += f" Only the original annotations hold {'; '.join(sorted(self.left_behind))}."
        return f"{done} Earlier versions are kept in {versions_folder()}" if self.versions_kept else done


def annotate(
    model: Model,
    segments: Segments,
    folder: Path | None,
    compute: Compute,
    progress: Progress,
    *,
    every_interval: bool = False,
    collect: Callable[[list[_Predicted]], object] = lambda _: None,
) -> Annotated:
    """Add a tier to copies of the TextGrids below `folder` or, given None, to the TextGrids themselves.

    The model sees the intervals of its task and those whose label is no known phone, such as a placeholder;
    with `every_interval`, all but pauses. No other tier changes, and a replaced file is kept as a version.
    An annotation in another format is left as it is, and a TextGrid is made from it.
    """

    def wanted(label: str, alphabet: Alphabet) -> str | None:
        is_candidate = not is_pause(label) and (every_interval or _is_placeholder(model, label, alphabet))
        return "" if is_candidate else model.task.class_of(label, alphabet)

    tokens = select_some(segments, model.task, wanted).tokens
    writer = TierWriter(folder)
    token_tiers: defaultdict[Recording, list[str]] = defaultdict(list)
    for each in segments.segmentations:
        token_tiers[each.recording].append(each.tier.name)

    outcome = Annotated(f"predicted {model.task.name}", folder or segments.corpus.folder)

    def write(recording: Recording, predicted: list[_Predicted]) -> None:
        with progress.carrying_on():
            _write(recording, token_tiers.pop(recording), predicted, writer, outcome)

    for recording, own in groupby(_predict(model, tokens, compute, progress), lambda each: each[0].recording):
        collect(predicted := list(own))
        if any(name for _, name in predicted) or not progress.has_problem_with(recording.sound):
            write(recording, predicted)
        token_tiers.pop(recording, None)
    # Those without tokens get an empty tier, so that all files are alike.
    for recording in list(token_tiers):
        progress.check()
        write(recording, [])
    if not outcome.files:
        raise FileError(outcome.folder, "no TextGrid could be written")
    return outcome


def _is_placeholder(model: Model, label: str, alphabet: Alphabet) -> bool:
    # The user's own classes may be of words or anything else, so only they say which labels count.
    return model.task.labels is None and read_phone(label, alphabet) is None


def _predict(model: Model, tokens: list[Token], compute: Compute, progress: Progress) -> Iterator[_Predicted]:
    for batch in measure_tokens(tokens, model.predictor.features.recipes, compute, progress):
        names = class_names(model.predictor.classifier.predict(batch.values), model.classes)
        yield from zip(batch.tokens, names, strict=True)


def _write(
    recording: Recording,
    tiers: list[str],
    predicted: list[_Predicted],
    writer: TierWriter,
    outcome: Annotated,
) -> None:
    source, target = recording.annotation, writer.target(recording)
    assert source  # Tokens come from one.
    if is_textgrid(source):
        annotation = read_textgrid(source)  # A damaged one is refused, not copied in part.
    else:
        annotation, _, dropped = read_annotation(source, recording.sound)
        outcome.left_behind.update(dropped)
    if (
        target != source
        and target.exists()
        and read_textgrid(target).tiers[: len(annotation.tiers)] != annotation.tiers
    ):
        raise FileError(target, f"left as it is, because its tiers differ from those of {source}")

    new: dict[str, list[Item]] = {}
    for tier in tiers:
        speaker = speaker_and_role(tier)[0]
        items = [Item(*token.span, name) for token, name in predicted if name and token.tier == tier]
        new[f"{speaker} - {outcome.tier}" if speaker else outcome.tier] = items
    outcome.renamed += writer.write(recording, annotation, new) != list(new)
    outcome.versions_kept = writer.versions_kept
    outcome.files += 1
    outcome.tokens += len(predicted)
    outcome.classified += sum(name is not None for _, name in predicted)
