"""What each release promised, and the manual's examples."""

import re
from pathlib import Path

import numpy as np
import pytest
from artist import WHITE, Material, fill
from dialect import GIMP_3
from harness import NONINTERACTIVE
from numpy.testing import assert_allclose, assert_array_equal

TYPES = {0: "int", 3: "float", 4: "string", 13: "image", 14: "layer", 16: "drawable"}
START = "int run-mode, image image, drawable drawable"

SIGNATURES = {
    "plug-in-tilenoise": (f"{START}, string recipe", ""),
    "plug-in-tilenoise-basic": (
        f"{START}, string type, string combine, float frequency, int octaves, float lacunarity, "
        "float gain, float offset, int invert, float seed",
        "",
    ),
    "plug-in-tilenoise-slices": (
        "int run-mode, int width, int height, int depth, int bits, string recipe",
        "image new-image",
    ),
    "plug-in-tilenoise-export": (f"{START}, string filename, string options", ""),
    "plug-in-tilenoise-split-atlas": (f"{START}, int columns, int rows", "image new-image"),
    "plug-in-tilenoise-material": (f"{START}, string recipe", "layer group"),
    "plug-in-tilenoise-export-material-again": (START, ""),
    "plug-in-tilenoise-update": (f"{START}, string pairs", ""),
    "plug-in-tilenoise-export-material": (f"{START}, string filename, string options", ""),
}


@pytest.mark.gimp2
def test_signatures(gimp):
    def described(query, name, count):
        parameters = (gimp.call(f"gimp-procedural-db-proc-{query}", name, i) for i in range(count))
        return ", ".join(f"{TYPES[kind]} {label}" for kind, label, _ in parameters)

    found = {}
    for name in gimp.call("gimp-procedural-db-query", "tilenoise", *[".*"] * 6)[1]:
        *_, arguments, results = gimp.call("gimp-procedural-db-proc-info", name)
        found[name] = described("arg", name, arguments), described("val", name, results)
    assert found == SIGNATURES


@pytest.mark.gimp3
def test_signatures_in_gimp_3(gimp):
    """Script-Fu cannot ask for them, so they are read from GIMP's own list of plug-ins."""
    kinds = {"gint": "int", "gdouble": "float", "gchararray": "string", "GimpRunMode": "int"}
    kinds |= {"GimpCoreObjectArray": "vector", "GimpImage": "image", "GimpLayer": "layer"}
    gimp.images()
    found = {}
    for text in (gimp.profile / "pluginrc").read_text(errors="replace").split("(proc-def ")[1:]:
        listed = re.findall(r'\(proc-arg \d+ "\w+" "(\w+)" "([\w-]+)"', text)
        found[text.split('"')[1]] = ", ".join(f"{kinds.get(k, k)} {name}" for k, name in listed)

    wanted = {
        name: ", ".join(filter(None, parts)).replace("drawable drawable", "vector drawables")
        for name, parts in SIGNATURES.items()
    }
    export = "int run-mode, image image, GFile file, GimpExportOptions options, string settings"
    wanted |= {f"file-tilenoise-{ending}-export": export for ending in ("ktx2", "nrrd", "vdb")}
    assert {name: text for name, text in found.items() if "tilenoise" in name} == wanted


@pytest.mark.parametrize(
    ("name", "count"),
    [("version-1-material.xcf", 6), ("version-1-animation.xcf", 5), ("version-1.1.xcf", 8)],
)
def test_a_saved_material_or_animation_is_updated_to_the_same_pixels(gimp, name, count):
    path = Path(__file__).with_name(name)
    image = gimp.call("gimp-xcf-load", NONINTERACTIVE, path, path)

    def rendered():
        top = gimp.layers(image)[-1]
        return gimp.children(top) if gimp.call("gimp-item-is-group", top) else gimp.layers(image)

    layers = rendered()
    assert len(layers) == count
    saved = gimp.pixels_of(layers)
    recipe = gimp.recipe(gimp.layers(image)[-1])
    if "animation" in name:
        recipe = gimp.call("gimp-image-get-parasite", image, "tilenoise-recipe")[2]
    gimp.call("plug-in-tilenoise-update", NONINTERACTIVE, image, layers[1], "seed=77")
    assert not np.array_equal(gimp.pixels_of(layers), saved)
    gimp.call("plug-in-tilenoise-update", NONINTERACTIVE, image, layers[1], f"preset=none {recipe}")
    assert rendered() == layers
    assert_array_equal(gimp.pixels_of(layers), saved)


