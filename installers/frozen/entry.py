"""The frozen program's first lines."""

from installers.frozen.startup import prepare
from workbench.launcher import main

prepare()
main()
