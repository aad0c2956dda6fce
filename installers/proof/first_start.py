"""Opens a real window on the example. Prints the times at which it and the first barcode were drawn."""

import time

from workbench.cli import app  # noqa: F401  The command loads this before it opens the window.
from workbench.gui.shell.application import start_application
from workbench.gui.shell.check import show_a_barcode
from workbench.gui.shell.main_window import MainWindow
from workbench.workflows.example import example_corpus


def main() -> None:
    application, window = start_application(), MainWindow()
    window.show()
    while not window.windowHandle().isExposed():
        application.processEvents()
    print(time.time())
    show_a_barcode(window, example_corpus())
    window.repaint()
    print(time.time())
    window.close()
    window.shut_down()


if __name__ == "__main__":
    main()
