"""The per-user cache, which holds builds, tool versions and saved failures."""

import os
from pathlib import Path

from deckcheck.support.errors import CannotCheck


def cache_root() -> Path:
    chosen = os.environ.get("DECKCHECK_CACHE")
    if not chosen:
        from platformdirs import user_cache_dir

        chosen = user_cache_dir("deckcheck", appauthor=False)
    return Path(chosen).absolute()


def cache_folder(part: str) -> Path:
    folder = cache_root() / part
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise unusable(folder, error) from None
    return folder


def unusable(folder: Path, error: OSError) -> CannotCheck:
    return CannotCheck(
        f"the cache {folder} cannot be written: {error.strerror}; "
        "set DECKCHECK_CACHE to a folder that can"
    )
