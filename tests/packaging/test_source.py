"""The tarball and the Debian package, built from the last commit and used without its source."""

import json
import shutil
import sys
import tarfile

import pytest
from harness import API, locale_environment
from installed import User, assert_gimp_renders_a_preset_and_speaks_german

pytestmark = pytest.mark.release


@pytest.fixture(scope="module")
def tarball(tmp_path_factory, source_dir):
    user = User(tmp_path_factory.mktemp("dist"))
    user.run("git", "clone", "--quiet", source_dir.as_uri(), "clone")
    user.run("meson", "setup", "build", "clone", "-Dnoise_only=true")
    user.run("meson", "dist", "-C", "build", "--no-tests")
    (path,) = user.home.glob("build/meson-dist/*.tar.xz")
    return path


@pytest.fixture
def unpacked(tarball, tmp_path):
    with tarfile.open(tarball) as archive:
        archive.extractall(tmp_path)
    return tmp_path / tarball.name.removesuffix(".tar.xz")


def test_tarball(unpacked, tmp_path):
    user = User(tmp_path)
    # With the flags of CI's own build, the compiler's cache has every object already.
    user.run("meson", "setup", "build-install", "-Dwerror=true", cwd=unpacked)
    user.run(unpacked / "scripts/install")
    shutil.rmtree(unpacked)
    assert_gimp_renders_a_preset_and_speaks_german(user)


def test_debian_package(unpacked, source_dir, tmp_path):
    user = User(tmp_path)
    # Debugging information would double the time.
    user.environment["DEB_CFLAGS_APPEND"] = "-g0"
    user.run("dpkg-buildpackage", "--build=binary", "--no-sign", cwd=unpacked)
    shutil.rmtree(unpacked)
    version = unpacked.name.removeprefix("tilenoise-")
    (package,) = tmp_path.glob(f"tilenoise_{version}_*.deb")

    # Tests leave the system alone, so the package is unpacked, and GIMP is shown where.
    root = tmp_path / "root"
    user.run("dpkg-deb", "--extract", package, root)
    gimp_folder = user.run("pkg-config", "--variable=gimplibdir", f"gimp-{API}").strip()
    gegl_folder = user.run("pkg-config", "--variable=pluginsdir", "gegl-0.4").strip()
    (user.profile / "tmp").mkdir(parents=True)
    (user.profile / "plug-ins").symlink_to(f"{root}{gimp_folder}/plug-ins")
    user.command = root / "usr/bin/tilenoise"

    assert_gimp_renders_a_preset_and_speaks_german(user)
    # The live filter finds its translations by the way from its own place.
    (user.profile / "plug-ins").unlink()
    user.environment |= locale_environment(tmp_path / "locales", "de_DE")
    user.environment["GEGL_PATH"] = f"{root}{gegl_folder}"
    job = json.dumps([{"error": "str"}, [["recipe", "frequncy=3"]]])
    assert "Einstellung" in user.run(sys.executable, source_dir / "tests/gimp/gegl_node.py", job)
    assert (root / "usr/share/man/man1/tilenoise.1.gz").is_file()
    assert version in user.run(user.command, "--version").split()
