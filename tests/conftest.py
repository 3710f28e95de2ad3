"""What every Python test shares: the build under test, and user folders that are safe to spoil."""

import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def source_dir():
    return Path(__file__).resolve().parent.parent


@pytest.fixture(scope="session")
def build_dir(source_dir):
    """The meson build that TILENOISE_BUILD names, from the top of the checkout."""
    folder = source_dir / os.environ.get("TILENOISE_BUILD", "build")
    if not (folder / "build.ninja").is_file():
        pytest.fail(f"{folder} is not a build folder: run scripts/test, or set TILENOISE_BUILD")
    return folder


@pytest.fixture(scope="session")
def cli(build_dir):
    return build_dir / "cli" / "tilenoise"


@pytest.fixture(scope="session", autouse=True)
def scratch_user_folders(tmp_path_factory):
    """Keep the tests away from the user's own presets, GIMP profile and GEGL modules."""
    with pytest.MonkeyPatch.context() as patch:
        for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"):
            patch.setenv(name, str(tmp_path_factory.mktemp(name.lower())))
        patch.delenv("GIMP2_DIRECTORY", raising=False)
        yield
