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
        os: [ubuntu-22.04, ubuntu-22.04-arm, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.10"
      - run: rustup default 1.95
      - name: Build the binary, and try it
        run: |
          cargo install --locked --path . --profile dist --root nq-sat --no-track
          test "$(nq-sat/bin/nq-sat count 8)" = 92
          cp LICENSE-* README.md nq-sat
          mkdir dist
          tar -czf "dist/nq-sat-$GITHUB_REF_NAME-$RUNNER_OS-$RUNNER_ARCH.tar.gz" nq-sat
      - name: Build the wheel, and try it
        run: |
          pip install 'maturin>=1.9.4,<2'
          maturin build --out dist
          pip install dist/*.whl
          python -c 'import nq_sat; assert nq_sat.Puzzle(8).count() == 92'
      - if: matrix.os == 'ubuntu-22.04'
        run: maturin sdist --out dist
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: dist
