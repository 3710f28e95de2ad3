"""Godot 4 imports and draws the target godot. It is Debian testing's, so this needs root."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
import scenes
from PIL import Image
from readers import output_of, to_linear
from scenes import BUMP, COLORS, ODD_NAME, SIDE, upper_over_lower

pytestmark = pytest.mark.release

# Taken before the tests get a scratch cache, which would hold no Debian system.
ENVIRONMENT = dict(os.environ)
PACKAGES = "godot xvfb xauth libgl1-mesa-dri libglx-mesa0 libgl1 libxcursor1 libxinerama1 libxi6"
# Godot imports no picture with a double quote in its name, but a DDS needs no import.
PNG_NAME = "it's größe #1 50%"
STRIPES = "[a] type=waves frequency=1 gradient=0:#000,1:#fff relief=0.2 height="
MATERIALS = {
    PNG_NAME: COLORS,
    "bump": BUMP,
    "grille": scenes.GRILLE,
    "glass": scenes.GLASS,
    "top": STRIPES + "1",
    "floor": STRIPES + "0",
    "lamp": "[sheet] type=none gradient=0:#e0a040 glow=1",
}
SHOTS = {
    "colors": {"file": f"{PNG_NAME}.tres", "sky": 1},
    "bump-top": {"file": "bump.tres", "sun": (0, 1, 1)},
    "bump-left": {"file": "bump.tres", "sun": (-1, 0, 1)},
    "top": {"file": "top.tres", "sky": 1, "turn": 20},
    "floor": {"file": "floor.tres", "sky": 1, "turn": 20},
    "grille": {"file": "grille.tres"},
    "glass": {"file": "glass.tres"},
    "lamp": {"file": "lamp.tres"},
    "colors-dds": {"file": f"{ODD_NAME}.tres", "sky": 1},
}
TEXTURES = [f"bump_{name}.png" for name in ("basecolor", "normal", "orm", "height")]
TEXTURES += ["land_albedo_height.png", "land_normal_roughness.png"]
ATLAS_IMPORT = """[remap]
importer="3d_texture"
[params]
compress/mode=0
slices/horizontal=2
slices/vertical=2
"""


@pytest.fixture(scope="module")
def project(cli, source_dir, tmp_path_factory):
    folder = tmp_path_factory.mktemp("godot")
    (folder / "project.godot").write_text("config_version=5\n")
    for name, recipe in MATERIALS.items():
        scenes.export(cli, recipe, "godot", folder / name)
    scenes.export(cli, COLORS, "godot", folder / f"{ODD_NAME}.dds")
    scenes.export(cli, f"{COLORS} roughness=0..1 relief=0.02", "terrain3d", folder / "land")
    output_of(cli, "render", "type=perlin", "--size=8x8x4", "--bits=8", "-o", folder / "fog.png")
    (folder / "fog.png.import").write_text(ATLAS_IMPORT)
    wishes = {"shots": SHOTS, "textures": [*TEXTURES, "fog.png"]}
    (folder / "shots.json").write_text(json.dumps(wishes))
    shutil.copy(Path(__file__).with_name("in_godot.gd"), folder)

    script = f"""source scripts/lib/packages.sh; get_packages {PACKAGES}
        export HOME="$1/.home"
        timeout 400 godot --headless --path "$1" --import
        xvfb-run -a timeout 200 godot --audio-driver Dummy --rendering-driver opengl3 \\
            --resolution 64x64 --path "$1" -s in_godot.gd"""
    command = [source_dir / "scripts/in-debian", "testing", "bash", "-ec", script, "bash", folder]
    result = subprocess.run(command, env=ENVIRONMENT, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stderr[-3000:]
    assert "res://" not in result.stderr, result.stderr[-3000:]
    return folder


def read(path):
    with Image.open(path) as image:
        return np.asarray(image) / 255


@pytest.fixture
def shot(project):
    return lambda name: to_linear(read(project / f"shots/{name}.png")[..., :3])


@pytest.fixture
def facts(project):
    return json.loads((project / "facts.json").read_bytes())


@pytest.mark.parametrize("name", ["colors", "colors-dds"])
def test_colors_lie_as_in_the_picture(project, shot, name):
    expected = to_linear(read(project / f"{PNG_NAME}_basecolor.png"))
    scenes.assert_only_this_way_round(shot(name), expected, 0.04)


def test_a_name_stays_text(facts):
    assert (facts["colors"]["name"], facts["colors-dds"]["name"]) == (PNG_NAME, ODD_NAME)


def test_a_bump_is_bright_towards_the_light(shot):
    assert upper_over_lower(shot("bump-top")) > 2
    assert upper_over_lower(shot("bump-left").swapaxes(0, 1)) > 2


def test_the_parallax_has_the_recipes_depth(shot):
    """Seen at 20 degrees, a floor 0.2 widths down shifts by 0.2 sin 20 degrees of the picture."""

    def darkest_column(picture):
        columns = np.arange(4, SIDE - 4)
        row = picture[SIDE // 2, columns, 0]
        weights = np.maximum(0.5 - row, 0) if row[len(row) // 2] < 0.3 else np.maximum(row - 0.5, 0)
        return np.average(columns, weights=weights)

    shift = abs(darkest_column(shot("floor")) - darkest_column(shot("top"))) / SIDE
    assert shift == pytest.approx(0.2 * np.sin(np.radians(20)), rel=0.12)


def test_what_is_behind_shows(project, shot):
    scenes.assert_is_cut_out(shot("grille"), project / "grille_basecolor.png")
    scenes.assert_is_blended(shot("glass"))


def test_a_glow_shines_in_the_dark(shot):
    expected = to_linear(np.array([0xE0, 0xA0, 0x40]) / 255)
    assert shot("lamp")[4:-4, 4:-4].mean((0, 1)) == pytest.approx(expected, abs=0.03)


def test_a_headless_import_makes_mipmaps(facts):
    assert all(facts[name]["mipmaps"] for name in TEXTURES)


@pytest.mark.parametrize("name", TEXTURES[-2:])
def test_the_terrains_pictures_keep_all_four_channels(project, name):
    errors = abs(read(project / "shots" / name) - read(project / name))
    assert errors.mean((0, 1)).max() < 0.02


def test_an_atlas_becomes_a_volume(project, facts):
    assert facts["fog.png"]["depth"] == 4
    second = np.atleast_3d(read(project / "shots/fog.png"))[..., 0]
    np.testing.assert_array_equal(second, read(project / "fog.png")[:8, 8:])
