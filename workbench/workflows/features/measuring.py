"""Streaming tokens through the cache and the workers."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import groupby, islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from workbench.analyses.pieces import OUTSIDE_NOTE, Piece, Table
from workbench.analyses.recipes.base import Recipe
from workbench.analyses.worker import measure_piece
from workbench.core.errors import FileError, PhonotopeError, Problem
from workbench.core.progress import Progress
from workbench.core.tokens import Recording, Span, Token
from workbench.core.wording import counted
from workbench.formats.audio import Sound
from workbench.jobs.workers import Call, WorkerLost, Workers
from workbench.workflows.compute import Compute
from workbench.workflows.features.cache import FeatureCache, Rows, Stretch
from workbench.workflows.features.speech_models import pin, worker_bytes

TIMEOUT_S = 120
"""For any piece, enough to compile on a slow machine. Each of its tokens adds more."""

_STRETCH_S = 30
_MAX_BATCH_TOKENS = 500
_BATCHES_AHEAD_PER_WORKER = 6
_MAX_LOSSES_IN_A_ROW = 10


class Measured(NamedTuple):
    """Consecutive tokens, with the columns of all recipes side by side."""

    tokens: Sequence[Token]
    values: NDArray[np.float32]
    notes: list[str]


def measure_tokens(
    tokens: Sequence[Token],
    recipes: tuple[Recipe, ...],
    compute: Compute,
    progress: Progress,
    *,
    snr_db: float | None = None,
    exact: bool = False,
    own_recipes: Mapping[str, tuple[Recipe, ...]] | None = None,
) -> Iterator[Measured]:
    """Yield every token's features in the order given, holding only a few batches at a time.

    A token that cannot be measured gets NaN and a note. Tokens should come by recording and time.
    The speakers in `own_recipes` get those instead of `recipes`, and they must have the same columns.
    """
    if snr_db is not None and not np.isfinite(snr_db):
        raise PhonotopeError(f"The signal-to-noise ratio must be a number of decibels, not {snr_db}.")
    recipes = tuple(map(pin, recipes))
    stored = tuple(dict.fromkeys(recipe.stored_as for recipe in recipes))
    columns = slice(None) if stored == recipes else _places(recipes, stored)
    with_room = _batches_with_room(compute, worker_bytes(stored))
    progress.begin(
        "Measuring tokens" + ("" if snr_db is None else f" in noise at {snr_db:g} dB"), len(tokens)
    )
    with compute.open_cache() as cache:
        features = FeatureCache(cache, snr_db, exact)
        job = _Job(stored, own_recipes or {}, compute.workers, features, progress, snr_db, exact)
        parts: list[tuple[list[int], Measured]] = []
        batches, ahead = job.started_batches(tokens), job.ahead
        try:
            while True:
                most = with_room or _BATCHES_AHEAD_PER_WORKER * compute.workers.size
                ahead.extend(islice(batches, max(most - len(ahead), 0)))
                if not ahead:
                    return
                parts.append((ahead[0].places, job.finish(ahead[0])))
                finished = ahead.popleft()
                progress.advance(len(finished.tokens))
                if finished.ends_run:
                    measured = _in_given_order(parts)
                    yield measured._replace(values=measured.values[:, columns])
                    parts = []
        finally:
            for batch in ahead:
                if batch.call:
                    batch.call.cancel()


def measure_values(
    tokens: Sequence[Token],
    recipes: tuple[Recipe, ...],
    compute: Compute,
    progress: Progress,
    *,
    own_recipes: Mapping[str, tuple[Recipe, ...]] | None = None,
) -> NDArray[np.float32]:
    """As `measure_tokens`, for those who need all the rows at once and none of the notes."""
    recipes = tuple(map(pin, recipes))
    batches = measure_tokens(tokens, recipes, compute, progress, own_recipes=own_recipes)
    return gathered(batches, len(tokens), sum(len(recipe.columns) for recipe in recipes))


def gathered(batches: Iterable[Measured], rows: int, columns: int) -> NDArray[np.float32]:
    """Stacking them would take twice the memory."""
    values, filled = np.empty((rows, columns), np.float32), 0
    for batch in batches:
        values[filled : filled + len(batch.values)] = batch.values
        filled += len(batch.values)
    return values


def _places(wanted: tuple[Recipe, ...], stored: tuple[Recipe, ...]) -> NDArray[np.intp]:
    owned = ((number, column) for number, recipe in enumerate(stored) for column in recipe.columns)
    places = {key: place for place, key in enumerate(owned)}
    owners = [stored.index(recipe.stored_as) for recipe in wanted]
    return np.array(
        [places[n, column] for n, each in zip(owners, wanted, strict=True) for column in each.columns]
    )


def _batches_with_room(compute: Compute, each_bytes: int) -> int | None:
    """A call goes to the lowest idle worker, so with few under way the others never load a speech model."""
    if not each_bytes:
        return None
    workers = compute.workers_with_room(each_bytes)
    return workers if workers < compute.workers.size else 2 * workers


@dataclass
class _Batch:
    """Tokens that start in one stretch of one recording, and share their channel and recipes."""

    tokens: list[Token]
    places: list[int]
    """Of each in its run of consecutive tokens, which in a dialogue is dealt to several batches."""
    ends_run: bool
    stretch: int
    rows: dict[Recipe, Rows]
    piece: Piece | None = None
    """What the cache lacks."""
    call: Call[list[Table]] | None = None
    failures: dict[Span, str] = field(default_factory=dict)
    """Faults of the moment, which must not be remembered."""


@dataclass
class _Job:
    recipes: tuple[Recipe, ...]
    own_recipes: Mapping[str, tuple[Recipe, ...]]
    workers: Workers
    cache: FeatureCache
    progress: Progress
    snr_db: float | None
    exact: bool
    ahead: deque[_Batch] = field(default_factory=deque)
    losses_in_a_row: int = 0

    def started_batches(self, tokens: Sequence[Token]) -> Iterator[_Batch]:
        for recording, own in groupby(tokens, lambda token: token.recording):
            self.progress.check()
            digest: str | FileError
            try:
                with Sound(recording.sound) as sound:
                    self.progress.report(*sound.problems)
                digest = self.cache.digest(recording.sound)
            except FileError as error:
                digest = error
            for stretch, nearby in groupby(own, lambda token: int(token.start_s // _STRETCH_S)):
                while run := list(islice(nearby, _MAX_BATCH_TOKENS)):
                    for batch in self._dealt(run, stretch):
                        if isinstance(digest, FileError):
                            self._fail(batch, digest)
                        else:
                            self._start(batch, recording, digest)
                        yield batch

    def _dealt(self, run: list[Token], stretch: int) -> Iterator[_Batch]:
        places: dict[tuple[int | None, str | None], list[int]] = {}
        for place, token in enumerate(run):
            speaker = token.speaker if token.speaker in self.own_recipes else None
            places.setdefault((token.channel, speaker), []).append(place)
        for number, own in enumerate(places.values(), 1):
            tokens = [run[place] for place in own]
            recipes = self.own_recipes.get(tokens[0].speaker, self.recipes)
            yield _Batch(tokens, own, number == len(places), stretch, {recipe: {} for recipe in recipes})

    def _start(self, batch: _Batch, recording: Recording, digest: str) -> None:
        stretch = Stretch(digest, batch.tokens[0].channel, batch.stretch)
        batch.rows = {recipe: self.cache.load(stretch, recipe) for recipe in batch.rows}
        spans = {token.span for token in batch.tokens}
        lacking = {recipe: gaps for recipe, rows in batch.rows.items() if (gaps := spans - rows.keys())}
        if lacking:
            wanted = sorted(set().union(*lacking.values()))
            batch.piece = Piece(
                recording.sound.absolute(),
                digest,
                wanted,
                tuple(lacking),
                self.snr_db,
                self.exact,
                stretch.channel,
            )
            self._submit(batch, batch.piece)

    def _submit(self, batch: _Batch, piece: Piece) -> None:
        seconds = max(sum(map(recipe.seconds_allowed, piece.spans)) for recipe in piece.recipes)
        batch.call = self.workers.submit(measure_piece, piece, timeout_s=TIMEOUT_S + seconds)

    def finish(self, batch: _Batch) -> Measured:
        if piece := batch.piece:
            try:
                try:
                    self._receive(batch, piece)
                except WorkerLost:
                    self._retry_one_by_one(batch, piece)
            except FileError as error:
                self._fail(batch, error)
            stretch = Stretch(piece.digest, piece.channel, batch.stretch)
            for recipe in piece.recipes:
                if batch.rows[recipe]:
                    self.cache.store(stretch, recipe, batch.rows[recipe])
        measured = _assemble(batch)
        if OUTSIDE_NOTE in measured.notes:
            recording = batch.tokens[0].recording
            cause = f"some intervals lie outside {recording.sound.name} and were not measured"
            self.progress.report(Problem(recording.annotation or recording.sound, cause))
        return measured

    def _receive(self, batch: _Batch, piece: Piece) -> None:
        assert batch.call  # The piece was submitted.
        for recipe, table in zip(piece.recipes, batch.call.result(self.progress), strict=True):
            batch.rows[recipe].update(zip(piece.spans, zip(*table, strict=True), strict=True))
        self.losses_in_a_row = 0

    def _retry_one_by_one(self, batch: _Batch, piece: Piece) -> None:
        """Find the token that cost a worker, if any did, and save the others.

        Each token runs with nothing beside it, because a cluster blames every call that a dead worker held.
        """
        for later in islice(self.ahead, 1, None):
            if later.call:
                with suppress(WorkerLost, FileError):  # It is heard again in its turn.
                    later.call.result(self.progress)
        for single in (replace(piece, spans=[span]) for span in piece.spans):
            self._submit(batch, single)
            try:
                self._receive(batch, single)
            except WorkerLost as loss:
                token = next(token for token in batch.tokens if token.span in single.spans)
                batch.failures[token.span] = str(loss)
                self.progress.report(Problem(token.recording.sound, f"{token} was not measured: {loss}"))
                self.losses_in_a_row += 1
                if self.losses_in_a_row == _MAX_LOSSES_IN_A_ROW:
                    in_a_row = counted(_MAX_LOSSES_IN_A_ROW, "token")
                    raise PhonotopeError(f"Stopped after {in_a_row} in a row failed: {loss}") from loss

    def _fail(self, batch: _Batch, error: FileError) -> None:
        self.progress.report(Problem(batch.tokens[0].recording.sound, error.cause))
        batch.failures = {token.span: error.cause for token in batch.tokens}


def _in_given_order(parts: list[tuple[list[int], Measured]]) -> Measured:
    if len(parts) == 1:
        return parts[0][1]
    order = np.argsort([place for places, _ in parts for place in places])
    tokens = [token for _, part in parts for token in part.tokens]
    notes = [note for _, part in parts for note in part.notes]
    values = np.vstack([part.values for _, part in parts])
    return Measured([tokens[row] for row in order], values[order], [notes[row] for row in order])


def _assemble(batch: _Batch) -> Measured:
    blocks, notes_by_recipe = [], []
    for recipe, rows in batch.rows.items():
        if batch.failures:
            blank = np.full(len(recipe.columns), np.nan, np.float32)
            rows = rows | {span: (blank, cause) for span, cause in batch.failures.items()}
        values, notes = zip(*(rows[token.span] for token in batch.tokens), strict=True)
        blocks.append(np.array(values))
        notes_by_recipe.append(notes)
    merged = ["; ".join(dict.fromkeys(filter(None, own))) for own in zip(*notes_by_recipe, strict=True)]
    return Measured(batch.tokens, np.hstack(blocks), merged)
