"""Proves the installer last built, as root on Debian: python3 -m installers.proof linux"""

import argparse
import os
import shutil
import tempfile
from pathlib import Path

from installers.build import SYSTEMS
from installers.building.workshop import Build, install_packages
from installers.editions import EDITIONS
from installers.proof import screen
from installers.proof.debian import Debian
from installers.proof.steps import Proof
from installers.proof.windows import Prefix

MACHINES = {"linux": Debian, "windows": Prefix}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("system", choices=MACHINES)
    parser.add_argument("--edition", choices=EDITIONS, default="standard")
    options = parser.parse_args()
    if os.geteuid() != 0:
        parser.error("only root can make a clean system and act as another user in it")
    install_packages(*screen.PACKAGES)
    build = Build.last(options.system, EDITIONS[options.edition])
    folder = Path(tempfile.mkdtemp(prefix="phonotope-proof-"))
    folder.chmod(0o755)
    print(f"Proving {build.folder.name} of {build.source.name} in {folder}, which is kept if it fails.")
    with screen.private_display() as display:
        machine = MACHINES[options.system](SYSTEMS[options.system](build), folder, display)
        try:
            for finding in Proof(machine).findings():
                print(f"ok  {finding}", flush=True)
        finally:
            machine.stop()
    shutil.rmtree(folder)
    print("The proof passed.")


if __name__ == "__main__":
    main()
