#!/usr/bin/env bash
# Type-checks and lints the workspace, tests too, for Windows and macOS.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=.ci/tools.sh
source .ci/tools.sh

# Nothing is linked, so the C code of SQLite and ring is left out: it would need those systems'
# compilers. Cargo skips the build script of a library that its configuration names.
export LIBSQLITE3_SYS_USE_PKG_CONFIG=1 SQLITE3_LIB_DIR=unused
ring=$(cargo metadata --locked --format-version 1 | jq -r '.packages[] | select(.name == "ring").links')

for target in x86_64-pc-windows-msvc aarch64-apple-darwin; do
    with_target $target cargo clippy --locked --workspace --exclude xtask --all-targets \
        --target $target --config "target.$target.$ring.rustc-link-lib=[]" -- -D warnings
done
