"""Material groups from layered recipes: made, painted on, updated and exported."""

import subprocess

import numpy as np
import pytest
from harness import CURVES, LAST_VALUES, NONINTERACTIVE, GimpError
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image

SIZE = (150, 40)
SLABS = (
    "relief=0.03 [slabs] combine=stones frequency=5 height=0..0.8 roughness=0.5..0.8 "
    "gradient=0:#404850,1:#a0a8b0 color-by=slabs:id "
    "[ore] type=ridged frequency=6 mask=self*-hollows mask-low=0.6 metallic=1 glow=0.5 "
    "gradient=0:#c06020,1:#ffd080"
)
OUTPUTS = {
    "Color": "color",
    "Height": "height",
    "Normal": "normal",
    "Occlusion": "occlusion",
    "Mortar": "mortar",
    "Cell IDs": "cell-id",
    "Roughness": "roughness",
    "Metallic": "metallic",
    "Emission": "emission",
}
REPLACE, WHITE, MULTIPLY = 2, 2, 30


def material(gimp, recipe=SLABS, **kind):
    image, _ = gimp.new_image(*SIZE, **kind)
    group = gimp.call("plug-in-tilenoise-material", NONINTERACTIVE, image, -1, recipe)
    return image, group


def by_name(gimp, group):
    return {gimp.call("gimp-item-get-name", item): item for item in gimp.children(group)}


def update(gimp, image, drawable, pairs=""):
    gimp.call("plug-in-tilenoise-update", NONINTERACTIVE, image, drawable, pairs)


def export(gimp, image, drawable, path, options=""):
    path.parent.mkdir(exist_ok=True)
    gimp.call("plug-in-tilenoise-export-material", NONINTERACTIVE, image, drawable, path, options)


def picture(path):
    with Image.open(path) as file:
        return np.asarray(file).astype(int)


def assert_maps(gimp, expected, maps, recipe):
    for name, values in zip(maps, gimp.pixels_of(list(maps.values())), strict=True):
        wanted = expected(f"{recipe} output={OUTPUTS[name]}", *SIZE, bits=8 * values.itemsize)
        assert (values[..., :3] == wanted).all(), name


def white_box(gimp, image, drawable, *box):
    gimp.call("gimp-image-select-rectangle", image, REPLACE, *box)
    gimp.call("gimp-drawable-edit-fill", drawable, WHITE)


def paint_over(gimp, image, group, layer, *box):
    paint = gimp.call("gimp-layer-new", image, *SIZE, 1, "Paint", 100, 28)
    position = gimp.call("gimp-image-get-item-position", image, layer)
    gimp.call("gimp-image-insert-layer", image, paint, group, position)
    white_box(gimp, image, paint, *box)
    return paint


def test_the_new_maps_follow_the_old_and_survive_an_xcf(gimp, expected, tmp_path):
    image, group = material(gimp, precision="u16")
    path = tmp_path / "slabs.xcf"
    gimp.call("gimp-xcf-save", NONINTERACTIVE, image, group, path, path)
    image = gimp.call("gimp-xcf-load", NONINTERACTIVE, path, path)
    group = gimp.layers(image)[-1]
    maps = by_name(gimp, group)
    assert list(maps) == list(OUTPUTS)
    assert gimp.recipe(group).startswith("version=3 ")
    assert_maps(gimp, expected, maps, SLABS)
    update(gimp, image, maps["Normal"], "ore.opacity=0.5")
    assert_maps(gimp, expected, maps, SLABS + " opacity=0.5")


