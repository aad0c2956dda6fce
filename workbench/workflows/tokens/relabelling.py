"""Changing labels throughout a corpus, in a way that can be taken back."""

from collections import defaultdict
from dataclasses import dataclass, field, replace

from workbench.core.annotation import Item
from workbench.core.errors import Problem
from workbench.core.progress import Progress
from workbench.core.tokens import Recording, Token
from workbench.core.wording import counted
from workbench.corpus.pairing import textgrid_of
from workbench.formats.annotations import read_annotation
from workbench.formats.textgrid import Style
from workbench.workflows.writing.tiers import read_styled, rewrite

Relabel = tuple[Token, str]


@dataclass
class Relabelled:
    """Filled as each file is written, so that a job that is cancelled halfway can be undone too."""

    undo: list[Relabel] = field(default_factory=list)
    files: int = 0

    @property
    def summary(self) -> str:
        return f"Changed {counted(len(self.undo), 'label')} in {counted(self.files, 'file')}."


def relabel(changes: list[Relabel], done: Relabelled, progress: Progress) -> Relabelled:
    """Each file's earlier version is kept. A token that is no longer as it was found is reported and left."""
    by_recording: defaultdict[Recording, list[Relabel]] = defaultdict(list)
    for token, label in changes:
        if label != token.label:
            by_recording[token.recording].append((token, label))
    progress.begin("Relabelling", len(by_recording))
    for recording, own in by_recording.items():
        with progress.carrying_on():
            if made := _relabel_file(recording, own, progress):
                done.undo += [(token._replace(label=label), token.label) for token, label in made]
                done.files += 1
        progress.advance()
    return done


def _relabel_file(recording: Recording, changes: list[Relabel], progress: Progress) -> list[Relabel]:
    path, source = textgrid_of(recording), recording.annotation
    if source in (None, path) or path.exists():
        annotation, style = read_styled(path)
    else:
        assert source
        (annotation, _, dropped), style = read_annotation(source, recording.sound), Style()
        if dropped:
            progress.report(
                Problem(source, f"is left as it is, and {path.name} cannot hold {'; '.join(dropped)}")
            )
    waiting = {(token.tier, Item(*token.span, token.label)): (token, label) for token, label in changes}
    made, tiers = [], []
    for tier in annotation.tiers:
        items = list(tier.items)
        for place, item in enumerate(items):
            if change := waiting.pop((tier.name, item), None):
                items[place] = item._replace(label=change[1])
                made.append(change)
        tiers.append(replace(tier, items=tuple(items)))
    progress.report(
        *(Problem(path, f"{token} has changed since, and is left as it is") for token, _ in waiting.values())
    )
    if made:
        rewrite(path, annotation, replace(annotation, tiers=tuple(tiers)), style)
    return made
