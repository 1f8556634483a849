# Checked with actionlint, but not yet run.
name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.15"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      PYTHONUTF8: "1"
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install -c constraints.txt --editable ".[dev]"
      - if: runner.os != 'Windows'
        run: python -m pytest -n auto --dist worksteal
      # The other folders' tests send POSIX signals or read POSIX file modes.
      - if: runner.os == 'Windows'
        run: python -m pytest -n auto tests/engine tests/games tests/tables tests/cogs tests/solo tests/ui

  image:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - run: docker build --tag cardnight .
      - run: docker run --rm cardnight --version
      - run: docker run --rm cardnight simulate burnout --players hard,easy --games 2
