"""Delay embedding and exact Vietoris-Rips persistence in dimensions 0 and 1."""

from workbench.topology.barcode import Barcode, WindowBars
from workbench.topology.clouds import MAX_POINTS
from workbench.topology.embedding import Embedding, delay_embed
from workbench.topology.engine import Device, Engine
from workbench.topology.rips import MAX_MATRIX_POINTS, rips_persistence

__all__ = [
    "MAX_MATRIX_POINTS",
    "MAX_POINTS",
    "Barcode",
    "Device",
    "Embedding",
    "Engine",
    "WindowBars",
    "delay_embed",
    "rips_persistence",
]