def test_dials_and_groups_survive_an_xcf(gimp, expected, tmp_path):
    recipe = f"dial:age=0.3 {SLABS} [wall] material=old-brick mask=ore wall.dial:wear=age(0,1)"
    image, group = material(gimp, recipe)
    path = tmp_path / "wall.xcf"
    gimp.call("gimp-xcf-save", NONINTERACTIVE, image, group, path, path)
    image = gimp.call("gimp-xcf-load", NONINTERACTIVE, path, path)
    group = gimp.layers(image)[-1]
    maps = by_name(gimp, group)
    assert_maps(gimp, expected, maps, recipe)
    before = gimp.pixels(maps["Height"])
    turned = "dial:age=0.9 wall.dial:brick-color=#c9a24a"
    update(gimp, image, group, turned)
    assert_maps(gimp, expected, maps, f"{recipe} {turned}")
    assert (gimp.pixels(maps["Height"]) != before).any()


def test_a_layered_recipe_gives_color_on_a_layer_and_height_on_a_mask(gimp, expected):
    image, layer = gimp.new_image(*SIZE)
    mask = gimp.add_mask(layer)
    for drawable in (layer, mask):
        gimp.call("plug-in-tilenoise", NONINTERACTIVE, image, drawable, SLABS)
    colors, heights = gimp.pixels_of([layer, mask])
    assert_array_equal(colors, expected(SLABS + " output=color", *SIZE))
    assert_array_equal(heights, expected(SLABS + " output=height", *SIZE))

    pack = SLABS + " output=pack pack=normal,height"
    update(gimp, image, layer, "output=pack pack=normal,height")
    update(gimp, image, mask, "seed=2")
    packed, heights = gimp.pixels_of([layer, mask])
    assert_array_equal(packed, expected(pack, *SIZE))
    assert_array_equal(heights, expected(SLABS + " output=height seed=2", *SIZE))


def test_paint_and_its_mask_outlive_an_update_and_reach_the_files(gimp, expected, tmp_path):
    image, group = material(gimp)
    maps = by_name(gimp, group)
    gimp.call("gimp-item-set-name", maps["Color"], "Albedo")
    gimp.call("gimp-item-set-visible", maps["Color"], 0)
    gimp.call("gimp-layer-set-mode", maps["Occlusion"], MULTIPLY)
    paint = paint_over(gimp, image, group, maps["Color"], 0, 0, 60, 40)
    mask = gimp.call("gimp-layer-create-mask", paint, 1)
    gimp.call("gimp-layer-add-mask", paint, mask)
    white_box(gimp, image, mask, 0, 10, 150, 20)
    layers, strokes = gimp.children(group), gimp.pixels_of([paint, mask])
    selected = gimp.call("gimp-selection-bounds", image)

    update(gimp, image, mask, "seed=9")
    assert gimp.children(group) == layers
    assert gimp.call("gimp-item-get-name", maps["Color"]) == "Albedo"
    assert gimp.call("gimp-layer-get-mode", maps["Occlusion"]) == MULTIPLY
    assert gimp.call("gimp-image-get-active-drawable", image) == mask
    assert gimp.call("gimp-selection-bounds", image) == selected
    assert gimp.call("gimp-image-get-channels", image)[1] == []
    for now, before in zip(gimp.pixels_of([paint, mask]), strokes, strict=True):
        assert_array_equal(now, before)
    assert_maps(gimp, expected, maps, SLABS + " seed=9")

    export(gimp, image, paint, tmp_path / "wall", "target=unreal")
    wanted = expected(SLABS + " seed=9", *SIZE).copy()
    wanted[10:30, :60] = 255
    assert_array_equal(picture(tmp_path / "wall_basecolor.png"), wanted)
    orm = expected(SLABS + " seed=9 output=pack pack=occlusion,roughness,metallic", *SIZE)
    assert_array_equal(picture(tmp_path / "wall_orm.png"), orm)
    assert b"version=" not in (tmp_path / "wall_basecolor.png").read_bytes(), "not the true recipe"
    assert gimp.images() == [image]

    gimp.call("gimp-item-set-visible", paint, 0)
    gimp.call("plug-in-tilenoise-export-material", LAST_VALUES, image, group, "", "")
    assert '"Paint" is hidden' in gimp.messages()
    wanted = expected(SLABS + " seed=9", *SIZE)
    assert_array_equal(picture(tmp_path / "wall_basecolor.png"), wanted)


