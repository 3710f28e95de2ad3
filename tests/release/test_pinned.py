"""Released recipes keep their pictures. Other tests say that the values are right; this one says
that they stay. If it fails, mend the code and not the pins."""

import hashlib
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

LINES = Path(__file__).with_name("version-1.txt").read_text().splitlines()
PINNED = dict(line.split(" -> ") for line in LINES if not line.startswith("#"))
WIDTH, HEIGHT = 192, 128
PLACES = [(0, 0), (191, 127), (37, 90), (101, 13), (150, 66), (64, 47)]


def sample(cli, recipe):
    """The first channel's mean, and then every channel at a few places."""
    command = [cli, "render", recipe, "--size", f"{WIDTH}x{HEIGHT}", "-o", "-"]
    raw = subprocess.run(command, capture_output=True, check=True).stdout
    pixels = np.frombuffer(raw, "<f4").reshape(HEIGHT, WIDTH, -1).astype(float)
    return np.concatenate([[pixels[..., 0].mean()], *(pixels[y, x] for x, y in PLACES)])


@pytest.mark.parametrize("recipe", PINNED)
def test_values(cli, recipe):
    wanted = np.array(PINNED[recipe].split(), float)
    np.testing.assert_allclose(sample(cli, recipe), wanted, rtol=0, atol=1e-5)


def read_hashes():
    for path in sorted(Path(__file__).parent.glob("version-*-hashes.txt")):
        for line in path.read_text().splitlines():
            if not line.startswith("#"):
                yield line.split(" ", 3)


def hash_of(cli, size, bits, recipe, *options):
    command = [cli, "render", recipe, "--size", size, "--bits", bits, *options, "-o", "-"]
    raw = subprocess.run(command, capture_output=True, check=True).stdout
    return hashlib.sha256(raw).hexdigest()[:16]


HASHES = list(read_hashes())
BATCHES = 8


@pytest.mark.parametrize("batch", range(BATCHES))
def test_bits(cli, batch):
    moved = []
    for wanted, size, bits, recipe in HASHES[batch::BATCHES]:
        found = hash_of(cli, size, bits, recipe)
        if found != wanted:
            moved.append(f"{found} {size} {bits} {recipe}")
    assert not moved, "\n".join(moved)


def paint_input(path):
    """A swell with speckles on it, at 16 bits."""
    y, x = np.mgrid[:38, :45]
    values = x * (45 - x) * 60 + y * 400 + (x * x * 7919 + y * y * y * 104729) % 16001
    Image.fromarray(values.astype(np.uint16)).save(path)


def paint_drawing(path, lobes):
    """A colored flower with a soft edge, at 8 bits."""
    y, x = np.mgrid[-30:31, -36:37]
    alpha = np.clip(900 - x * x - y * y - np.abs(x * y) * lobes, 0, 255)
    colors = [128 + x * 3, 100 + y // 4 + x // 9, (x * x * 7919 + y * y * y * 104729) % 97 + 30]
    Image.fromarray(np.dstack([*colors, alpha]).astype(np.uint8)).save(path)


def input_options(folder):
    paint_input(folder / "paint.png")
    for lobes in (1, 4):
        paint_drawing(folder / f"drawing-{lobes}.png", lobes)
    files = ["paint=paint.png", "drawing=drawing-1.png", "drawing=drawing-4.png"]
    return [f"--input={pair.replace('=', f'={folder}/')}" for pair in files]


@pytest.mark.parametrize("version", ["1.1", "1.2"])
def test_inputs(cli, tmp_path, version):
    options = input_options(tmp_path)
    lines = Path(__file__).with_name(f"version-{version}-inputs.txt").read_text().splitlines()
    for wanted, size, bits, recipe in (line.split(" ", 3) for line in lines[1:]):
        assert hash_of(cli, size, bits, recipe, *options) == wanted, f"{size} {bits} {recipe}"


@pytest.mark.parametrize(
    ("dials", "wanted"),
    [("dial:wear=0.4", "9fdb96f717cac2c8"), ("dial:wear=0.9 dirt.dial:size=1", "bbfd711555738d3e")],
)
def test_a_saved_file_with_dials_and_a_group(cli, source_dir, dials, wanted):
    path = source_dir / "tests/recipe/data/version-3.tilenoise"
    maps = "output=pack pack=color:r,height,roughness,opacity"
    assert hash_of(cli, "96x64", "32", path, dials, maps) == wanted


def test_every_preset_is_pinned(source_dir):
    presets = (source_dir / "core/recipe/presets/built-in").rglob("*.tilenoise")
    assert {f"preset={path.stem}" for path in presets} <= {recipe for *_, recipe in HASHES}
