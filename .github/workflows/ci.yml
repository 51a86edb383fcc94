# Tests on Linux, Windows and macOS. A tag such as v0.2.0 also makes a release, with the archives.
name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

env:
  CARGO_INCREMENTAL: 0
  # The oldest that Cargo.toml promises.
  RUSTUP_TOOLCHAIN: "1.95"

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - run: cargo fmt --check
      - run: cargo clippy --locked --all-targets -- -D warnings
      - run: cargo test --locked --no-fail-fast
      - run: tests/faults/run
        if: runner.os == 'Linux'

  api:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          # The check builds an earlier release.
          fetch-depth: 0
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: .ci/check-api

  archive:
    if: github.ref_type == 'tag'
    strategy:
      matrix:
        # A program that is built on an older Linux also runs on newer ones.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: rustup target add aarch64-apple-darwin x86_64-apple-darwin
        if: runner.os == 'macOS'
      - run: .ci/release
      - uses: actions/upload-artifact@v5
        with:
          name: ${{ matrix.os }}
          path: target/dist/adjutant-*
          if-no-files-found: error

  release:
    needs: [test, api, archive]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - name: Check that the tag names the version that was built
        run: ls "adjutant-${GITHUB_REF_NAME#v}"-*
      - run: sha256sum adjutant-* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes adjutant-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
