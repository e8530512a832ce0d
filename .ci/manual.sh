#!/usr/bin/env bash
# Builds the manual in target/manual, and checks every link and anchor without using the network.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=.ci/tools.sh
source .ci/tools.sh

install_program mdbook
install_program lychee

fail() {
    echo "$1" >&2
    exit 1
}

mdbook build

# mdBook passes over a page that the table of contents lacks.
while read -r page; do
    grep -qF "($page)" docs/SUMMARY.md || fail "docs/SUMMARY.md does not list $page"
    [[ $page == README.md ]] || grep -qF "($page)" docs/README.md || fail "docs/README.md does not list $page"
done < <(find docs -name '*.md' ! -name SUMMARY.md -printf '%P\n')

# Comments, templates and messages name pages by their paths.
sources=(./*.md .ci crates xtask python)
while read -r page; do
    [[ -f $page ]] || fail "$page does not exist, but is named in: $(grep -rlF "$page" "${sources[@]}")"
done < <(grep -rIohE '\bdocs/[a-z/-]+\.md' "${sources[@]}" | sort -u)

# The pages are read both as files and as a book, and a link that leaves docs/ works only in the first.
lychee --offline --include-fragments --no-progress \
    ./*.md crates/*/README.md python/README.md 'docs/**/*.md' 'target/manual/**/*.html'
