import os
import re
import shutil
import subprocess

import numpy as np
import pytest
from artist import read_set
from harness import (
    ASAN_OPTIONS,
    FAULTS,
    PROFILE_VARIABLE,
    Gimp,
    locale_environment,
    make_profile,
    output_of,
)
from screen import Screen


@pytest.fixture(scope="session")
def profile(tmp_path_factory, build_dir):
    return make_profile(tmp_path_factory.mktemp("profile"), build_dir)


@pytest.fixture(scope="session")
def shared_gimp(profile):
    with Gimp(profile) as gimp:
        yield gimp


@pytest.fixture
def gimp(shared_gimp):
    """GIMP with no display, no images and no messages."""
    shared_gimp.messages()
    yield shared_gimp
    for image in shared_gimp.images():
        shared_gimp.call("gimp-image-delete", image)


@pytest.fixture(scope="session")
def german(tmp_path_factory):
    return locale_environment(tmp_path_factory.mktemp("locales"), "de_DE")


@pytest.fixture(scope="module")
def screen():
    with Screen() as screen:
        yield screen


@pytest.fixture(scope="session")
def expected(cli):
    """What the command line renders, as rows, columns and channels; slices first with a depth."""

    def render(recipe, *size, bits=8):
        command = [cli, "render", *recipe.split(), "--size", "x".join(map(str, size))]
        raw = subprocess.run(
            [*command, "--bits", str(bits), "-o", "-"], check=True, capture_output=True
        ).stdout
        values = np.frombuffer(raw, {8: "u1", 16: "<u2", 32: "<f4"}[bits])
        return values.reshape(*reversed(size), -1)

    return render


@pytest.fixture(scope="session")
def expected_set(cli, tmp_path_factory):
    """The pictures that `tilenoise material` writes."""

    def write(recipe, width, height, *options):
        folder = tmp_path_factory.mktemp("set")
        command = [cli, "material", *recipe.split(), "--size", f"{width}x{height}", *options]
        subprocess.run([*command, "-o", folder / "m"], check=True, capture_output=True)
        return read_set(folder)

    return write


@pytest.fixture(scope="session")
def with_operation(tmp_path_factory, build_dir):
    """The environment in which GEGL finds the operation, installed for one user."""
    data = tmp_path_factory.mktemp("data")
    (data / "gegl-0.4" / "plug-ins").mkdir(parents=True)
    module = shutil.copy(
        build_dir / "plugin" / "gegl" / "tilenoise.so", data / "gegl-0.4" / "plug-ins"
    )
    # A sanitizer's library must be loaded before the program that loads the module.
    sanitizer = re.findall(r"/\S*asan\S*\.so\S*", output_of("ldd", module))
    return {"XDG_DATA_HOME": str(data), "LD_PRELOAD": " ".join(sanitizer)}


@pytest.fixture
def shell(profile, with_operation, tmp_path):
    """Runs a command in the test's folder, as a user who has installed Tilenoise."""

    def run(*command):
        settings = {PROFILE_VARIABLE: str(profile), "ASAN_OPTIONS": ASAN_OPTIONS}
        done = subprocess.run(
            ["timeout", "60", *command],
            env=os.environ | with_operation | settings,
            cwd=tmp_path,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            check=False,
        )
        assert done.returncode == 0, done.stderr
        assert not FAULTS.search(done.stderr), done.stderr
        return done

    return run
