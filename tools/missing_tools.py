"""Print, as JSON, the programs that a task of check.py lacks and the command that installs them."""

import json
import sys

from deckcheck.matrix.ports.manifest import Tool
from deckcheck.matrix.ports.port import bundled_ports
from deckcheck.matrix.ports.toolchain import find_tools, install_command

FOR_TESTS = {
    "browser": Tool(command="chromium", install={"apt": "chromium", "dnf": "chromium"}),
    "git": Tool(command="git", install={"apt": "git", "dnf": "git", "brew": "git"}),
}


def main() -> None:
    task, *arguments = sys.argv[1:]
    ports = bundled_ports()
    if task == "tests" or "--variants" in arguments:
        ports += [variant for port in ports for variant in port.variants()]
    wanted = [port.tools(for_lint=task == "lint") for port in ports]
    wanted += [FOR_TESTS] * (task == "tests")
    missing = [tool for tools in wanted for tool in find_tools(tools, remembered=True).missing]
    problems = list(dict.fromkeys(tool.problem for tool in missing))
    print(json.dumps({"problems": problems, "install": install_command(missing)}))


if __name__ == "__main__":
    main()
