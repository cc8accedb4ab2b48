"""Where the shipped data and the user's data are."""

import os
from pathlib import Path

import platformdirs


def shipped(*parts: str) -> Path:
    """A path under `docs/`, `resources/` or `snapshots/`, in a clone, a wheel or a bundle alike."""
    package = Path(__file__).resolve().parent
    root = package / "_data" if (package / "_data").is_dir() else package.parents[1]
    return root.joinpath(*parts)


def default_home() -> Path:
    """The user's data folder: `VESCHECK_HOME`, or the platform's usual place."""
    if moved := os.environ.get("VESCHECK_HOME"):
        return Path(moved).expanduser()
    return platformdirs.user_data_path("vescheck", appauthor=False)
