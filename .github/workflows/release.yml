# Builds a binary and a wheel for each system, and the sdist, as artifacts. It publishes nothing.
# Checked with actionlint. It has not been run.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.10"
      - run: rustup default 1.95
      - run: .ci/release dist
      - if: matrix.os == 'ubuntu-24.04'
        run: maturin sdist --out dist
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.os }}
          path: dist
