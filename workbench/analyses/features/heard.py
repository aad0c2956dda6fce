"""Which speakers the phone network was trained on. Its scores on them would be no validation."""

import json
import re
from functools import cache

from workbench.analyses.recipes.network import FOLDER
from workbench.core.resources import resource
from workbench.core.tokens import Recording

_LIBRISPEECH_NAME = re.compile(r"(\d+)-\d+-\d{4}")


def member_that_never_heard(recording: Recording) -> int | None:
    """None unless the file is named as LibriSpeech names those of a training speaker."""
    match = _LIBRISPEECH_NAME.match(recording.sound.stem)
    return _members().get(match[1]) if match else None


@cache
def _members() -> dict[str, int]:
    return json.loads(resource(f"{FOLDER}/speakers.json").read_bytes())
