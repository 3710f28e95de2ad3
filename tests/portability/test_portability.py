"""The noise core gives the same bits with another compiler, on another CPU and on Windows."""

import os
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
    """Generic code is compared with AVX2, emulated if need be, and with AVX-512 if it is here."""
    hashes = native
    if "avx2" not in native:
        program = build_dir / "tests/portability/hash_renders"
        hashes = hashes_by_path("qemu-x86_64", "-cpu", "max", program)
    wide = {path: cases for path, cases in hashes.items() if path != "generic"}
    flags = set(Path("/proc/cpuinfo").read_text().split())
    has_avx512 = {"avx512f", "avx512dq", "avx512bw", "avx512vl"} <= flags
    assert_same_bits(wide, native, ["avx2", "avx512"] if has_avx512 else ["avx2"])


def test_gcc_16_is_not_given_a_flag_that_it_warns_of(source_dir, tmp_path):
    """Meson takes the compiler's version from these macros."""
    for version in (15, 16):
        compiler = tmp_path / f"gcc-{version}"
        compiler.write_text(f'#!/bin/sh\nexec gcc -U__GNUC__ -D__GNUC__={version} "$@"\n')
        compiler.chmod(0o755)
        folder = tmp_path / f"build-{version}"
        env = os.environ | {"CC": str(compiler)}
        run("meson", "setup", "-Dnoise_only=true", folder, source_dir, env=env)
        commands = (folder / "compile_commands.json").read_text()
        assert "-mmove-max=256" in commands
        assert ("-mstore-max" in commands) == (version < 16)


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
