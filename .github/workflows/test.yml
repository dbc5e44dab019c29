name: Test

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 4 * * 1" # weekly, against the newest dependencies
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: test-${{ github.event_name }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.14", "3.15"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - uses: actions/setup-node@v6
        with:
          node-version: 26
      - name: Install the locked dependencies
        if: github.event_name != 'schedule'
        run: python -m pip install -r requirements.lock
      - name: Install the book, and the newest of whatever is not yet installed
        run: |
          python -m pip install -e ".[dev]"
          python -m publish.exercises.runtime
          python -m playwright install --with-deps chromium
      - name: Lint and check types
        run: |
          ruff check .
          ruff format --check .
          mypy
          npm run lint
      - name: Install WebKit; the runner has Firefox
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y libwebkit2gtk-4.1-0 xvfb
          echo ALL_BROWSERS=true >> "$GITHUB_ENV"
      - run: pytest -n auto --dist loadfile --no-loadscope-reorder

  oldest:
    name: the oldest libraries that the package allows
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: |
          python -m pip install uv
          uv pip compile pyproject.toml --resolution lowest-direct --no-deps -o oldest.txt
          echo 'pyparsing<3.3' >> oldest.txt # a newer one warns about that matplotlib
          uv pip install --system -c oldest.txt -e ".[dev]"
      - run: pytest -n auto docs tests/lesson tests/project