def saved_by_version_1_2(gimp, folder):
    """It has a photograph, a group, a carving, stamps, and a stroke on its Color layer."""
    path, wall = Path(__file__).with_name("version-1.2.xcf"), Material(gimp, folder, (8, 8))
    wall.move_to(gimp.call("gimp-xcf-load", NONINTERACTIVE, path, path))
    return wall


def test_a_material_saved_by_version_1_2_keeps_its_pictures_and_its_stroke(gimp, tmp_path):
    wall = saved_by_version_1_2(gimp, tmp_path)
    maps = wall.layers
    saved = dict(zip(maps, gimp.pixels_of(list(maps.values())), strict=True))
    assert_array_equal(wall.export()["basecolor"], saved["Color"][..., :3])
    wall.update("seed=77")
    wall.update("seed=0")
    is_stroke = gimp.pixels(wall.layers["Color strokes"])[..., 3] > 0
    assert is_stroke.sum() == is_stroke[4:6, 3:8].size == is_stroke[4:6, 3:8].sum()
    for name, layer in maps.items():
        assert_array_equal(gimp.pixels(layer)[~is_stroke], saved[name][~is_stroke], name)


def test_a_material_saved_by_version_1_2_knows_what_its_pictures_were(gimp, tmp_path):
    wall = saved_by_version_1_2(gimp, tmp_path)
    photo = gimp.call("gimp-image-get-layer-by-name", wall.image, "photo")
    fill(gimp, photo, (0, 0, 30, 20), WHITE)
    wall.update()
    assert np.count_nonzero(gimp.pixels(wall.layers["Color strokes"])[..., 3]) == 10


def test_the_layers_of_a_file_saved_by_version_1_render_again(gimp):
    path = Path(__file__).with_name("version-1.xcf")
    image = gimp.call("gimp-xcf-load", NONINTERACTIVE, path, path)
    layers = gimp.layers(image)
    assert len(layers) == 3
    saved = gimp.pixels_of(layers)
    for layer in layers:
        gimp.call("gimp-drawable-fill", layer, 2)
        gimp.call("plug-in-tilenoise", NONINTERACTIVE, image, layer, gimp.recipe(layer))
    assert_allclose(gimp.pixels_of(layers), saved, rtol=0, atol=1e-5)


MANUAL = (Path(__file__).parents[2] / "docs" / "scripting.md").read_text()
EXAMPLES = MANUAL.split("## In GIMP 3" if GIMP_3 else "## In GIMP 2.10")[1].split("\n## ")[0]


@pytest.mark.parametrize("example", re.findall(r"```scheme\n(.*?)```", EXAMPLES, re.S))
def test_script_fu_example(gimp, example):
    """Each writes the last file that it names, and leaves no image open."""
    gimp.eval(example)
    assert (gimp.folder / re.findall(r'"([\w-]+\.\w+)"', example)[-1]).stat().st_size > 1000
    assert gimp.call("gimp-image-list")[1] == []


@pytest.mark.parametrize("example", re.findall(r"```sh\n(.*?)```", EXAMPLES, re.S))
def test_shell_example(shell, tmp_path, example):
    assert "batch command experienced" not in shell("sh", "-ec", example).stderr
    assert (tmp_path / re.findall(r"[\w-]+\.png", example)[-1]).stat().st_size > 1000
