"""What only GIMP 3 has: named arguments, Export As and live filters."""

import subprocess

import numpy as np
import pytest
from dialect import to_scheme
from harness import NONINTERACTIVE, GimpError
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image

pytestmark = pytest.mark.gimp3


def invert_live(gimp, layer):
    gimp.eval(
        f'(gimp-drawable-append-new-filter {layer} "gegl:invert-gamma" "" LAYER-MODE-REPLACE 1.0)'
    )


def test_arguments_that_are_left_out_take_their_defaults(gimp, expected):
    image, layer = gimp.new_image(40, 30)
    on_layer = f"#:run-mode 1 #:image {image} #:drawables (vector {layer})"
    gimp.eval(f'(plug-in-tilenoise-basic {on_layer} #:type "ridged" #:seed 4294967295)')
    assert_array_equal(gimp.pixels(layer)[..., :1], expected("type=ridged seed=4294967295", 40, 30))
    gimp.eval(f"(plug-in-tilenoise {on_layer})")
    assert_array_equal(gimp.pixels(layer)[..., :1], expected("", 40, 30))
    (group,) = gimp.eval(f"(plug-in-tilenoise-material #:run-mode 1 #:image {image})")
    assert gimp.recipe(group) == "version=3"
    (stack,) = gimp.eval("(plug-in-tilenoise-slices #:depth 2)")
    assert_array_equal(gimp.pixels_of(gimp.layers(stack)), expected("", 64, 64, 2))


def test_several_drawables_are_refused(gimp):
    image, layer = gimp.new_image(8, 8)
    with pytest.raises(GimpError, match="Several layers"):
        gimp.call(
            "plug-in-tilenoise", NONINTERACTIVE, image, [layer, gimp.add_layer(image, 8, 8)], ""
        )


@pytest.mark.parametrize("name", ["v.ktx2", "v.nrrd", "v.vdb"])
def test_gimps_own_export_writes_volumes(gimp, cli, tmp_path, name):
    image = gimp.call("plug-in-tilenoise-slices", NONINTERACTIVE, 20, 12, 6, 32, "type=perlin")
    ours, theirs = tmp_path / "gimp" / name, tmp_path / name
    ours.parent.mkdir()
    gimp.eval(f"(gimp-file-save 1 {image} {to_scheme(ours)} -1)")
    subprocess.run([cli, "render", "type=perlin", "--size", "20x12x6", "-o", theirs], check=True)
    assert ours.read_bytes() == theirs.read_bytes()


def test_exports_include_live_filters(gimp, expected, tmp_path):
    stack = gimp.call("plug-in-tilenoise-slices", NONINTERACTIVE, 20, 12, 3, 8, "")
    invert_live(gimp, gimp.layers(stack)[1])
    gimp.call("plug-in-tilenoise-export", NONINTERACTIVE, stack, -1, tmp_path / "v.raw", "bits=8")
    wanted = expected("", 20, 12, 3).copy()
    wanted[1] = 255 - wanted[1]
    assert_array_equal(np.fromfile(tmp_path / "v.raw", "u1"), wanted.ravel())

    image, _ = gimp.new_image(20, 12)
    group = gimp.call("plug-in-tilenoise-material", NONINTERACTIVE, image, -1, "type=perlin")
    invert_live(gimp, gimp.children(group)[1])
    path = tmp_path / "m"
    gimp.call("plug-in-tilenoise-export-material", NONINTERACTIVE, image, group, path, "bits=8")
    with Image.open(tmp_path / "m_height.png") as height:
        assert_allclose(np.asarray(height), 255 - expected("type=perlin", 20, 12)[..., 0])
    assert gimp.images() == [image, stack]
