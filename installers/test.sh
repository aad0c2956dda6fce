#!/usr/bin/env bash
# Sets everything up and runs the tests. Any arguments go to pytest.
source "$(dirname "$0")/environment.sh"
install_packages pulseaudio pulseaudio-utils
install_environment
(($# == 0)) || exec .venv/bin/pytest "$@"
# Sound plays in real time, so its tests get the machine to themselves.
.venv/bin/pytest tests/gui/test_audio.py
.venv/bin/pytest --ignore tests/gui/test_audio.py --numprocesses auto --maxprocesses 4 --dist worksteal
