# shellcheck shell=bash
# Installing what the checks need.

tools="${XDG_CACHE_HOME:-$HOME/.cache}/fourfive-ci"

# Installs the Debian packages that are missing.
install_packages() {
    local package missing=() root=()
    for package in "$@"; do
        dpkg-query --show --showformat '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || root=(sudo)
    "${root[@]}" apt-get update -qq
    "${root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# Installs Python packages into the checks' own environment, $tools/venv.
install_python() {
    if [[ ! -x $tools/venv/bin/pip ]]; then
        python3 -c 'import ensurepip' 2>/dev/null || install_packages python3-venv
        python3 -m venv "$tools/venv"
    fi
    "$tools/venv/bin/pip" install --quiet --disable-pip-version-check "$@"
}

# Runs a command with a toolchain that has the browser target: the usual one if it has or can get
# the target, and otherwise conda-forge's, which has it for 1.96.0 but not for 1.95.0.
with_wasm() {
    if [[ -d $(rustc --print target-libdir --target wasm32-unknown-unknown) ]] ||
        timeout 120 rustup target add wasm32-unknown-unknown 2>/dev/null; then
        "$@"
        return
    fi
    local prefix="$tools/rust-wasm"
    [[ -d $prefix/lib/rustlib/wasm32-unknown-unknown ]] ||
        micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge \
            rust=1.96.0 rust-std-wasm32-unknown-unknown=1.96.0
    PATH="$prefix/bin:$PATH" "$@"
}
