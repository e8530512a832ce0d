#!/usr/bin/env bash
# Builds the Python package's wheel, installs it outside the checkout, and checks it there.
# Usage: python.sh PROGRAM
set -euo pipefail
FOURFIVE=$(realpath "$1")
export FOURFIVE
cd "$(dirname "$0")/.."
root=$PWD
away=$(mktemp -d)
trap 'rm -rf "$away"' EXIT

python3 -m venv "$away/venv"
PATH="$away/venv/bin:$PATH"
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$root/target/python} PIP_QUIET=1 PIP_DISABLE_PIP_VERSION_CHECK=1
cargo fmt --manifest-path python/Cargo.toml --check
cargo clippy --locked --manifest-path python/Cargo.toml -- -D warnings
pip wheel --no-deps --wheel-dir "$away" ./python
wheels=("$away"/fourfive-*-cp310-abi3-*.whl)
pip install "${wheels[0]}[pettingzoo]" pytest ruff mypy pandas-stubs

cd "$root/python"
ruff format --no-cache --check .
ruff check --no-cache .
mypy --cache-dir "$away/mypy" fourfive examples benchmarks

cd "$away"
python -m mypy.stubtest --mypy-config-file "$root/python/pyproject.toml" fourfive._native
python -B -m pytest --quiet -p no:cacheprovider --import-mode importlib "$root/python/tests"
