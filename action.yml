name: deckcheck
description: Check a card-dealing port against the spec, publish the summary and keep the report
branding:
  icon: shuffle
  color: green

inputs:
  port:
    description: The folder that holds port.toml. Give several on lines of their own.
    default: .
  options:
    description: More options of `deckcheck run`, split at spaces and never read by a shell.
    default: ""
  baseline:
    description: The results.json of an earlier run, to show what changed. It may be absent.
    default: ""
  python:
    description: A Python of version 3.11 or later. A port's `{python}` sees its packages.
    default: python
  artifact:
    description: The name under which the report is kept, different for each use in a workflow.
    default: deckcheck-report

outputs:
  report:
    description: The folder with report.html, results.json, junit.xml, summary.md and badge.svg.
    value: ${{ steps.check.outputs.report }}

# Inputs reach the scripts only as environment variables, so no value can become a command.
runs:
  using: composite
  steps:
    - name: Install deckcheck
      shell: bash
      env:
        DECKCHECK_PYTHON: ${{ inputs.python }}
      run: |
        "$DECKCHECK_PYTHON" -I -m venv --system-site-packages "$RUNNER_TEMP/deckcheck"
        python="$RUNNER_TEMP/deckcheck/bin/python"
        [ -e "$python" ] || python="$RUNNER_TEMP/deckcheck/Scripts/python"
        "$python" -I -m pip install --quiet "$GITHUB_ACTION_PATH"

    - name: Check the port
      id: check
      shell: bash
      env:
        DECKCHECK_PORTS: ${{ inputs.port }}
        DECKCHECK_OPTIONS: ${{ inputs.options }}
        DECKCHECK_BASELINE: ${{ inputs.baseline }}
      run: |
        deckcheck="$RUNNER_TEMP/deckcheck/bin/deckcheck"
        [ -e "$deckcheck" ] || deckcheck="$RUNNER_TEMP/deckcheck/Scripts/deckcheck"
        report=$(mktemp -d "$RUNNER_TEMP/deckcheck-report.XXXXXX")
        echo "report=$report" >> "$GITHUB_OUTPUT"

        read -r -a options <<< "${DECKCHECK_OPTIONS//[$'\r\n']/ }"
        if [ -e "$DECKCHECK_BASELINE" ]; then
          options+=("--baseline=$DECKCHECK_BASELINE")
        elif [ -n "$DECKCHECK_BASELINE" ]; then
          echo "::warning::The baseline was not found, so changes are not shown."
        fi
        ports=()
        while read -r port; do
          # A bare name such as `python` would mean deckcheck's own port of that name.
          case "$port" in
            "") ;;
            /* | ./* | ?:*) ports+=("$port") ;;
            *) ports+=("./$port") ;;
          esac
        done <<< "${DECKCHECK_PORTS//$'\r'/}"

        "$deckcheck" run "${options[@]}" \
          --html "$report/report.html" --json "$report/results.json" \
          --junit "$report/junit.xml" --markdown "$report/summary.md" \
          --badge "$report/badge.svg" -- "${ports[@]:-.}"

    - name: Publish the summary
      if: ${{ !cancelled() && steps.check.outputs.report != '' }}
      shell: bash
      env:
        DECKCHECK_REPORT: ${{ steps.check.outputs.report }}
      run: |
        if [ -e "$DECKCHECK_REPORT/summary.md" ]; then
          cat "$DECKCHECK_REPORT/summary.md"
        else
          echo "deckcheck could not check the port. The job's log says why."
        fi >> "$GITHUB_STEP_SUMMARY"

    - name: Keep the report
      if: ${{ !cancelled() && steps.check.outputs.report != '' }}
      uses: actions/upload-artifact@v6
      with:
        name: ${{ inputs.artifact }}
        path: ${{ steps.check.outputs.report }}
        if-no-files-found: ignore
