from pathlib import Path

import click

from deckcheck.cli import console
from deckcheck.support.errors import ExitStatus


@click.command("new-port")
@click.argument("name")
@click.option("--language", required=True, help="Any language. A bundled one gives a working port.")
@click.option(
    "--dir",
    "parent",
    type=click.Path(path_type=Path, readable=False),
    default=".",
    metavar="FOLDER",
    help="Where to make the port's folder.  [default: here]",
)
def command(name: str, language: str, parent: Path) -> ExitStatus:
    """Start a port in a new folder."""
    from deckcheck.matrix.ports.port import bundled_ports
    from deckcheck.matrix.scaffolding import create_port, pattern_for
    from deckcheck.spec import SPEC_FOLDER
    from deckcheck.support.text import command_line

    folder = create_port(name, language, parent)
    if pattern := pattern_for(language):
        what = [f"Made {folder}, a working copy of the port {pattern.name}."]
    else:
        languages = sorted({port.manifest.language for port in bundled_ports()})
        what = [
            f"Made {folder}, with a manifest and a checklist for a whole driver.",
            "A program that takes a seed needs no driver, and a shuffle alone needs a short one.",
            f"(Working ports come in {', '.join(languages)}.)",
        ]
    path = str(folder) if folder.is_absolute() else f"./{folder.as_posix()}"
    console.show(
        [
            *what,
            f"Read {folder / 'README.md'}. The spec is in {SPEC_FOLDER}",
            f"Then: {command_line(['deckcheck', 'run', path])}",
        ]
    )
    return ExitStatus.NOTHING_WRONG
