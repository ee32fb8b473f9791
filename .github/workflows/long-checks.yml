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
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Install
        run: pip install tox
      - name: Search further, from a new seed each time
        run: python tools/check.py matrix --yes --strict --seeds "$SEEDS" --search "$SEARCH" --search-seed "$((GITHUB_RUN_NUMBER * SEARCH))" --html long.html
      - name: Count the orders of five cards
        if: ${{ !cancelled() }}
        run: tox run -e tally -- --shuffles "$SHUFFLES"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: report
          path: long.html
