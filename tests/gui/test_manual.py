import pkgutil

import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.manual.pages import PAGES, menu_paths
from workbench.gui import panels
from workbench.gui.panels.manual.window import ManualWindow
from workbench.gui.panels.wizard.wizards import Wizard
from workbench.gui.shell import dialogs
from workbench.gui.shell.help_topics import START, TOPICS, topic_named, topic_of
from workbench.gui.widgets.colours import DARK
from workbench.gui.widgets.dialogs import Dialog
from workbench.workflows.manual import Manual


@pytest.fixture(autouse=True)
def pointer_aside(application):
    QCursor.setPos(0, 0)


def press_f1(user, window):
    window.activateWindow()
    user.wait(window.isActiveWindow)
    user.press("F1")
    user.wait(lambda: isinstance(QApplication.activeWindow(), ManualWindow))
    return QApplication.activeWindow()


def address(manual):
    return manual.page.source().toString()


def test_every_panel_and_dialog_has_a_page():
    parts = [
        module.name.removeprefix("workbench.gui.")
        for package in (panels, dialogs)
        for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}.")
    ]
    assert [part for part in parts if not topic_named(part)] == []
    pages = Manual().pages
    addresses = {*pages, *(section.address for page in pages.values() for section in page.sections)}
    assert set(TOPICS.values()) - addresses == set()


def test_every_topic_names_a_part_of_the_window():
    assert all(pkgutil.resolve_name(f"workbench.gui.{name}") for name in TOPICS)


def test_f1_opens_the_page_of_the_panel_in_use(user):
    assert address(press_f1(user, user.window)) == "editor.md"
    user.choose("Search the corpus")
    manual = press_f1(user, user.window)
    assert address(manual) == "corpus.md#searching"
    assert manual.contents.currentItem().text(0) == "Searching"
    assert manual.page.verticalScrollBar().value() > 0
    assert START not in map(topic_of, user.docks.by_panel.values())

    user.timeline.setFocus()
    manual.close()
    QCursor.setPos(user.docks.cloud.mapToGlobal(user.docks.cloud.rect().center()))
    assert address(press_f1(user, user.window)) == "shapes.md#reading-a-cloud"


def test_f1_works_in_the_wizard_the_atlas_and_a_waiting_dialog(user):
    user.choose("Train a classifier…")
    wizard = user.find(Wizard)
    wizard.button(Wizard.WizardButton.CancelButton).setFocus()
    assert address(press_f1(user, wizard)) == "wizard.md#choosing-a-contrast"
    wizard.close()

    user.choose("Atlas of the corpus")
    shown = (each for each in QApplication.topLevelWidgets() if each.isVisible())
    atlas = next(each for each in shown if each.windowTitle().startswith("Atlas"))
    assert address(press_f1(user, atlas)) == "atlas.md"

    question = Dialog(user.window, "A question")
    question.setWindowModality(Qt.WindowModality.ApplicationModal)
    question.show()
    assert press_f1(user, question).parent() is question


def test_searching_links_pictures_and_themes(start):
    user = start()
    manual = press_f1(user, user.window)
    assert address(manual) == "first-steps.md"
    picture = manual.page.loadResource(2, QUrl("window.png"))
    assert 300 < picture.deviceIndependentSize().width() < manual.page.viewport().width()

    user.press("Ctrl+F")
    user.type("voice onset")
    user.press("Return")
    assert address(manual) == "measurement.md#voice-onset-time"
    assert {mark.cursor.selectedText().lower() for mark in manual.page.extraSelections()} == {
        "voice",
        "onset",
    }
    manual.page.anchorClicked.emit(QUrl("#columns"))
    assert address(manual) == "measurement.md#columns"
    user.press("Alt+Left", "Alt+Left")
    assert manual.page.toPlainText().startswith("The first ten minutes")

    user.workspace.settings.change(theme="dark")
    user.wait(lambda: DARK.accent in manual.page.toHtml())
    user.workspace.settings.change(theme="light")
    QTest.keyClick(manual.page, Qt.Key.Key_Escape)
    QTest.keyClick(manual.page, Qt.Key.Key_Escape)
    assert not manual.isVisible()


def test_the_menu_entries_that_the_pages_name_exist(start):
    paths = {
        (*entry.menu.split(" › "), entry.command.title.removesuffix("…"))
        for entry in start().window.commands.entries.values()
    }
    paths |= {path[:-1] for path in paths}
    named = {(name, path) for name, page in PAGES.items() for path in menu_paths(page)}
    assert len(named) > 30
    assert {(name, path) for name, path in named if path not in paths} == set()
