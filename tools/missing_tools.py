"""Print, as JSON, the programs that a task of check.py lacks and the command that installs them."""

import json
import sys

from deckcheck.matrix.ports.manifest import Tool
from deckcheck.matrix.ports.port import bundled_ports
from deckcheck.matrix.ports.toolchain import find_tools, install_command, toolchain_of


def _tool(command: str, package: str, *managers: str) -> Tool:
    return Tool(command=command, install=dict.fromkeys(managers, package))


FOR_TESTS = {
    "browser": _tool("chromium", "chromium", "apt", "dnf"),
    "git": _tool("git", "git", "apt", "dnf", "brew"),
    "make": _tool("make", "make", "apt", "dnf", "brew"),
    "ruby": _tool("ruby", "ruby", "apt", "dnf", "brew"),
}
FOR_TESTS_ON_LINUX = {
    "sandbox": _tool("bwrap", "bubblewrap", "apt", "dnf"),
    "tracer": _tool("strace", "strace", "apt", "dnf"),
}


def main() -> None:
    task, *arguments = sys.argv[1:]
    runs_tests = task in ("tests", "lowest")
    ports = bundled_ports()
    if runs_tests or "--variants" in arguments:
        ports += [variant for port in ports for variant in port.variants()]
    toolchains = [toolchain_of(port, for_lint=task == "lint", remembered=True) for port in ports]
    if runs_tests:
        tools = FOR_TESTS | FOR_TESTS_ON_LINUX if sys.platform == "linux" else FOR_TESTS
        toolchains.append(find_tools(tools, remembered=True))
    missing = [tool for toolchain in toolchains for tool in toolchain.missing]
    problems = list(dict.fromkeys(tool.problem for tool in missing))
    print(json.dumps({"problems": problems, "install": install_command(missing)}))


if __name__ == "__main__":
    main()
