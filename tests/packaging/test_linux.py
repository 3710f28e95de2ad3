"""The Linux archive for this system's GIMP, installed by its script and used with nothing else."""

import json
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import packages
import pytest
from harness import HOST, NONINTERACTIVE, output_of
from installed import GIMP_VERSION, User, assert_gimp_renders_a_preset_and_speaks_german, read_gray

pytestmark = pytest.mark.release

ARCHIVE = f"{HOST}-linux-x64.tar.xz"
# Every build of GIMP needs these itself, under these names.
GIMPS_LIBRARIES = re.compile(
    r"ld-linux-x86-64|lib(c|m|gimp\w*-[23]\.0|gegl-0\.4|babl-0\.1|g[td]k-(3|x11-2\.0)|cairo|atk-1\.0"
    r"|gdk_pixbuf-2\.0|pango(cairo)?-1\.0|g(lib|object|io|module)-2\.0|json-glib-1\.0)"
)
NOBODY = 65534
# GIMP 2.10 wants the name of a file twice.
NAME_AGAIN = '""' if HOST == "gimp2" else ""


@pytest.fixture(scope="module")
def unpacked():
    """Where any user can read it."""
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        yield packages.unpack(ARCHIVE, Path(folder) / "My Downloads")


@pytest.fixture(scope="module")
def user(tmp_path_factory):
    """Someone who had never started GIMP, has installed, and has thrown the archive away."""
    user = User(tmp_path_factory.mktemp("archive"))
    user.run(packages.unpack(ARCHIVE, user.home / "Downloads") / "install.sh")
    shutil.rmtree(user.home / "Downloads")
    return user


def with_programs(user, **scripts):
    """Leaves the user no GIMP and no Flatpak but these shell scripts."""
    folder = user.home.parent / "bin"
    folder.mkdir()
    for path in Path("/usr/bin").iterdir():
        if not path.name.startswith(("gimp", "flatpak")):
            (folder / path.name).symlink_to(path)
    for name, script in scripts.items():
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)
    user.environment["PATH"] = str(folder)


def test_it_needs_only_gimps_libraries(unpacked):
    names = ("plug-ins/tilenoise/tilenoise", "gegl/tilenoise.so", "command/tilenoise")
    for name in names:
        dynamic = output_of("readelf", "--dynamic", "--dyn-syms", "--wide", unpacked / name)
        needed = re.findall(r"NEEDED.*\[(.*)\.so", dynamic)
        assert "libglib-2.0" in needed
        assert [library for library in needed if not GIMPS_LIBRARIES.fullmatch(library)] == []
        assert max(map(int, re.findall(r"GLIBC_2\.(\d+)", dynamic))) <= 35, "the manual says 2.35"
        assert not re.search(r"RU?N?PATH| (png_|TIFF|exr_|inflate|isal_|jpeg_|cms)", dynamic)
    packages.assert_no_path_of_the_build(unpacked / name for name in names)


def test_gimp_has_had_its_first_start(user):
    assert {"brushes", "gradients", "scripts"} <= {path.name for path in user.profile.iterdir()}


def test_presets_and_translations(user):
    assert_gimp_renders_a_preset_and_speaks_german(user)


def test_the_live_filter(user, tmp_path):
    properties = ["recipe=preset=cobblestone", "width=64", "height=64"]
    user.run("gegl", "-o", tmp_path / "a.png", "--", "tilenoise:noise", *properties)
    user.run("convert", tmp_path / "a.png", "-depth", "8", tmp_path / "b.png")
    difference = read_gray(tmp_path / "b.png").astype(int) - user.render("preset=cobblestone", 64)
    assert np.abs(difference).max() <= 1


def test_each_codec_writes_what_gimp_reads(user, tmp_path):
    with user.gimp() as gimp:
        stack = gimp.call("plug-in-tilenoise-slices", NONINTERACTIVE, 64, 64, 2, 8, "type=worley")
        wanted = gimp.pixels(gimp.layers(stack)[0])[..., 0]
        for name in ("a.png", "a.tif", "a.exr"):
            path = tmp_path / name
            gimp.call("plug-in-tilenoise-export", NONINTERACTIVE, stack, -1, path, "")
            image = gimp.eval(f'(car (gimp-file-load RUN-NONINTERACTIVE "{path}" {NAME_AGAIN}))')
            read = gimp.pixels(gimp.layers(image)[0])[:64, :64, 0]
            white = 1 if read.dtype.kind == "f" else np.iinfo(read.dtype).max
            assert np.abs(read / white * 255.0 - wanted).max() < 0.6, name

        image, _ = gimp.new_image(32, 32)
        group = gimp.call("plug-in-tilenoise-material", NONINTERACTIVE, image, -1, "type=worley")
        path = tmp_path / "m"
        gimp.call(
            "plug-in-tilenoise-export-material", NONINTERACTIVE, image, group, path, "target=gltf"
        )
        assert json.loads((tmp_path / "m.gltf").read_text())["materials"]


