"""Export Material takes what is untouched from the recipe, and lays the artist's work over it."""

import numpy as np
import pytest
from artist import (
    GRAY,
    HORIZONTAL,
    MAGENTA,
    QUARTER_TURN,
    VERTICAL,
    WALL,
    WHITE,
    Material,
    convert,
    fill,
    normal_error,
    read_set,
    reopened,
    rows_of,
)
from harness import NONINTERACTIVE, GimpError
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image

BOX = (10, 20, 12, 6)
MULTIPLY, OVERLAY, LINEAR_INTERPOLATION, CUBIC = 30, 23, 1, 2
TARGET = "[T_{name}]\npack=height,-roughness,0\nbits=8\n"


def assert_same_set(files, wanted):
    assert files.keys() == wanted.keys()
    for name in files:
        assert_array_equal(files[name], wanted[name], err_msg=name)


def test_any_precision_gives_the_commands_files(gimp, expected_set, tmp_path):
    wall = Material(gimp, tmp_path)
    wanted = expected_set(WALL, *wall.size)
    assert len(np.unique(wanted["height"])) > 1000
    assert_same_set(wall.export(), wanted)
    for precision, curve in [("f32", "linear"), ("u8", "linear")]:
        convert(gimp, wall.image, precision, curve)
        assert_same_set(wall.export(), wanted)
    assert "files are written" not in gimp.messages(), "nothing calls for a message"

    wall = Material(gimp, tmp_path)
    other, _ = gimp.new_image(*wall.size, precision="f32", curve="linear")
    copy = gimp.call("gimp-layer-new-from-drawable", wall.group, other)
    gimp.call("gimp-image-insert-layer", other, copy, 0, 0)
    wall.move_to(other)
    assert_same_set(wall.export(), wanted)


def test_flips_and_turns_give_the_turned_set(gimp, expected_set, tmp_path):
    wall = Material(gimp, tmp_path)
    wanted = expected_set(WALL, *wall.size)
    for procedure, how, move in [
        ("flip", HORIZONTAL, np.fliplr),
        ("rotate", QUARTER_TURN, lambda picture: np.rot90(picture, -1)),
        ("flip", VERTICAL, np.flipud),
        ("flip", HORIZONTAL, np.fliplr),
    ]:
        gimp.call(f"gimp-image-{procedure}", wall.image, how)
        wanted = {name: move(picture) for name, picture in wanted.items()}
        files = wall.export()
        assert normal_error(files, 72) < 0.6
        assert_same_set(files, wanted | {"normal": files["normal"]})
    down = wall.export("target=unreal")["normal"]
    assert_allclose(down, np.abs(files["normal"] - [0, 255, 0]), atol=1)


@pytest.mark.parametrize("on_a_layer", [False, True])
def test_normals_and_occlusion_follow_a_painted_height(gimp, expected_set, tmp_path, on_a_layer):
    wall = Material(gimp, tmp_path)
    gimp.call("gimp-image-flip", wall.image, VERTICAL)
    fill(gimp, wall.layer_over("Height") if on_a_layer else wall.layers["Height"], BOX, WHITE)
    files = wall.export()
    wanted = {name: np.flipud(each) for name, each in expected_set(WALL, *wall.size).items()}
    wanted["height"][rows_of(BOX)] = 65535
    assert_array_equal(files["height"], wanted["height"])
    assert normal_error(files, 72) < 0.6
    occlusion = next(name for name in files if name in ("ao", "occlusion"))
    assert (files[occlusion][rows_of(BOX)] == 255).all()
    assert (files[occlusion][19, 12:20] < wanted[occlusion][19, 12:20] - 5).all()


@pytest.mark.parametrize("interpolation", [LINEAR_INTERPOLATION, CUBIC])
def test_a_scaled_image_is_sharp_and_keeps_its_stroke(gimp, expected_set, tmp_path, interpolation):
    wall = Material(gimp, tmp_path)
    fill(gimp, wall.layers["Color"], BOX)
    gimp.call("gimp-context-set-interpolation", interpolation)
    gimp.call("gimp-image-scale", wall.image, 144, 96)
    convert(gimp, wall.image, "u16")
    files, wanted = wall.export(), expected_set(WALL, 144, 96)
    assert (files["basecolor"][43:49, 23:41] == MAGENTA).all()
    wanted["basecolor"][36:56, 16:48] = files["basecolor"][36:56, 16:48]
    assert_same_set(files, wanted)


def test_modes_and_opacity_are_as_the_canvas_shows(gimp, tmp_path):
    wall = Material(gimp, tmp_path, precision="u16")
    for x, mode, opacity in [(0, MULTIPLY, 100), (20, OVERLAY, 100), (30, 28, 40)]:
        layer = wall.layer_over("Color")
        fill(gimp, layer, (x, 10, 25, 30), [200, 90, 30])
        gimp.call("gimp-layer-set-mode", layer, mode)
        gimp.call("gimp-layer-set-opacity", layer, opacity)
    shown = gimp.call("gimp-layer-new-from-visible", wall.image, wall.image, "Shown")
    gimp.call("gimp-image-insert-layer", wall.image, shown, 0, 2)
    shown = gimp.pixels(shown)[..., :3] / 257
    assert_allclose(wall.export()["basecolor"], shown, atol=0.51)
    halved = shown.reshape(24, 2, 36, 2, 3).mean(axis=(1, 3))
    assert np.abs(wall.export("size=36x24")["basecolor"] - halved).mean() < 4


def test_paint_on_the_normals_is_turned_for_the_target(gimp, tmp_path):
    wall = Material(gimp, tmp_path)
    fill(gimp, wall.layer_over("Normal"), BOX, [128, 200, 230])
    assert (wall.export("target=unreal")["normal"][rows_of(BOX)] == [128, 55, 230]).all()


