"""Knowing the aligner's own tiers again, so that aligning anew replaces them and nobody's corrections."""

import hashlib
from dataclasses import dataclass, replace

from workbench.analyses.alignment.results import NOTES_TIER
from workbench.core.annotation import Annotation, Tier
from workbench.store.cache import Cache
from workbench.workflows.writing.tiers import NewTiers, speaker_prefix, with_new_tiers


@dataclass(frozen=True)
class OwnTiers:
    """Those of one method. A tier that the cache has forgotten counts as somebody's work."""

    cache: Cache
    method: str

    def put(self, annotation: Annotation, new: NewTiers) -> tuple[Annotation, list[str]]:
        """As `with_new_tiers`, but an untouched tier makes way, and its notes go with it."""
        after, names = with_new_tiers(annotation, new, self._is_untouched)
        numbers = (name.removeprefix(wanted) for name, wanted in zip(names, new, strict=True))
        notes = {speaker_prefix(n) + NOTES_TIER + number for n, number in zip(new, numbers, strict=True)}
        stale = notes.difference(names)
        tiers = tuple(tier for tier in after.tiers if not (tier.name in stale and self._is_untouched(tier)))
        self.remember(after, names)
        return replace(after, tiers=tiers), names

    def remember(self, annotation: Annotation, names: list[str]) -> None:
        for tier in annotation.tiers:
            if tier.name in names:
                self.cache.put(self._key(tier), b"")

    def _is_untouched(self, tier: Tier) -> bool:
        return self.cache.get(self._key(tier)) is not None

    def _key(self, tier: Tier) -> str:
        items = [(float(start), float(end), label) for start, end, label in tier.items]
        return f"made by {self.method} {hashlib.sha256(ascii((tier.name, items)).encode()).hexdigest()}"
