"""An application in a disk image, signed and notarised when there are credentials."""

import os
from pathlib import Path

from installers.building.assembling import OWN_FOLDERS
from installers.building.workshop import emptied, run
from installers.systems.system import System

_AD_HOC = "-"
_MACH_O_MARKS = (b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")


class MacOS(System):
    hosts = ("darwin",)

    def pack(self) -> list[Path]:
        identity = os.environ.get("MACOS_SIGNING_IDENTITY") or _AD_HOC
        volume = emptied(self.build.folder / "volume")
        application = volume / "Phonotope.app"
        run("ditto", self.build.frozen.with_name(application.name), application)
        for name in OWN_FOLDERS:  # Data belongs in Resources, and the program looks for it in Frameworks.
            run(
                "ditto",
                self.build.program / "_internal" / name,
                emptied(application / "Contents/Resources" / name),
            )
            link = application / "Contents/Frameworks" / name
            link.unlink(missing_ok=True)
            link.symlink_to(Path("..", "Resources", name))
        self._sign(application, identity)
        (volume / "Applications").symlink_to("/Applications")
        image = self.build.download("macos-arm64.dmg")
        run(
            *("hdiutil", "create", "-ov", "-volname", "Phonotope", "-fs", "HFS+", "-srcfolder", volume),
            *("-format", "UDZO" if self.build.quick else "ULMO", image),
        )
        if identity != _AD_HOC:
            run("codesign", "--timestamp", "--sign", identity, image)
            if profile := os.environ.get("MACOS_NOTARY_PROFILE"):
                _notarise(image, profile, os.environ.get("MACOS_NOTARY_KEYCHAIN"))
        return [image]

    def _sign(self, application: Path, identity: str) -> None:
        """Sign from the inside out, since each signature seals what it contains."""
        hardening = () if identity == _AD_HOC else ("--options=runtime", "--timestamp")
        sign = "codesign", "--force", "--sign", identity, *hardening
        contents = [path for path in application.glob("Contents/[FR]*/**/*") if not path.is_symlink()]
        code = [path for path in contents if path.suffix == ".framework" or _is_machine_code(path)]
        run(*sign, *sorted(code, key=lambda path: -len(path.parts)))
        entitlements = self.build.source / "installers" / "systems" / "entitlements.plist"
        run(*sign, "--entitlements", entitlements, application)
        run("codesign", "--verify", "--deep", "--strict", application)


def _notarise(image: Path, profile: str, keychain: str | None) -> None:
    credentials = "--keychain-profile", profile, *(("--keychain", keychain) if keychain else ())
    run("xcrun", "notarytool", "submit", image, *credentials, "--wait")
    run("xcrun", "stapler", "staple", image)  # This fails if Apple has refused the image.


def _is_machine_code(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(4) in _MACH_O_MARKS
