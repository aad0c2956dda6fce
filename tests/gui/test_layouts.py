import json

from PySide6.QtCore import Qt

from workbench.core.folders import data_folder
from workbench.gui.shell.layouts import FIRST_VIEW, LAYOUTS

# As the first release stored it, with the cloud on the left, Jobs closed and Search open.
RELEASED_LAYOUT = (
    "AAAA/wAAAAD9AAAAAwAAAAAAAADPAAACp/wCAAAAA/sAAAAMAEMAbwByAHAAdQBzAQAAABMAAAIAAAAAjAD////7AAAACABKAG8A"
    "YgBzCAAAAfAAAADKAAAAVAD////7AAAAFgBQAG8AaQBuAHQAIABjAGwAbwB1AGQBAAACGQAAAKEAAACUAP///wAAAAEAAAD+AAAB"
    "yfwCAAAAAvsAAAAcAFMAcABlAGMAdAByAGEAbAAgAHMAbABpAGMAZQAAAAATAAACJgAAAIIA/////AAAABMAAAHJAAAAogD////6"
    "AAAAAAIAAAAC+wAAAA4AQgBhAHIAYwBvAGQAZQEAAAAA/////wAAAKIA////+wAAABYASQBQAEEAIABzAHkAbQBiAG8AbABzAAAA"
    "AAD/////AAAAdAD///8AAAADAAACegAAANj8AQAAAAH8AAAA1QAAAnoAAAIgAP////oAAAAAAQAAAAL7AAAADABTAGUAYQByAGMA"
    "aAEAAAAA/////wAAAiAA////+wAAAAoAQwBoAGUAYwBrAAAAAAD/////AAAAUAD///8AAAF2AAAByQAAAAQAAAAEAAAAAQAAAAj8"
    "AAAAAQAAAAIAAAABAAAADgBUAG8AbwBsAGIAYQByAAAAAAD/////AAAAAAAAAAA="
)


def open_panels(user):
    return {dock.windowTitle() for dock in user.docks.by_panel.values() if not dock.isHidden()}


def test_each_layout_shows_its_panels_and_leaves_the_keyboard_in_the_timeline(user):
    assert open_panels(user) == set(FIRST_VIEW)
    for layout in LAYOUTS.values():
        user.press(layout.keys)
        user.settle()
        assert open_panels(user) == set(layout.panels)
        assert user.timeline.label.hasFocus()
    user.choose("Reset the layout")
    assert open_panels(user) == set(FIRST_VIEW)


def test_a_layout_of_the_first_release_opens_and_a_chosen_one_is_remembered(start, textgrid):
    data_folder().mkdir(parents=True, exist_ok=True)
    stored = {"phonotope_preferences": 1, "layout": RELEASED_LAYOUT}
    (data_folder() / "preferences.json").write_text(json.dumps(stored))
    user = start(textgrid)
    assert open_panels(user) == {"Corpus", "Point cloud", "Barcode", "Search"}
    cloud = user.docks.by_panel[user.docks.cloud]
    assert user.window.dockWidgetArea(cloud) == Qt.DockWidgetArea.LeftDockWidgetArea
    user.choose("Annotating layout")
    user.leave()
    assert open_panels(start(textgrid)) == {"Corpus", "IPA symbols"}


def test_review_fits_a_laptop_after_a_welcome_page_with_all_its_buttons(user, start, textgrid):
    user.leave()
    again = start(textgrid)
    again.choose("Review the predictions")
    again.settle()
    assert again.window.centralWidget().minimumSizeHint().width() < 400
    assert again.window.width() == 1366
