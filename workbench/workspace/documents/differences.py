"""How one annotation would become another, in words."""

from workbench.core.annotation import Annotation, Item, Tier

_ITEMS_LISTED = 20


def differences(old: Annotation, new: Annotation) -> list[str]:
    lines, unmatched = [], list(old.tiers)
    for tier in new.tiers:
        if before := next(
            (other for other in unmatched if (other.name, other.kind) == (tier.name, tier.kind)), None
        ):
            unmatched.remove(before)
            lines += _tier_differences(before, tier)
        else:
            lines.append(f"add the tier '{tier.name}'")
    lines += [f"remove the tier '{tier.name}'" for tier in unmatched]
    return lines or ([] if old == new else ["change the order or the extent of the tiers"])


def _tier_differences(old: Tier, new: Tier) -> list[str]:
    old_items, new_items = set(old.items), set(new.items)
    changed = sorted(
        [(item, "−") for item in old.items if item not in new_items]
        + [(item, "+") for item in new.items if item not in old_items]
    )
    if not changed:
        return []
    more = [f"    and {len(changed) - _ITEMS_LISTED:,} more"] if len(changed) > _ITEMS_LISTED else []
    listed = [f"    {sign} {_described(item)}" for item, sign in changed[:_ITEMS_LISTED]]
    return [f"change the tier '{new.name}':", *listed, *more]


def _described(item: Item) -> str:
    times = f"{item.start:.3f} to {item.end:.3f}" if item.end != item.start else f"{item.start:.3f}"
    return f"{times} s  '{item.label}'"
