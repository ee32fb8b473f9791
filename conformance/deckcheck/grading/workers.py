"""Grading side by side. Each worker is a process, so what a submission starts is easy to tell."""

import contextlib
import os
import pickle
import queue
import shutil
import sys
import tempfile
import threading
import traceback
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Protocol

import psutil

from deckcheck.grading import limits
from deckcheck.grading.problems import BUILDS, failed, not_run
from deckcheck.grading.submissions import Submission
from deckcheck.grading.workspace import Terms, Workspace
from deckcheck.results.grade import CheckNote, GradedSubmission, Mark, Problem
from deckcheck.support import processes

_WAKE_SECONDS = 0.2


class Grader(Protocol):
    @property
    def checks(self) -> tuple[CheckNote, ...]: ...

    def marks(self, submission: Path, workspace: Workspace, notes: list[str]) -> list[Mark]:
        """One for each check, in order. What else the student should know goes in `notes`."""


def _row(submission: Submission, marks: list[Mark], notes: Sequence[str] = ()) -> GradedSubmission:
    passed = all(mark.status in ("pass", "not claimed") for mark in marks)
    return GradedSubmission(
        submission=submission.name,
        path=str(submission.path),
        result="pass" if passed else "fail",
        marks=tuple(marks),
        notes=tuple(notes),
    )


def _unchecked(grader: Grader, text: str, message: str | None = None) -> list[Mark]:
    problem = Problem(kind="unchecked", text=text, message=message)
    others = (not_run(check.name, "the grading broke off") for check in grader.checks[1:])
    return [failed(BUILDS.name, problem), *others]


class Pool:
    """Rows collect in `rows` by their submission's place, and stay there after an interruption."""

    def __init__(self, grader: Grader, terms: Terms, scratch: Path) -> None:
        self.rows: dict[int, GradedSubmission] = {}
        self._grader, self._terms, self._scratch = grader, terms, scratch
        self._waiting: queue.SimpleQueue[tuple[int, Submission]] = queue.SimpleQueue()
        self._finished: queue.SimpleQueue[BaseException | None] = queue.SimpleQueue()
        self._workers: set[processes.Process] = set()
        self._others = psutil.Process().children()
        self._lock = threading.Lock()
        self._closed = False

    def run(self, submissions: Sequence[Submission], jobs: int, tick: Callable[[], None]) -> None:
        for job in enumerate(submissions):
            self._waiting.put(job)
        limits.adopt_orphans()
        try:
            for _ in range(min(jobs, len(submissions))):
                threading.Thread(target=self._feed_workers, daemon=True).start()
            while len(self.rows) < len(submissions):
                with contextlib.suppress(queue.Empty):
                    if error := self._finished.get(timeout=_WAKE_SECONDS):
                        raise error
                tick()
        finally:
            with self._lock:
                self._closed = True
                self._end(*self._workers)
            limits.adopt_orphans(False)

    def _end(self, *workers: processes.Process) -> None:
        """End these workers and all that they started. The caller holds the lock."""
        self._workers.difference_update(workers)
        spared = list(self._others)
        for worker in self._workers:
            with contextlib.suppress(psutil.Error):
                spared.append(psutil.Process(worker.pid))
        limits.kill_descendants(spared)
        for worker in workers:
            processes.stop(worker)
        limits.collect(set(psutil.Process().children()) - set(spared))

    def _start_worker(self) -> processes.Process:
        # -P keeps a student's `random.py` in the current folder from being imported.
        command = [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"]
        environment = {"OPENBLAS_NUM_THREADS": "1"}
        worker = processes.start(command, env=environment, stderr=sys.__stderr__ or 2)
        self._workers.add(worker)
        return worker

    def _feed_workers(self) -> None:
        try:
            while not self._waiting.empty():
                with self._lock:
                    if self._closed:
                        return
                    worker = self._start_worker()
                self._feed(worker)
        except BaseException as error:
            self._finished.put(error)

    def _feed(self, worker: processes.Process) -> None:
        """Until there is no more to do, or the worker is lost."""
        assert worker.stdin is not None
        assert worker.stdout is not None
        with contextlib.suppress(queue.Empty, OSError), worker.stdin, worker.stdout:
            jobs = open(worker.stdin.fileno(), "wb", closefd=False)  # noqa: SIM115
            rows = open(worker.stdout.fileno(), "rb", closefd=False)  # noqa: SIM115
            lost = False
            while not lost:
                place, submission = self._waiting.get_nowait()
                try:
                    pickle.dump((self._grader, self._terms, self._scratch, submission), jobs)
                    jobs.flush()
                    row = pickle.load(rows)
                except (EOFError, OSError, pickle.UnpicklingError):
                    text = "The process that was checking it was ended."
                    row, lost = _row(submission, _unchecked(self._grader, text)), True
                with self._lock:
                    if self._closed:
                        return
                    if lost:
                        self._end(worker)
                    self.rows[place] = row
                self._finished.put(None)


def serve() -> None:
    """A worker's whole life: grade each submission that arrives on standard input."""
    limits.adopt_orphans()
    limits.set_inherited_limits()
    jobs: queue.SimpleQueue[tuple[Grader, Terms, Path, Submission]] = queue.SimpleQueue()

    def listen() -> None:
        # The input also ends when the command is killed, and then nothing may run on.
        try:
            with contextlib.suppress(EOFError):
                while True:
                    jobs.put(pickle.load(sys.stdin.buffer))
        finally:
            # Or the grader would answer the end of one run by starting the next.
            processes.start_no_more()
            limits.kill_descendants()
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    while True:
        pickle.dump(_grade(*jobs.get()), sys.stdout.buffer)
        sys.stdout.flush()


def _grade(grader: Grader, terms: Terms, scratch: Path, submission: Submission) -> GradedSubmission:
    folder = Path(tempfile.mkdtemp(dir=scratch))
    notes: list[str] = []
    try:
        marks = grader.marks(submission.path, Workspace(folder, terms), notes)
    except Exception:
        text = "It could not be checked, because of an error in deckcheck itself."
        marks = _unchecked(grader, text, traceback.format_exc())
    finally:
        shutil.rmtree(folder, ignore_errors=True)
    return _row(submission, marks, notes)
