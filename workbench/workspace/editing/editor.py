"""Editing boundaries and labels at the selection."""

from collections.abc import Sequence
from dataclasses import dataclass

from psygnal import Signal

from workbench.core.annotation import Annotation, Item, Tier
from workbench.core.changes import Change, Edit, ItemSplice, apply
from workbench.core.errors import PhonotopeError
from workbench.workspace.documents.document import Document
from workbench.workspace.editing import boundaries
from workbench.workspace.editing.lookup import Place, nearest_boundary, place_at
from workbench.workspace.recording.view import View

_NOTHING = Annotation(0, 1, ())


@dataclass
class _Drag:
    boundaries: dict[int, float]
    shown: Annotation
    changes: Sequence[Change] = ()


class Editor:
    changed = Signal()
    """What the tiers show."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.document: Document | None = None
        self.hidden: set[str] = set()
        """By name, so that a tier stays hidden from one recording to the next."""
        self._drag: _Drag | None = None

    def open(self, document: Document | None) -> None:
        if self.document:
            self.document.changed.disconnect(self.refresh)
        self.document, self._drag = document, None
        if document:
            document.changed.connect(self.refresh)

    def refresh(self) -> None:
        self._drag = None
        shown = self.shown_tiers
        if self.view.tier not in shown:
            above = [number for number in shown if number < (self.view.tier or 0)]
            self.view.tier = above[-1] if above else next(iter(shown), None)
        self.changed.emit()

    @property
    def annotation(self) -> Annotation:
        """As shown, with a drag that is not finished."""
        if self._drag:
            return self._drag.shown
        return self.document.annotation if self.document else _NOTHING

    @property
    def shown_tiers(self) -> list[int]:
        return [number for number, tier in enumerate(self.annotation.tiers) if tier.name not in self.hidden]

    @property
    def tier(self) -> Tier | None:
        tiers, number = self.annotation.tiers, self.view.tier
        return tiers[number] if number is not None and number < len(tiers) else None

    @property
    def place(self) -> Place | None:
        """The item that typing goes into: the one where the selection starts."""
        return place_at(self.tier, self.view.selection[0]) if self.tier else None

    def selected_tier(self) -> tuple[int, Tier]:
        if self.view.tier is None or self.tier is None:
            raise PhonotopeError("There is no tier to work on. Add one from the Tier menu.")
        return self.view.tier, self.tier

    def edit(self, title: str, changes: Sequence[Change], run: object = None) -> None:
        if self.document:
            self.document.edit(Edit(title, changes), run)

    def set_label(self, label: str) -> None:
        if place := self.place:
            number = self.selected_tier()[0]
            change = ItemSplice(number, place.first, place.last, (place.item._replace(label=label),))
            self.edit("typing", [change], run=("label", number, place.first))

    def add_boundaries(self, numbers: Sequence[int] | None = None) -> None:
        """At the cursor or both ends of the selection, on the selected tier unless others are named."""
        self.cancel_drag()
        numbers = [self.selected_tier()[0]] if numbers is None else numbers
        changes = [
            each for n in numbers for each in boundaries.adding(self.annotation, n, self.view.selection)
        ]
        if not changes:
            raise PhonotopeError(
                "There is a boundary here already. Click in the sound where the new one goes."
            )
        self.edit("add boundary", changes)
        self.view.select(*self.view.selection, numbers[0] if len(numbers) == 1 else None)

    def remove_boundary(self) -> None:
        self.cancel_drag()
        number, tier = self.selected_tier()
        time_s = self.view.selection[0]
        self.edit("remove boundary", boundaries.removing(tier, number, time_s))
        self.view.select(time_s, time_s)

    def begin_drag(self, number: int, time_s: float, together: bool) -> None:
        self.view.select(time_s, time_s, number)
        self._drag = _Drag(self._group(number, time_s, together), self.annotation)

    @property
    def dragged_tiers(self) -> list[int]:
        return list(self._drag.boundaries) if self._drag else []

    def drag_to(self, time_s: float) -> None:
        if self._drag and self.document:
            settled = self.document.annotation
            self._drag.changes, reached_s = boundaries.moving(settled, self._drag.boundaries, time_s)
            self._drag.shown = apply(settled, self._drag.changes)[0]
            self.view.select(reached_s, reached_s)
            self.changed.emit()

    def end_drag(self) -> None:
        if drag := self._drag:
            self.refresh()  # Even if the edit is refused, the boundary is no longer shown as dragged.
            self.edit("move boundary", drag.changes)

    def cancel_drag(self) -> None:
        if drag := self._drag:
            self.refresh()
            origin_s = next(iter(drag.boundaries.values()))
            self.view.select(origin_s, origin_s)

    def move_boundary(self, time_s: float, together: bool) -> None:
        """Move the boundary where the selection starts. Several such moves in a row are one step."""
        self.cancel_drag()
        (number, tier), (start, end) = self.selected_tier(), self.view.selection
        if nearest_boundary(tier, start, 0) is None:
            raise PhonotopeError("Select a boundary first: click it, or an interval that starts at it.")
        run = ("move", number, self.place and self.place.first)
        changes, reached_s = boundaries.moving(self.annotation, self._group(number, start, together), time_s)
        self.edit("move boundary", changes, run)
        self.view.select(reached_s, end if end > start else reached_s)

    def _group(self, number: int, time_s: float, together: bool) -> dict[int, float]:
        aligned = boundaries.aligned_boundaries(self.annotation, time_s) if together else {}
        return aligned | {number: time_s}

    def undo(self) -> None:
        if self.document:
            self._go_to(self.document.undo())

    def redo(self) -> None:
        if self.document:
            self._go_to(self.document.redo())

    def _go_to(self, changes: Sequence[Change]) -> None:
        """Show where an undone edit was, so that nothing changes unseen."""
        match changes:
            case [*_, ItemSplice(number, _, _, [first, *others])] if number in self.shown_tiers:
                self.select(Item(first.end, first.end, "") if len(others) == 1 else first, number)

    def select(self, item: Item, number: int | None = None) -> None:
        self.view.select(item.start, item.end, number)
        self.view.reveal_selection()