def test_the_command_reads_pictures(user, tmp_path):
    packages.assert_pictures_are_read(
        lambda *words: subprocess.check_output([user.command, *words]), str, tmp_path
    )


def test_update_and_uninstall_keep_the_users_files(unpacked, tmp_path):
    user = User(tmp_path)
    outdated = user.profile / "plug-ins/tilenoise/outdated"
    own = {user.profile / "plug-ins/notes.txt", user.home / ".config/tilenoise/presets/a.tilenoise"}
    for path in [outdated, *own]:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("seed=1\n")
    user.run(unpacked / "install.sh")
    assert not outdated.exists()
    assert len(user.files() - own) >= 5
    user.run(unpacked / "install.sh", "--uninstall")
    assert user.files() == own


@pytest.mark.parametrize("settings", [".config", ".var/app/org.gimp.GIMP/config"])
def test_flatpaks_folders(unpacked, tmp_path, settings):
    """Flatpak itself is not run: a script gives its GIMP's version."""
    user = User(tmp_path)
    with_programs(user, flatpak=f"echo GNU Image Manipulation Program version {GIMP_VERSION}.4")
    profile = user.home / settings / "GIMP" / GIMP_VERSION
    profile.mkdir(parents=True)
    (user.home / ".local/share/flatpak/app/org.gimp.GIMP").mkdir(parents=True)
    user.run(unpacked / "install.sh")
    assert (profile / "plug-ins/tilenoise/tilenoise").is_file()
    modules = [path.relative_to(user.home) for path in user.home.rglob("*.so")]
    assert modules == [Path(".var/app/org.gimp.GIMP/data/gegl-0.4/plug-ins/tilenoise.so")]
    user.run(unpacked / "install.sh", "--uninstall")
    assert not user.files()


@pytest.mark.parametrize(
    ("version", "message"),
    [
        (None, "No GIMP was found"),
        ("2.8.22", "you have GIMP 2.8"),
        ("2.10.38" if HOST == "gimp3" else "3.0.4", "The archive named gimp2 is for GIMP 2.10"),
    ],
)
def test_without_its_gimp_nothing_changes(unpacked, tmp_path, version, message):
    user = User(tmp_path)
    gimp = {"gimp": f"echo GNU Image Manipulation Program version {version}"} if version else {}
    with_programs(user, **gimp)
    assert message in user.run(unpacked / "install.sh", status=1)
    assert not list(user.home.iterdir())


@pytest.mark.parametrize(
    "locked", [".local/bin", f".config/GIMP/{GIMP_VERSION}/plug-ins/tilenoise"]
)
def test_a_folder_that_cannot_be_written_changes_nothing(unpacked, locked):
    with tempfile.TemporaryDirectory() as name:
        home = Path(name)
        for folder in (locked, f".config/GIMP/{GIMP_VERSION}/plug-ins/tilenoise"):
            (home / folder).mkdir(parents=True, exist_ok=True)
            (home / folder / "tilenoise").write_text("the old version")
        for path in {home, *home.rglob("*")} - {home / locked}:
            os.chown(path, NOBODY, NOBODY)
        before = packages.contents(home)
        done = subprocess.run(
            [unpacked / "install.sh"],
            env={"HOME": name, "PATH": "/usr/bin"},
            cwd=home,
            user=NOBODY,
            group=NOBODY,
            capture_output=True,
            text=True,
            check=False,
        )
        assert done.returncode == 1
        assert re.search(f"Cannot .*{home / locked}", done.stderr), done.stderr
        assert packages.contents(home) == before


def test_an_unknown_argument_does_nothing(unpacked, tmp_path):
    user = User(tmp_path)
    assert "Usage: ./install.sh" in user.run(unpacked / "install.sh", "--help")
    assert "Usage: ./install.sh" in user.run(unpacked / "install.sh", "--prefix", status=2)
    assert not user.files()
