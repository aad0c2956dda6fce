"""The wizard's results: tabs, tokens to hear, the leaderboard and the report."""

import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QProgressBar

from tests.gui.user import LEFT, PLAIN
from tests.workflows.stand_ins import InlineWorkers, use_quick_learner
from workbench.gui.panels.wizard.results.mistakes import Mistakes
from workbench.gui.panels.wizard.wizards import Wizard
from workbench.gui.shell.help_topics import current_topic
from workbench.learning import folds
from workbench.learning.learners import FAMILIES, LEARNERS
from workbench.workflows import compute
from workbench.workspace.jobs import State


@pytest.fixture
def last_learner(monkeypatch):
    """An event that holds up the last row of the leaderboard until it is set."""
    monkeypatch.setattr(compute, "WorkerPool", InlineWorkers)
    monkeypatch.setattr(folds, "MAX_FOLDS", 2)
    use_quick_learner(monkeypatch)
    may_finish, steps = threading.Event(), LEARNERS["bayes"].steps
    waiting = LEARNERS["neural"]._replace(steps=lambda *given: may_finish.wait() and steps(*given))
    monkeypatch.setitem(LEARNERS, "neural", waiting)
    yield may_finish
    may_finish.set()


def show_tab(tabs, title):
    tabs.setCurrentIndex([tabs.tabText(place) for place in range(tabs.count())].index(title))


def click_cell(view, row, column):
    QTest.mouseClick(view.viewport(), LEFT, PLAIN, view.visualRect(view.model().index(row, column)).center())


def test_arriving_by_enter_leaves_help_with_the_results_and_enter_with_next(start, last_learner, example):
    last_learner.set()
    user = start(example / "cards")
    user.choose("Train a classifier…")
    wizard = user.find(Wizard)
    user.push(wizard, "Next")
    wizard.activateWindow()
    (choice := wizard.currentPage().choices["acoustic"]).click()
    choice.setFocus()
    user.wait(choice.hasFocus)
    user.press("Return")
    assert current_topic() == "classifiers.md#reading-the-results"
    user.return_to_window()
    wizard.activateWindow()
    user.settle()
    assert wizard.button(Wizard.WizardButton.NextButton).isDefault()
    user.press("Return")
    assert wizard.currentId() == 3
    wizard.plan.model = None  # Or closing would ask about it.


def test_results_can_be_heard_compared_picked_and_reported(start, last_learner, example):
    user = start(corpus := example / "cards")
    user.choose("Train a classifier…")
    wizard, played = user.find(Wizard), []
    wizard.plan.play = played.append
    user.push(wizard, "Next")
    wizard.currentPage().choices["acoustic"].click()
    user.push(wizard, "Next")
    page = wizard.currentPage()
    user.wait(lambda: len(page.trainer.leaderboard) == 9)
    assert page.isComplete()
    assert page.leaderboard.table.model().index(9, 2).data() == "not yet"
    last_learner.set()
    user.settle()
    assert len(wizard.plan.model.validation.details.leaderboard) == 10

    show_tab(page.results, "Mistakes")
    mistakes = user.find(Mistakes)
    click_cell(mistakes.matrix, 0, 1)
    assert (
        mistakes.tokens.model().rowCount()
        == wizard.plan.model.validation.scores.confusion["voiced"]["voiceless"]
    )
    click_cell(mistakes.tokens, 1, 0)
    user.wait(lambda: played)
    start_s, _, recording = (mistakes.tokens.model().index(1, column).data() for column in (1, 2, 3))
    assert (user.workspace.opened.recording.name, f"{played[0][0]:.3f}") == (recording, start_s)
    assert user.view.selection == played[0]
    wizard.activateWindow()
    user.wait(mistakes.tokens.hasFocus)
    QTest.keyClick(mistakes.tokens, Qt.Key.Key_Return)
    user.wait(lambda: len(played) == 2)
    assert wizard.currentPage() is page

    for place in range(page.results.count()):
        page.results.setCurrentIndex(place)
        assert not page.results.grab().isNull()
    show_tab(page.results, "Learners")
    click_cell(page.leaderboard.table, [entry.learner for entry in page.trainer.leaderboard].index("tree"), 0)
    user.push(page, "Use this learner")
    assert not page.isComplete()
    user.settle()
    assert (wizard.plan.model.learner, page.isComplete()) == ("tree", True)

    user.will_answer(text=corpus / "report.html")
    user.push(page, "Save a report")
    user.await_disk()
    report = (corpus / "report.html").read_text("utf-8")
    assert "classified by a decision tree" in report
    assert "flatters it a little" in report


def test_the_comparison_gives_way_and_going_back_asks_first(start, last_learner, example, monkeypatch):
    for name in FAMILIES.keys() - {"neural"}:
        monkeypatch.setitem(LEARNERS, name, LEARNERS["bayes"])
    user = start(example / "cards")
    user.choose("Train a classifier…")
    wizard, jobs, ended = user.find(Wizard), user.workspace.jobs, []
    user.push(wizard, "Next")
    wizard.currentPage().choices["acoustic"].click()
    user.push(wizard, "Next")
    page = wizard.currentPage()
    user.will_answer("Keep training")
    user.push(wizard, "Back")
    user.wait(lambda: len(page.trainer.leaderboard) == 9)

    jobs.ended.connect(lambda job: ended.append(job.title) if job.state is State.DONE else None)
    asked = jobs.start("Asked", lambda *_: "", str)
    assert [job.progress.waits_for for job in jobs.running] == ["", "Asked"]
    assert user.docks.jobs.rows[jobs.running[1]].findChild(QProgressBar).maximum() > 0
    last_learner.set()
    user.settle()
    assert (ended, len(page.trainer.leaderboard)) == ([asked.title, "Compare learners"], 10)
    assert {job.state for job in user.docks.jobs.rows} == {State.DONE}

    user.will_answer("Cancel")
    user.push(wizard, "Back")
    assert (wizard.currentPage(), page.isComplete()) == (page, True)
    user.will_answer("Discard it")
    user.push(wizard, "Back")
    assert (wizard.currentId(), wizard.plan.model) == (1, None)
