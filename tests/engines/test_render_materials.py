"""scripts/render-materials, which draws materials in Blender."""

import subprocess

import pytest
from PIL import Image


@pytest.fixture
def run(source_dir, cli, tmp_path):
    command = [source_dir / "scripts/render-materials", "--command", cli, "-o", tmp_path]
    return lambda words: subprocess.run(
        [*command, *words.split()], capture_output=True, text=True, check=False
    )


@pytest.mark.parametrize("words", ["snow --size=4x", "snow --views=far", "snwo"])
def test_bad_input_gets_a_message(run, words):
    result = run(words)
    assert result.returncode == 2
    assert words.split("=")[-1] in result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.release
def test_one_number_is_a_square_size(run, tmp_path):
    assert run("snow --size=42 --side=32 --samples=1").returncode == 0
    with Image.open(tmp_path / "sheet.png") as sheet:
        assert sheet.size == (42, 42)
