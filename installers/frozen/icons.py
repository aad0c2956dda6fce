"""Every system's icon, from the one drawing."""

from pathlib import Path

from PIL import Image
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

_SIZE = 512


def draw_icons(drawing: Path, folder: Path) -> None:
    image = QImage(_SIZE, _SIZE, QImage.Format.Format_RGBA8888)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(drawing)).render(painter)
    picture = Image.frombytes("RGBA", (_SIZE, _SIZE), bytes(image.constBits()))
    folder.mkdir(parents=True, exist_ok=True)
    for suffix in ("png", "ico", "icns"):
        picture.save(folder / f"phonotope.{suffix}")
