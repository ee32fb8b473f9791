from pathlib import Path
from typing import Literal

import click

from deckcheck.cli import console, options, run_reports
from deckcheck.cli.options import WholeNumber
from deckcheck.support.errors import CannotCheck, ExitStatus
from deckcheck.support.remarks import remark


@click.command("run")
@click.argument("ports", nargs=-1, metavar="[PORT]...")
@click.option(
    "--seeds",
    type=WholeNumber(1),
    default=1000,
    show_default=True,
    help="Compare each shuffle's deals for seeds 0 to N - 1, besides the edge seeds.",
)
@click.option(
    "--search",
    type=WholeNumber(0),
    default=40,
    show_default=True,
    help="How many generated scenarios to try.",
)
@click.option(
    "--search-seed",
    type=WholeNumber(0, 2**64 - 1),
    default=0,
    show_default=True,
    help="The seed of the first generated scenario.",
)
@click.option(
    "--decks",
    type=WholeNumber(100, 100_000),
    default=2000,
    show_default=True,
    help="The size of each sample for fairness.",
)
@click.option(
    "--only",
    multiple=True,
    metavar="PATTERN",
    help="Only these requirements, such as deal.past-end, deal or 'fair.*'. May be repeated.",
)
@click.option("--shuffle", type=click.Choice(["standard", "classic"]), help="Only this shuffle.")
@click.option("--variants", is_flag=True, help="Also run each port's other toolchains.")
@click.option("--strict", is_flag=True, help="A missing toolchain gives status 2.")
@options.timeout
@click.option(
    "--save-failures",
    type=options.OutputFolder(),
    metavar="FOLDER",
    help="Where to save the smallest failing scenarios.  [default: the cache]",
)
@click.option("-v", "--verbose", is_flag=True, help="List every requirement and every failure.")
@run_reports.report_options
def command(
    ports: tuple[str, ...],
    seeds: int,
    search: int,
    search_seed: int,
    decks: int,
    only: tuple[str, ...],
    shuffle: Literal["standard", "classic"] | None,
    variants: bool,
    strict: bool,
    timeout: float,
    save_failures: Path | None,
    verbose: bool,
    **files: Path | None,
) -> ExitStatus:
    """Compare ports with the spec and the reference.

    PORT is a bundled port's name or a port's folder, with @VARIANT for another toolchain. The
    default is all bundled ports. Checking a port runs its commands with your rights.
    """
    from deckcheck.matrix.opening import warn_of_a_namesake
    from deckcheck.matrix.port_run import Conditions
    from deckcheck.matrix.ports.choosing import choose_ports
    from deckcheck.matrix.ports.port import MANIFEST
    from deckcheck.matrix.run import run_matrix
    from deckcheck.reports.run.terminal import next_step
    from deckcheck.results.run import Settings
    from deckcheck.spec import SPEC_FOLDER

    reports = run_reports.RunReports(**files)
    chosen = choose_ports(ports, variants=variants)
    for port in chosen if ports else ():
        warn_of_a_namesake(port)
    if not ports and Path(MANIFEST).exists():
        remark("Checking the bundled ports. For the port in this folder: deckcheck run .")
    if save_failures:
        _make_folder(save_failures)
    settings = Settings(
        seeds=seeds,
        search=search,
        search_seed=str(search_seed),
        decks=decks,
        only=only,
        shuffle=shuffle,
    )
    conditions = Conditions(timeout=timeout, save_failures=save_failures)
    remark(f"Checking {', '.join(port.label for port in chosen)}")
    with console.progress("Checking") as advance:
        results = run_matrix(
            chosen, settings, conditions, required=strict or bool(ports), on_progress=advance
        )
    if any(map(next_step, results.columns)):
        remark(f"The spec is in {SPEC_FOLDER}")
    status = results.exit_status if results.complete else ExitStatus.INTERRUPTED
    return reports.publish(results, status, verbose=verbose)


def _make_folder(folder: Path) -> None:
    from deckcheck.support.files import check_writable

    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise CannotCheck(f"{folder}: cannot be made: {error.strerror}") from None
    check_writable(folder / "case.scenario")
