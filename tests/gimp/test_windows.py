"""GIMP with its own windows, under Xvfb: undo, the menus, repeating, and the small dialogs."""

import contextlib
import re
from pathlib import Path

import numpy as np
import pytest
from artist import fill
from dialect import GIMP_3
from harness import INTERACTIVE, NONINTERACTIVE, Gimp, GimpError, make_profile, wait_for
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image

MAIN_DIALOG = "^Tileable Noise$"
EXPORT_DIALOG = "^Export Layers as Volume or Flipbook$"
ATLAS_DIALOG = "^Split Atlas into Slices$"
RAW_FORMAT = 5

# Shortcuts for the menu entries, which reach them as a click would.
SHORTCUTS = {
    "F5": "",
    "F4": "-export",
    "F7": "-split-atlas",
    "F3": "-export-material",
    "F9": "-export-material-again",
    "F12": "-update",
}


@pytest.fixture(scope="module")
def own_profile(tmp_path_factory, build_dir):
    profile = make_profile(tmp_path_factory.mktemp("windows"), build_dir)
    action = 'action "' if GIMP_3 else 'gtk_accel_path "<Actions>/plug-in/'
    lines = [f'({action}plug-in-tilenoise{name}" "{key}")\n' for key, name in SHORTCUTS.items()]
    if GIMP_3:
        (profile / "shortcutsrc").write_text("".join(["(file-version 1)\n", *lines]))
    else:
        (profile / "menurc").write_text("".join(lines))
    return profile


@pytest.fixture(scope="module")
def desktop(own_profile, screen):
    with Gimp(own_profile, screen.environment, windows=True) as gimp:
        yield gimp


@pytest.fixture
def console(own_profile, screen):
    """A GIMP that has just started, with no windows of its own."""
    with Gimp(own_profile, screen.environment) as gimp:
        yield gimp


def show(gimp, screen, image):
    gimp.call("gimp-display-new", image)
    return screen.focus(rf"-{image}\.0 ")


def finish(gimp):
    wait_for(lambda: not gimp.plug_in_pid(), "the plug-in to end")


def state(gimp, image):
    layers = gimp.layers(image)
    if gimp.call("gimp-item-is-group", layers[-1]):
        layers += gimp.children(layers[-1])
    return [
        (layer, values.tobytes(), gimp.recipe(layer))
        for layer, values in zip(layers, gimp.pixels_of(layers), strict=True)
    ]


@pytest.mark.parametrize(
    ("procedure", "recipe"),
    [("", "type=perlin"), ("", "output=rgba"), ("-material", "combine=stones")],
)
@pytest.mark.parametrize("edited", [False, True], ids=["new", "again"])
def test_one_undo_takes_back_pixels_alpha_and_recipe(desktop, screen, procedure, recipe, edited):
    image, layer = desktop.new_image(64, 48)
    if edited:
        desktop.call("plug-in-tilenoise", NONINTERACTIVE, image, layer, "seed=1")
        desktop.call("gimp-image-select-rectangle", image, 2, 8, 8, 32, 32)
    show(desktop, screen, image)
    before = state(desktop, image)
    desktop.call("gimp-image-clean-all", image)
    desktop.call("plug-in-tilenoise" + procedure, NONINTERACTIVE, image, layer, recipe)
    after = state(desktop, image)
    assert after != before
    desktop.messages()
    assert_one_step(desktop, screen, image, before, after)
    assert procedure != "-material" or "group_count" not in desktop.messages()


def assert_one_step(desktop, screen, image, before, after):
    screen.keys("ctrl+z")
    wait_for(lambda: not desktop.call("gimp-image-is-dirty", image), "one undo to be enough", 20)
    assert state(desktop, image) == before
    screen.keys("ctrl+y")
    wait_for(lambda: desktop.call("gimp-image-is-dirty", image), "the redo", 20)
    assert state(desktop, image) == after


def test_one_undo_takes_back_an_update_with_its_new_map_and_lifted_strokes(desktop, screen):
    image, _ = desktop.new_image(64, 48)
    group = desktop.call("plug-in-tilenoise-material", NONINTERACTIVE, image, -1, "type=perlin")
    fill(desktop, desktop.children(group)[0], (3, 3, 5, 5))
    desktop.call("gimp-image-select-rectangle", image, 2, 8, 8, 32, 32)
    show(desktop, screen, image)
    before = state(desktop, image)
    desktop.call("gimp-image-clean-all", image)
    desktop.call("plug-in-tilenoise-update", NONINTERACTIVE, image, group, "seed=1 metallic=1")
    after = state(desktop, image)
    assert len(after) == len(before) + 2
    assert_one_step(desktop, screen, image, before, after)


def accept(desktop, screen, image, drawable, recipe=""):
    desktop.start("plug-in-tilenoise", INTERACTIVE, image, drawable, recipe)
    screen.focus(MAIN_DIALOG)
    screen.keys("alt+o")
    desktop.receive()


