"""Goes through a start, the workers' part too, and bundles the modules that it took."""

import sys
from pathlib import Path

from installers.frozen.bundle import write_bundle
from workbench.analyses.worker import warm_up
from workbench.cli.app import application
from workbench.gui.shell.check import check_window
from workbench.workflows.example import example_corpus


def main() -> None:
    application()
    check_window(example_corpus())
    warm_up()
    write_bundle(Path(sys.prefix))


if __name__ == "__main__":
    main()
