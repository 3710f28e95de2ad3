"""The artist's pictures in scripts: their colors in any kind of image, stamps, and bad ones."""

import os
from pathlib import Path

import numpy as np
import pytest
from artist import WALL, WHITE, Material, convert, empty_layer, fill, read_set, reopened
from harness import GIMP_3, GRAY, NONINTERACTIVE, GimpError
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image

SIZE = (32, 32)
COLORS = "[photo] type=input color-by=self:color"
STAMPS = (
    "[ground] type=none gradient=0:#000 "
    "[leaves] type=scatter stamp=picture frequency=4 color-by=self:color"
)


def exported_color(gimp, image, folder):
    gimp.call("plug-in-tilenoise-material", NONINTERACTIVE, image, -1, COLORS)
    gimp.call("plug-in-tilenoise-export-material", NONINTERACTIVE, image, -1, folder / "m", "")
    return read_set(folder)["basecolor"][..., :3]


@pytest.mark.parametrize(("precision", "curve"), [("u8", "gamma"), ("u16", "linear")])
def test_a_picture_keeps_its_colors_at_any_precision(gimp, tmp_path, precision, curve):
    image, photo = gimp.new_image(*SIZE)
    gimp.call("gimp-item-set-name", photo, "Photo")
    fill(gimp, photo, (0, 0, 16, 32), [200, 60, 20])
    wanted = gimp.pixels(photo)
    convert(gimp, image, precision, curve)
    assert_array_equal(exported_color(gimp, image, tmp_path), wanted)


def test_a_gray_picture_is_read_as_it_looks(gimp):
    image, photo = gimp.new_image(*SIZE, GRAY)
    gimp.call("gimp-item-set-name", photo, "Photo")
    fill(gimp, photo, (0, 0, 16, 32), [90, 90, 90])
    wanted = gimp.pixels(photo)
    convert(gimp, image, "u16", "linear")
    layer = gimp.add_layer(image, *SIZE)
    gimp.call("plug-in-tilenoise", NONINTERACTIVE, image, layer, "[photo] type=input height=0..1")
    assert_allclose(gimp.pixels(layer) / 257, wanted, atol=0.5)


def test_a_stamp_is_read_whole_and_a_group_gives_its_visible_layers(gimp):
    image, layer = gimp.new_image(128, 128)
    group = gimp.call("gimp-layer-group-new", image)
    gimp.call("gimp-image-insert-layer", image, group, 0, 0)
    gimp.call("gimp-item-set-name", group, "Leaves")

    def render():
        gimp.call("plug-in-tilenoise", NONINTERACTIVE, image, layer, STAMPS)
        return (gimp.pixels(layer) == 255).any(axis=(0, 1)).tolist()

    with pytest.raises(GimpError, match=r'"Leaves" has 0 visible layers.*\[leaves\]'):
        render()
    leaves = [empty_layer(gimp, image, name, SIZE, group) for name in "rgb"]
    with pytest.raises(GimpError, match='"leaves" is empty'):
        render()
    assert (gimp.pixels(layer) == WHITE).all()
    for leaf, color in zip(leaves, np.eye(3, dtype=int) * 255, strict=True):
        fill(gimp, leaf, (4, 4, 20, 20), color.tolist())
    gimp.call("gimp-layer-set-offsets", leaves[0], -500, 0)
    gimp.call("gimp-item-set-visible", group, 0)
    assert render() == [True, True, True]
    gimp.call("gimp-item-set-visible", leaves[1], 0)
    assert render() == [True, False, True]
    empty_layer(gimp, image, "Banner", (8193, 1), group)
    with pytest.raises(GimpError, match='"Banner" has 8193 × 1 pixels'):
        render()
    gimp.call("gimp-image-remove-layer", image, group)
    with pytest.raises(GimpError, match=r'\[leaves\] reads a picture.*named "leaves"'):
        render()


