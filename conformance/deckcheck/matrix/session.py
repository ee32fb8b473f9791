"""A port's long-lived driver, restarted a bounded number of times when it breaks down."""

import threading
from collections import deque
from collections.abc import Sequence

from msgspec.structs import replace

from deckcheck.matrix.driver import Breakdown, Driver
from deckcheck.matrix.exceptions import PortFailed, Stopped
from deckcheck.matrix.ports.build import Build
from deckcheck.matrix.protocol import GREETING, Answer, AnswerStatus, Hello, Request, encode
from deckcheck.results.run import Failure
from deckcheck.support.text import clip, quoted

MAX_BREAKDOWNS = 3
INTERRUPTED = "the run was interrupted"
# A runtime may take long to start on a busy machine, which is no hang.
_START_PATIENCE = 1.5
_LOGGED_REQUESTS = 5000


def _answer_or_abort(driver: Driver, abort_expected: bool, patience: float) -> Answer:
    try:
        return driver.answer(patience)
    except Breakdown as breakdown:
        if abort_expected and breakdown.aborted:
            return Answer("", AnswerStatus.ABORT)
        raise


def as_failure(breakdown: Breakdown, request: Request | None) -> Failure:
    return Failure(
        kind=breakdown.kind,
        message=f"the driver {breakdown.what}",
        request=None if request is None else clip(str(request), 2000),
        output=breakdown.output or None,
        stderr=breakdown.stderr,
    )


class Session:
    def __init__(
        self, build: Build, timeout: float, interrupted: threading.Event | None = None
    ) -> None:
        self.build = build
        self.timeout = timeout
        self._interrupted = interrupted or threading.Event()
        self._driver: Driver | None = None
        self._breakdowns = 0
        self._given_up: str | None = None
        self._failed_start: PortFailed | None = None
        self.log: deque[Request] = deque(maxlen=_LOGGED_REQUESTS)
        """The latest requests exchanged with the running driver."""

    def sibling(self) -> "Session":
        """Another session with the same build, whose breakdowns count apart."""
        return Session(self.build, self.timeout, self._interrupted)

    def close(self) -> None:
        """Stop the driver. The next request starts another."""
        if self._driver is not None:
            self._driver.stop()
            self._driver = None
        self.log.clear()

    def check_still_wanted(self) -> None:
        if self._interrupted.is_set():
            raise Stopped(INTERRUPTED)
        if self._given_up:
            raise Stopped(self._given_up)

    @property
    def driver(self) -> Driver:
        """The running driver, which has answered `hello`."""
        self.check_still_wanted()
        if self._driver is None:
            try:
                if self._failed_start:
                    raise self._failed_start
                self._driver = Driver(self.build, self.timeout)
                self._greet(self._driver)
            except PortFailed:
                self.close()
                self.check_still_wanted()
                self._given_up = "the port does not start"
                raise
        return self._driver

    def exchange(
        self,
        requests: Sequence[Request],
        *,
        ends_in_abort: bool = False,
        patience: float = 1.0,
        again: Sequence[Request] | None = None,
    ) -> list[Answer]:
        """Send the requests at once and read their answers.

        A breakdown is traced by sending them to a new driver, or `again` if they do not stand
        alone. An empty `again` leaves it untraced.
        """
        driver = self.driver
        answers: list[Answer] = []
        *usual, last = requests
        try:
            # A driver that flushes only before it waits would take earlier answers down with it.
            driver.send(encode(usual if ends_in_abort else requests))
            for _ in usual:
                answers.append(driver.answer(patience))
            if ends_in_abort:
                driver.send(encode([last]))
            answers.append(_answer_or_abort(driver, ends_in_abort, patience))
        except Breakdown as breakdown:
            again = requests if again is None else again
            raise self.broke_down(breakdown, requests[len(answers)], again) from None
        self.log.extend(requests)
        if ends_in_abort:
            self.close()
        return answers

    def probe(self, requests: Sequence[Request]) -> list[str]:
        """The statuses of these requests. A failure is left for the checks to meet and report."""
        try:
            driver = self.driver
        except PortFailed as failed:
            # Starting again could take a second time-out.
            self._failed_start, self._given_up = failed, None
            raise
        driver.send(encode(requests))
        try:
            return [driver.answer().status for _ in requests]
        except Breakdown as breakdown:
            self.close()
            self._breakdowns += 1
            raise PortFailed(as_failure(breakdown, None)) from None

    def give_up(self, reason: str) -> None:
        self._given_up = reason

    def broke_down(
        self, breakdown: Breakdown, unanswered: Request | None, again: Sequence[Request] = ()
    ) -> PortFailed:
        """The failure for a breakdown, placed by sending `again` one request at a time.

        Answers not yet flushed are lost with a driver, so the first unanswered request
        need not be the one at fault.
        """
        self.close()
        self.check_still_wanted()
        failed = PortFailed(as_failure(breakdown, unanswered))
        if again:
            failed = self._one_at_a_time(again) or PortFailed(
                replace(
                    failed.failure,
                    message=f"{failed.failure.message}, at or after this request; "
                    "it did not do so again when a new driver was asked one request at a time",
                )
            )
            self.check_still_wanted()
        self._count_breakdown(hung=breakdown.kind == "hang")
        return failed

    def resynchronise(self) -> None:
        """After a wrong answer, make sure that the driver is not an answer ahead or behind."""
        if self._driver is None:
            return
        try:
            self._greet(self._driver)
        except PortFailed as failed:
            self.close()
            self._count_breakdown(hung=failed.failure.kind == "hang")

    def stderr(self) -> str:
        return self._driver.stderr() if self._driver else ""

    def _count_breakdown(self, *, hung: bool) -> None:
        self._breakdowns += 1
        if hung:
            self._given_up = "the port hung, so no more was asked of it"
        elif self._breakdowns >= MAX_BREAKDOWNS:
            self._given_up = (
                f"the port broke down {MAX_BREAKDOWNS} times, so no more was asked of it"
            )

    def _one_at_a_time(self, requests: Sequence[Request]) -> PortFailed | None:
        try:
            for sent, request in enumerate(requests, 1):
                driver = self.driver
                driver.send(encode([request]))
                try:
                    driver.answer()
                except Breakdown as breakdown:
                    return PortFailed(as_failure(breakdown, request), requests[:sent])
        finally:
            self.close()
        return None

    def _greet(self, driver: Driver) -> None:
        wanted = Answer(GREETING, AnswerStatus.OK)
        driver.send(encode([Hello()]))
        try:
            answer = driver.answer(_START_PATIENCE)
        except Breakdown as breakdown:
            raise PortFailed(
                replace(as_failure(breakdown, Hello()), expected=str(wanted))
            ) from None
        if (answer.text, answer.status) != (wanted.text, wanted.status):
            raise PortFailed(
                Failure(
                    kind="unsupported" if answer.status == AnswerStatus.UNSUPPORTED else "mismatch",
                    message=f"expected {quoted(str(wanted))}, got {quoted(str(answer))}",
                    request=str(Hello()),
                    expected=str(wanted),
                    output=clip(str(answer), 2000),
                    stderr=driver.stderr(),
                )
            )
