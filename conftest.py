"""Settings for all tests."""

import os
import tempfile

import pytest
from hypothesis import HealthCheck, settings

# These are checked once a test has put them among the bundled ports.
collect_ignore = ["conformance/tests/project/new_ports"]

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_configure(config):
    # One cache for all of xdist's workers, which inherit it, and none of the user's own.
    if not hasattr(config, "workerinput"):
        cache = tempfile.TemporaryDirectory(prefix="deckcheck tests ", ignore_cleanup_errors=True)
        config.add_cleanup(cache.cleanup)
        os.environ["DECKCHECK_CACHE"] = cache.name


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.get_closest_marker("weekly") or item.path.name == "port.toml":
            item.add_marker("slow")
