"""What the plug-in stores in layers, masks and channels, against the command line."""

import numpy as np
import pytest
from harness import CURVES, GRAY, LINEAR_PRECISIONS, NONINTERACTIVE, RGB
from numpy.testing import assert_allclose, assert_array_equal
from PIL import ImageCms

TYPES = ["worley", "perlin", "billow", "ridged", "perlin-worley", "curl", "none"]
WIDTH, HEIGHT = 150, 37  # more than one of GIMP's tiles, and no whole number of them
ORANGE = "type=none output=gradient gradient=0:#c86428,1:#c86428"
REPLACE = 2


def render(gimp, image, drawable, recipe):
    gimp.call("plug-in-tilenoise", NONINTERACTIVE, image, drawable, recipe)
    return gimp.pixels(drawable)


def assert_stored(stored, expected, recipe):
    """Exactly, where the command has the precision, and else to the last place."""
    bits = {"uint8": 8, "uint16": 16}.get(stored.dtype.name, 32)
    wanted = np.broadcast_to(expected(recipe, WIDTH, HEIGHT, bits=bits), stored.shape)
    if stored.dtype == np.uint32:
        assert_allclose(stored / (2**32 - 1), wanted, rtol=0, atol=1e-9)
    elif stored.dtype == np.float16:
        assert_allclose(stored.astype("f4"), wanted, rtol=2**-10, atol=2**-24)
    else:
        assert_array_equal(stored, wanted)


@pytest.mark.parametrize("curve", CURVES)
@pytest.mark.parametrize("precision", LINEAR_PRECISIONS)
def test_each_type_in_a_layer_a_mask_and_a_channel(gimp, expected, precision, curve):
    image, layer = gimp.new_image(WIDTH, HEIGHT, RGB, precision, curve=curve)
    grays = [gimp.add_mask(layer), gimp.add_channel(image, WIDTH, HEIGHT)]
    for kind in TYPES if precision in ("u8", "u16", "f32") else ["perlin"]:
        recipe = f"type={kind} seed=7"
        assert_stored(render(gimp, image, layer, recipe), expected, recipe)
        for drawable in grays:
            assert_stored(render(gimp, image, drawable, recipe), expected, recipe + " output=gray")


@pytest.mark.parametrize("curve", CURVES)
@pytest.mark.parametrize("precision", LINEAR_PRECISIONS)
def test_gray_layers_become_opaque_and_packs_add_alpha(gimp, expected, precision, curve):
    image, layer = gimp.new_image(WIDTH, HEIGHT, GRAY, precision, curve=curve, alpha=True)
    opaque = gimp.pixels(layer)[..., 1]
    gimp.call("gimp-drawable-edit-clear", layer)
    stored = render(gimp, image, layer, "type=ridged")
    assert_stored(stored[..., :1], expected, "type=ridged")
    assert_array_equal(stored[..., 1], opaque)

    image, layer = gimp.new_image(WIDTH, HEIGHT, RGB, precision, curve=curve)
    pack = "output=rgba alpha.black=0.5"
    stored = render(gimp, image, layer, pack)
    assert stored[..., :3][stored[..., 3] == 0].any(), "color under alpha 0"
    assert_stored(stored, expected, pack)


@pytest.mark.parametrize("precision", ["f16", "f32", "f64"])
def test_floats_keep_raw_values(gimp, expected, precision):
    image, layer = gimp.new_image(WIDTH, HEIGHT, RGB, precision)
    recipe = "type=ridged range=raw offset=1.5"
    for drawable in (layer, gimp.add_mask(layer)):
        stored = render(gimp, image, drawable, recipe)
        assert stored.max() > 1
        assert_stored(stored, expected, recipe)


def test_a_wide_layer_comes_in_several_pieces(gimp, expected, tmp_path):
    image, layer = gimp.new_image(2300, 140, RGB, "f32")
    recipe = "output=rgba range=full"
    wanted = expected(recipe, 2300, 140, bits=32)
    assert_array_equal(render(gimp, image, layer, recipe), wanted)
    gimp.call("plug-in-tilenoise-export", NONINTERACTIVE, image, -1, tmp_path / "v.raw", "")
    assert_array_equal(np.fromfile(tmp_path / "v.raw", "f4"), wanted.ravel())


