"""Changing the TextGrids of a test's corpus."""

from dataclasses import replace

from workbench.formats.textgrid import read_textgrid, textgrid_bytes


def change_phone_tier(path, change):
    annotation = read_textgrid(path)
    tiers = tuple(change(tier) if tier.name == "phones" else tier for tier in annotation.tiers)
    path.write_bytes(textgrid_bytes(replace(annotation, tiers=tiers)))


def change_phones(path, change_item):
    change_phone_tier(path, lambda tier: replace(tier, items=tuple(map(change_item, tier.items))))


def rename_phone_tier(path, name):
    change_phone_tier(path, lambda tier: replace(tier, name=name))
