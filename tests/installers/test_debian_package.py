"""The package is put together by hand, so Debian's own tool must be able to read it."""

import shutil
import subprocess

import pytest

from installers.building import workshop
from installers.editions import EDITIONS
from installers.systems.linux import Linux


@pytest.mark.skipif(not all(map(shutil.which, ("dpkg-deb", "ar", "xz"))), reason="needs Debian's tools")
def test_dpkg_reads_the_package_and_every_user_may_run_the_program(tmp_path, monkeypatch):
    monkeypatch.setattr(workshop, "WORKSHOP", tmp_path)
    monkeypatch.setattr(workshop.Build, "download", lambda _, ending: tmp_path / ending)
    build = workshop.Build("linux", EDITIONS["gpu"], workshop.CHECKOUT)
    workshop.emptied(build.icons).joinpath("phonotope.png").touch()
    workshop.emptied(build.program).joinpath("phonotope").touch(mode=0o700)
    (build.program / "library.so").write_bytes(b"\0GLIBC_2.9\0GLIBC_2.34\0")

    package, _ = Linux(build).pack()

    def described(option):
        return subprocess.check_output(["dpkg-deb", option, package], text=True)

    assert "Package: phonotope-gpu\n" in described("--field")
    assert "Depends: libc6 (>= 2.34), " in described("--field")
    [program] = (
        line for line in described("--contents").splitlines() if line.endswith(" ./opt/phonotope/phonotope")
    )
    assert program.startswith("-rwxr-xr-x root/root")
