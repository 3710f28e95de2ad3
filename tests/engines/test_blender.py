"""A real renderer draws our files: Cycles, in one start of Blender."""

import json
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
import scenes
from PIL import Image
from readers import output_of, to_linear
from scenes import (
    BUMP,
    COLORS,
    ODD_NAME,
    assert_only_this_way_round,
    manual_blocks,
    upper_over_lower,
)

pytestmark = pytest.mark.release

# Seen from above, the top of the picture is +Y; test_colors_lie_as_in_the_picture shows that.
FROM_TOP, FROM_BOTTOM, FROM_LEFT = (0, 1, 1), (0, -1, 1), (-1, 0, 1)
ROOF = "type=waves profile=triangle frequency=1 angle=90 relief=0.14"
SHEET = "[sheet] type=none gradient=0:#e0a040 roughness=0.2"
MATERIALS = {
    ODD_NAME: COLORS,
    "bump": BUMP,
    "grille": scenes.GRILLE,
    "glass": scenes.GLASS,
    "wrong": BUMP,
    "metal": f"{SHEET} metallic=1",
    "paint": f"{SHEET} metallic=0",
    "lamp": f"{SHEET} glow=1",
    "roof": f"{ROOF} gradient=0:#fff roughness=1",
}
CLOUD = "type=perlin frequency=2 frequency-z=1 octaves=2 black=0.4"
SHOTS = {
    "colors": {"file": f"{ODD_NAME}.gltf", "sky": 1},
    "bump-top": {"file": "bump.gltf", "sun": FROM_TOP},
    "bump-left": {"file": "bump.gltf", "sun": FROM_LEFT},
    "wrong-top": {"file": "wrong.gltf", "sun": FROM_TOP},
    "metal-sun": {"file": "metal.gltf", "sun": FROM_TOP},
    "metal-sky": {"file": "metal.gltf", "sky": 1},
    "paint-sun": {"file": "paint.gltf", "sun": FROM_TOP},
    "grille": {"file": "grille.gltf", "behind": (0, 1, 0)},
    "glass": {"file": "glass.gltf", "behind": (0, 1, 0)},
    "lamp": {"file": "lamp.gltf"},
    "roof-top": {"file": "roof.gltf", "sun": FROM_TOP, "depth": 0.14},
    "roof-bottom": {"file": "roof.gltf", "sun": FROM_BOTTOM, "depth": 0.14},
    "twice-top": {"file": "roof.gltf", "sun": FROM_TOP, "depth": 0.14, "keeps-normal-map": True},
    "twice-bottom": {
        "file": "roof.gltf",
        "sun": FROM_BOTTOM,
        "depth": 0.14,
        "keeps-normal-map": True,
    },
    "manuals-cloud": {"file": "manual.vdb", "sky": 1, "view": "front", "ball": True},
    "cloud-front": {"file": "cloud.vdb", "sky": 1, "view": "front"},
    "cloud-above": {"file": "cloud.vdb", "sky": 1},
    "color-exr": {"file": "color.exr"},
    "height-exr": {"file": "height.exr"},
}
SHEET_COLOR = to_linear(np.array([0xE0, 0xA0, 0x40]) / 255)


@pytest.fixture(scope="module")
def folder(cli, tmp_path_factory):
    folder = tmp_path_factory.mktemp("blender")
    for name, recipe in MATERIALS.items():
        output_of(cli, "material", recipe, "--size=48x48", "--target=gltf", "-o", folder / name)
    output_of(cli, "material", BUMP, "--size=48x48", "--target=unreal", "-o", folder / "unreal")
    shutil.copy(folder / "unreal_normal.png", folder / "wrong_normal.png")
    output_of(cli, "render", CLOUD, "--size=48x48x48", "-o", folder / "cloud.vdb")
    (words,) = [block.split() for block in manual_blocks("volumes.md", "sh") if ".vdb" in block]
    output_of(cli, *words[1:], "--size=48x48x48", "-o", folder / "manual.vdb")
    for output, bits in (("color", 16), ("height", 32)):
        options = (f"output={output}", f"--bits={bits}", "--size=37x21")
        output_of(cli, "render", COLORS, *options, "-o", folder / f"{output}.exr")

    (folder / "shots.json").write_text(json.dumps(SHOTS))
    script = Path(__file__).with_name("in_blender.py")
    options = [
        "--background",
        "--factory-startup",
        "--threads",
        "1",
        "--python-exit-code",
        "1",
        "--python",
    ]
    command = ["blender", *options, script, "--", folder / "shots.json"]
    result = subprocess.run(command, capture_output=True, text=True, timeout=600, check=False)
    assert result.returncode == 0, result.stdout[-2000:] + result.stderr[-2000:]
    return folder


