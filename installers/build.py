"""Builds one system's installers from a commit, into dist/: python3 -m installers.build linux"""

import argparse
import sys

from installers.building.assembling import assemble
from installers.building.freezing import freeze
from installers.building.workshop import Build, export, step
from installers.editions import EDITIONS
from installers.systems.linux import Linux
from installers.systems.macos import MacOS
from installers.systems.system import System
from installers.systems.windows import Windows, WindowsUnderWine

SYSTEMS: dict[str, type[System]] = {
    "linux": Linux,
    "windows": Windows if sys.platform == "win32" else WindowsUnderWine,
    "macos": MacOS,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("system", choices=SYSTEMS)
    parser.add_argument("--edition", choices=EDITIONS, nargs="+", default=["standard"])
    parser.add_argument("--commit", default="HEAD")
    parser.add_argument("--quick", action="store_true", help="light compression, and one processor's kernels")
    options = parser.parse_args()
    editions = [EDITIONS[name] for name in options.edition]
    for edition in editions:
        if options.system not in edition.systems:
            parser.error(f"there is no {edition.name} edition for {options.system}")
    if sys.platform not in SYSTEMS[options.system].hosts:
        parser.error(f"the installer for {options.system} cannot be built on this system")
    source = export(options.commit)
    for edition in editions:
        _build(SYSTEMS[options.system](Build(options.system, edition, source, options.quick)))


def _build(system: System) -> None:
    build = system.build
    with step(f"Setting up for {build.system}, {build.edition.name} edition, at {build.source.name}"):
        system.set_up()
    freeze(system)
    assemble(system)
    with step("Packing"):
        downloads = system.pack()
    for download in downloads:
        size_mb = download.stat().st_size / 1e6
        print(f"{download}: {size_mb:.1f} MB")
        if size_mb >= build.edition.limit_mb and not build.quick:
            sys.exit(f"That is over the {build.edition.limit_mb} MB allowed for this edition.")


if __name__ == "__main__":
    main()
