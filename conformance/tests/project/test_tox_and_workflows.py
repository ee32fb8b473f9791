"""tox's environments, and the very commands that the workflows run."""

import json
import shutil

import pytest
import yaml

import checkouts
from harness import ROOT, deckcheck, require

pytestmark = pytest.mark.slow


def workflow_step(workflow, job, name):
    jobs = yaml.safe_load((ROOT / ".github" / "workflows" / workflow).read_text())["jobs"]
    return next(step["run"] for step in jobs[job]["steps"] if step.get("name") == name)


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """A copy with few ports, one of them new, so that the whole workflow is quick."""
    folder = checkouts.copy_project(tmp_path_factory.mktemp("a checkout"), "ports/python")
    shutil.copytree(ROOT / "ports" / "javascript", folder / "ports" / "brand-new")
    with (folder / "ports" / "brand-new" / "port.toml").open("a") as manifest:
        manifest.write('\n[variants.other.env]\nLC_ALL = "C"\n')
    return folder


def shell(script, checkout, **variables):
    return checkouts.shell(script, checkout, project=checkout, **variables)


def test_tox_has_an_environment_for_each_job_that_deckcheck_lists():
    listed = shell("tox list --no-desc", ROOT).stdout.split()
    assert {job["tox"] for job in json.loads(deckcheck("list", "--json").stdout)["jobs"]} <= set(
        listed
    )


@pytest.mark.weekly
def test_the_workflows_from_plan_to_report(checkout):
    require("javascript")
    output, summary = checkout / "output", checkout / "step-summary"
    shell(workflow_step("matrix.yml", "plan", "List the jobs"), checkout, GITHUB_OUTPUT=str(output))
    jobs = [job["tox"] for job in json.loads(output.read_text().removeprefix("jobs="))]
    assert jobs == ["brand-new", "brand-new-other", "python"]
    check = workflow_step("matrix.yml", "port", "Check the port")
    runs = [shell(check, checkout, JOB=job) for job in jobs]
    assert [run.returncode for run in runs] == [0, 0, 0], runs[0].stdout
    assert ["pip install" in run.stdout for run in runs] == [True, False, False]

    join = workflow_step("matrix.yml", "report", "Join the results")
    assert shell(join, checkout).returncode == 0
    publish = workflow_step("matrix.yml", "report", "Publish the summary")
    shell(publish, checkout, GITHUB_STEP_SUMMARY=str(summary))
    assert "3 of 3 ports compared" in summary.read_text()
    (checkout / "results" / "brand-new-other.json").unlink()
    without_a_job = shell(join, checkout)
    assert (without_a_job.returncode, "brand-new@other" in without_a_job.stdout) == (1, True)

    mistyped = shell("tox run -e brand", checkout)
    assert mistyped.returncode != 0
    assert "unknown port 'brand'" in mistyped.stdout + mistyped.stderr


@pytest.mark.weekly
def test_the_long_checks(tmp_path):
    checkout = checkouts.copy_project(tmp_path, "ports/python")
    search = workflow_step("long-checks.yml", "long", "Search further, from a new seed each time")
    assert shell(search, checkout, SEEDS="20", SEARCH="2", GITHUB_RUN_NUMBER="3").returncode == 0
    assert "--search-seed 6" in (checkout / "long.html").read_text("utf-8")

    for port in ("c", "java-array"):
        require(port)
        shutil.copytree(ROOT / "ports" / port, checkout / "ports" / port)
    count = workflow_step("long-checks.yml", "long", "Count the orders of five cards")
    counted = shell(count, checkout, SHUFFLES="100000")
    assert (counted.returncode, "That failure is expected" in counted.stdout) == (0, True)
