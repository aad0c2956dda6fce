from tests.formats.samples import labelled
from workbench.formats.annotations import read_annotation
from workbench.gui.shell.dialogs.converting import ExportDialog


def open_dialog(user):
    user.choose("Export the annotation to ELAN, Audacity or CSV…")
    dialog = user.find(ExportDialog)
    user.wait(lambda: dialog.planned)
    return dialog


def test_an_export_shows_its_losses_first_and_holds_unsaved_edits(user, textgrid):
    before, target = textgrid.read_bytes(), textgrid.with_suffix(".eaf")
    user.click(0.3, tier=1)
    user.type("z")
    dialog = open_dialog(user)
    assert "points" in dialog.outlook.toPlainText()
    assert not target.exists()
    user.push(dialog, "Export")
    user.await_disk()
    assert "z" in labelled(read_annotation(target))["phones"][0][2]
    assert textgrid.read_bytes() == before


def test_the_format_is_chosen_by_keyboard_and_the_own_file_is_refused(user, textgrid):
    dialog = open_dialog(user)
    user.wait(dialog.format.hasFocus)
    user.press("End")
    user.wait(lambda: dialog.planned)
    assert dialog.outlook.toPlainText().startswith("sun.csv will hold everything.")
    dialog.target.field.setText(textgrid.name)
    user.wait(lambda: "own file" in dialog.outlook.toPlainText())
    assert not dialog.buttons.buttons()[0].isEnabled()
    dialog.reject()
