"""Putting predictions into an annotation, where they replace nothing but a model's own untouched work."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from workbench.core.annotation import Annotation, Tier
from workbench.workflows.review.decisions import SKIPPED, ByTime, Decisions
from workbench.workflows.review.ledger import Decided, Run, Runs, run_behind
from workbench.workflows.writing.tiers import is_blank

_RUNS_KEPT_PER_TIER = 4
"""Enough to know a tier again after it is undone or restored."""


class Placed(NamedTuple):
    annotation: Annotation
    runs: Runs
    names: list[str]
    """Those that the new tiers got."""


def place(annotation: Annotation, runs: Runs, new: Sequence[Run], state: str) -> Placed:
    """The new tiers come last. `state` is that of the TextGrid's file."""
    guesses = [guess for run in new for guess in run.guesses]
    start = min([annotation.start, *(guess.start for guess in guesses)])
    end = max([annotation.end, *(guess.end for guess in guesses)])
    tiers, names = list(annotation.tiers), []
    for run in new:
        run = replace(run, predicted_then=_predicted_then(run, annotation, runs))
        run, old, earlier = _named(run, tiers, runs, state)
        if old:
            tiers.remove(old)
        tiers.append(run.as_tier(start, end))
        names.append(run.tier)
        runs = _with_run(runs, run, earlier)
    return Placed(Annotation(start, end, tuple(tiers)), runs, names)


def untouched_run(tier: Tier, runs: Runs, state: str) -> Run | None:
    """The run that made a tier, if it is certain that nobody has edited the tier since.

    Matching an older run is no proof, as a correction may restore what an earlier model said. It counts
    only while the file has not been saved since, so that the newer run can never have reached it.
    """
    for run in (each for each in runs if each.tier == tier.name):
        if run.matches(tier):
            return run if run.is_ours else None
        if run.replaced != state:
            break
    return None


def _predicted_then(run: Run, annotation: Annotation, runs: Runs) -> dict[Decided, str]:
    """A model that has learned from a correction agrees with it, and must not turn it into an acceptance."""
    if not (decisions := Decisions(annotation, runs, run.reviewed_name)):
        return {}
    behind = filter(None, (run_behind(tier, runs) for tier in reversed(annotation.tiers)))
    latest = next((each for each in behind if each.reviewed_name == run.reviewed_name), None)
    said, found = ByTime(latest.guesses if latest else ()), {}
    for start, end, *_ in run.guesses:
        if (decision := decisions.at((start, end))) not in ("", SKIPPED):
            name = ""
            if latest and (old := said.find((start, end))):
                name = latest.predicted_then.get((old.start, old.end, decision), old.rival or old.label)
            found[start, end, decision] = name
    return found


def _named(run: Run, tiers: list[Tier], runs: Runs, state: str) -> tuple[Run, Tier | None, Run | None]:
    """Under the first name that it may have, with the tier and the run that make way for it."""
    for number in count(1):
        run = replace(run, tier=run.predicted_name + f" {number}" * (number > 1))
        own = [each for each in runs if each.tier == run.tier]
        match [tier for tier in tiers if tier.name == run.tier]:
            case []:
                return run, None, None
            case [old] if earlier := untouched_run(old, runs, state):
                return replace(run, replaced=state), old, earlier
            case [old] if is_blank(old) and not own:
                return run, old, None
            case [old] if run.matches(old) and not any(each.is_ours for each in own):
                return replace(run, is_ours=False), old, next((each for each in own if each == run), None)
    raise AssertionError("There are only so many tiers.")


def _with_run(runs: Runs, run: Run, earlier: Run | None) -> Runs:
    """The run that was replaced comes right after, where undoing looks for it."""
    first = [run] if earlier is None else [earlier] if earlier == run else [run, earlier]
    own = [*first, *(each for each in runs if each.tier == run.tier and each is not earlier)]
    return (*(each for each in runs if each.tier != run.tier), *own[:_RUNS_KEPT_PER_TIER])
