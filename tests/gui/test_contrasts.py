"""The wizard's first page, with each kind of contrast."""

import csv
import threading
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest

from tests.annotations import write_recording
from tests.gui.user import LEFT, PLAIN
from tests.workflows.stand_ins import InlineWorkers
from workbench.corpus.query import Query
from workbench.gui.panels.wizard import output_pages
from workbench.gui.panels.wizard.contrast.chooser import Kind
from workbench.gui.panels.wizard.page import Plan
from workbench.gui.panels.wizard.wizards import Wizard
from workbench.phonology.tasks import Task
from workbench.workflows import compute
from workbench.workflows.tokens.searching import save_query
from workbench.workflows.tokens.task_files import open_task


@pytest.fixture(autouse=True)
def no_pool(monkeypatch):
    monkeypatch.setattr(compute, "WorkerPool", InlineWorkers)


def first_page(user):
    user.choose("Export features…")
    page = user.find(Wizard).currentPage()
    user.wait(lambda: page.census and not page.reader.busy)
    return page


def sizes(user, page):
    user.wait(lambda: page.census)
    return {name: tokens.total() for name, tokens in page.census.by_class.items()}


def select(user, page, *labels):
    user.wait(lambda: page.census)
    for row in range(page.table.topLevelItemCount()):
        page.table.topLevelItem(row).setSelected(page.table.topLevelItem(row).text(0) in labels)


def drop(page, text):
    [row] = page.classes.findItems(text, Qt.MatchFlag.MatchContains)
    spot, data = page.classes.visualItemRect(row).center().toPointF(), QMimeData()
    page.classes.dropEvent(QDropEvent(spot, Qt.DropAction.CopyAction, data, LEFT, PLAIN))


def exported(user, page, name):
    wizard = page.wizard()
    user.push(wizard, "Next")
    wizard.currentPage().choices["topcap"].click()
    wizard.currentPage().sets["topcap"].forms["topcap"].choices["circular"].setCurrentText("if-short")
    user.push(wizard, "Next")
    user.push(wizard, "Export")
    user.settle()
    return list(csv.DictReader((user.workspace.corpus.folder / name).read_text().splitlines()))


def test_own_classes_are_made_by_mouse_and_keyboard_saved_and_exported(start, example):
    (example / "cards" / "cards-1.flac").write_text("not sound")
    page = first_page(user := start(example))
    page.table.selectAll()
    QTest.keyClick(page.table, Qt.Key.Key_Delete)
    assert sizes(user, page) == {}
    assert "at least two classes" in page.complaint.text()
    assert not page.isComplete()

    select(user, page, "M", "L")
    page.class_name.setCurrentText("<b>nasal")
    QTest.keyClick(page.class_name, Qt.Key.Key_Return)
    for label, target, answer in (("N", "<b>nasal", None), ("L", "leave out", None), ("S", "new class", "s")):
        select(user, page, label)
        before = page.plan.task
        if answer:
            user.will_answer(text=answer)
        drop(page, target)
        user.wait(lambda before=before: page.plan.task != before and page.census)
    page.classes.setCurrentItem(page.classes.topLevelItem(1))
    user.will_answer(text="hiss")
    QTest.keyClick(page.classes, Qt.Key.Key_F2)
    user.wait(lambda: page.census)
    user.will_answer(text="manner")
    user.push(page, "Save task")
    user.await_disk()
    saved = open_task(example / "manner.json").labels
    assert {name: set(own) for name, own in saved.items()} == {"<b>nasal": {"M", "N"}, "hiss": {"S"}}

    shown, rows = sizes(user, page), exported(user, page, "manner.csv")
    assert {name: sum(row["class"] == name for row in rows) for name in shown} == shown
    assert all(row["lifetime"] for row in rows if row["file"] != "cards/cards-1.flac")
    [job] = user.docks.jobs.rows
    assert "cards-1.flac: not a readable sound file" in str(job.progress.problems[0])


def test_features_and_searches_give_classes_and_say_what_is_left_out(start, example):
    for name, query in {"long": Query("N", min_ms=60), "short": Query("N", max_ms=60)}.items():
        save_query(example, name, query)
    page = first_page(user := start(example))
    voicing, chooser = sizes(user, page), page.chooser

    chooser.kinds[Kind.FEATURES].click()
    first, second = chooser.features.lines
    second.clear()
    QTest.keyClicks(second, "stopp")
    assert "'stopp' is not a phonetic class" in page.complaint.text()
    assert not page.isComplete()
    QTest.keyClick(second, Qt.Key.Key_Backspace)
    assert list(sizes(user, page)) == [first.text(), "stop"]
    assert set(page.census.left_out["fits voiced obstruent and stop"]) <= {"B", "D", "G"}

    chooser.kinds[Kind.SEARCHES].click()
    for row in range(2):
        chooser.searches.boxes.item(row).setCheckState(Qt.CheckState.Checked)
    by_length = sizes(user, page)
    assert list(page.census.left_out["fits long and short"]) == ["N"]
    speakers = [page.counts.speakers.cells(row) for row in range(page.counts.speakers.rowCount())]
    assert [sum(int(row[column]) for row in speakers) for column in (2, 3)] == list(by_length.values())

    chooser.kinds[Kind.LABELS].click()
    assert sizes(user, page) == voicing
    chooser.kinds[Kind.SEARCHES].click()
    assert sizes(user, page) == by_length
    assert len(exported(user, page, "long-short.csv")) == sum(by_length.values())


def test_a_corpus_with_only_a_table_needs_nothing_but_next(start, tmp_path):
    for name in "abcde":
        write_recording(tmp_path / f"{name}.wav", None)
    (tmp_path / "labels.csv").write_text("file;mood;speaker\na;glad;x\nb;sad;x\nc;glad;y\nd;sad;y\n")
    page = first_page(user := start(tmp_path))
    assert page.chooser.kinds[Kind.TABLE].isChecked()
    assert page.summary.text() == "4 recordings from 2 speakers: 2 glad, 2 sad."
    assert "no row for 1 recording" in page.counts.left_out.cells(0)[1]
    assert [row["class"] for row in exported(user, page, "mood.csv")] == ["glad", "sad", "glad", "sad"]


def test_a_model_is_saved_off_the_windows_thread_and_a_failure_keeps_the_page(user, monkeypatch):
    threads = []

    def save(model, path):
        threads.append(threading.current_thread())
        if len(threads) == 1:
            raise output_pages.FileError(path, "the disk is full")

    monkeypatch.setattr(output_pages, "save_model", save)
    plan = Plan(user.workspace, user.workspace.corpus, model=SimpleNamespace(task=Task("voicing")))
    wizard = Wizard(user.window, plan, "Train", "Apply", [output_pages.SavePage, output_pages.ApplyPage])
    wizard.show()
    for page in (0, 1):
        user.push(wizard, "Next")
        user.await_disk()
        assert (wizard.currentId(), plan.saved_model is plan.model) == (page, bool(page))
        assert ("disk is full" in wizard.pages[0].complaint.text()) != bool(page)
    assert threading.main_thread() not in threads
