from PySide6.QtWidgets import QApplication, QMenu

from tests.vowels.voices import SAID, middle_s, write_corpus
from workbench.formats.textgrid import read_textgrid
from workbench.gui.panels.review.panel import ReviewPanel
from workbench.gui.panels.vowels import VowelsWindow


def labels(textgrid):
    tiers = read_textgrid(textgrid).tiers
    return {tier.name: [item.label for item in tier.items if item.label] for tier in tiers}


def mark(user, number, vowel):
    user.return_to_window()
    user.click(middle_s(number), 0)
    user.will_answer(text=vowel)
    user.press("Ctrl+Shift+V")
    user.await_disk()


def test_marked_examples_give_suggestions_to_review_and_corrections_become_examples(start, tmp_path):
    unnamed = ["?"] * len(SAID)
    ann, bo = write_corpus(tmp_path / "corpus", unnamed, unnamed)
    user = start(tmp_path / "corpus")
    user.settle()
    for number, vowel in [*enumerate(SAID[:5]), (4, "")]:
        mark(user, number, vowel)
    assert labels(ann) == {"phones": unnamed, "reviewed vowels": SAID[:4]}

    user.choose("Suggest vowels from a few examples…")
    [window] = (each for each in QApplication.topLevelWidgets() if isinstance(each, VowelsWindow))
    user.wait(lambda: window.model.rowCount() == 4)
    assert window.model.cells(0) == ["i", "1", ""]
    user.push(window, "Suggest")
    user.settle()
    assert labels(bo) == {"phones": unnamed, "predicted vowels": SAID}
    assert window.curve.view.chart is None
    window.templates.view.clicked.emit(0, 8)
    user.settle()
    assert (user.workspace.opened.recording.name, user.view.selection) == ("bo/bo.wav", (0.05, 0.25))
    assert window.signature.view.chart.marks[0].name == "i"

    user.push(window, "Review")
    review = user.find(ReviewPanel)
    user.wait(lambda: len(review.reviewer.rows) == 20)
    review.table.selectRow(0)
    user.settle()
    user.push(review, "Accept")
    user.settle()
    user.push(review, "Retrain")
    user.push(window, "Suggest")
    user.settle()
    assert window.status.text().startswith("From 5 examples of 4 vowels")

    user.wait(lambda: len(review.reviewer.rows) == 19)
    review.table.selectRow(0)
    user.settle()
    entry = review.entry
    user.push(review, "Correct")
    user.will_answer(text=r"\sw")
    (menu := review.findChild(QMenu)).close()
    menu.actions()[-1].trigger()
    assert entry.decision == "ə"


def test_one_speakers_labelled_vowels_serve_as_the_examples(start, tmp_path):
    _, bo = write_corpus(tmp_path / "corpus", SAID, SAID)
    user = start(tmp_path / "corpus")
    user.choose("Suggest vowels from a few examples…")
    [window] = (each for each in QApplication.topLevelWidgets() if isinstance(each, VowelsWindow))
    user.wait(lambda: window.suggester.tally)
    assert not window.suggest_button.isEnabled()
    window.speaker.setCurrentText("ann")
    window.speaker.activated.emit(window.speaker.currentIndex())
    user.push(window, "Suggest")
    user.settle()
    assert labels(bo)["predicted vowels"] == SAID
