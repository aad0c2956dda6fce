"""From an annotation to Praat's long text form."""

from collections.abc import Iterator

from workbench.core.annotation import Annotation, Tier


def textgrid_bytes(annotation: Annotation) -> bytes:
    """The file's content, in UTF-8. Every time reads back to the same number."""
    lines = [
        'File type = "ooTextFile"',
        'Object class = "TextGrid"',
        "",
        f"xmin = {_time(annotation.start)} ",
        f"xmax = {_time(annotation.end)} ",
        "tiers? <exists> ",
        f"size = {len(annotation.tiers)} ",
        "item []: ",
    ]
    for number, tier in enumerate(annotation.tiers, 1):
        lines.append(f"    item [{number}]:")
        lines.extend(f"        {line}" for line in _tier_lines(tier))
    return "\n".join([*lines, ""]).encode()


def _tier_lines(tier: Tier) -> Iterator[str]:
    kind, items = ("IntervalTier", "intervals") if tier.kind == "interval" else ("TextTier", "points")
    yield f'class = "{kind}" '
    yield f"name = {_quoted(tier.name)} "
    yield f"xmin = {_time(tier.start)} "
    yield f"xmax = {_time(tier.end)} "
    yield f"{items}: size = {len(tier.items)} "
    for number, item in enumerate(tier.items, 1):
        yield f"{items} [{number}]:"
        if tier.kind == "interval":
            yield f"    xmin = {_time(item.start)} "
            yield f"    xmax = {_time(item.end)} "
            yield f"    text = {_quoted(item.label)} "
        else:
            yield f"    number = {_time(item.start)} "
            yield f"    mark = {_quoted(item.label)} "


def _time(seconds: float) -> str:
    return repr(float(seconds)).removesuffix(".0")


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'
