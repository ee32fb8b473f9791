"""Grading a source file against a kit."""

import shutil
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from deckcheck.grading import shuffles
from deckcheck.grading.kit import Kit
from deckcheck.grading.problems import BUILDS, SubmissionFailed, failed, not_run
from deckcheck.grading.submissions import find_source, helpers_beside, source_text
from deckcheck.grading.trial import Trial, check_cases, check_requirements
from deckcheck.grading.wording import with_hint
from deckcheck.grading.workspace import Workspace
from deckcheck.matrix.exceptions import Inconclusive, PortFailed
from deckcheck.matrix.ports.build import Build
from deckcheck.matrix.ports.port import BUNDLED
from deckcheck.matrix.ports.sources import copy_files, source_files
from deckcheck.matrix.ports.toolchain import find_tools
from deckcheck.results.grade import CheckNote, Mark
from deckcheck.support.errors import CannotCheck

# A submission that has hung once has failed, so a short wait can no longer cost it the result.
_SECONDS_AFTER_A_HANG = 1.0


def prepare(kit: Kit, folder: Path) -> Build:
    """Copy the kit, and build the part of it that all submissions share."""
    port = kit.port
    toolchain = find_tools(port.tools())
    if problem := port.platform_problem or toolchain.problem:
        raise CannotCheck(f"the kit {port.name} cannot be used: {problem}")
    copy_files(source_files(port.folder, without=folder.parent), port.folder, folder)
    for name in kit.file.borrow:
        shutil.copyfile(BUNDLED / name, folder / Path(name).name)
    build = Build(port, toolchain, folder)
    try:
        for command in kit.file.prepare:
            build.run(command, "`prepare`")
    except PortFailed as error:
        output = error.failure.stderr.strip()
        raise CannotCheck(f"the kit {port.name} cannot be used: {error}\n{output}") from None
    return build


def _copy_as_text(original: Path, copy: Path) -> None:
    copy.parent.mkdir(parents=True, exist_ok=True)
    copy.write_text(source_text(original), "utf-8")


@dataclass(frozen=True)
class KitGrader:
    kit: Kit
    prepared: Build
    decks: int | None
    shuffles: int | None

    @property
    def checks(self) -> tuple[CheckNote, ...]:
        return (BUILDS, *(CheckNote(name=c.name, text=c.text) for c in self.kit.checks))

    def marks(self, submission: Path, workspace: Workspace, notes: list[str]) -> list[Mark]:
        try:
            build = self._build(submission, workspace, notes)
        except SubmissionFailed as error:
            others = (not_run(check.name, "it does not build") for check in self.kit.checks)
            problem = with_hint(self.kit, error.problem, error.problem.message or "")
            return [failed(BUILDS.name, problem), *others]
        marks = {BUILDS.name: Mark(check=BUILDS.name, status="pass")}
        brief = workspace.terms.timeout
        for check in self.kit.checks:
            timeout = brief if check.kind == "cases" else workspace.terms.timeout
            mark = self._mark(Trial(self.kit, check, build, workspace, timeout), marks)
            if mark.problem and not mark.problem.fix:
                mark = replace(mark, problem=replace(mark.problem, fix=check.fix))
            if mark.problem and mark.problem.kind == "hang":
                brief = min(brief, _SECONDS_AFTER_A_HANG)
            marks[check.name] = mark
        return list(marks.values())

    def _build(self, submission: Path, workspace: Workspace, notes: list[str]) -> Build:
        shutil.copytree(self.prepared.folder, workspace.folder, dirs_exist_ok=True)
        own_copies = self._copy_sources(submission, workspace.folder, notes)
        build = Build(self.kit.port, self.prepared.toolchain, workspace.folder)
        try:
            self._run_build(build, workspace)
        except SubmissionFailed as error:
            used = self._build_with_own_copies(build, workspace, own_copies, error)
        else:
            used = []
        for name in own_copies:
            if name in used:
                notes.append(f"It builds only with its own {name}, so that was used.")
            else:
                notes.append(f"{name} was left out, since the kit has its own.")
        return build

    def _copy_sources(self, submission: Path, folder: Path, notes: list[str]) -> dict[str, Path]:
        """Returns the student's own copies of the kit's files, which are not copied."""
        supplied = [path.name for path in self.prepared.folder.iterdir()]
        own_copies = {}
        for wanted in self.kit.student_files:
            others = [Path(name).name for name in self.kit.student_files if name != wanted]
            source = find_source(submission, Path(wanted).name, [*supplied, *others])
            if source not in (submission, submission / wanted):
                notes.append(f"{source.relative_to(submission)} was graded as {wanted}.")
            copy = folder / wanted
            for helper in helpers_beside(source, submission, self.kit.file.helpers):
                if helper.name in supplied:
                    own_copies[helper.name] = helper
                else:
                    # One that cannot be read matters only if the build asks for it.
                    with suppress(SubmissionFailed):
                        _copy_as_text(helper, copy.with_name(helper.name))
            _copy_as_text(source, copy)
        return own_copies

    def _run_build(self, build: Build, workspace: Workspace) -> None:
        manifest = self.kit.port.manifest
        for command in manifest.commands.build:
            workspace.build(build.expand(command), manifest.env, self.kit.file.first_message)

    def _build_with_own_copies(
        self, build: Build, workspace: Workspace, copies: dict[str, Path], error: SubmissionFailed
    ) -> list[str]:
        """Students declare their helpers in their copy of a header. Else raises `error`."""
        names = [name for name in self.kit.file.replaceable if name in copies]
        for count, name in enumerate(names if error.problem.kind == "build" else (), 1):
            with suppress(SubmissionFailed):
                _copy_as_text(copies[name], workspace.folder / name)
                self._run_build(build, workspace)
                return names[:count]
        raise error

    def _mark(self, trial: Trial, earlier: dict[str, Mark]) -> Mark:
        check = trial.check
        passed = {name for name, mark in earlier.items() if mark.status == "pass"}
        if unmet := [name for name in check.needs if name not in passed]:
            return not_run(check.name, f'"{unmet[0]}" must pass first')
        try:
            if check.kind == "fairness":
                return shuffles.check_fairness(trial, self.decks, self.shuffles)
            if check.kind == "seeding":
                shuffles.check_seeding(trial)
            elif check.kind == "requirements":
                check_requirements(trial)
            else:
                check_cases(trial, [case for case in check.cases if passed.issuperset(case.needs)])
        except Inconclusive as reason:
            return not_run(check.name, str(reason))
        except SubmissionFailed as error:
            if isinstance(error, shuffles.BadlySeeded) and self._seeding_failed(earlier):
                return not_run(check.name, "the seeding must be fixed first")
            return failed(check.name, error.problem)
        return Mark(check=check.name, status="pass")

    def _seeding_failed(self, marks: dict[str, Mark]) -> bool:
        names = [check.name for check in self.kit.checks if check.kind == "seeding"]
        return any(marks[name].status == "fail" for name in names if name in marks)