def test_a_layer_of_version_1_is_edited_from_its_own_recipe(desktop, screen):
    """And not from the argument of an earlier call, which GIMP 3 likes to remember."""
    (desktop.profile / "tilenoiserc").unlink(missing_ok=True)
    path = Path(__file__).with_name("version-1.xcf")
    image = desktop.call("gimp-xcf-load", NONINTERACTIVE, path, path)
    other, layer, _ = desktop.layers(image)
    accept(desktop, screen, image, other, "type=billow seed=77")
    assert desktop.recipe(other) == "version=3 type=billow seed=77"

    recipe, saved = desktop.recipe(layer), desktop.pixels(layer)
    desktop.call("gimp-drawable-fill", layer, 2)
    desktop.call("gimp-image-set-active-layer", image, layer)
    show(desktop, screen, image)
    screen.keys("F5")
    screen.focus(MAIN_DIALOG)
    screen.keys("alt+o")
    finish(desktop)
    assert desktop.recipe(layer) == recipe.replace("version=1", "version=3")
    assert_allclose(desktop.pixels(layer), saved, rtol=0, atol=1e-5)


def test_an_animations_pace_is_not_kept_for_the_next_volume(desktop, screen, expected):
    last = desktop.profile / "tilenoiserc"
    sizes = "animation-width=20\nanimation-height=10\nframes=4\n"
    last.write_text(f"[last]\nrecipe=type=perlin\ninto=animation\n{sizes}")
    accept(desktop, screen, *desktop.new_image(64, 48))
    assert "frequency-z" not in last.read_text()
    animation = desktop.images()[0]
    frames = desktop.layers(animation)
    wanted = expected("type=perlin frequency-z=2", 20, 10, 4)
    assert_array_equal(desktop.pixels_of(frames), wanted)

    desktop.call("gimp-drawable-fill", frames[0], 2)
    accept(desktop, screen, animation, frames[-1])
    assert "frequency-z" not in last.read_text()
    assert desktop.images()[0] == animation
    assert_array_equal(desktop.pixels_of(frames), wanted)


def test_a_material_is_updated_and_exported_from_the_menus(desktop, screen, expected, tmp_path):
    image, background = desktop.new_image(64, 48)
    group = desktop.call("plug-in-tilenoise-material", NONINTERACTIVE, image, -1, "seed=8")
    height = desktop.children(group)[1]
    wanted = expected("seed=8", 64, 48)
    desktop.call("gimp-drawable-fill", height, 2)
    accept(desktop, screen, image, height)
    assert desktop.layers(image) == [background, group]
    assert_array_equal(desktop.pixels(height)[..., :1], wanted)

    # The last values now say Material, which a fresh mask must not follow.
    mask = desktop.add_mask(background)
    accept(desktop, screen, image, mask)
    assert_array_equal(desktop.pixels(mask), wanted)

    desktop.call("gimp-drawable-fill", height, 2)
    desktop.call("gimp-image-set-active-layer", image, height)
    desktop.call("gimp-image-set-filename", image, tmp_path / "wall.xcf")
    desktop.call("gimp-image-clean-all", image)
    show(desktop, screen, image)
    screen.keys("F12")
    wait_for(lambda: desktop.call("gimp-image-is-dirty", image), "the update")
    finish(desktop)
    screen.keys("F3")
    screen.focus("^Export Material$")
    screen.keys("alt+e")
    finish(desktop)
    (tmp_path / "wall_height.png").unlink()
    screen.focus(rf"-{image}\.0 ")
    screen.keys("F9")
    wait_for((tmp_path / "wall_height.png").exists, "the export to be repeated")
    with Image.open(tmp_path / "wall_height.png") as file:
        assert_array_equal(np.asarray(file), expected("seed=8", 64, 48, bits=16)[..., 0])


