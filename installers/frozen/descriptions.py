"""How the program describes itself to Windows and macOS."""

from typing import Any

from workbench import __version__

_OPENED = ("TextGrid", "wav", "flac", "aif", "aiff", "mp3", "ogg", "m4a")


def for_windows() -> Any:
    """The name that "Open with" and the Task Manager show."""
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, __version__.split(".")[:3]), 0)
    facts = {"FileDescription": "Phonotope", "ProductName": "Phonotope", "ProductVersion": __version__}
    in_english = info.StringTable("040904B0", [info.StringStruct(*fact) for fact in facts.items()])
    return info.VSVersionInfo(
        info.FixedFileInfo(numbers, numbers),
        [
            info.StringFileInfo([in_english]),
            info.VarFileInfo([info.VarStruct("Translation", [0x409, 0x4B0])]),
        ],
    )


def for_macos() -> dict[str, Any]:
    return {
        "CFBundleShortVersionString": __version__,
        "CFBundleVersion": __version__,
        "LSMinimumSystemVersion": "14.0",
        "LSApplicationCategoryType": "public.app-category.education",
        "NSMicrophoneUsageDescription": "Phonotope records speech when you ask it to. It stays on this Mac.",
        "NSHighResolutionCapable": True,
        "CFBundleDocumentTypes": [
            {
                "CFBundleTypeName": "Recording or TextGrid",
                "CFBundleTypeExtensions": list(_OPENED),
                "CFBundleTypeRole": "Editor",
                "LSHandlerRank": "Alternate",  # Offered in "Open With", and never taken from Praat.
            }
        ],
    }