def check_a_large_export(gimp, expected_set, tmp_path, side, scale):
    """A material with a painted mask and a layer of paint, in 8 bits."""
    recipe = WALL + " [moss] type=input mask=self height=0..0.1 gradient=0:#208020"

    def add_mask(image):
        fill(
            gimp, gimp.add_channel(image, side, side, "moss"), (side // 2, 0, side // 4, 20), WHITE
        )

    wall = Material(gimp, tmp_path, (side, side), recipe, add_mask)
    (channel,) = gimp.call("gimp-image-get-channels", wall.image)[1]
    Image.fromarray(gimp.pixels(channel)[..., 0]).save(tmp_path / "moss.png")
    fill(gimp, wall.layer_over("Color"), BOX)
    fill(gimp, wall.layer_over("Height"), BOX, GRAY)
    large = side * scale
    files = wall.export(f"size={large}x{large}")
    wanted = expected_set(recipe, large, large, "--input", f"moss={tmp_path / 'moss.png'}")

    x, y, width, height = BOX
    inside = rows_of([scale * n for n in (x + 2, y + 2, width - 4, height - 4)])
    around = rows_of([scale * n for n in (x - 3, y - 3, width + 6, height + 6)])
    assert (files["basecolor"][inside] == MAGENTA).all()
    assert_allclose(files["height"][inside], 128 * 257, atol=1)
    rows, columns = np.nonzero(np.abs(files["basecolor"] - MAGENTA).sum(axis=-1) < 150)
    assert_allclose([columns.mean() + 0.5, rows.mean() + 0.5], [16 * scale, 23 * scale], atol=1)
    assert normal_error(files, large) < 1
    for name in ("basecolor", "height", "normal"):
        wanted[name][around] = files[name][around]
        assert_allclose(files[name], wanted[name], rtol=0, atol=name != "basecolor", err_msg=name)


def test_an_export_at_four_times_the_size(gimp, expected_set, tmp_path):
    check_a_large_export(gimp, expected_set, tmp_path, 64, 4)


@pytest.mark.release
def test_an_export_at_4096_from_512(gimp, expected_set, tmp_path):
    check_a_large_export(gimp, expected_set, tmp_path, 512, 8)


def test_what_cannot_be_honored_is_refused_with_a_remedy(gimp, expected_set, tmp_path):
    wall = Material(gimp, tmp_path)
    mask = gimp.add_mask(wall.group)
    with pytest.raises(GimpError, match=r"has a mask.*Disable or delete"):
        wall.export()
    gimp.call("gimp-layer-remove-mask", gimp.call("gimp-layer-from-mask", mask), 1)

    copy = wall.duplicate("Normal")
    with pytest.raises(GimpError, match=r'"Normal copy" covers the normals.*Hide it'):
        wall.export()
    gimp.call("gimp-image-remove-layer", wall.image, copy)

    gimp.call("gimp-image-convert-grayscale", wall.image)
    gimp.call("gimp-image-convert-rgb", wall.image)
    with pytest.raises(GimpError, match=r'"Normal" has been changed all over.*Update'):
        wall.export()
    assert not read_set(tmp_path)
    wall.update()
    assert_array_equal(wall.export()["normal"], expected_set(WALL, *wall.size)["normal"])


@pytest.mark.gimp3
def test_a_filter_on_the_group_is_refused(gimp, tmp_path):
    wall = Material(gimp, tmp_path)
    gimp.eval(
        f'(gimp-drawable-append-new-filter {wall.group} "gegl:invert-gamma" "" '
        "LAYER-MODE-REPLACE 1.0)"
    )
    with pytest.raises(GimpError, match=r"has a filter.*Hide or delete"):
        wall.export()


def test_the_xcf_remembers_the_export_and_a_duplicate_does_not(gimp, expected_set, tmp_path):
    def again(image):
        gimp.call("plug-in-tilenoise-export-material-again", NONINTERACTIVE, image, -1)

    wall = Material(gimp, tmp_path)
    wall.export("target=unreal size=100x60")
    with pytest.raises(GimpError, match="no export to repeat"):
        again(gimp.call("gimp-image-duplicate", wall.image))
    wall.move_to(reopened(gimp, wall.image, tmp_path / "wall.xcf"))
    wall.update("seed=2")
    gimp.call("gimp-image-clean-all", wall.image)
    again(wall.image)
    wanted = expected_set(WALL + " seed=2", 100, 60, "--target", "unreal")
    assert_same_set(read_set(tmp_path), wanted)
    assert not gimp.call("gimp-image-is-dirty", wall.image)


def test_a_format_and_a_target_file(gimp, expected, tmp_path):
    wall = Material(gimp, tmp_path)
    fill(gimp, wall.layers["Roughness"], BOX, WHITE)
    target = tmp_path / "mine.target"
    target.write_text(TARGET)
    wall.export(f"target={target} format=tif")
    wanted = expected(WALL + " output=pack pack=height,-roughness,0", *wall.size).copy()
    wanted[(*rows_of(BOX), 1)] = 0
    with Image.open(tmp_path / "T_m.tif") as file:
        assert_array_equal(np.asarray(file), wanted)


def test_paint_on_the_opacity_cuts_a_hole(gimp, expected_set, tmp_path):
    recipe = WALL + " alpha=0.6..1"
    wall = Material(gimp, tmp_path, recipe=recipe)
    fill(gimp, wall.layers["Opacity"], BOX, [0, 0, 0])
    wanted = expected_set(recipe, *wall.size, "--target", "gltf")
    wanted["basecolor"][(*rows_of(BOX), 3)] = 0
    assert_same_set(wall.export("target=gltf"), wanted)
