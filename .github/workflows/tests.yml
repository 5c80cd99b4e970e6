name: Tests
on: [push, pull_request]
permissions:
  contents: read
jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.10", "3.13"]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - uses: actions/setup-go@v5
        with:
          go-version: stable
          cache: false
      - run: go install github.com/rhysd/actionlint/cmd/actionlint@latest
      - uses: r-lib/actions/setup-r@v2
        with:
          use-public-rspm: true
      - run: Rscript -e "install.packages(c('MASS', 'e1071', 'mvtnorm', 'lpSolve', 'quadprog'))"
      - id: chrome
        uses: browser-actions/setup-chrome@v1
      - run: python -m pip install ".[test]" torch
      - run: python -m pytest -n auto
        env:
          CHROMIUM: ${{ steps.chrome.outputs.chrome-path }}
