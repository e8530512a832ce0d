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
        # The older Ubuntu, since a program needs a glibc as new as that of its builder.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo test --locked --workspace --no-fail-fast
      - run: cargo xtask dist
      - name: Use the program that the archive holds
        run: |
          cd "$RUNNER_TEMP"
          bash "$GITHUB_WORKSPACE/.ci/main_job.sh" "$GITHUB_WORKSPACE/target/release/fourfive"
      - uses: actions/upload-artifact@v4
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
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: bash .ci/install.sh ${{ matrix.source }}

  checks:
    name: Every check
    runs-on: ubuntu-latest
    # .ci/run installs Debian's packages.
    container: rust:1.95.0-bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
      - run: rustup component add clippy rustfmt
      - run: .ci/run
