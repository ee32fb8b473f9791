name: long checks

on:
  schedule:
    - cron: "17 3 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  long:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    env:
      SEEDS: "200000"
      SEARCH: "2000"
      SHUFFLES: "50000000"
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install
        run: pip install tox
      - name: Search further, from a new seed each time
        run: python tools/check.py matrix --yes --strict --seeds "$SEEDS" --search "$SEARCH" --search-seed "$((GITHUB_RUN_NUMBER * SEARCH))" --html long.html
      - name: Count the orders of five cards
        if: ${{ !cancelled() }}
        run: tox run -e tally -- --shuffles "$SHUFFLES"
      - name: Run the weekly tests
        if: ${{ !cancelled() }}
        run: python tools/check.py tests --yes -m weekly
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: report
          path: long.html

  runtimes:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: actions/setup-go@v6
        with:
          go-version: stable
          cache: false
      - uses: actions/setup-dotnet@v5
        with:
          dotnet-version: "10.0.x"
      - name: Install
        run: |
          pip install tox
          sudo apt-get update -qq
          sudo apt-get install -y g++ clang libc++-dev libc++abi-dev ruby php-cli perl default-jdk-headless nodejs
      - name: Compare the stock shuffles with the real runtimes
        env:
          DECKCHECK_ALL_RUNTIMES: "1"
        run: tox run -e tests -- python/tests/test_real_runtimes.py
