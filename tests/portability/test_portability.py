"""The noise core gives the same bits with another compiler, on another CPU and on Windows."""

import os
import platform
import subprocess
from collections import defaultdict
from pathlib import Path

import pytest

pytestmark = pytest.mark.ci

HERE = Path(__file__).parent


def run(*command, env=None):
    done = subprocess.run(
        command, env=env, capture_output=True, text=True, timeout=1800, check=False
    )
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-2000:]
    return done.stdout


def hashes_by_path(*command, env=None):
    hashes = defaultdict(dict)
    for line in run(*command, env=env).splitlines():
        path, case, value = line.split()
        hashes[path][int(case)] = value
    return hashes


@pytest.fixture(scope="module")
def native(build_dir):
    return hashes_by_path(build_dir / "tests/portability/hash_renders")


@pytest.fixture
def build_core(source_dir, tmp_path):
    def build(machine_file):
        folder = tmp_path / "build"
        run("meson", "setup", "-Dnoise_only=true", "--werror", machine_file, folder, source_dir)
        run("ninja", "-C", folder)
        return folder / "tests/portability"

    return build


def assert_same_bits(hashes, native, paths):
    assert set(hashes) == set(paths)
    for path in paths:
        differing = [case for case, bits in native["generic"].items() if hashes[path][case] != bits]
        assert not differing, f"{path} differs in cases {differing}"


def test_the_cases_give_different_pictures(native):
    assert len(set(native["generic"].values())) > 400


def test_each_instruction_set(build_dir, native):
    """Generic code is compared with AVX2 on any x86, by emulation if need be. Elsewhere it is the
    only set, and tests/kernels compares it with sixteen plain lanes."""
    hashes = native
    if platform.machine() == "x86_64":
        if "avx2" not in native:
            program = build_dir / "tests/portability/hash_renders"
            hashes = hashes_by_path("qemu-x86_64", "-cpu", "max", program)
        assert "avx2" in hashes, "the build has no AVX2 kernels to compare"
    assert_same_bits(hashes, native, hashes)


def test_clang(build_core, native):
    folder = build_core(f"--native-file={HERE}/clang.ini")
    assert_same_bits(hashes_by_path(folder / "hash_renders"), native, native)


def test_aarch64(build_core, native):
    folder = build_core(f"--cross-file={HERE}/aarch64.ini")
    assert_same_bits(hashes_by_path("qemu-aarch64", folder / "hash_renders"), native, ["generic"])


@pytest.mark.release
def test_windows(build_core, native, tmp_path):
    folder = build_core(f"--cross-file={HERE}/windows.ini")
    env = os.environ | {
        "WINEPREFIX": str(tmp_path / "wine"),
        "WINEDEBUG": "-all",
        # Or wine offers to download .NET and a browser, and adds entries to the user's menus.
        "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",
        "DISPLAY": "",
    }
    assert_same_bits(hashes_by_path("wine", folder / "hash_renders.exe", env=env), native, native)
