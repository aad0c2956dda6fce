"""An annotation as a table with one row for each interval or point."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from workbench.core.annotation import Annotation
from workbench.core.errors import FileError
from workbench.core.wording import listed
from workbench.formats.audio import SoundFacts
from workbench.formats.drafts import Draft, Unreadable, number
from workbench.formats.exports import Export, distinct_names, own_extents
from workbench.formats.tables.cells import byte_order_mark, is_formula, text_cell
from workbench.formats.tables.reading import FILE_COLUMNS, Table, column_key, find_column, read_table

_STARTS = ("start", "begin", "onset", "tmin", "xmin", "t1", "from")
_ENDS = ("end", "stop", "offset", "tmax", "xmax", "t2", "to")
_LABELS = ("label", "text", "annotation", "mark", "content", "transcription", "labels")
_TIERS = ("tier", "tier name", "tiername", "level")
_CLOCK = re.compile(r"(?:(\d{1,4}):)?(\d{1,4}):(\d\d(?:[.,]\d+)?)")


class _TimeColumn(NamedTuple):
    place: int
    units_per_s: int

    def seconds(self, cells: list[str]) -> float:
        if clock := _CLOCK.fullmatch(cell := cells[self.place].strip()):
            return 3600 * int(clock[1] or 0) + 60 * int(clock[2]) + number(clock[3])
        if self.units_per_s > 1 and re.fullmatch(r"[1-9]\d{0,2},\d{3}", cell):
            raise Unreadable(f"the comma in '{cell}' may mark decimals or thousands")
        return number(cell) / self.units_per_s


@cache
def _time_names(*words: str) -> dict[str, int]:
    """Each spelling of such a column without its spaces, best first, and its units in a second."""
    units = dict.fromkeys(("s", "sec", "seconds", "ssmsec", "", "hhmmssms"), 1) | {"ms": 1000, "msec": 1000}
    return {word + time + unit: units[unit] for word in words for unit in units for time in ("", "time")}


def _time_column(columns: list[str], *words: str) -> _TimeColumn | None:
    names, keys = _time_names(*words), [column_key(name).replace(" ", "") for name in columns]
    if names.keys().isdisjoint(keys):
        return None
    return next(_TimeColumn(keys.index(name), units) for name, units in names.items() if name in keys)


def is_annotation_header(columns: list[str]) -> bool:
    if len(columns) < 2:
        return False
    if _time_column(columns, *_STARTS):
        return bool(_time_column(columns, *_ENDS, "duration"))
    return bool(_time_column(columns, "time")) and find_column(columns, *_LABELS) is not None


def read_csv_annotation(path: Path, _sound: SoundFacts | None) -> Draft:
    table = read_table(path, is_annotation_header, "the columns 'start' and 'end'")
    columns, draft = table.columns, Draft(path)
    start = _time_column(columns, *_STARTS) or _time_column(columns, "time")
    assert start  # The header was chosen for it.
    end, duration = _time_column(columns, *_ENDS), _time_column(columns, "duration")
    tier, label, file = (find_column(columns, *names) for names in (_TIERS, _LABELS, FILE_COLUMNS))
    _require_one_recording(path, table, file)

    others = [
        place
        for place, name in enumerate(columns)
        if place not in (tier, label, file)
        and column_key(name) not in ("", "x", "line", "kind")
        and not _time_column([name], *_STARTS, *_ENDS, "duration", "time")
    ]
    if label is None and tier is not None and len(others) == 1:
        label = others.pop()
    if label is not None and others:
        draft.drop(f"the columns {listed([columns[place] for place in others])}")
    # Without a column of labels, as ELAN exports tiers, each other column is a tier.
    names = distinct_names([columns[place] for place in others], [])
    for row in table.rows:
        with draft.line(row.line, row.cells[tier] if tier is not None and tier < len(row.cells) else None):
            cells = table.cells(row)
            first = start.seconds(cells)
            last = end.seconds(cells) if end else first + (duration.seconds(cells) if duration else 0)
            name = "labels" if tier is None else _unguarded(cells[tier])
            if label is not None or not others:
                draft.add(name, first, last, "" if label is None else _unguarded(cells[label]))
                continue
            for place, column in zip(others, names, strict=True):
                if cells[place]:
                    own = column if tier is None else f"{name} - {column}"
                    draft.add(own, first, last, _unguarded(cells[place]))
    return draft


def _require_one_recording(path: Path, table: Table, column: int | None) -> None:
    if column is not None:
        files = sorted({cell for row in table.rows for cell in row.cells[column : column + 1] if cell})
        if len(files) > 1:
            raise FileError(path, f"the table is about several recordings ({listed(files, 3)}), not one")


def _guarded(text: str) -> str:
    """A second apostrophe tells the user's own from the one that keeps a formula from running."""
    return text_cell("'" + text if text != _unguarded(text) else text)


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and is_formula(cell.lstrip("'")) else cell


def csv_export(annotation: Annotation) -> Export:
    losses = own_extents(annotation)
    names = distinct_names([tier.name for tier in annotation.tiers], losses)
    if empty := [tier.name for tier in annotation.tiers if not tier.items]:
        losses.append(f"tiers with nothing on them: {listed(empty)}")
    if annotation.start > 0 or all(tier.kind == "point" for tier in annotation.tiers):
        losses.append(f"the total time, from {annotation.start:g} to {annotation.end:g} s")
    lines = ["tier,start_s,end_s,label\n"]
    for name, tier in zip(map(_guarded, names), annotation.tiers, strict=True):
        lines += [
            f"{name},{float(start)!r},{float(end)!r},{_guarded(text)}\n" for start, end, text in tier.items
        ]
    return Export(byte_order_mark(lines) + "".join(lines).encode(), losses)
