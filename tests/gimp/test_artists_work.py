"""Update replaces only what Tilenoise made."""

from pathlib import Path

import numpy as np
import pytest
from artist import (
    GRAY,
    HORIZONTAL,
    MAGENTA,
    QUARTER_TURN,
    REPLACE,
    WALL,
    WHITE,
    Material,
    convert,
    fill,
    normal_error,
    reopened,
    rows_of,
)
from harness import LAST_VALUES, NONINTERACTIVE, GimpError
from numpy.testing import assert_allclose, assert_array_equal

BOX = (10, 20, 12, 6)
MAPS = ["Color", "Height", "Normal", "Occlusion", "Mortar", "Cell IDs", "Roughness"]


def update(gimp, image, drawable, pairs):
    gimp.call("plug-in-tilenoise-update", NONINTERACTIVE, image, drawable, pairs)


def name_of(gimp, item):
    return gimp.call("gimp-item-get-name", item)


def assert_only_stroke(values, box, color=MAGENTA):
    wanted = np.zeros_like(values)
    wanted[rows_of(box)] = [*color[: values.shape[-1] - 1], 255]
    assert_array_equal(values, wanted)


def test_one_pixel_of_one_level_moves_to_a_layer_over_its_map(gimp, expected, tmp_path):
    size, pixel = (400, 260), (391, 133, 1, 1)
    wall = Material(gimp, tmp_path, size)
    color = [int(level) for level in expected(WALL, *size)[133, 391] + [0, 1, 0]]
    fill(gimp, wall.layers["Color"], pixel, color)
    wall.move_to(reopened(gimp, wall.image, tmp_path / "wall.xcf"))
    wall.update("seed=3")
    assert '"Color strokes"' in gimp.messages()
    assert list(wall.layers) == ["Color strokes", *MAPS]
    strokes, rendered = gimp.pixels_of(list(wall.layers.values())[:2])
    assert_only_stroke(strokes, pixel, color)
    assert_array_equal(rendered[..., :3], expected(WALL + " seed=3", *size))

    wall.update("seed=4")
    assert "strokes" not in gimp.messages()
    assert list(wall.layers) == ["Color strokes", *MAPS]


def test_an_update_that_reaches_one_corner_of_one_map(gimp, expected, tmp_path):
    size, box = (1100, 400), (1050, 390, 9, 9)
    recipe = WALL + " [spot] type=input mask=self gradient=0:#ff00ff"
    wall = Material(
        gimp, tmp_path, size, recipe, lambda image: gimp.add_channel(image, *size, "spot")
    )
    fill(gimp, gimp.call("gimp-image-get-channels", wall.image)[1][0], box, WHITE)
    wall.update()
    color, height = gimp.pixels_of([wall.layers["Color"], wall.layers["Height"]])
    wanted = expected(WALL, *size).copy()
    wanted[rows_of(box)] = MAGENTA
    assert_array_equal(color[..., :3], wanted)
    assert_array_equal(height[..., :1], expected(WALL + " output=height", *size))


def test_a_filtered_map_is_kept_as_a_hidden_copy(gimp, expected, tmp_path):
    wall = Material(gimp, tmp_path)
    gimp.call("gimp-drawable-invert", wall.layers["Color"], 0)
    inverted = gimp.pixels(wall.layers["Color"])
    assert_allclose(wall.export()["basecolor"], inverted[..., :3], atol=0)
    assert '"Color" has been changed all over' in gimp.messages()
    wall.update()
    assert 'hidden copy: "Color before update"' in gimp.messages()
    assert list(wall.layers) == ["Color before update", *MAPS]
    assert not gimp.call("gimp-item-get-visible", wall.layers["Color before update"])
    assert_array_equal(gimp.pixels(wall.layers["Color before update"]), inverted)
    assert_array_equal(wall.export()["basecolor"], expected(WALL, *wall.size))


def test_what_was_erased_becomes_a_mask(gimp, tmp_path):
    wall = Material(gimp, tmp_path)
    color = wall.layers["Color"]
    gimp.call("gimp-image-select-rectangle", wall.image, REPLACE, *BOX)
    gimp.call("gimp-drawable-edit-clear", color)
    alpha = gimp.pixels(color)[..., 3:]
    wall.update("seed=1")
    assert list(wall.layers) == MAPS
    rendered, mask = gimp.pixels_of([color, gimp.call("gimp-layer-get-mask", color)])
    assert_array_equal(mask, alpha)
    assert (rendered[..., 3] == 255).all()


