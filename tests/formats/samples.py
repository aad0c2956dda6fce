"""Small files of other programs, and a short way to read them."""

from workbench.formats.annotations import read_annotation


def saved(path, text, encoding="utf-8"):
    path.write_bytes(text.encode(encoding))
    return path


def read(path, text, encoding="utf-8"):
    return read_annotation(saved(path, text, encoding))


def labelled(reading):
    return {
        tier.name: [tuple(item) for item in tier.items if item.label] for tier in reading.annotation.tiers
    }


def _annotation(kind, name, label, attributes):
    value = f"<ANNOTATION_VALUE>{label}</ANNOTATION_VALUE>"
    return f'<ANNOTATION><{kind} ANNOTATION_ID="{name}" {attributes}>{value}</{kind}></ANNOTATION>'


def _aligned(name, label, first, last):
    return _annotation(
        "ALIGNABLE_ANNOTATION", name, label, f'TIME_SLOT_REF1="ts{first}" TIME_SLOT_REF2="ts{last}"'
    )


def _dependent(name, label, parent, previous=""):
    order = f' PREVIOUS_ANNOTATION="{previous}"' if previous else ""
    return _annotation("REF_ANNOTATION", name, label, f'ANNOTATION_REF="{parent}"{order}')


EAF = f"""<?xml version="1.0" encoding="UTF-8"?>
<ANNOTATION_DOCUMENT AUTHOR="" FORMAT="3.0" VERSION="3.0">
<HEADER TIME_UNITS="milliseconds"><MEDIA_DESCRIPTOR MEDIA_URL="file:///talks/a.wav"/></HEADER>
<TIME_ORDER>
<TIME_SLOT TIME_SLOT_ID="ts1" TIME_VALUE="200"/><TIME_SLOT TIME_SLOT_ID="ts2"/>
<TIME_SLOT TIME_SLOT_ID="ts9" TIME_VALUE="210"/><TIME_SLOT TIME_SLOT_ID="ts3"/>
<TIME_SLOT TIME_SLOT_ID="ts4" TIME_VALUE="800"/>
</TIME_ORDER>
<TIER TIER_ID="words" LINGUISTIC_TYPE_REF="top" PARTICIPANT="Ann">
{_aligned("a1", "sun &amp; é", 1, 4)}
</TIER>
<TIER TIER_ID="glosses" LINGUISTIC_TYPE_REF="association" PARENT_REF="morphs">
{_dependent("a7", "PL", "a6")}
</TIER>
<TIER TIER_ID="phones" LINGUISTIC_TYPE_REF="in time" PARENT_REF="words">
{_aligned("a2", "s", 1, 2)}
{_aligned("a3", "ʌ", 2, 3)}
{_aligned("a4", "n", 3, 4)}
</TIER>
<TIER TIER_ID="morphs" LINGUISTIC_TYPE_REF="symbolic" PARENT_REF="words">
{_dependent("a6", "s", "a1", "a5")}
{_dependent("a5", "sun", "a1")}
</TIER>
</ANNOTATION_DOCUMENT>
"""
