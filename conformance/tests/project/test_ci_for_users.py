"""The GitHub Action and the GitLab example: their own scripts, run on a user's repository."""

import json
import re
import sys
from pathlib import Path

import pytest
import yaml

from checkouts import shell
from harness import ROOT, copy_port, edit

ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
GITLAB = ROOT / "docs" / "examples" / "gitlab-ci.yml"
EXPRESSION = re.compile(r"\$\{\{ (.*?) \}\}")
QUICK = "--only generator.seeding\n--seeds 5"
BREAK = ("refdeck/standard.py", "7C15", "7C17")
# The first major version of each that runs on Node 24.
NODE_24 = {
    "checkout": 5,
    "download-artifact": 7,
    "setup-dotnet": 5,
    "setup-go": 6,
    "setup-python": 6,
    "upload-artifact": 6,
}
WORKFLOWS = [ROOT / "action.yml", *sorted((ROOT / ".github" / "workflows").iterdir())]


class Runner:
    """Runs the action's scripts as GitHub would, in a workspace of its own."""

    def __init__(self, folder):
        self.workspace, self.temp = folder / "my repository", folder / "runner temp"
        self.workspace.mkdir()
        self.temp.mkdir()
        self.values = {f"inputs.{name}": it["default"] for name, it in ACTION["inputs"].items()}

    def step(self, name, **variables):
        (step,) = (step for step in ACTION["runs"]["steps"] if step["name"] == name)
        for variable, text in step.get("env", {}).items():
            variables[variable] = EXPRESSION.sub(lambda match: self.values[match[1]], text)
        output = self.temp / "output"
        output.write_text("")
        done = shell(
            step["run"],
            self.workspace,
            RUNNER_TEMP=self.temp,
            GITHUB_ACTION_PATH=ROOT,
            GITHUB_OUTPUT=output,
            GITHUB_STEP_SUMMARY=self.temp / "summary",
            **variables,
        )
        for line in output.read_text().splitlines():
            key, _, value = line.partition("=")
            self.values[f"steps.{step['id']}.outputs.{key}"] = value
        return done

    def check(self, variables=None, **inputs):
        """The status, the published summary and the folder that is kept."""
        self.values |= {f"inputs.{name}": str(value) for name, value in inputs.items()}
        (self.temp / "summary").write_text("")
        status = self.step("Check the port", **variables or {}).returncode
        assert self.step("Publish the summary").returncode == 0
        kept = EXPRESSION.fullmatch(ACTION["runs"]["steps"][-1]["with"]["path"])[1]
        return status, (self.temp / "summary").read_text(), Path(self.values[kept])


@pytest.fixture
def runner(tmp_path):
    """With this checkout in place of the installed deckcheck."""
    runner = Runner(tmp_path)
    command = runner.temp / "deckcheck" / "bin" / "deckcheck"
    command.parent.mkdir(parents=True)
    command.write_text(f'#!/bin/sh\nexec "{sys.executable}" -P -m deckcheck "$@"\n')
    command.chmod(0o755)
    return runner


@pytest.mark.slow
def test_the_action_installs_itself_and_checks_the_repository(tmp_path):
    runner = Runner(tmp_path)
    runner.workspace = copy_port("python", runner.workspace)
    installed = runner.step("Install deckcheck", PYTHONPATH="")
    assert installed.returncode == 0, installed.stderr
    status, summary, report = runner.check({"PYTHONPATH": ""}, options=QUICK)
    assert (status, "1 of 1 port compared" in summary) == (0, True)
    promised = re.findall(r"\w+\.\w+", ACTION["outputs"]["report"]["description"])
    assert sorted(path.name for path in report.iterdir()) == sorted(promised)


@pytest.mark.slow
def test_a_failure_fails_the_step_and_is_compared_with_the_baseline(runner):
    # The bundled port of this name passes, and must not be taken for the user's.
    folder = copy_port("python", runner.workspace).rename(runner.workspace / "python")
    status, _, first = runner.check(port="python", options=QUICK, baseline="not yet.json")
    assert status == 0
    edit(folder / BREAK[0], *BREAK[1:])
    status, summary, second = runner.check(baseline=first / "results.json")
    assert status == 1
    assert "generator.seeding" in summary
    assert "baseline" in summary.lower()
    assert (second / "report.html").exists()


@pytest.mark.slow
def test_inputs_stay_text(runner):
    names = ["my deck $(touch ran)", "-x; touch ran"]
    for name in names:
        copy_port("python", runner.workspace).rename(runner.workspace / name)
    status, _, report = runner.check(port="\r\n".join(names) + "\n\n", options=QUICK)
    columns = json.loads((report / "results.json").read_bytes())["columns"]
    assert (status, [column["port"] for column in columns]) == (0, names)
    status, summary, _ = runner.check(options="* `touch ran`", baseline='"; touch ran; "')
    assert (status, "could not check" in summary) == (2, True)
    assert not (runner.workspace / "ran").exists()


@pytest.mark.slow
@pytest.mark.parametrize(("edits", "status"), [([], 0), ([BREAK], 1)])
def test_the_gitlab_example(edits, status, tmp_path):
    job = yaml.safe_load(GITLAB.read_text())["deckcheck"]
    copy_port("python", tmp_path, *edits).rename(tmp_path / job["variables"]["PORT"])
    script = "\n".join(job["script"]) + " --only generator.seeding"
    assert shell(script, tmp_path, **job["variables"]).returncode == status
    artifacts = job["artifacts"]
    assert all((tmp_path / name).exists() for name in artifacts["paths"])
    assert ("<failure" in (tmp_path / artifacts["reports"]["junit"]).read_text()) == bool(status)


def test_the_manual_shows_the_gitlab_example_and_every_input():
    manual = (ROOT / "docs" / "ci.md").read_text("utf-8")
    assert GITLAB.read_text() in manual
    assert [name for name in ACTION["inputs"] if f"| `{name}` |" not in manual] == []


@pytest.mark.parametrize("path", WORKFLOWS, ids=lambda path: path.name)
def test_no_value_is_pasted_into_a_script_and_no_action_is_on_node_20(path):
    content = yaml.safe_load(path.read_text())
    jobs = content["jobs"].values() if "jobs" in content else [content["runs"]]
    for step in (step for job in jobs for step in job["steps"]):
        assert "${{" not in step.get("run", "")
        if used := re.fullmatch(r"actions/(.*)@v(\d+)", step.get("uses", "")):
            assert int(used[2]) >= NODE_24[used[1]]