def test_paint_belongs_to_the_nearest_map_beneath_it(gimp, expected, tmp_path):
    image, group = material(gimp, precision="u16")
    paint_over(gimp, image, group, by_name(gimp, group)["Height"], 20, 5, 10, 10)
    export(gimp, image, -1, tmp_path / "m")
    wanted = expected(SLABS + " output=height", *SIZE, bits=16)[..., 0].copy()
    wanted[5:15, 20:30] = 65535
    assert_allclose(picture(tmp_path / "m_height.png"), wanted, rtol=0, atol=1)
    assert_allclose(picture(tmp_path / "m_basecolor.png"), expected(SLABS, *SIZE), rtol=0, atol=1)


@pytest.mark.parametrize("curve", CURVES)
@pytest.mark.parametrize("recipe", [SLABS, "preset=cobblestone y-axis=down"], ids=["layers", "1.0"])
def test_each_target_has_the_commands_files(gimp, cli, tmp_path, recipe, curve):
    image, group = material(gimp, recipe, precision="f32", curve=curve)
    for target in ("maps", "gltf", "unreal", "unity") if curve == "gamma" else ["gltf"]:
        ours, theirs = tmp_path / f"gimp-{target}", tmp_path / f"cli-{target}"
        theirs.mkdir()
        export(gimp, image, group, ours / "é #1", f"Target = {target}")
        options = ["--size", "150x40", "--target", target, "-o", theirs / "é #1"]
        subprocess.run([cli, "material", *recipe.split(), *options], check=True)
        assert {path.name for path in ours.iterdir()} == {path.name for path in theirs.iterdir()}
        for path in theirs.glob("*.png"):
            assert_allclose(picture(ours / path.name), picture(path), atol=1, err_msg=path.name)
            assert np.mean(picture(ours / path.name) != picture(path)) < 0.02, path.name


def test_an_update_adds_the_maps_that_are_new_or_lost(gimp, expected, tmp_path):
    image, group = material(gimp, "type=perlin")
    gimp.call("gimp-image-remove-layer", image, by_name(gimp, group)["Normal"])
    with pytest.raises(GimpError, match='lost its map "Normal"'):
        export(gimp, image, group, tmp_path / "m")
    assert not list(tmp_path.iterdir())

    update(gimp, image, group, "roughness=0.2..0.4")
    maps = by_name(gimp, group)
    assert list(maps) == ["Color", "Height", "Normal", "Occlusion", "Roughness"]
    assert_maps(gimp, expected, maps, "type=perlin roughness=0.2..0.4")
    update(gimp, image, group, "roughness=none")
    assert_maps(gimp, expected, maps, "type=perlin")


def test_an_input_is_the_channel_or_layer_of_its_name(gimp):
    recipe = "[ground] type=none height=0.2 [wet-spot] type=input height=0..0.6 output=height"
    image, layer = gimp.new_image(*SIZE)
    strokes = gimp.call("gimp-layer-new", image, *SIZE, 1, "WET SPOT", 100, 28)
    gimp.call("gimp-image-insert-layer", image, strokes, 0, 0)
    white_box(gimp, image, strokes, 100, 0, 50, 20)
    gimp.call("gimp-selection-none", image)
    gimp.call("plug-in-tilenoise", NONINTERACTIVE, image, layer, recipe)
    wanted = np.full((40, 150, 3), 51)
    wanted[:20, 100:] = 204
    assert_array_equal(gimp.pixels(layer), wanted)

    # A channel comes first, and updating on it reaches what reads it.
    channel = gimp.add_channel(image, *SIZE, "wet-spot")
    white_box(gimp, image, channel, 10, 30, 20, 10)
    update(gimp, image, channel)
    wanted[...] = 51
    wanted[30:, 10:30] = 204
    assert_array_equal(gimp.pixels(layer), wanted)
