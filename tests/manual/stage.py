"""The files that the manual's examples speak of, made from the example corpus."""

import json
import shutil

import numpy as np
import soundfile

from tests.movements import series, write_video
from workbench.core.resources import resource
from workbench.formats.annotations import annotation_export, read_annotation

PLACEHOLDERS = {"CORPUS": "corpus", "OTHER_CORPUS": "other", "[FOLDER]": "corpus"}
"""The README's names for them."""


def lay_out(folder):
    example = resource("example")
    corpus = shutil.copytree(example, folder / "corpus")
    for speaker in ("austen", "harvard-low"):
        shutil.copytree(example / speaker, folder / "other" / speaker)

    speech = example / "austen" / "austen-4"
    for name in ("speech", "chest"):
        soundfile.write(folder / f"{name}.wav", *soundfile.read(speech.with_suffix(".flac")))
    textgrid = shutil.copy(speech.with_suffix(".TextGrid"), folder / "first.TextGrid")
    elan = folder / "second.eaf"
    elan.write_bytes(annotation_export(read_annotation(textgrid).annotation, elan).content)

    rows = [f"{sound.stem},{('calm', 'angry')[int(sound.stem[-1]) % 2]}" for sound in corpus.rglob("*.flac")]
    (corpus / "labels.csv").write_text("\n".join(["file,emotion", *rows]))
    task = {"phonotope_task": 1, "name": "nasals", "classes": {"m": ["M"], "n": ["N"]}}
    (folder / "nasals.json").write_text(json.dumps(task))

    write_video(folder / "mouse.mp4")
    np.savetxt(folder / "sensors.csv", series()[1], delimiter=",", header="x,y,z", comments="")
