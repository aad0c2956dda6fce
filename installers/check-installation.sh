#!/usr/bin/env bash
# Installs outside the checkout, from a wheel and from the last commit by git URL, and runs each selftest.
source "$(dirname "$0")/environment.sh"
install_environment --no-dev
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

uv build --quiet --wheel --out-dir "$scratch"
for source in "$scratch"/*.whl "git+file://$PWD@$(git rev-parse HEAD)"; do
    echo "From $source"
    uv venv --quiet --clear --python .venv/bin/python "$scratch/environment"
    uv pip install --quiet --python "$scratch/environment" "$source"
    (cd "$scratch" && environment/bin/phonotope selftest)
done
