#!/usr/bin/env bash
# Sets everything up and runs the tests. The arguments go to pytest.
source "$(dirname "$0")/environment.sh"
install_packages pulseaudio pulseaudio-utils
install_environment
exec .venv/bin/pytest --numprocesses auto --maxprocesses 4 --dist worksteal "$@"
