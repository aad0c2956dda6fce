"""Where labelled tokens come from: a task, or a table of whole recordings."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

from workbench.core.errors import FileError, PhonotopeError
from workbench.core.progress import Progress
from workbench.corpus.segments import Segments
from workbench.phonology.tasks import Task
from workbench.workflows.tokens.selection import Selection, open_labels, select_some, task_segments
from workbench.workflows.tokens.task_files import open_task


@dataclass(frozen=True)
class TokenSource:
    """It is checked at once, and read by the job."""

    corpus: Path
    task: Task | None
    labels: Path | None = None
    column: str = ""

    @classmethod
    def named(
        cls, corpus: Path, task: str | Path | None, tier: str | None, labels: Path | None, column: str | None
    ) -> Self:
        if task and not (labels or column):
            return cls(corpus, open_task(task, tier))
        if task or tier or not (labels and column):
            raise PhonotopeError(
                "Give either --task TASK, or --labels TABLE.csv and --column NAME without --tier."
            )
        return cls(corpus, None, labels, column)

    def spare_table(self, output: Path) -> None:
        """Refuse an output that would replace the labels."""
        table = self.task.table if self.task else self.labels
        if table and output.resolve() in (Path(table).resolve(), (self.corpus / table).resolve()):
            raise FileError(output, "this is the table of labels; choose another name")

    def read(self, progress: Progress) -> tuple[Segments, Task]:
        if self.task:
            return task_segments(self.corpus, self.task, progress), self.task
        assert self.labels
        return open_labels(self.corpus, self.labels, self.column, progress)

    def select(self, progress: Progress) -> Selection:
        return select_some(*self.read(progress))