@pytest.mark.parametrize("name", ["height", "MATERIAL"])
def test_a_material_does_not_take_itself_for_its_input(gimp, tmp_path, name):
    def draw(image):
        fill(gimp, empty_layer(gimp, image, name, SIZE), (5, 5, 20, 10), WHITE)

    recipe = f"{WALL} [p] type=input picture={name.lower()} height=0..0.3"
    material = Material(gimp, tmp_path, SIZE, recipe, draw)
    maps = list(material.layers.values())
    wanted = gimp.pixels_of(maps)
    material.update()
    assert_array_equal(gimp.pixels_of(maps), wanted)


def test_another_materials_map_is_read_by_its_name(gimp, tmp_path):
    first = Material(gimp, tmp_path, SIZE)
    image, height = first.image, first.layers["Height"]

    def assert_reads(picture, source):
        recipe = f"output=height [p] type=input picture={picture} height=0..1"
        gimp.call("plug-in-tilenoise", NONINTERACTIVE, image, first.background, recipe)
        assert_allclose(gimp.pixels(first.background)[..., 0], gimp.pixels(source)[..., 0], atol=1)

    assert_reads("height", height)
    for source in (height, first.layers["Roughness"]):
        gimp.call("gimp-item-set-name", source, "Source")
        assert_reads("source", source)
        gimp.call("gimp-item-set-name", source, "Done")


def test_a_renamed_hidden_path_is_still_the_input_in_an_xcf_and_a_duplicate(gimp, tmp_path):
    image, layer = gimp.new_image(*SIZE)
    word = "path" if GIMP_3 else "vectors"
    for name, corners in (("Other", [(9, 30), (30, 30)]), ("Logo", [(28, 4), (28, 20)])):
        path = gimp.call(f"gimp-{word}-new", image, name)
        gimp.call(f"gimp-image-insert-{word}", image, path, 0, 0)
        stroke = gimp.call(f"gimp-{word}-bezier-stroke-new-moveto", path, 4, 4)
        for corner in corners:
            gimp.call(f"gimp-{word}-bezier-stroke-lineto", path, stroke, *corner)
        gimp.call(f"gimp-{word}-stroke-close", path, stroke)
    recipe = "output=height [logo] type=input height=0..1"
    gimp.call("plug-in-tilenoise", NONINTERACTIVE, image, layer, recipe)
    wanted = gimp.pixels(layer)
    assert (wanted[6, 24, 0], wanted[28, 12, 0]) == (255, 0)
    gimp.call("gimp-item-set-name", path, "Renamed")
    for copy in reopened(gimp, image, tmp_path / "a.xcf"), gimp.call("gimp-image-duplicate", image):
        layer = gimp.layers(copy)[0]
        gimp.call("plug-in-tilenoise-update", NONINTERACTIVE, copy, layer, "")
        assert_array_equal(gimp.pixels(layer), wanted)


def test_a_presets_picture_covers_a_layer_wherever_that_lies(gimp):
    folder = Path(os.environ["XDG_CONFIG_HOME"]) / "tilenoise/presets/ramp.pictures"
    folder.mkdir(parents=True)
    preset, picture = folder.with_suffix(".tilenoise"), folder / "ramp-12345678.png"
    preset.write_text("[p] type=input picture=ramp-12345678 height=0..1\n")
    wanted = np.add.outer(np.arange(32) * 3, np.arange(32) * 5).astype(np.uint8)
    Image.fromarray(wanted).convert("RGB").save(picture)
    image, _ = gimp.new_image(64, 64)
    layer = gimp.add_layer(image, *SIZE)
    gimp.call("gimp-layer-set-offsets", layer, 20, 10)
    try:
        gimp.call("plug-in-tilenoise", NONINTERACTIVE, image, layer, "preset=ramp output=height")
    finally:
        preset.unlink()
        picture.unlink()
        folder.rmdir()
    assert_allclose(gimp.pixels(layer)[..., 0], wanted, atol=1)