def srgb_to_linear(value):
    return np.where(value <= 0.04045, value / 12.92, ((value + 0.055) / 1.055) ** 2.4)


@pytest.mark.parametrize("precision", ["u8", "u16", "f32"])
def test_a_gradient_looks_the_same_in_gamma_and_linear(gimp, expected, precision):
    recipe = "output=gradient gradient=0:#102040,0.6:#3fa0c0,1:#ffffff"
    image, layer = gimp.new_image(WIDTH, HEIGHT, RGB, precision)
    assert_stored(render(gimp, image, layer, recipe), expected, recipe)

    image, layer = gimp.new_image(WIDTH, HEIGHT, RGB, precision, curve="linear")
    white = {"u8": 255, "u16": 65535, "f32": 1}[precision]
    assert_allclose(
        render(gimp, image, layer, recipe) / white,
        srgb_to_linear(expected(recipe, WIDTH, HEIGHT, bits=32)),
        atol=2.1e-3 if precision == "u8" else 2e-4,
    )


def test_a_profile_changes_color_but_not_data(gimp, expected, tmp_path):
    # sRGB with its red and green primaries swapped.
    icc = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = icc.replace(b"rXYZ", b"?XYZ").replace(b"gXYZ", b"rXYZ").replace(b"?XYZ", b"gXYZ")
    (tmp_path / "swapped.icc").write_bytes(swapped)
    image, layer = gimp.new_image(WIDTH, HEIGHT)
    gimp.call("gimp-image-set-color-profile-from-file", image, (tmp_path / "swapped.icc").as_uri())

    assert render(gimp, image, layer, ORANGE)[0, 0].tolist() == [0x64, 0xC8, 0x28]
    assert_stored(render(gimp, image, layer, "output=normal"), expected, "output=normal")

    gimp.call("gimp-image-convert-precision", image, LINEAR_PRECISIONS["f32"])
    orange = srgb_to_linear(np.array([0x64, 0xC8, 0x28]) / 255)
    assert_allclose(render(gimp, image, layer, ORANGE)[0, 0], orange, atol=1e-3)


@pytest.mark.parametrize("recipe", ["type=perlin range=full", "output=rgba"])
def test_the_layer_is_the_tile_and_the_selection_masks_it(gimp, expected, recipe):
    image, _ = gimp.new_image(200, 80)
    layer = gimp.add_layer(image, WIDTH, HEIGHT)
    gimp.call("gimp-layer-set-offsets", layer, -10, 20)
    gimp.call("gimp-image-select-rectangle", image, REPLACE, 100, 0, 90, 45)
    stored = render(gimp, image, layer, recipe)

    wanted = np.full_like(stored, 255)
    wanted[:25, 110:] = expected(recipe, WIDTH, HEIGHT)[:25, 110:]
    assert_array_equal(stored, wanted)


def test_a_soft_selection_blends(gimp):
    image, layer = gimp.new_image(WIDTH, HEIGHT, GRAY, "f32", curve="linear")
    gimp.call("gimp-image-select-rectangle", image, REPLACE, 0, 0, 75, HEIGHT)
    gimp.call("gimp-selection-feather", image, 20)
    selected = gimp.call("gimp-selection-save", image)
    stored = render(gimp, image, layer, "type=none invert=true")
    assert_allclose(stored, 1 - gimp.pixels(selected), atol=1e-6)


def test_basic_takes_numbers_and_the_greatest_seed(gimp, expected):
    image, layer = gimp.new_image(WIDTH, HEIGHT, RGB, "u16")
    settings = ["worley", "f2-f1", 5.0, 3, 2.5, 0.25, 0.125, 1, 4294967295.0]
    gimp.call("plug-in-tilenoise-basic", NONINTERACTIVE, image, layer, *settings)
    recipe = "combine=f2-f1 frequency=5 octaves=3 lacunarity=2.5 gain=0.25 offset=0.125 invert=1"
    assert_stored(gimp.pixels(layer), expected, recipe + " seed=4294967295")
    assert_stored(gimp.pixels(layer), expected, gimp.recipe(layer))


