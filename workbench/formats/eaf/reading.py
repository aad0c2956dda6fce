"""Giving every annotation of an EAF file its times, as ELAN shows them."""

from collections import defaultdict, deque
from contextlib import suppress
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

import numpy as np

from workbench.core.tokens import Span
from workbench.core.wording import counted
from workbench.formats.drafts import MAX_TIME_S, Draft, Unreadable, number
from workbench.formats.eaf.document import EXTENT_PROPERTY, Document, EafTier, Element

_START, _END, _ID, _PARENT = "TIME_SLOT_REF1", "TIME_SLOT_REF2", "ANNOTATION_ID", "ANNOTATION_REF"


def read_eaf(path: Path, sound: Path | None) -> Draft:
    draft = Draft(path)
    document = Document(draft)
    spans_ms = _spans(document.tiers, _slot_times(document, draft))
    origin_ms = _origin(document.media, sound, draft)
    for tier in document.tiers:
        for annotation in tier.annotations:
            with draft.line(annotation.line, tier.name):
                if not (span := spans_ms.get(id(annotation))):
                    lacking = "annotation that it depends on" if annotation.get(_PARENT) else "time slot"
                    raise Unreadable(f"for '{annotation.text[:30]}', the {lacking} is missing or has no time")
                start, end = ((time + origin_ms) / 1000 for time in span)
                draft.add(tier.name, start, end, annotation.text)
    with suppress(Unreadable):
        draft.end = max(draft.end, min(number(document.properties.get(EXTENT_PROPERTY, "")), MAX_TIME_S))
    return draft


def _origin(media: list[Element], sound: Path | None, draft: Draft) -> float:
    """ELAN's time 0 may lie some way into a recording, to bring several into step."""
    for each in media:
        if each.get("TIME_ORIGIN") not in ("", "0"):
            name = PurePosixPath(unquote(each.get("MEDIA_URL")).replace("\\", "/"))
            with draft.line(each.line):
                origin_ms = number(each.get("TIME_ORIGIN"))
                if sound and name.name.casefold() == sound.name.casefold():
                    return origin_ms
                draft.drop(f"the offset of {origin_ms / 1000:g} s to {name.name}")
    return 0


def _slot_times(document: Document, draft: Draft) -> dict[str, float]:
    """In milliseconds. Slots without a time are spaced evenly between their neighbours."""
    times: dict[str, float] = {}
    order: dict[str, int] = {}
    for slot in document.slots:
        with draft.line(slot.line):
            if (name := slot.get("TIME_SLOT_ID")) in order:
                raise Unreadable(f"there is already a time slot '{name}'")
            if value := slot.get("TIME_VALUE"):
                times[name] = number(value)
            order[name] = len(order)
    if times and len(times) < len(order):
        unaligned = counted(len(order) - len(times), "boundary", "boundaries")
        draft.drop(f"which boundaries have no time of their own ({unaligned}, now evenly spaced)")
        known = [order[name] for name in times], list(times.values())
        for tier in _parents_first(document.tiers):
            _space_chains(tier, times, order)
        rest = [name for name in order if name not in times and known[0][0] < order[name] < known[0][-1]]
        times.update(zip(rest, np.interp([order[name] for name in rest], *known).tolist(), strict=True))
    return times


def _parents_first(tiers: list[EafTier]) -> list[EafTier]:
    parents = {tier.name: tier.parent for tier in tiers}

    def depth(tier: EafTier) -> int:
        ancestors, name = set(), tier.parent
        while name in parents and name not in ancestors:
            ancestors.add(name)
            name = parents[name]
        return len(ancestors)

    return sorted(tiers, key=depth)


def _space_chains(tier: EafTier, times: dict[str, float], slots: dict[str, int]) -> None:
    """The parts of a subdivision share their slots, so they form a chain from one known time to the next."""
    following = {each.get(_START): each.get(_END) for each in tier.annotations if each.get(_END) in slots}
    for first in [slot for slot in following if slot in times]:
        chain = [following.pop(first)]
        while chain[-1] not in times and chain[-1] in following:
            chain.append(following.pop(chain[-1]))
        if chain[-1] in times:
            times.update(zip(chain, _divided((times[first], times[chain[-1]]), len(chain))[1:], strict=True))


def _divided(span: Span, parts: int) -> list[float]:
    start, end = span
    return [start + (end - start) * part / parts for part in range(parts)] + [end]


def _spans(tiers: list[EafTier], times: dict[str, float]) -> dict[int, Span]:
    """By the `id` of each annotation that can be traced to slots. Children divide their parent's time."""
    spans: dict[int, Span] = {}
    children: defaultdict[str, defaultdict[str, list[Element]]] = defaultdict(lambda: defaultdict(list))
    placed: deque[Element] = deque()
    for tier in tiers:
        for each in tier.annotations:
            if parent := each.get(_PARENT):
                children[parent][tier.name].append(each)
            elif each.get(_START) in times and each.get(_END) in times:
                spans[id(each)] = times[each.get(_START)], times[each.get(_END)]
                placed.append(each)
    while placed:
        whole = placed.popleft()
        for siblings in children.pop(whole.get(_ID), dict[str, list[Element]]()).values():
            edges = _divided(spans[id(whole)], len(siblings))
            for place, child in enumerate(_in_order(siblings)):
                spans[id(child)] = edges[place], edges[place + 1]
                placed.append(child)
    return spans


def _in_order(siblings: list[Element]) -> list[Element]:
    """Each names the one before it. Where that chain is broken, the order of the file holds."""
    after = {each.get("PREVIOUS_ANNOTATION"): each for each in siblings}
    ordered, last = [], ""
    while last in after:
        ordered.append(after.pop(last))
        last = ordered[-1].get(_ID)
    return ordered if len(ordered) == len(siblings) else siblings
