"""Undoing the application of a model to a corpus."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from workbench.core.errors import Problem, naming
from workbench.core.progress import Progress
from workbench.core.wording import counted
from workbench.corpus.pairing import find_corpus
from workbench.store.versions import keep_version
from workbench.workflows.review.ledger import Run, read_runs, write_runs
from workbench.workflows.writing.tiers import read_styled, rewrite, target_of


@dataclass
class Application:
    """Filled as each file is written, so that a job that is cancelled halfway can be undone too."""

    model: str
    textgrids: list[Path] = field(default_factory=list)


def withdraw(application: Application, progress: Progress) -> str:
    """Take a model's tiers out, and put back those that they replaced. Returns a summary.

    Only the ledgers are needed, so this works on any later day. A tier that has been edited stays.
    """
    progress.begin("Taking the predictions out", len(application.textgrids))
    files = 0
    for textgrid in application.textgrids:
        with progress.carrying_on():
            files += _withdraw_from(textgrid, application.model, progress)
        progress.advance()
    return f"Took the model's predictions out of {counted(files, 'TextGrid')}."


def withdraw_from_corpus(model: str, corpus: Path, folder: Path, progress: Progress) -> str:
    """From the copies of a corpus's TextGrids below a folder, which may be the corpus itself."""
    textgrids = [target_of(each, folder) for each in find_corpus(corpus, progress).recordings]
    return withdraw(Application(model, textgrids), progress)


def _withdraw_from(textgrid: Path, model: str, progress: Progress) -> bool:
    runs = read_runs(textgrid)
    if not any(run.model == model for run in runs):
        return False
    annotation, style = read_styled(textgrid)
    tiers, withdrawn = [], list[Run]()
    for tier in annotation.tiers:
        match [run for run in runs if run.tier == tier.name]:
            case [run, *older] if run.model == model and run.is_ours and run.matches(tier):
                withdrawn.append(run)
                if run.replaced and older:
                    tiers.append(older[0].as_tier(tier.start, tier.end))
                continue
            case [run, *_] if run.model == model and run.is_ours:
                progress.report(Problem(textgrid, f"the tier '{tier.name}' has been edited, so it stays"))
        tiers.append(tier)
    if tiers:
        rewrite(textgrid, annotation, replace(annotation, tiers=tuple(tiers)), style)
    elif withdrawn:  # It was made for the predictions, and Praat cannot open one without tiers.
        keep_version(textgrid)
        with naming(textgrid, "removed"):
            textgrid.unlink()
    write_runs(textgrid, tuple(run for run in runs if not any(run is each for each in withdrawn)))
    return bool(withdrawn)
