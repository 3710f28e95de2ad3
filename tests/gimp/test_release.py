"""What version 1.0 promised, and the manual's examples."""

import re
from pathlib import Path

import pytest
from harness import NONINTERACTIVE
from numpy.testing import assert_allclose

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
}


def test_signatures(gimp):
    def described(query, name, count):
        parameters = (gimp.call(f"gimp-procedural-db-proc-{query}", name, i) for i in range(count))
        return ", ".join(f"{TYPES[kind]} {label}" for kind, label, _ in parameters)

    found = {}
    for name in gimp.call("gimp-procedural-db-query", "tilenoise", *[".*"] * 6)[1]:
        *_, arguments, results = gimp.call("gimp-procedural-db-proc-info", name)
        found[name] = described("arg", name, arguments), described("val", name, results)
    assert found == SIGNATURES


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


@pytest.mark.parametrize("example", re.findall(r"```scheme\n(.*?)```", MANUAL, re.S))
def test_script_fu_example(gimp, example):
    """Each writes the last file that it names, and leaves no image open."""
    gimp.eval(example)
    assert (gimp.folder / re.findall(r'"([\w-]+\.\w+)"', example)[-1]).stat().st_size > 1000
    assert gimp.call("gimp-image-list")[1] == []


@pytest.mark.parametrize("example", re.findall(r"```sh\n(.*?)```", MANUAL, re.S))
def test_shell_example(shell, tmp_path, example):
    assert "batch command experienced" not in shell("sh", "-ec", example).stderr
    assert (tmp_path / re.findall(r"[\w-]+\.png", example)[-1]).stat().st_size > 1000
