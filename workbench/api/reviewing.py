"""The review queue, and decisions on it."""

import pandas as pd

from workbench.api.calling import Location, as_path, reporting
from workbench.core.errors import PhonotopeError
from workbench.core.wording import listed
from workbench.formats.drafts import Unreadable
from workbench.workflows.review import queue, table


def review(folder: Location, *, show: str = "waiting", task: str | None = None) -> pd.DataFrame:
    """The predictions in a corpus or in the folder that `annotate` filled, the most doubtful first."""
    listing = queue.listing_named(show)
    with reporting() as progress:
        entries = queue.open_queue(as_path(folder), task, progress)
    return _frame(listing.of(entries))


def decide(folder: Location, rows: pd.DataFrame) -> pd.DataFrame:
    """Write the column `decision` of rows of `review` into the TextGrids, and return those rows afresh.

    A decision is "accept", "keep", "skip" or a class. If one makes no sense, none is written.
    """
    if missing := [name for name in table.NEEDED if name not in rows]:
        raise PhonotopeError(f"These are not the rows of a review: they lack {listed(missing)}.")
    texts = rows[[name for name in table.READ if name in rows]].astype("string").fillna("")
    with reporting() as progress:
        filled = table.FilledRows(queue.open_queue(as_path(folder), None, progress))
        for name, *cells in texts.itertuples():
            try:
                filled.read(dict(zip(texts.columns, cells, strict=True)))
            except Unreadable as error:
                raise PhonotopeError(f"Nothing was written, as in row {name} {error}.") from error
        table.write_decisions(filled.decisions, progress)
    return _frame(list(filled.decisions))


def _frame(entries: list[queue.Entry]) -> pd.DataFrame:
    return pd.DataFrame(map(table.cells_of, entries), columns=table.COLUMNS).astype({"confidence": float})
