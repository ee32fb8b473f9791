"""Gives tox an environment for each port and toolchain variant, found from the folders."""

import sys
import threading
import tomllib
from collections.abc import Iterable
from pathlib import Path

from tox.config.loader.memory import MemoryLoader
from tox.config.sets import EnvConfigSet
from tox.plugin import impl
from tox.session.state import State
from tox.tox_env.api import ToxEnv

SHARED = "matrix"

_shared_setup = threading.Lock()
_states: list[State] = []


def _ports_by_environment() -> dict[str, str]:
    ports = {}
    for manifest in sorted(Path(__file__).parent.glob("ports/*/port.toml")):
        name = manifest.parent.name
        ports[name] = name
        try:
            variants = tomllib.loads(manifest.read_text("utf-8-sig")).get("variants", {})
        except ValueError:
            continue  # deckcheck says what is wrong with it
        ports |= {f"{name}-{variant}": f"{name}@{variant}" for variant in variants}
    return ports


def _lowest_versions() -> str:
    """A pin on each line for every `NAME>=VERSION` that building, running or testing asks for."""
    project = tomllib.loads(Path(__file__).with_name("pyproject.toml").read_text("utf-8"))
    asked = [
        *project["build-system"]["requires"],
        *project["project"]["dependencies"],
        *project["dependency-groups"]["test"],
    ]
    return "\n".join(each.replace(">=", "==", 1) for each in asked if ">=" in each.split(";")[0])


_PORTS = _ports_by_environment()


@impl
def tox_extend_envs() -> Iterable[str]:
    return _PORTS


@impl
def tox_add_env_config(env_conf: EnvConfigSet, state: State) -> None:
    _states[:] = [state]
    port = _PORTS.get(env_conf.name, env_conf.name)
    python = "Scripts/python.exe" if sys.platform == "win32" else "bin/python"
    shared_python = Path(state.conf.core["work_dir"], SHARED, python)
    env_conf.add_constant("port", "the port that this environment checks", port)
    env_conf.add_constant("shared_python", f"the Python of `{SHARED}`", shared_python)
    if env_conf.name == "lowest":
        env_conf.loaders.append(MemoryLoader(deps=_lowest_versions()))
    if env_conf.name in _PORTS:
        label = "variants" if "@" in port else "ports"
        env_conf.loaders.append(MemoryLoader(description=f"check {port}", labels={label}))


@impl
def tox_before_run_commands(tox_env: ToxEnv) -> None:
    # tox makes a folder anew for each name that uses it, so environments cannot share `env_dir`.
    if tox_env.conf["package"] == "skip":
        with _shared_setup:
            _states[0].envs[SHARED].setup()