@pytest.mark.parametrize("image_is_duplicated", [False, True])
def test_a_copy_is_never_rendered_into(gimp, expected, tmp_path, image_is_duplicated):
    wall = Material(gimp, tmp_path)
    backup = wall.duplicate("Color")
    gimp.call("gimp-item-set-visible", backup, 0)
    gimp.call("gimp-image-reorder-item", wall.image, backup, wall.group, 1)
    if image_is_duplicated:
        wall.move_to(gimp.call("gimp-image-duplicate", wall.image))
    wall.update("seed=2")
    color, backup = gimp.pixels_of([wall.layers["Color"], wall.layers["Color copy"]])
    assert_array_equal(color[..., :3], expected(WALL + " seed=2", *wall.size))
    assert_array_equal(backup[..., :3], expected(WALL, *wall.size))
    assert "covers" not in gimp.messages()

    cover = wall.duplicate("Color")
    told = f'The copy "{name_of(gimp, cover)}" covers "Color"'
    update(gimp, wall.image, cover, "seed=3")
    assert told in gimp.messages()
    assert_array_equal(wall.export()["basecolor"], color[..., :3])
    assert told in gimp.messages()


def test_paint_stays_with_a_map_that_is_deleted(gimp, expected_set, tmp_path):
    wall = Material(gimp, tmp_path)
    fill(gimp, wall.layer_over("Height", "Bump"), (40, 5, 4, 4), WHITE)
    wall.update()
    fill(gimp, wall.layer_over("Color"), BOX)
    gimp.call("gimp-image-remove-layer", wall.image, wall.layers["Color"])
    wall.update()
    assert list(wall.layers) == ["Paint", "Color", "Bump", *MAPS[1:]]
    files, wanted = wall.export(), expected_set(WALL, *wall.size)
    wanted["basecolor"][rows_of(BOX)] = MAGENTA
    wanted["height"][5:9, 40:44] = 65535
    assert_array_equal(files["basecolor"], wanted["basecolor"])
    assert_array_equal(files["height"], wanted["height"])


def test_a_second_material_goes_beside_the_first(gimp, expected, tmp_path):
    wall = Material(gimp, tmp_path)
    gimp.call("gimp-image-set-active-layer", wall.image, wall.layers["Color"])
    second = gimp.call("plug-in-tilenoise-material", NONINTERACTIVE, wall.image, -1, "seed=1")
    assert gimp.layers(wall.image) == [wall.background, wall.group, second]
    gimp.call("gimp-image-reorder-item", wall.image, second, wall.group, 0)
    assert_array_equal(wall.export()["basecolor"], expected(WALL, *wall.size))
    assert "is another material" in gimp.messages()


def test_an_update_keeps_the_turn_and_mends_the_normals(gimp, expected, tmp_path):
    wall = Material(gimp, tmp_path, precision="u16")
    gimp.call("gimp-image-rotate", wall.image, QUARTER_TURN)
    fill(gimp, wall.layers["Color"], BOX)
    wall.update("seed=5")
    gimp.call("gimp-image-flip", wall.image, HORIZONTAL)
    wall.update()
    assert list(wall.layers) == ["Color strokes", *MAPS]
    height, normal = gimp.pixels_of([wall.layers["Height"], wall.layers["Normal"]])
    upright = expected(WALL + " seed=5 output=height", 72, 48, bits=16)
    assert_array_equal(height[..., :1], np.rot90(upright, -1)[:, ::-1])
    assert normal_error({"height": height[..., 0], "normal": normal[..., :3] / 257}, 72) < 0.1


def test_a_flip_that_leaves_the_corners_alike_is_kept(gimp, expected):
    recipe, size = "type=perlin frequency=3 black=0.9", (640, 256)
    seed = next(
        seed
        for seed in range(50)
        if (values := expected(f"{recipe} seed={seed}", *size)).any()
        and not values[:128, :128].any()
        and not values[:128, -128:].any()
    )
    image, layer = gimp.new_image(*size, base=1)
    gimp.call("plug-in-tilenoise", NONINTERACTIVE, image, layer, f"{recipe} seed={seed}")
    gimp.call("gimp-image-flip", image, HORIZONTAL)
    update(gimp, image, layer, "black=0")
    assert gimp.layers(image) == [layer]
    wanted = expected(f"{recipe} seed={seed} black=0", *size)
    assert_array_equal(gimp.pixels(layer), wanted[:, ::-1])


