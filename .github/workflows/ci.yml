name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

env:
  RUSTUP_TOOLCHAIN: 1.95.0

defaults:
  run:
    shell: bash

jobs:
  system:
    name: Test and build on ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        include:
          # A program needs a glibc as new as its builder's, and this one has 2.35.
          - os: ubuntu-latest
            container: buildpack-deps:jammy
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
      - name: Install rustup
        if: matrix.container
        run: |
          curl --proto '=https' -fsS https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          echo "$HOME/.cargo/bin" >>"$GITHUB_PATH"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo test --locked --workspace --no-fail-fast
      - run: cargo xtask dist
      - name: Use the program that the archive holds
        run: |
          cd "$RUNNER_TEMP"
          bash "$GITHUB_WORKSPACE/.ci/main_job.sh" "$GITHUB_WORKSPACE/target/release/fourfive"
      - name: Check the signature of a packed program
        if: runner.os == 'macOS'
        run: |
          cd "$RUNNER_TEMP"
          "$GITHUB_WORKSPACE/target/release/fourfive" study pack pytris
          ditto -x -k pytris-macos.zip packed
          codesign --verify --strict --verbose packed/pytris/start-study
      - uses: actions/upload-artifact@v7
        with:
          name: fourfive-${{ runner.os }}
          path: target/dist/fourfive-*
          if-no-files-found: error

  install:
    name: Install from ${{ matrix.source }}
    strategy:
      matrix:
        source: [git, crates]
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: bash .ci/install.sh ${{ matrix.source }}

  checks:
    name: Every check
    runs-on: ubuntu-latest
    # .ci/run installs Debian's packages.
    container: rust:1.95.0-bookworm
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
      - uses: mamba-org/setup-micromamba@v3
      - run: rustup component add clippy rustfmt
      - run: .ci/run
