"""Indexing a corpus, and what can be done with the hits of a search."""

import io
import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
import soundfile

from workbench.core.errors import FileError, PhonotopeError, Problem, naming
from workbench.core.folders import cache_folder
from workbench.core.progress import Progress
from workbench.core.tokens import Token
from workbench.core.wording import listed
from workbench.corpus.checking import Finding, Heard, check
from workbench.corpus.index import Index
from workbench.corpus.indexer import Indexer
from workbench.corpus.pairing import find_corpus
from workbench.corpus.query import Query
from workbench.corpus.roles import speaker_and_role
from workbench.corpus.search import COLUMNS, Hits
from workbench.corpus.settings import change_settings, read_settings
from workbench.formats.audio import Sound
from workbench.formats.tables import byte_order_mark, text_cell
from workbench.formats.workbook import Sheet, check_row_count, write_workbook
from workbench.store.cache import Cache
from workbench.store.safe_write import check_writable, write_safely
from workbench.workflows.outputs import writing_output
from workbench.workflows.table_files import is_workbook

MAX_CLIPS = 100_000
MAX_CLIP_S = 600

_ROWS_AT_ONCE = 20_000
_UNPORTABLE = re.compile(r'[<>:"/\\|?*\x00-\x1f\s]')


def index_cache() -> Cache:
    return Cache(cache_folder() / "index.sqlite")


def open_index(path: Path, progress: Progress) -> Index:
    """Only files that changed since the last time are read."""
    corpus = find_corpus(path, progress)
    settings = read_settings(corpus.folder)
    with index_cache() as cache:
        indexer = Indexer(path, cache)
        list(indexer.refresh(corpus, cache, progress))
    return Index(corpus, indexer.entries, indexer.vocabulary, settings)


def check_corpus(path: Path, progress: Progress, heard: Heard | None = None) -> list[Finding]:
    return check(open_index(path, progress), progress.take_problems(), progress, heard)


def unread_files(index: Index) -> list[Problem]:
    """What a search could not look into, or only in part."""
    return [
        Problem(path, cause)
        for recording, entry in index.indexed
        for path, causes in (
            (recording.sound, entry.sound_problems),
            (recording.annotation, entry.annotation_problems),
        )
        for cause in causes
        if path
    ]


def saved_query(index: Index, name: str) -> Query:
    if name not in (queries := index.settings.queries):
        raise PhonotopeError(
            f"No query is saved as '{name}'. The saved ones are: {listed(list(queries)) or 'none'}."
        )
    return Query.from_json(queries[name])


def save_query(folder: Path, name: str, query: Query) -> None:
    change_settings(folder, {"queries": {name: query.to_json()}})


def hit_columns(hits: Hits) -> dict[str, list[Any]]:
    """The table of hits, with each speaker's metadata at the end."""
    columns = {name: hits.column(name).tolist() for name in COLUMNS}
    settings = hits.index.settings
    for field in settings.metadata_fields:
        columns[f"speaker_{field}"] = [
            settings.metadata_of(each).get(field, "") for each in columns["speaker"]
        ]
    return columns


def table_of_hits(hits: Hits) -> Iterator[bytes]:
    """As CSV, without a byte-order mark, in parts."""
    for first in range(0, max(len(hits), 1), _ROWS_AT_ONCE):
        columns = hit_columns(hits.taking(slice(first, first + _ROWS_AT_ONCE)))
        rows = [*([] if first else [columns]), *zip(*columns.values(), strict=True)]
        cells = ((text_cell(each) if isinstance(each, str) else repr(each) for each in row) for row in rows)
        yield "".join(",".join(row) + "\n" for row in cells).encode()


def export_hits(hits: Hits, path: Path) -> Path | None:
    """Returns where the file that it replaced was kept, if there was one."""
    with writing_output(path) as output:
        if is_workbook(path):
            check_row_count(path, len(hits))
            columns = hit_columns(hits)
            write_workbook(
                output.file, path, [Sheet("Hits", list(columns), zip(*columns.values(), strict=True))]
            )
        else:
            parts = list(table_of_hits(hits))
            output.file.writelines([byte_order_mark(part.decode() for part in parts), *parts])
    return output.kept


def export_clips(tokens: list[Token], folder: Path, progress: Progress) -> int:
    """Write each token's samples, unchanged, as a WAV file. Returns how many; no other file is replaced."""
    if len(tokens) > MAX_CLIPS:
        raise PhonotopeError(
            f"These are {len(tokens):,} clips, and the limit is {MAX_CLIPS:,}. Narrow the search."
        )
    check_writable(folder / "any.wav")
    progress.begin("Writing clips", len(tokens))
    written = 0
    for (recording, channel), own in groupby(tokens, lambda token: (token.recording, token.channel)):
        with progress.carrying_on(), Sound(recording.sound, channel) as sound:
            for token in own:
                with progress.carrying_on():
                    _write_clip(sound, token, folder)
                    written += 1
                progress.advance()
    return written


def _write_clip(sound: Sound, token: Token, folder: Path) -> None:
    first, last = (round(min(max(edge, 0), sound.duration_s) * sound.sample_rate) for edge in token.span)
    if not 0 < last - first <= MAX_CLIP_S * sound.sample_rate:
        raise FileError(sound.path, f"{token} has no sound, or more than {MAX_CLIP_S} s of it")
    frames, content = sound.read_channels(first, last), io.BytesIO()
    whole = np.clip(frames * 32768, -32768, 32767).astype(np.int16)
    is_16_bit = np.array_equal(whole / np.float32(32768), frames)
    soundfile.write(
        content,
        whole if is_16_bit else frames,
        sound.sample_rate,
        "PCM_16" if is_16_bit else "PCM_24",
        format="WAV",
    )
    parts = filter(
        None, [speaker_and_role(token.tier)[0], f"{token.start_s * 1000:07.0f}ms", token.label[:30]]
    )
    source = Path(token.recording.name)
    path = folder / source.parent / (_UNPORTABLE.sub("-", "_".join([source.stem[:100], *parts])) + ".wav")
    with naming(path, "read"):
        if path.exists() and path.read_bytes() != content.getvalue():
            raise FileError(path, "exists already with other sound, and is left as it is")
    write_safely(path, content.getvalue())