def test_paint_on_data_means_the_same_after_a_conversion_and_an_update(gimp, tmp_path):
    wall = Material(gimp, tmp_path)
    fill(gimp, wall.layers["Roughness"], BOX, GRAY)
    before = wall.export()["roughness"]
    assert (before[rows_of(BOX)] == 128).all()
    convert(gimp, wall.image, "f32", "linear")
    assert_array_equal(wall.export()["roughness"], before)
    wall.update()
    assert list(wall.layers) == [*MAPS[:-1], "Roughness strokes", "Roughness"]
    assert_array_equal(wall.export()["roughness"], before)


def test_a_cropped_material_is_refused_and_then_kept(gimp, expected_set, tmp_path):
    wall = Material(gimp, tmp_path)
    gimp.call("gimp-image-crop", wall.image, 50, 40, 7, 3)
    cropped = gimp.pixels(wall.layers["Color"])
    with pytest.raises(GimpError, match=r"no longer match.*crop.*Update"):
        wall.export()
    wall.update()
    assert_array_equal(gimp.pixels(wall.layers["Color before update"]), cropped)
    assert_array_equal(wall.export()["normal"], expected_set(WALL, 50, 40)["normal"])


def test_a_single_layer_and_a_mask_keep_their_strokes(gimp, expected):
    image, layer = gimp.new_image(72, 48)
    other = gimp.add_layer(image, 72, 48)
    mask = gimp.add_mask(other)
    for drawable in (layer, mask):
        gimp.call("plug-in-tilenoise", NONINTERACTIVE, image, drawable, "type=perlin")
        fill(gimp, drawable, BOX, WHITE)
        update(gimp, image, drawable, "seed=2")
    _, strokes, _ = gimp.layers(image)
    wanted = expected("type=perlin seed=2", 72, 48).copy()
    assert_array_equal(gimp.pixels(layer)[..., :1], wanted)
    assert_only_stroke(gimp.pixels(strokes), BOX, WHITE)
    wanted[rows_of(BOX)] = 255
    assert_array_equal(gimp.pixels(mask), wanted)


def test_repeating_the_dialog_keeps_strokes_too(gimp):
    image, layer = gimp.new_image(72, 48)
    gimp.call("plug-in-tilenoise", NONINTERACTIVE, image, layer, "type=perlin")
    fill(gimp, layer, BOX)
    last = gimp.profile / "tilenoiserc"
    last.write_text("[last]\nrecipe=seed=5\ninto=drawable\n")
    gimp.call("plug-in-tilenoise", LAST_VALUES, image, layer, "")
    last.unlink()
    assert_only_stroke(gimp.pixels(gimp.layers(image)[1]), BOX)


def test_a_painted_slice_and_a_duplicated_frame(gimp, expected, tmp_path):
    image = gimp.call("plug-in-tilenoise-slices", NONINTERACTIVE, 40, 30, 4, 8, WALL)
    slices = gimp.layers(image)
    fill(gimp, slices[1], BOX)
    copy = gimp.call("gimp-layer-copy", slices[3], 0)
    gimp.call("gimp-image-insert-layer", image, copy, 0, 0)
    fill(gimp, copy, BOX, WHITE)
    repainted = gimp.pixels(copy)
    update(gimp, image, slices[0], "seed=2")

    group = gimp.layers(image)[1]
    assert gimp.layers(image) == [slices[0], group, *slices[2:], copy]
    assert gimp.children(group)[1] == slices[1]
    wanted = np.concatenate([expected(WALL + " seed=2", 40, 30, 4), [repainted]])
    wanted[1][rows_of(BOX)] = MAGENTA
    gimp.call("plug-in-tilenoise-export", NONINTERACTIVE, image, -1, tmp_path / "v.raw", "bits=8")
    assert_array_equal(np.fromfile(tmp_path / "v.raw", "u1"), wanted.ravel())


def test_a_volume_is_exported_from_its_recipe_after_a_conversion(gimp, expected, tmp_path):
    image = gimp.call("plug-in-tilenoise-slices", NONINTERACTIVE, 40, 30, 4, 8, "type=perlin")
    fill(gimp, gimp.layers(image)[2], BOX, GRAY)
    convert(gimp, image, "f32", "linear")
    gimp.call("plug-in-tilenoise-export", NONINTERACTIVE, image, -1, tmp_path / "v.raw", "bits=16")
    voxels = np.fromfile(tmp_path / "v.raw", "u2").reshape(4, 30, 40, 1).astype(int)
    wanted = expected("type=perlin", 40, 30, 4, bits=16).astype(int)
    assert_allclose(voxels[2][rows_of(BOX)], 128 * 257, atol=2 * 257)
    wanted[2][rows_of(BOX)] = voxels[2][rows_of(BOX)]
    assert_allclose(voxels, wanted, rtol=0, atol=1)


