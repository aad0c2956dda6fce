"""How soon the cloud and the barcode follow a drag and the playback cursor, in the real window.

Run with `xvfb-run -s "-screen 0 1366x768x24" python -m tests.benchmarks.views`.
Playback needs a sound device.
"""

import os
import subprocess
import sys
import tempfile

from workbench.core.folders import HOME_VARIABLE

# Not with -m, or each worker would load that module, and Qt with it.
DRIVE = "from tests.benchmarks.views_window import main; main()"

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        subprocess.run([sys.executable, "-c", DRIVE], env=os.environ | {HOME_VARIABLE: home}, check=True)
