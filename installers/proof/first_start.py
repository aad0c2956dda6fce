"""Opens a real window, then the example. Prints the times at which it and the first barcode were drawn."""

import time

from PySide6.QtCore import QEventLoop

from workbench.cli.app import application as commands
from workbench.gui.shell.application import start_application
from workbench.gui.shell.main_window import MainWindow


def main() -> None:
    commands(["open"])  # As the program does before it opens the window.
    application, window = start_application(), MainWindow()
    window.show()
    while not window.windowHandle().isExposed():
        application.processEvents()
    print(time.time())
    window.workspace.warm_up()
    window.commands["Try the example"].trigger()
    while not (window.docks.barcode.sentence.text() or window.banner.isVisible()):
        application.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    assert window.docks.barcode.sentence.text(), window.banner.label.text()
    window.repaint()
    print(time.time())
    window.close()
    window.shut_down()


if __name__ == "__main__":
    main()