def test_a_flipped_flow_map_flows_the_other_way(gimp, expected, tmp_path):
    image = gimp.call("plug-in-tilenoise-slices", NONINTERACTIVE, 40, 30, 2, 8, "type=curl")
    gimp.call("gimp-image-flip", image, HORIZONTAL)
    gimp.call("plug-in-tilenoise-export", NONINTERACTIVE, image, -1, tmp_path / "v.raw", "bits=8")
    wanted = np.abs(expected("type=curl", 40, 30, 2)[:, :, ::-1] - [255, 0, 0])
    assert_allclose(np.fromfile(tmp_path / "v.raw", "u1"), wanted.ravel(), rtol=0, atol=1)


def test_strokes_are_told_from_what_an_input_did(gimp, tmp_path):
    def add_channel(image):
        fill(gimp, gimp.add_channel(image, 72, 48, "spot"), (50, 0, 10, 10), WHITE)

    recipe = WALL + " [spot] type=input mask=self height=0..0.2 gradient=0:#00ff00"
    wall = Material(gimp, tmp_path, recipe=recipe, prepare=add_channel)
    fill(gimp, gimp.call("gimp-image-get-channels", wall.image)[1][0], (50, 30, 10, 10), WHITE)
    fill(gimp, wall.layers["Color"], BOX)
    colors = wall.export()["basecolor"]
    assert (colors[30:40, 50:60] == [0, 255, 0]).all()
    assert (colors[rows_of(BOX)] == MAGENTA).all()
    wall.update()
    assert list(wall.layers) == ["Color strokes", *MAPS]
    assert_only_stroke(gimp.pixels(wall.layers["Color strokes"]), BOX)


@pytest.mark.parametrize("name", ["version-1-material.xcf", "version-1.1.xcf"])
def test_a_material_of_an_earlier_release_gets_the_same_care(gimp, tmp_path, name):
    path = Path(__file__).with_name(name)
    wall = Material(gimp, tmp_path, (8, 8))
    wall.move_to(gimp.call("gimp-xcf-load", NONINTERACTIVE, path, path))
    maps, before = list(wall.layers), wall.export()
    if name == "version-1-material.xcf":  # The other's channel would change, as it did in 1.1.
        convert(gimp, wall.image, "f32", "linear")
    gimp.call("gimp-image-flip", wall.image, HORIZONTAL)
    fill(gimp, wall.layers["Color"], (3, 4, 5, 2))
    files = wall.export()
    assert_array_equal(files["height"], before["height"][:, ::-1])
    assert_allclose(files["normal"][..., 0], 255 - before["normal"][:, ::-1, 0], atol=1)
    assert (files["basecolor"][4:6, 3:8] == MAGENTA).all()
    wall.update("seed=9")
    assert list(wall.layers) == ["Color strokes", *maps]
    assert np.count_nonzero(gimp.pixels(wall.layers["Color strokes"])[..., 3]) == 10


def test_paint_on_an_earlier_releases_input_is_not_taken_for_a_stroke(gimp, tmp_path):
    path = Path(__file__).with_name("version-1.1.xcf")
    wall = Material(gimp, tmp_path, (8, 8))
    wall.move_to(gimp.call("gimp-xcf-load", NONINTERACTIVE, path, path))
    fill(gimp, gimp.call("gimp-image-get-channels", wall.image)[1][0], (0, 0, 9, 9), WHITE)
    with pytest.raises(GimpError, match="Use Update"):
        wall.export()
    wall.update()
    assert "Color strokes" not in wall.layers
    assert (wall.export()["basecolor"][:9, :9] == 0x20).all()


def test_a_new_channel_does_not_darken_the_canvas(gimp):
    image, layer = gimp.new_image(8, 8)
    last = gimp.profile / "tilenoiserc"
    last.write_text("[last]\nrecipe=seed=5\ninto=channel\n")
    gimp.call("plug-in-tilenoise", LAST_VALUES, image, layer, "")
    last.unlink()
    (channel,) = gimp.call("gimp-image-get-channels", image)[1]
    assert not gimp.call("gimp-item-get-visible", channel)
