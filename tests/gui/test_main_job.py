"""From a folder of speech to barcodes, a trained classifier and an annotated corpus."""

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from tests.annotations import labels, read_with_praat, write_recording
from tests.gui.user import LEFT, PLAIN
from workbench.gui.panels.wizard.results.view import AssessmentView
from workbench.gui.panels.wizard.wizards import Wizard
from workbench.workflows.classifiers.model_file import load_model
from workbench.workspace.jobs import State


def texts(widget):
    return " ".join(label.text() for label in widget.findChildren(QLabel) if label.isVisible())


def longest(tier, label):
    return max((item for item in tier.items if item.label == label), key=lambda item: item.end - item.start)


def test_the_whole_path_on_the_example(start, tmp_path):
    user = start()
    user.push(user.window.welcome, "Try the example")
    user.settle()
    corpus = user.workspace.corpus.folder
    before = {path: read_with_praat(path) for path in corpus.rglob("*.TextGrid")}

    user.press("Ctrl+A")
    sentences = []
    for label in ("M", "S"):
        phone = longest(user.tiers[1], label)
        user.click((phone.start + phone.end) / 2, tier=1)
        assert user.view.selection == (phone.start, phone.end)
        user.settle()
        sentences.append(user.docks.barcode.sentence.text())
    assert "clear loop" in sentences[0]
    assert ["no clear loop" in sentence for sentence in sentences] == [False, True]

    cloud, picture = user.docks.cloud.plot, user.docks.cloud.plot.grab().toImage()
    QTest.mousePress(cloud, LEFT, PLAIN, QPoint(50, 50))
    QTest.mouseMove(cloud, QPoint(120, 80))
    QTest.mouseRelease(cloud, LEFT)
    assert cloud.grab().toImage() != picture

    user.choose("Train a classifier…")
    wizard = user.find(Wizard)
    for _ in range(2):
        user.push(wizard, "Next")
    results = texts(user.find(AssessmentView))
    for _ in range(2):
        user.push(wizard, "Next")
    user.push(wizard, "Apply")
    user.settle()
    user.wait(lambda: len(user.tiers) == 3)

    model = load_model(corpus / "voicing.phonotope")
    for expected in (f"{model.validation.scores.accuracy:.1%}", "Coverage", "Acoustic baseline", "topology"):
        assert expected in results
    assert len(before) == 17
    for path, original in before.items():
        *kept, added = read_with_praat(path).tiers
        assert (tuple(kept), added.name) == (original.tiers, "predicted voicing")
        assert set() < set(labels(added)) - {""} <= {"voiced", "voiceless"}

    user.will_answer(text=corpus / "voicing.phonotope")
    user.choose("Evaluate a saved model…")
    assert "too hopeful" in texts(user.find(AssessmentView))

    user.will_answer(text=corpus / "voicing.phonotope")
    user.choose("Apply a saved model…")
    page = (wizard := user.find(Wizard)).currentPage()
    page.elsewhere.click()
    page.folder.suggest(tmp_path / "copies")
    user.push(wizard, "Apply")
    user.settle()
    assert len(list((tmp_path / "copies").rglob("*.TextGrid"))) == 17
    assert user.warning == ""


def test_a_job_is_cancelled_from_its_panel(start, example):
    user = start(example)
    user.choose("Train a classifier…")
    wizard = user.find(Wizard)
    for _ in range(2):
        user.push(wizard, "Next")
    [(job, row)] = user.docks.jobs.rows.items()
    row.cancel_button.click()
    assert job.state is State.CANCELLED
    assert "Cancelled" in wizard.currentPage().complaint.text()
    assert not wizard.currentPage().isComplete()


def test_a_class_without_tokens_is_named(start, tmp_path):
    (textgrid := write_recording(tmp_path / "nun.wav")).write_text(
        textgrid.read_text("utf-8").replace('"s"', '"n"'), "utf-8"
    )
    user = start(tmp_path)
    user.choose("Train a classifier…")
    page = user.find(Wizard).currentPage()
    user.wait(lambda: page.census)
    assert "No token belongs to 'voiceless'" in page.complaint.text()


def test_an_empty_folder_is_named(start, tmp_path):
    assert f"{tmp_path}: holds no recordings" in start(tmp_path).warning


def test_unreadable_files_are_named_and_the_next_recording_opens(start, tmp_path):
    write_recording(tmp_path / "a.wav").with_suffix(".wav").write_text("not sound")
    write_recording(tmp_path / "b.wav").write_text("not a TextGrid")
    user = start(tmp_path)
    assert "a.wav: not a readable sound file" in user.warning
    user.press("Ctrl+PgDown")
    user.wait(lambda: user.workspace.opened)
    assert "b.TextGrid: not a TextGrid" in user.warning
    user.type("x")
    user.press("Return", "Ctrl+S")
    user.await_disk()
    assert (tmp_path / "b.TextGrid").read_text() == "not a TextGrid"
