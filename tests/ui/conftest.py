import functools
import subprocess

import numpy as np
import pytest
from driver import HEIGHT, WIDTH, Dialog
from harness import make_profile
from screen import Screen


@pytest.fixture(scope="package")
def screen():
    with Screen() as screen:
        yield screen


@pytest.fixture(scope="package")
def start_gimp(screen, build_dir, tmp_path_factory):
    """Starts a GIMP with a profile and a preset folder of its own, or with those of another."""
    started = []

    def start(environment=None, like=None, on=screen, windows=False):
        folder = like.gimp.profile if like else tmp_path_factory.mktemp("ui")
        if not like:
            make_profile(folder, build_dir)
        config = {"XDG_CONFIG_HOME": str(folder / "config")}
        started.append(Dialog(on, folder, build_dir, config | (environment or {}), windows))
        return started[-1]

    yield start
    for dialog in started:
        dialog.close()


@pytest.fixture(scope="package")
def running(start_gimp):
    """Holds the GIMP that the tests share."""
    return [start_gimp()]


@pytest.fixture
def dialog(running, start_gimp, request) -> Dialog:
    failures = request.session.testsfailed
    yield running[0]
    if request.session.testsfailed > failures:  # it may have left a dialog open
        running[0].close()
        running[0] = start_gimp()


@pytest.fixture
def render(cli):
    @functools.cache
    def run(recipe, width=WIDTH, height=HEIGHT, depth=None):
        size = "x".join(str(side) for side in (width, height, depth) if side)
        command = [cli, "render", *recipe.split(), "--size", size, "--bits", "8", "-o", "-"]
        data = subprocess.run(command, check=True, capture_output=True, timeout=60).stdout
        shape = (depth, height, width, -1) if depth else (height, width, -1)
        return np.frombuffer(data, np.uint8).reshape(shape)

    return run