def test_the_menu_edits_again_and_is_repeated_even_after_a_restart(
    desktop, screen, expected, request
):
    recipe = "version=3 type=billow seed=11"
    image, layer = desktop.new_image(64, 48)
    desktop.call("plug-in-tilenoise", NONINTERACTIVE, image, layer, recipe)
    desktop.call("gimp-drawable-fill", layer, 2)
    show(desktop, screen, image)
    screen.keys("F5")
    screen.focus(MAIN_DIALOG)
    screen.keys("alt+o")
    finish(desktop)
    assert_array_equal(desktop.pixels(layer)[..., :1], expected(recipe, 64, 48))

    image, layer = desktop.new_image(50, 20)
    show(desktop, screen, image)
    screen.keys("ctrl+f")
    assert wait_for(lambda: desktop.recipe(layer), "the repeat") == recipe
    assert_array_equal(desktop.pixels(layer)[..., :1], expected(recipe, 50, 20))

    restarted = request.getfixturevalue("console")
    image, layer = restarted.new_image(50, 20)
    restarted.start("plug-in-tilenoise", INTERACTIVE, image, layer, "")
    screen.focus(MAIN_DIALOG)
    screen.keys("alt+o")
    restarted.receive()
    assert restarted.recipe(layer) == recipe


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('"version=1 gain=lots"', "gain.*lots"),
        ('"version=9"', "version"),
        ("(make-string 70000 #\\x)", "key=value"),
    ],
)
def test_a_damaged_recipe_is_reported_and_harmless(desktop, screen, tmp_path, text, cause):
    (desktop.profile / "tilenoiserc").write_text("[last]\nrecipe=seed=4\n")
    image, layer = desktop.new_image(32, 32)
    desktop.eval(f'(gimp-item-attach-parasite {layer} (list "tilenoise-recipe" 1 {text}))')
    path = tmp_path / "damaged.xcf"
    desktop.call("gimp-xcf-save", NONINTERACTIVE, image, layer, path, path)
    image = desktop.call("gimp-xcf-load", NONINTERACTIVE, path, path)
    (layer,) = desktop.layers(image)

    desktop.messages()
    desktop.start("plug-in-tilenoise", INTERACTIVE, image, layer, "")
    screen.focus(MAIN_DIALOG)
    screen.keys("alt+o")
    desktop.receive()
    assert re.search(f"cannot be read.*{cause}", desktop.messages(), re.S)
    assert desktop.recipe(layer) == "version=3 seed=4"


def test_export_and_split_by_their_dialogs(desktop, screen, expected, tmp_path):
    wanted = expected("", 16, 16, 16)
    stack = desktop.call("plug-in-tilenoise-slices", NONINTERACTIVE, 16, 16, 16, 8, "")
    desktop.call("gimp-image-set-filename", stack, tmp_path / "fog.xcf")
    window = show(desktop, screen, stack)

    screen.keys("F4")
    screen.focus(EXPORT_DIALOG)
    screen.keys("alt+l", "3", "Tab", "alt+e")  # 3 does not divide 16
    screen.keys("alt+l", "8", "Tab", "alt+e")
    finish(desktop)
    path = tmp_path / "fog-volume.png"
    atlas = np.asarray(Image.open(path))
    assert_array_equal(atlas.reshape(2, 16, 8, 16).swapaxes(1, 2).reshape(wanted.shape), wanted)

    # The choices are remembered, and the file is not replaced unasked.
    written = path.stat().st_mtime_ns
    screen.xdotool("windowactivate", "--sync", window)
    screen.keys("F4")
    screen.focus(EXPORT_DIALOG)
    screen.keys("alt+e")
    screen.focus("^Replace File$")
    screen.keys("Escape")
    screen.focus(EXPORT_DIALOG)
    screen.keys("alt+f", "Home", *["Down"] * RAW_FORMAT, "alt+e")
    finish(desktop)
    assert path.stat().st_mtime_ns == written
    assert (tmp_path / "fog-volume.raw").read_bytes() == wanted.tobytes()

    sheet = desktop.call("file-png-load", NONINTERACTIVE, path, path)
    show(desktop, screen, sheet)
    screen.keys("F7")
    screen.focus(ATLAS_DIALOG)
    screen.keys("alt+s")  # it guesses that the atlas holds a cube
    finish(desktop)
    split = max(desktop.call("gimp-image-list")[1])
    assert_array_equal(desktop.pixels_of(desktop.layers(split)), wanted)
    screen.focus(rf"-{split}\.0 ")


def test_the_atlas_dialog_takes_a_grid_and_cancel_makes_nothing(desktop, screen):
    image, layer = desktop.new_image(30, 20)
    call = ("plug-in-tilenoise-split-atlas", INTERACTIVE, image, layer, 0, 0)
    desktop.start(*call)
    screen.focus(ATLAS_DIALOG)
    screen.keys("Escape")
    with contextlib.suppress(GimpError):
        desktop.receive()
    assert max(desktop.call("gimp-image-list")[1]) == image

    desktop.start(*call)
    screen.focus(ATLAS_DIALOG)
    screen.keys("alt+o", "3", "alt+r", "2", "Return")
    (split,) = desktop.receive()
    assert np.shape(desktop.pixels_of(desktop.layers(split))) == (6, 10, 10, 3)


@pytest.mark.gimp3
def test_export_as_asks_for_the_rest_and_keeps_the_stacks_bits(desktop, screen, expected, tmp_path):
    stack = desktop.call("plug-in-tilenoise-slices", NONINTERACTIVE, 16, 8, 4, 8, "")
    path = tmp_path / "fog #.nrrd"
    desktop.start("gimp-file-save", INTERACTIVE, stack, path, -1)
    screen.focus(EXPORT_DIALOG)
    screen.keys("alt+e")
    desktop.receive()
    assert path.read_bytes().endswith(expected("", 16, 8, 4).tobytes())
