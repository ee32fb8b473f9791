"""Starting a new port: a copy of a bundled one in its language, or a manifest and a checklist."""

import re
import shutil
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from deckcheck import spec
from deckcheck.matrix.ports.port import MANIFEST, Port, bundled_ports
from deckcheck.matrix.ports.sources import copy_files, source_files
from deckcheck.support.errors import CannotCheck
from deckcheck.support.text import quoted

_PLAIN_NAME = re.compile(r"\w([\w.+ -]{0,98}[\w+])?")
_PLAIN_LANGUAGE = re.compile(r"\w[\w.+# -]{0,39}")
# What the original says of itself would be untrue of the copy.
_KEYS_LEFT_OUT = re.compile(r"^(description|reference) = .*\n", re.MULTILINE)


def pattern_for(language: str) -> Port | None:
    """Of the bundled ports in a language, the most complete with the fewest known failures."""
    same = (port for port in bundled_ports() if port.manifest.language == language.lower())
    return min(same, key=_shortcomings, default=None)


def _shortcomings(port: Port) -> tuple[bool, bool, int]:
    return not port.has_driver, not port.serves_whole_core, len(port.manifest.known_failures)


def create_port(name: str, language: str, parent: Path) -> Path:
    if not _PLAIN_NAME.fullmatch(name):
        raise CannotCheck(
            f"{quoted(name)} is not a plain folder name: use letters, digits, - and _, "
            "and --dir to say where it goes"
        )
    if not _PLAIN_LANGUAGE.fullmatch(language):
        raise CannotCheck(f"--language: {quoted(language)} is not the name of a language")
    folder = parent / name
    if folder.exists() or folder.is_symlink():
        raise CannotCheck(f"{folder} is there already, and is left as it is")
    try:
        folder.mkdir(parents=True)
    except OSError as error:
        raise CannotCheck(f"{folder}: cannot be made: {error.strerror}") from None
    try:
        _fill(folder, language.lower())
    except OSError as error:
        shutil.rmtree(folder, ignore_errors=True)
        raise CannotCheck(f"{folder}: cannot be written: {error.strerror}") from None
    return folder


def _fill(folder: Path, language: str) -> None:
    templates = Environment(
        loader=PackageLoader(__name__),
        undefined=StrictUndefined,
        keep_trailing_newline=True,
        trim_blocks=True,
    )

    def write(file: str, template: str, **values: object) -> None:
        text = templates.get_template(template).render(
            name=folder.name, language=language, **values
        )
        (folder / file).write_text(text, "utf-8")

    pattern = pattern_for(language)
    if pattern is None:
        write(MANIFEST, "port.toml.jinja", spec=spec.version())
        write("README.md", "checklist.md.jinja", requirements=spec.requirements().values())
        return
    copy_files(source_files(pattern.folder), pattern.folder, folder)
    top, bracket, tables = (folder / MANIFEST).read_text("utf-8").partition("\n[")
    (folder / MANIFEST).write_text(_KEYS_LEFT_OUT.sub("", top) + bracket + tables, "utf-8")
    shutil.copyfile(spec.DATA_ROOT / "LICENSE", folder / "LICENSE")
    write("README.md", "readme.md.jinja", pattern=pattern)
