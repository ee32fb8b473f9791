"""Run the portable tests with Windows' own Python, under Wine. Use it through `tox -e wine`.

The Python comes from conda-forge, and the packages are their wheels for Windows.
"""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
# Later versions ask WMI about the machine, which crashes Wine 8.
PYTHON_VERSION = "3.11"
TESTS = "conformance/tests/project/test_every_system.py"
# pip reads the markers for this machine, so it would leave out colorama.
TEST_PACKAGES = ("pytest", "hypothesis", "colorama")


def install_python(folder: Path) -> None:
    if not (folder / "python.exe").exists():
        source = ["--platform=win-64", "--channel=conda-forge", f"python={PYTHON_VERSION}"]
        subprocess.run(["micromamba", "create", "-qy", f"--prefix={folder}", *source], check=True)


def install_packages(folder: Path, wheel: str) -> None:
    packages = folder / "Lib" / "site-packages"
    shutil.rmtree(packages, ignore_errors=True)
    windows = ["--platform=win_amd64", f"--python-version={PYTHON_VERSION}", "--only-binary=:all:"]
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-compile", *windows]
    subprocess.run([*pip, f"--target={packages}", wheel, *TEST_PACKAGES], check=True)


def run_tests(python: Path, prefix: Path, options: list[str]) -> int:
    environment = os.environ | {
        "WINEPREFIX": str(prefix),
        "WINEDEBUG": "-all",
        # numpy needs Microsoft's C runtime, which the Python brings. Nothing needs .NET or HTML.
        "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml=",
    }
    # Under Wine, Python starts only if its streams are pipes or a terminal.
    with subprocess.Popen(
        ["wine", str(python), "-m", "pytest", "-p", "no:cacheprovider", TESTS, *options],
        cwd=ROOT,
        env=environment,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        bufsize=0,
    ) as process:
        assert process.stdout is not None
        for line in process.stdout:
            print(line.decode(errors="replace").rstrip(), flush=True)
    return process.returncode


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other arguments go to pytest.")
    parser.add_argument("folder", type=Path, help="where to keep the Python and Wine's files")
    arguments, options = parser.parse_known_args()
    if missing := [name for name in ("wine", "micromamba") if not shutil.which(name)]:
        parser.error(f"not installed: {', '.join(missing)}")
    folder = arguments.folder.absolute()
    install_python(folder / "python")
    install_packages(folder / "python", os.environ.get("TOX_PACKAGE", str(ROOT)))
    return run_tests(folder / "python" / "python.exe", folder / "wine", options)


if __name__ == "__main__":
    sys.exit(main())
