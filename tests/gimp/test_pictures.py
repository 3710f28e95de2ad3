"""The artist's pictures in scripts: their colors in any kind of image, stamps, and bad ones."""

import numpy as np
import pytest
from artist import WHITE, convert, empty_layer, fill, read_set
from harness import GRAY, NONINTERACTIVE, GimpError
from numpy.testing import assert_allclose, assert_array_equal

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
