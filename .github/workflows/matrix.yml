name: matrix

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  plan:
    runs-on: ubuntu-24.04
    outputs:
      jobs: ${{ steps.plan.outputs.jobs }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install
        run: pip install .
      - name: List the jobs
        id: plan
        run: |
          deckcheck list --json > plan.json
          python -c 'import json; print("jobs=" + json.dumps(json.load(open("plan.json"))["jobs"]))' >> "$GITHUB_OUTPUT"

  port:
    name: ${{ matrix.job.name }}
    needs: plan
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    strategy:
      fail-fast: false
      matrix:
        job: ${{ fromJSON(needs.plan.outputs.jobs) }}
    env:
      JOB: ${{ matrix.job.tox }}
      PACKAGES: ${{ join(matrix.job.packages.apt, ' ') }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install
        run: |
          pip install tox
          sudo apt-get update -qq
          xargs --no-run-if-empty sudo apt-get install -y <<< "$PACKAGES"
      - name: Check the port
        run: |
          mkdir -p results
          tox run -e "$JOB" -- --json "results/$JOB.json"
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: results-${{ matrix.job.tox }}
          path: results/

  report:
    needs: port
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install
        run: pip install .
      - uses: actions/download-artifact@v7
        with:
          pattern: results-*
          merge-multiple: true
          path: results
      - name: Join the results
        run: |
          deckcheck list --json > plan.json
          deckcheck merge results/*.json --expect plan.json --json matrix.json --html matrix.html --junit matrix.xml --markdown summary.md
      - name: Publish the summary
        if: ${{ !cancelled() }}
        run: cat summary.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: report
          path: matrix.*

  tests:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.12", "3.13"]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: bash .ci/run

  lowest:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python tools/check.py lowest --yes

  systems:
    runs-on: ${{ matrix.system }}
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install
        run: pip install tox
      - name: Run the tests that hold on every system
        run: tox run -e portable
      - name: Check ports through our own action
        uses: ./
        with:
          port: |
            ports/python
            ports/javascript
          artifact: report-${{ matrix.system }}
