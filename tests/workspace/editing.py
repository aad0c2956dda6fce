"""An editor on a real file, with no window."""

from pathlib import Path
from queue import SimpleQueue

from workbench.workspace.background import Background
from workbench.workspace.documents import on_disk
from workbench.workspace.documents.document import Document
from workbench.workspace.documents.recovery import recover_documents
from workbench.workspace.documents.shelf import Shelf
from workbench.workspace.editing.editor import Editor
from workbench.workspace.notices import Notices
from workbench.workspace.recording.view import View


class Desk:
    def __init__(self, textgrid, recover=False):
        self.textgrid = Path(textgrid)
        self.warnings = []
        self._posted = SimpleQueue()
        self._disk, notices = Background(self._posted.put), Notices()
        notices.posted.connect(lambda notice: notice.is_warning and self.warnings.append(notice.text))
        self.shelf = Shelf(self._disk, notices)
        source = on_disk.Source(self.textgrid, self.textgrid.with_suffix(".wav"), self.textgrid.parent, 1.0)
        recovered, self.problems = recover_documents() if recover else ([], [])
        self.was_recovered = bool(recovered)
        self.document = recovered[0] if recovered else Document(source, on_disk.load(source))
        self.shelf.add(self.document)
        self.editor = Editor(View())
        self.editor.open(self.document)
        self.editor.view.reset((self.annotation.start, self.annotation.end), 0)
        self.editor.refresh()

    @property
    def annotation(self):
        return self.document.annotation

    def at(self, tier, start, end=None):
        self.editor.view.select(start, start if end is None else end, tier)
        return self.editor

    def settle(self):
        while self._disk.busy:
            self._posted.get(timeout=60)()

    def save(self):
        self.shelf.save(self.document)
        self.settle()

    def check(self):
        self.shelf.check(self.document)
        self.settle()

    def crash(self):
        """Let go of the journal as the system would, with no tidying up."""
        self._disk.close()
        if self.document._journal:
            self.document._journal.release()