def test_the_recipe_stays_with_its_preset_written_out(gimp, expected):
    image, layer = gimp.new_image(WIDTH, HEIGHT)
    render(gimp, image, layer, "type=billow")
    stored = render(gimp, image, layer, "\ufeffPreset = fog\r\nSEED=3 # a comment\r\n")
    kept = gimp.recipe(layer)
    assert kept.startswith("version=3 ")
    assert "preset" not in kept
    assert_stored(stored, expected, kept)
    assert_stored(stored, expected, "preset=fog seed=3")


def test_a_material_is_one_group_of_maps_that_line_up(gimp, expected):
    image, layer = gimp.new_image(2048, 2048)
    group = gimp.call("plug-in-tilenoise-material", NONINTERACTIVE, image, -1, "preset=cobblestone")
    assert gimp.layers(image) == [layer, group]
    maps = gimp.call("gimp-item-get-children", group)[1]
    names = [gimp.call("gimp-item-get-name", item) for item in maps]
    assert names == ["Color", "Height", "Normal", "Occlusion", "Mortar", "Cell IDs"]

    stored = gimp.pixels_of(maps)
    for item, values in zip(maps, stored, strict=True):
        wanted = expected(gimp.recipe(item), 2048, 2048)
        assert (values[..., :3] == wanted).all()
        assert (values[..., 3] == 255).all()

    _, height, normal, _, mortar, _ = (values.astype("f4") for values in stored)
    assert height[..., 0][mortar[..., 0] == 255].max() < np.median(height[..., 0]) / 4
    falling = np.roll(height[..., 0], 1, axis=1) - np.roll(height[..., 0], -1, axis=1)
    assert np.corrcoef(falling.ravel(), normal[..., 0].ravel())[0, 1] > 0.7


def test_a_material_keeps_to_the_selection_and_out_of_a_locked_group(gimp, expected):
    image, layer = gimp.new_image(WIDTH, HEIGHT)
    locked = gimp.call("gimp-layer-group-new", image)
    gimp.call("gimp-image-insert-layer", image, locked, 0, 0)
    gimp.add_layer(image, WIDTH, HEIGHT, parent=locked)
    gimp.call("gimp-item-set-lock-content", locked, 1)
    gimp.call("gimp-image-select-rectangle", image, REPLACE, 10, 0, 20, HEIGHT)

    group = gimp.call("plug-in-tilenoise-material", NONINTERACTIVE, image, layer, "type=perlin")
    assert gimp.layers(image) == [layer, locked, group]
    _, height, _, _ = gimp.pixels_of(gimp.call("gimp-item-get-children", group)[1])
    assert_array_equal(height[:, 10:30, :1], expected("type=perlin", WIDTH, HEIGHT)[:, 10:30])
    assert np.flatnonzero(height[..., 3].any(axis=0)).tolist() == list(range(10, 30))


@pytest.mark.parametrize("curve", CURVES)
def test_a_materials_maps_are_data_even_with_a_component_inactive(gimp, expected, curve):
    red = 0
    image, _ = gimp.new_image(WIDTH, HEIGHT, precision="u16", curve=curve)
    gimp.call("gimp-selection-all", image)
    gimp.call("gimp-image-set-component-active", image, red, 0)
    group = gimp.call("plug-in-tilenoise-material", NONINTERACTIVE, image, -1, "combine=stones")
    _, *maps = gimp.pixels_of(gimp.call("gimp-item-get-children", group)[1])
    outputs = ["gray", "normal", "occlusion", "mortar", "cell-id"]
    for values, output in zip(maps, outputs, strict=True):
        wanted = expected(f"combine=stones output={output}", WIDTH, HEIGHT, bits=16)
        assert (values[..., :3] == wanted).all(), output
    assert not gimp.call("gimp-image-get-component-active", image, red)
