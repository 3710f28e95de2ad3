"""The dials of the built-in presets and the ready-made layers all do something."""

import re
import subprocess
from pathlib import Path

import numpy as np
import pytest

FOLDER = Path(__file__).resolve().parents[2] / "core/recipe/presets"
LAYERED = [
    path
    for path in sorted(FOLDER.glob("built-in/*.tilenoise"))
    if re.search(r"(?m)^\[", path.read_text("utf-8"))
]
READY = sorted(FOLDER.glob("ready-layers/*.tilenoise"))
WALL = "relief=0.03 [wall] type=tiles frequency=3 bevel=0.05 height=0..0.8 gradient=0:#444,1:#b64"
MAPS = "output=pack pack=color:r,height,roughness,opacity"
ONE_STEP = 1 / 255


def dials_of(path):
    return dict(re.findall(r"(?<!\S)dial:([a-z-]+)=(\S+)", path.read_text("utf-8")))


def render(cli, *recipe):
    command = [cli, "render", *recipe, MAPS, "--size", "67x67", "--threads", "1", "-o", "-"]
    return np.frombuffer(subprocess.run(command, capture_output=True, check=True).stdout, "<f4")


@pytest.mark.parametrize("path", LAYERED, ids=lambda path: path.stem)
def test_a_layered_preset_has_a_few_dials_that_change_it(cli, path):
    dials = dials_of(path)
    assert 3 <= len(dials) <= 6
    stored = render(cli, f"preset={path.stem}")
    for name, value in dials.items():
        moved = "#3060c0" if value.startswith("#") else "0" if float(value) > 0.5 else "1"
        change = render(cli, f"preset={path.stem} dial:{name}={moved}") - stored
        assert np.abs(change).max() > ONE_STEP, name


@pytest.mark.parametrize("path", READY, ids=lambda path: path.stem)
def test_a_ready_layer_has_an_amount_that_starts_from_nothing(cli, path):
    [name] = dials_of(path)
    head, layers = re.sub(r"(?m)^#.*", "", path.read_text("utf-8")).split("[", 1)
    recipe = f"{head} {WALL} [{layers}".replace("type=input", "type=perlin")
    bare = render(cli, WALL)
    none, some, most = (
        np.abs(render(cli, recipe, f"dial:{name}={position}") - bare).mean()
        for position in (0, 0.5, 1)
    )
    assert none == 0
    assert none < some < most


def test_translators_get_every_label(tmp_path):
    subprocess.run([FOLDER / "embed.py", "built-in.c", "built-in.d"], cwd=tmp_path, check=True)
    command = ["xgettext", "--keyword=N_", "--from-code=UTF-8", "-o", "-", "built-in.c"]
    catalog = subprocess.check_output(command, cwd=tmp_path, text=True)
    for label in "Brick size", "Mortar color", "Wear", "Worn edges":
        assert f'msgid "{label}"' in catalog
