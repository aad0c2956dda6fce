#!/usr/bin/env bash
# Sets everything up and opens the example corpus. With no display, trains and annotates in the terminal.
source "$(dirname "$0")/environment.sh"
install_environment --no-dev
exec .venv/bin/phonotope example
