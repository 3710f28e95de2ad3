"""An input is what shows on the canvas, where it lies."""

import numpy as np
import pytest
from artist import (
    BLACK,
    GRAY,
    HORIZONTAL,
    WALL,
    WHITE,
    Material,
    convert,
    empty_layer,
    fill,
    rows_of,
)
from harness import NONINTERACTIVE
from numpy.testing import assert_allclose, assert_array_equal

SPOT = "output=height [spot] type=input height=0..1"
SIZE, BOX = (128, 128), (16, 80, 32, 32)


def render(gimp, image, layer, recipe=SPOT):
    gimp.call("plug-in-tilenoise", NONINTERACTIVE, image, layer, recipe)
    return gimp.pixels(layer)[..., 0]


def only(box, level=255):
    values = np.zeros(SIZE)
    values[rows_of(box)] = level
    return values


def test_a_small_layer_is_read_in_place_with_its_mask_and_opacity(gimp):
    image, layer = gimp.new_image(*SIZE)
    spot = gimp.add_layer(image, 32, 32)
    gimp.call("gimp-item-set-name", spot, "Spot")
    gimp.call("gimp-layer-set-offsets", spot, 16, 80)
    assert_array_equal(render(gimp, image, layer), only(BOX))
    assert_array_equal(render(gimp, image, layer, "pan-x=0.25 " + SPOT), only(BOX))

    fill(gimp, gimp.add_mask(spot), (16, 80, 32, 10), BLACK)
    gimp.call("gimp-layer-set-opacity", spot, 40)
    gimp.call("gimp-layer-set-offsets", spot, -8, 80)
    assert_array_equal(render(gimp, image, layer), only((0, 90, 24, 22), 102))

    small = gimp.add_layer(image, 20, 20)
    gimp.call("gimp-layer-set-offsets", small, 10, 100)
    assert_array_equal(render(gimp, image, small), only((0, 90, 24, 22), 102)[100:120, 10:30])


@pytest.mark.parametrize("kind", ["layer", "channel"])
def test_gray_is_the_same_after_a_change_of_precision(gimp, kind):
    image, layer = gimp.new_image(*SIZE)
    if kind == "layer":
        spot = empty_layer(gimp, image, "spot", SIZE)
    else:
        spot = gimp.add_channel(image, *SIZE, "spot")
    fill(gimp, spot, BOX, GRAY)
    before = render(gimp, image, layer)
    assert_array_equal(before, only(BOX, 128))
    convert(gimp, image, "f32", "linear")
    assert_allclose(render(gimp, image, layer) * 255, before, atol=0.01)


def test_a_dark_shape_is_warned_of_and_each_channel_is_read(gimp):
    image, layer = gimp.new_image(*SIZE)
    spot = empty_layer(gimp, image, "wet_spot", SIZE)
    fill(gimp, spot, BOX, BLACK)
    recipe = SPOT + " picture=wet-spot"
    assert not render(gimp, image, layer, recipe).any()
    assert "picture-channel=alpha" in gimp.messages()
    assert_array_equal(render(gimp, image, layer, recipe + " picture-channel=alpha"), only(BOX))
    fill(gimp, spot, BOX, [50, 100, 200])
    for channel, level in [("red", 50), ("green", 100), ("blue", 200)]:
        values = render(gimp, image, layer, f"{recipe} picture-channel={channel}")
        assert_array_equal(values, only(BOX, level))
    assert "picture-channel" not in gimp.messages()


def test_the_link_outlasts_renaming_and_a_duplicate(gimp):
    image, layer = gimp.new_image(*SIZE)
    spot = empty_layer(gimp, image, "spot", SIZE)
    render(gimp, image, layer)
    gimp.call("gimp-item-set-name", spot, "A.D. 79")
    gimp.call("gimp-image-insert-layer", image, gimp.call("gimp-layer-copy", spot, 0), 0, 1)
    fill(gimp, spot, BOX, WHITE)
    gimp.call("plug-in-tilenoise-update", NONINTERACTIVE, image, spot, "")
    assert_array_equal(gimp.pixels(layer)[..., 0], only(BOX))


def test_an_input_in_the_group_is_no_paint_and_follows_a_flip(gimp, expected_set, tmp_path):
    wall = Material(gimp, tmp_path)
    fill(gimp, wall.layer_over("Color", "Letters"), (10, 20, 12, 6), WHITE)
    wall.update("[letters] type=input mask=self height=0.9 height-blend=replace")
    gimp.call("gimp-image-flip", wall.image, HORIZONTAL)
    files, wanted = wall.export(), expected_set(WALL, *wall.size)
    assert_array_equal(files["basecolor"], np.fliplr(wanted["basecolor"]))
    wanted["height"][20:26, 10:22] = 0.9 * 65535
    assert_allclose(files["height"], np.fliplr(wanted["height"]), rtol=0, atol=1)
