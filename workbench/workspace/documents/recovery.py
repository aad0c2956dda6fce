"""Finding the edits that a crash left unsaved."""

from workbench.core.errors import FileError, Problem
from workbench.store.journal import Journal, journal_paths
from workbench.workspace.documents.document import Document


def recover_documents() -> tuple[list[Document], list[Problem]]:
    """Every abandoned journal that holds more than its file. One that cannot be read is left in place."""
    documents, problems = [], []
    for path in sorted(journal_paths()):
        try:
            if (adopted := Journal.adopt(path)) is None:
                continue
            try:
                document = Document.recovered(*adopted)
            except (FileError, LookupError, TypeError, ValueError) as error:
                adopted[0].release()
                raise FileError(path, "this record of unsaved edits is damaged") from error
        except FileError as error:
            problems.append(error.problem)
            continue
        if document.is_unsaved:
            documents.append(document)
        else:
            document.discard_journal()
    return documents, problems