@pytest.fixture
def shot(folder):
    return lambda name: np.load(folder / f"{name}.npy")


def floats(cli, recipe, width, height, depth=0):
    size = f"--size={width}x{height}" + f"x{depth}" * (depth > 0)
    values = np.frombuffer(output_of(cli, "render", recipe, size, "-o", "-"), "<f4")
    return values.reshape(-1, height, width) if depth else values.reshape(height, width, -1)


def test_colors_lie_as_in_the_picture(folder, shot):
    with Image.open(folder / f"{ODD_NAME}_basecolor.png") as image:
        assert_only_this_way_round(shot("colors"), to_linear(np.asarray(image) / 255), 0.04)


def test_a_bump_is_bright_towards_the_light(shot):
    assert upper_over_lower(shot("bump-top")) > 2
    assert upper_over_lower(shot("bump-left").swapaxes(0, 1)) > 2
    # With Unreal's normals in their place, it looks like a dent.
    assert upper_over_lower(shot("wrong-top")) < 0.5


def test_displacement_gives_the_recipes_slope_once(shot):
    """The roof rises by 0.14 widths in half a width. Two suns at 45 degrees tell a slope."""

    def degrees(name):
        top, bottom = (shot(f"{name}-{side}")[:, 8:40].mean((1, 2)) for side in ("top", "bottom"))
        return np.degrees(np.arctan(np.median(abs(top - bottom) / (top + bottom))))

    assert degrees("roof") == pytest.approx(np.degrees(np.arctan(0.28)), abs=1.5)
    assert degrees("twice") > 25


def test_the_manuals_volume_is_a_cloud(shot):
    sky = shot("manuals-cloud")[..., 0]
    assert sky[[0, 0, -1, -1], [0, -1, 0, -1]].min() > 0.99
    assert 0.15 < np.mean(sky < 0.5) < 0.6
    assert sky[16:32, 16:32].std() > 0.05


def test_a_metal_is_a_metal(shot):
    """It mirrors the sky in its own color. Unlike paint, it scatters no light from the side."""
    assert shot("metal-sky").mean((0, 1)) == pytest.approx(SHEET_COLOR, abs=0.03)
    assert shot("metal-sun").mean() < 0.01
    assert shot("paint-sun").mean((0, 1)) == pytest.approx(SHEET_COLOR * 0.5**0.5, abs=0.03)


def test_what_is_behind_shows(folder, shot):
    scenes.assert_is_cut_out(shot("grille"), folder / "grille_basecolor.png")
    scenes.assert_is_blended(shot("glass"))


def test_a_glow_shines_in_the_dark(shot):
    assert shot("lamp").mean((0, 1)) == pytest.approx(SHEET_COLOR, abs=0.01)


def test_the_cloud_stands_as_its_pictures_do(cli, shot):
    depths = floats(cli, CLOUD, 48, 48, 48) * 2 / 48
    assert_only_this_way_round(shot("cloud-front")[..., 0], np.exp(-depths.sum(0)), 0.025)
    # From above, slice 0 is the nearest, at the bottom.
    assert_only_this_way_round(shot("cloud-above")[..., 0], np.exp(-depths.sum(1))[::-1], 0.025)


def test_exr_color_is_linear_and_data_is_untouched(cli, shot):
    color = floats(cli, f"{COLORS} output=color", 37, 21)
    assert shot("color-exr") == pytest.approx(to_linear(color), rel=2**-10)
    assert (shot("height-exr") == floats(cli, f"{COLORS} output=height", 37, 21)).all()
