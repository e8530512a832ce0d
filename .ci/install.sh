#!/usr/bin/env bash
# Installs the committed program outside the checkout, in a fresh target folder, and uses it.
#
# Usage: .ci/install.sh git|crates [OPTION...]
# `git` installs from this repository, `crates` from the files that `cargo package` makes.
# The options, such as --debug, go to `cargo install`.
set -euo pipefail

root=$(realpath "$(dirname "$0")/..")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
# A target folder that has been used would install its old binary.
install=(cargo install --locked --root "$work" --target-dir "$work/target" "${@:2}")
export PKG_CONFIG=/bin/false

case ${1:-} in
git)
    cd "$work"
    "${install[@]}" --git "file://$root" fourfive
    ;;
crates)
    cd "$root"
    cargo package --locked --workspace --exclude xtask --no-verify --target-dir "$work/packed"
    cd "$work"
    for crate in packed/package/*.crate; do
        tar -xzf "$crate"
        folder=$(basename "$crate" .crate)
        case ${folder%-*} in
        fourfive) install+=(--path "$folder") ;;
        fourfive-web) ;;
        *) install+=(--config "patch.crates-io.${folder%-*}.path='$work/$folder'") ;;
        esac
    done
    "${install[@]}"
    ;;
*)
    echo "usage: $0 git|crates [OPTION...]" >&2
    exit 2
    ;;
esac

rm -rf target fourfive-*
bash "$root/.ci/main_job.sh" "$work/bin/fourfive"
