"""Writing a table of tokens as CSV or for Excel, with a record of how it was made."""

import json
import platform
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import orjson
from numpy.typing import NDArray

from workbench import __version__
from workbench.core.tokens import Token
from workbench.formats.tables.cells import byte_order_mark, number_cells, text_cell
from workbench.formats.tables.workbook import Cell, Sheet, check_row_count, write_workbook
from workbench.workflows.features.measuring import Measured
from workbench.workflows.writing.outputs import writing_output
from workbench.workflows.writing.tables import check_table, is_workbook, record_path

LEADING_COLUMNS = ["file", "speaker", "tier", "start_s", "end_s", "label"]
RECORD_FORMAT = 1

_LIBRARIES = ("praat-parselmouth", "numpy", "scipy", "numba", "soundfile", "soxr", "av")


@dataclass(frozen=True)
class TokenTable:
    tokens: Sequence[Token]
    columns: Sequence[str]
    batches: Iterable[Measured]
    """The same tokens, measured as the table is written."""
    settings: dict[str, Any]
    texts: Mapping[str, Sequence[str]]
    """Columns that follow the numbers, with a cell for each token."""

    @property
    def heading(self) -> list[str]:
        return [*LEADING_COLUMNS, *self.columns, *self.texts, "note"]

    def last_cells(self) -> Iterator[tuple[Measured, Iterable[tuple[str, ...]]]]:
        """Each batch, with what follows the numbers in each of its rows."""
        done = 0
        for batch in self.batches:
            texts = (column[done : done + len(batch.tokens)] for column in self.texts.values())
            yield batch, zip(*texts, batch.notes, strict=True)
            done += len(batch.tokens)


def write_table(path: Path, table: TokenTable) -> Path | None:
    """In the form that the name asks for. Returns where a file that it replaced was kept."""
    check_table(path)
    record = {"phonotope_export": RECORD_FORMAT, "settings": table.settings, "versions": _versions()}
    with writing_output(path) as output:
        if is_workbook(path):
            check_row_count(path, len(table.tokens))
            tokens = Sheet("Tokens", table.heading, _workbook_rows(table))
            write_workbook(output.file, path, [tokens, Sheet("Settings", ["name", "value"], _listed(record))])
        else:
            _write_csv(output.file, table)
    if not is_workbook(path):
        with writing_output(record_path(path)) as beside:
            beside.file.write(json.dumps(record, ensure_ascii=False, indent=2).encode(errors="replace"))
    return output.kept


def leading_cells(token: Token) -> tuple[str, str, str, float, float, str]:
    return token.recording.name, token.speaker, token.tier, token.start_s, token.end_s, token.label


def short_numbers(values: NDArray[np.float32]) -> list[list[float | None]]:
    """The numbers that the CSV form shows: 0.1 and not 0.10000000149. None stands for NaN."""
    return orjson.loads(orjson.dumps(np.ascontiguousarray(values), option=orjson.OPT_SERIALIZE_NUMPY))


def _write_csv(file: BinaryIO, table: TokenTable) -> None:
    texts = {
        text
        for token in table.tokens
        for text in (token.recording.name, token.speaker, token.tier, token.label)
    }
    cell = cache(text_cell)
    file.write(byte_order_mark(texts.union(table.heading, *table.texts.values())))
    file.write(f"{','.join(map(cell, table.heading))}\n".encode())
    for batch, endings in table.last_cells():
        for token, numbers, ending in zip(batch.tokens, number_cells(batch.values), endings, strict=True):
            where = f"{cell(token.recording.name)},{cell(token.speaker)},{cell(token.tier)}"
            head = f"{where},{token.start_s!r},{token.end_s!r},{cell(token.label)},"
            file.write(head.encode() + numbers + f",{','.join(map(cell, ending))}\n".encode())


def _workbook_rows(table: TokenTable) -> Iterator[list[Cell]]:
    for batch, endings in table.last_cells():
        for token, numbers, ending in zip(batch.tokens, short_numbers(batch.values), endings, strict=True):
            yield [*leading_cells(token), *numbers, *ending]


def _listed(record: dict[str, Any], prefix: str = "") -> Iterator[list[Cell]]:
    """A row for each value, named by its path, such as `settings.points`."""
    for name, value in record.items():
        if isinstance(value, dict):
            yield from _listed(value, f"{prefix}{name}.")
        else:
            yield [prefix + name, value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)]


def _versions() -> dict[str, str]:
    from importlib.metadata import version

    libraries = {name: version(name) for name in _LIBRARIES}
    return {"phonotope": __version__, "python": platform.python_version(), **libraries}
