"""The files for services that cannot be run here, read by those services' own validators."""

import subprocess

import pytest

pytestmark = pytest.mark.release


def validate(*command):
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr


def test_metainfo(source_dir):
    (path,) = source_dir.glob("packaging/flatpak/*.metainfo.xml")
    validate("appstreamcli", "validate", "--no-net", path)


def test_flatpak_manifest(source_dir):
    (path,) = source_dir.glob("packaging/flatpak/*.yml")
    done = subprocess.run(
        ["flatpak-builder", "--show-manifest", path], capture_output=True, text=True, check=True
    )
    assert done.stderr == "", "it warns of a key that it does not know"
    assert f'"id" : "{path.stem}"' in done.stdout


def test_workflow(source_dir):
    validate("actionlint", source_dir / ".github/workflows/release.yml")
