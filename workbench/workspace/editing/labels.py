"""Finding and replacing text in labels."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from workbench.core.annotation import Annotation, Tier
from workbench.core.changes import Change, ItemSplice
from workbench.phonology.trigraphs import as_seen


@dataclass(frozen=True)
class Search:
    """Case counts, as it does in SAMPA. Text that looks the same matches, however it is stored."""

    text: str
    whole_label: bool = True
    every_tier: bool = False

    def replaced(self, label: str, replacement: str) -> str:
        return replacement if self.whole_label else as_seen(label).replace(as_seen(self.text), replacement)

    def hits(self, tier: Tier) -> list[int]:
        wanted = as_seen(self.text)

        @cache
        def matches(label: str) -> bool:
            return as_seen(label).strip() == wanted.strip() if self.whole_label else wanted in as_seen(label)

        return [index for index, item in enumerate(tier.items) if matches(item.label)] if wanted else []


def replacing(
    annotation: Annotation, numbers: Sequence[int], search: Search, replacement: str
) -> tuple[list[Change], int]:
    """The changes to some tiers, and how many labels they touch."""
    changes: list[Change] = []
    count = 0
    for number in numbers:
        if hits := search.hits(annotation.tiers[number]):
            items = list(annotation.tiers[number].items)
            for index in hits:
                items[index] = items[index]._replace(label=search.replaced(items[index].label, replacement))
            changes.append(ItemSplice(number, hits[0], hits[-1] + 1, tuple(items[hits[0] : hits[-1] + 1])))
            count += len(hits)
    return changes, count
