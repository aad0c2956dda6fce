"""Adding tiers to annotations and their TextGrids, without changing those that are there unless asked."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from workbench.core.annotation import Annotation, Item, Tier, interval_tier
from workbench.core.errors import FileError
from workbench.core.tokens import Recording, Span
from workbench.corpus.pairing import textgrid_of
from workbench.corpus.roles import speaker_and_role
from workbench.formats.textgrid import Style, parse_textgrid, textgrid_bytes, textgrid_content
from workbench.store.safe_write import check_writable, write_safely
from workbench.store.versions import keep_version

NewTiers = Mapping[str, list[Item]]
"""The labelled intervals of each, by its name."""
Put = Callable[[Annotation, NewTiers], tuple[Annotation, list[str]]]
"""A way to put new tiers into an annotation."""


def with_new_tiers(
    annotation: Annotation, new: NewTiers, gives_way: Callable[[Tier], bool] = lambda _: False
) -> tuple[Annotation, list[str]]:
    """Also returns the names that they got.

    A tier of the same name is filled if it is blank or `gives_way`, and left alone if it is the same already.
    If a name is taken, all get the same number, so that words and their phones are known as a pair.
    """
    start = min([annotation.start, *(item.start for items in new.values() for item in items)])
    end = max([annotation.end, *(item.end for items in new.values() for item in items)])
    for number in count(1):
        ending = f" {number}" * (number > 1)
        made = {name + ending: interval_tier(name + ending, start, end, items) for name, items in new.items()}
        namesakes = (tier for tier in annotation.tiers if tier.name in made)
        if all(is_blank(tier) or tier == made[tier.name] or gives_way(tier) for tier in namesakes):
            break
    names = list(made)
    tiers = [made.pop(tier.name, tier) for tier in annotation.tiers]
    return replace(annotation, start=start, end=end, tiers=(*tiers, *made.values())), names


def with_replaced_tiers(annotation: Annotation, new: NewTiers, span: Span | None = None) -> Annotation:
    """A tier of the same name is replaced where it stands: all of it, or only within a span."""
    tiers, made = list(annotation.tiers), dict(new)
    places = {tier.name: at for at, tier in reversed(list(enumerate(tiers))) if tier.kind == "interval"}
    for name in made.keys() & places.keys():
        old = tiers[places[name]]
        kept = [part for item in old.items if item.label for part in outside(item, span)] if span else []
        made[name] = sorted([*kept, *made[name]])
    after, _ = with_new_tiers(replace(annotation, tiers=()), made)
    for tier in after.tiers:
        if tier.name in places:
            tiers[places[tier.name]] = tier
        else:
            tiers.append(tier)
    return replace(after, tiers=tuple(tiers))


def outside(item: Item, span: Span) -> list[Item]:
    """What is left of an interval without a span."""
    parts = item._replace(end=min(item.end, span[0])), item._replace(start=max(item.start, span[1]))
    return [part for part in parts if part.start < part.end]


def is_blank(tier: Tier) -> bool:
    """One with boundaries and no labels is somebody's work."""
    return tier.kind == "interval" and len(tier.items) <= 1 and not any(item.label for item in tier.items)


def check_folder(folder: Path | None) -> None:
    """Refuse a folder for TextGrids now, and not after a long job. None is the corpus itself."""
    if folder is not None:
        if folder.exists() and not folder.is_dir():
            raise FileError(folder, "this is a file; name a folder to write TextGrids into")
        check_writable(folder / "any.TextGrid")


@dataclass
class TierWriter:
    """Writes TextGrids below a folder, laid out as the corpus is, or given None into the corpus itself."""

    folder: Path | None
    versions_kept: int = 0

    def __post_init__(self) -> None:
        check_folder(self.folder)

    def write(
        self, recording: Recording, annotation: Annotation, new: NewTiers, put: Put = with_new_tiers
    ) -> list[str]:
        """Add to the recording's annotation, or to an earlier output, which may hold the user's work."""
        target, style = self.target(recording), Style()
        if target.exists():
            annotation, style = read_styled(target)
        after, names = put(annotation, new)
        self.versions_kept += rewrite(target, annotation, after, style)
        return names

    def target(self, recording: Recording) -> Path:
        return target_of(recording, self.folder)


def target_of(recording: Recording, folder: Path | None) -> Path:
    """The recording's TextGrid, or its copy below a folder."""
    own = textgrid_of(recording)
    if folder is None:
        return own
    inside = recording.sound.parts[-len(Path(recording.name).parts) :]  # The name may be respelled.
    if (copy := folder.joinpath(*inside)).resolve() == recording.sound.resolve():
        return own
    return copy.with_suffix(own.suffix)


def speaker_prefix(tier_name: str) -> str:
    """How the name of another tier of the same speaker begins."""
    speaker = speaker_and_role(tier_name)[0]
    return f"{speaker} - " if speaker else ""


def read_styled(textgrid: Path) -> tuple[Annotation, Style]:
    return parse_textgrid(textgrid_content(textgrid), textgrid)


def rewrite(textgrid: Path, before: Annotation, after: Annotation, style: Style) -> bool:
    """Write a TextGrid if it is new or has changed. Returns whether an earlier version was kept."""
    if (exists := textgrid.exists()) and after == before:
        return False
    check_writable(textgrid)
    if exists:
        keep_version(textgrid)
    write_safely(textgrid, textgrid_bytes(after, style))
    return exists
