"""Things to tell the user without stopping them."""

from collections.abc import Sequence
from dataclasses import dataclass

from psygnal import Signal

from workbench.core.errors import PhonotopeError, Problem


@dataclass(frozen=True)
class Notice:
    text: str
    is_warning: bool = False
    details: tuple[str, ...] = ()


class Notices:
    posted = Signal(Notice)
    withdrawn = Signal(str)
    """The text of a warning that no longer applies."""

    def tell(self, text: str) -> None:
        """Something that went well, and may pass unread."""
        self.posted.emit(Notice(text))

    def warn(self, trouble: str | PhonotopeError) -> None:
        self.posted.emit(Notice(str(trouble), is_warning=True))

    def report(self, problems: Sequence[Problem]) -> None:
        if len(problems) == 1:
            self.warn(str(problems[0]))
        elif problems:
            text = f"{problems[0]} (and {len(problems) - 1:,} more)"
            self.posted.emit(Notice(text, is_warning=True, details=tuple(map(str, problems))))
