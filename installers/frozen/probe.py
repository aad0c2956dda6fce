"""`probe MODULE ...` runs a module of PHONOTOPE_SOURCE/installers with the frozen program's libraries.

The build and the proof put it beside the program. It is never shipped.
"""

import multiprocessing
import os
import runpy
import sys
from pathlib import Path

import installers.frozen
from installers.frozen.startup import prepare

prepare()
multiprocessing.freeze_support()
scripts = Path(os.environ["PHONOTOPE_SOURCE"], "installers")
installers.__path__.append(str(scripts))
installers.frozen.__path__.append(str(scripts / "frozen"))
del sys.argv[0]
runpy.run_module(sys.argv[0], run_name="__main__")
