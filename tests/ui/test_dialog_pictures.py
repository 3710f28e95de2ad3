"""The artist's own pictures in the dialog: lettering, drawings, photographs and strokes."""

import os
import shutil
import signal

import numpy as np
import pytest
from artist import BLACK, FOREGROUND, REPLACE, empty_layer, fill, reopened
from harness import GIMP_3, NONINTERACTIVE, GimpError, wait_for
from numpy.testing import assert_array_equal
from PIL import ImageGrab

SIDE = 256
GREEN, BLUE, INTERSECT = 1, 2, 3
LEAF_COLORS = [[200, 60, 20], [220, 170, 40], [110, 130, 40]]


def names(gimp, items):
    return [gimp.call("gimp-item-get-name", item) for item in items]


def maps_of(gimp, image):
    """Of its only material."""
    group = next(layer for layer in gimp.layers(image) if gimp.recipe(layer))
    layers = gimp.children(group)
    pixels = [values[..., :3].astype(int) for values in gimp.pixels_of(layers)]
    return dict(zip(names(gimp, layers), pixels, strict=True))


def update(gimp, image, item, pairs=""):
    gimp.call("plug-in-tilenoise-update", NONINTERACTIVE, image, item, pairs)
    return maps_of(gimp, image)


def assert_same_maps(actual, wanted):
    assert actual.keys() == wanted.keys()
    for name, values in wanted.items():
        assert_array_equal(actual[name], values, name)


def take(dialog, window, label):
    dialog.wait(f"window/{window}", lambda placed: placed.focus)
    dialog.pick("pictures", label)
    dialog.wait_gone(f"window/{window}")


def add_text(gimp, image, text):
    font = gimp.call("gimp-font-get-by-name", "Sans-serif Bold") if GIMP_3 else "Sans Bold"
    layer = gimp.call("gimp-text-layer-new", image, text, font, 64, 0)
    gimp.call("gimp-image-insert-layer", image, layer, 0, 0)
    gimp.call("gimp-layer-set-offsets", layer, 20, 90)
    return layer


def covered_by(gimp, layer):
    alpha, (x, y) = gimp.pixels(layer)[..., -1], gimp.call("gimp-drawable-offsets", layer)
    canvas = np.zeros((2 * SIDE, 2 * SIDE), int)
    canvas[y : y + alpha.shape[0], x : x + alpha.shape[1]] = alpha
    return canvas[:SIDE, :SIDE]


def save_preset(dialog, image, item, title):
    """Returns the folder of its pictures."""
    dialog.open(image, item)
    recipe = dialog.copy()
    dialog.tab("presets")
    dialog.click("save-preset")
    dialog.answer("Save Preset", title)
    dialog.says(f"preset={title.lower()}")
    dialog.focus(dialog.title)
    assert dialog.copy() == recipe, "it still reads the image's own picture"
    dialog.cancel()
    return dialog.gimp.profile / "config" / "tilenoise" / "presets" / f"{title.lower()}.pictures"


def check_that_it_travels(dialog, render, image, item, title, tmp_path):
    """Through an XCF, and through a preset into another image, a script and the command."""
    gimp, wanted = dialog.gimp, maps_of(dialog.gimp, image)
    folder = save_preset(dialog, image, item, title)
    loaded = reopened(gimp, image, tmp_path / "own.xcf")
    group = next(layer for layer in gimp.layers(loaded) if gimp.recipe(layer))
    assert_same_maps(update(gimp, loaded, group), wanted)

    other, background = gimp.new_image(SIDE, SIDE)
    gimp.call("gimp-item-set-name", background, gimp.call("gimp-item-get-name", item))
    dialog.start(dialog.title, "plug-in-tilenoise-material", other, background, "version=1")
    dialog.choose("category", "Your own")
    dialog.pick("presets", title)
    dialog.wait("rename-preset", lambda button: button.sensitive)
    dialog.ok()
    assert_same_maps(maps_of(gimp, other), wanted)
    recipe = f"preset={title.lower()} output=color"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CONFIG_HOME", str(gimp.profile / "config"))
        assert_array_equal(render(recipe, SIDE, SIDE), wanted["Color"])
    scripted, layer = gimp.new_image(SIDE, SIDE)
    gimp.call("plug-in-tilenoise", NONINTERACTIVE, scripted, layer, recipe)
    assert_array_equal(gimp.pixels(layer), wanted["Color"])

    picture = min(folder.iterdir()).name.split(".")[0]
    shutil.rmtree(folder)
    loaded = reopened(gimp, other, tmp_path / "other.xcf")
    assert_same_maps(update(gimp, loaded, gimp.layers(loaded)[-1]), wanted)
    with pytest.raises(GimpError, match=f'"{title.lower()}" has lost its picture "{picture}"'):
        gimp.call("plug-in-tilenoise", NONINTERACTIVE, *gimp.new_image(8, 8), recipe)
    shutil.rmtree(folder.parent)


def test_a_word_is_carved_into_stone_in_8_actions(dialog, render, tmp_path):
    gimp = dialog.gimp
    image, _ = gimp.new_image(SIDE, SIDE)
    word = add_text(gimp, image, "ROMA")
    dialog.open(image, word, "version=1")
    if dialog.wait("into").text != "This layer or channel":
        dialog.choose("into", "This layer or channel")
    with dialog.counting() as actions:
        dialog.pick("presets", "Limestone wall")
        dialog.menu("add-more", "Carve…")
        take(dialog, "Carve", "ROMA")
        dialog.wait("dial-carve-bevel")
        dialog.wait_text("into", "New material")
        dialog.ok()
    assert len(actions) <= 8, actions
    assert gimp.call("gimp-item-is-text-layer", word)

    whole = update(gimp, image, word, "dial:carve-depth=0")["Height"][..., 0]
    for text in ("ROMA", "IX"):
        gimp.call("gimp-text-layer-set-text", word, text)
        cut = whole - update(gimp, image, word, "dial:carve-depth=0.5")["Height"][..., 0]
        letters = covered_by(gimp, word)
        assert (cut[letters == 0] == 0).mean() > 0.999
        assert (cut[letters == 255] > 0).all()
        assert np.abs(np.diff(cut)).max() < cut.max() / 2, "no sheer wall"
    check_that_it_travels(dialog, render, image, word, "Inscription", tmp_path)


def draw_leaves(gimp, image):
    group = gimp.call("gimp-layer-group-new", image)
    gimp.call("gimp-image-insert-layer", image, group, 0, 0)
    gimp.call("gimp-item-set-name", group, "Leaves")
    for number, color in enumerate(LEAF_COLORS):
        leaf = empty_layer(gimp, image, f"Leaf {number}", (SIDE, SIDE), group)
        gimp.call("gimp-image-select-ellipse", image, REPLACE, 80 * number, 0, 90, 140)
        gimp.call("gimp-image-select-ellipse", image, INTERSECT, 80 * number + 40, 0, 90, 140)
        gimp.call("gimp-context-set-foreground", color)
        gimp.call("gimp-drawable-edit-fill", leaf, FOREGROUND)
    gimp.call("gimp-selection-none", image)
    return group, leaf


def count_of(color, pixels):
    return (pixels[..., :3] == color).all(axis=-1).sum()


def test_three_drawn_leaves_are_strewn_over_cobbles_in_12_actions(dialog, render, tmp_path):
    gimp = dialog.gimp
    image, _ = gimp.new_image(SIDE, SIDE)
    group, leaf = draw_leaves(gimp, image)
    dialog.open(image, leaf, "version=1")
    if dialog.wait("into").text != "This layer or channel":
        dialog.choose("into", "This layer or channel")
    with dialog.counting() as actions:
        dialog.pick("presets", "Granite setts")
        dialog.menu("add-more", "Scatter a Picture…")
        take(dialog, "Scatter a Picture", "Leaves")
        dialog.wait_text("into", "New material")
        dialog.ok()
    assert len(actions) <= 12, actions
    colors = update(gimp, image, leaf)["Color"]
    assert min(count_of(color, colors) for color in LEAF_COLORS) > 300
    check_that_it_travels(dialog, render, image, group, "Autumn", tmp_path)


def test_a_brush_is_picked_in_the_stamp_list_and_stays_in_the_image(dialog):
    gimp = dialog.gimp
    image, layer = gimp.new_image(96, 96)
    for accepted in (False, True):
        dialog.begin("output=height type=shape", on=(image, layer))
        dialog.tab("shape")
        for brush in ("2. Hardness 100", "2. Star"):
            if "stamp-picture" in dialog.widgets():
                dialog.click("stamp-picture")
            else:
                dialog.click("stamp")
                dialog.wait("menu")
                dialog.screen.xdotool("mousemove", 0, 0, "key", "End", "Return")
            take(dialog, "Pick a Stamp", brush)
            dialog.wait_text("stamp", "Picture")
            dialog.wait(f"label/{brush}")
        (dialog.ok if accepted else dialog.cancel)()
        assert names(gimp, gimp.layers(image)) == ["2. Star"] * accepted + ["Layer"]
    assert not gimp.call("gimp-item-get-visible", gimp.layers(image)[0])
    star = gimp.pixels(layer)[..., 0] > gimp.pixels(layer).max() / 2
    turns = np.linspace(0, 2 * np.pi, 200)
    ring = star[(49 + 17 * np.sin(turns)).astype(int), (48 + 17 * np.cos(turns)).astype(int)]
    assert np.count_nonzero(np.diff(ring)) == 10, "five points"


def test_a_material_starts_from_the_active_photograph(dialog):
    gimp = dialog.gimp
    image, photo = gimp.new_image(SIDE, SIDE)
    unevenly_lit = (
        "preset=gravel tile=false scale=0.4 output=color "
        "[light] type=ramp gradient=0:#ffffff,1:#707070 color-blend=multiply"
    )
    gimp.call("plug-in-tilenoise", NONINTERACTIVE, image, photo, unevenly_lit)
    photo = gimp.call("gimp-layer-new-from-visible", image, image, "Photo")
    gimp.call("gimp-image-insert-layer", image, photo, 0, 0)
    gimp.call("gimp-image-remove-layer", image, gimp.layers(image)[0])
    before = gimp.pixels(photo)[..., :3].astype(int)
    dialog.open(image, photo, "version=1")
    dialog.click("from-picture")
    dialog.wait("dial-height-scale")
    dialog.wait_text("into", "New material")
    dialog.ok()

    def step(pixels, row):
        return np.abs(pixels[row] - pixels[row - 1]).mean()

    maps = maps_of(gimp, image)
    assert_array_equal(gimp.pixels(photo)[..., :3], before)
    assert np.abs(maps["Color"].mean((0, 1)) - before.mean((0, 1))).max() < 6
    for name in ("Color", "Height"):
        assert step(maps[name], 0) < 2 * step(maps[name], SIDE // 2)
    assert step(before, 0) > 2 * step(before, SIDE // 2)
    flat = update(gimp, image, photo, "dial:depth=0 dial:roughness=0")
    assert np.ptp(flat["Height"]) == 0 < np.ptp(maps["Height"])
    assert flat["Roughness"].max() < 30 < maps["Roughness"].min()
    broad = update(gimp, image, photo, "dial:depth=0.5 dial:height-scale=1")
    assert step(broad["Height"], 9) < step(maps["Height"], 9) / 2
    assert_array_equal(broad["Color"], maps["Color"])

    dialog.open(image, photo)
    dialog.menu("add-more", "Moss")
    dialog.wait("dial-moss")
    dialog.ok()
    assert 0.03 < (maps_of(gimp, image)["Color"] != maps["Color"]).any(axis=-1).mean() < 0.8


def test_a_path_and_dark_paint_are_embossed_and_an_empty_layer_is_refused(dialog):
    gimp = dialog.gimp
    image, layer = gimp.new_image(SIDE, SIDE)
    sign = gimp.add_layer(image, SIDE, SIDE)
    gimp.call("gimp-item-set-name", sign, "Sign")
    fill(gimp, sign, (20, 20, 40, 30), BLACK)
    empty_layer(gimp, image, "Blank", (SIDE, SIDE))
    word = "path" if GIMP_3 else "vectors"
    path = gimp.call(f"gimp-{word}-new", image, "Square")
    gimp.call(f"gimp-image-insert-{word}", image, path, 0, 0)
    stroke = gimp.call(f"gimp-{word}-bezier-stroke-new-moveto", path, 100, 100)
    for corner in ((160, 100), (160, 140), (100, 140)):
        gimp.call(f"gimp-{word}-bezier-stroke-lineto", path, stroke, *corner)
    gimp.call(f"gimp-{word}-stroke-close", path, stroke)

    dialog.begin("output=height [flat] type=none height=0", on=(image, layer))
    dialog.menu("add-layer", "Emboss…")
    dialog.focus("Emboss")
    for label, cause in (("Blank", "empty"), ("Layer", "no outline")):
        dialog.pick("pictures", label)
        dialog.wait("refusal", lambda said, a=label, b=cause: a in said.text and b in said.text)
    take(dialog, "Emboss", "Square")
    dialog.menu("add-more", "Emboss…")
    take(dialog, "Emboss", "Sign")
    dialog.ok()
    gimp.call(f"gimp-{word}-stroke-translate", path, stroke, 0, 50)
    gimp.call("gimp-item-set-name", path, "Renamed")
    gimp.call("plug-in-tilenoise-update", NONINTERACTIVE, image, layer, "")
    wanted = np.zeros((SIDE, SIDE), bool)
    wanted[20:50, 20:60] = wanted[150:190, 100:160] = True
    assert_array_equal(gimp.pixels(layer)[..., 0] > 0, wanted)


def test_a_gradient_is_taken_from_a_picture_and_from_a_palette(dialog):
    gimp = dialog.gimp
    image, layer = gimp.new_image(64, 64)
    swatch = empty_layer(gimp, image, "Swatch", (40, 40))
    fill(gimp, swatch, (0, 0, 10, 20), [240, 200, 40])
    fill(gimp, swatch, (10, 0, 10, 20), [20, 30, 90])
    dialog.begin("type=ramp", on=(image, layer))
    dialog.tab("color")
    dialog.click("gradient-from-picture")
    take(dialog, "Gradient from a Picture", "Swatch")
    dialog.ok()
    ramp = gimp.pixels(layer)[:, 0]
    assert (ramp[:27] == [20, 30, 90]).all()
    assert (ramp[37:] == [240, 200, 40]).all()

    colors = [[250, 250, 200], [40, 0, 60], [200, 60, 20], [90, 200, 90]]
    palette = gimp.call("gimp-palette-new", "A few")
    for color in colors:
        gimp.call("gimp-palette-add-entry", palette, "", color)
    dialog.open(image, layer)
    dialog.tab("color")
    dialog.click("gradient-from-palette")
    take(dialog, "Gradient from a Palette", "A few")
    dialog.ok()
    assert_array_equal(gimp.pixels(layer)[:, 0], np.repeat(sorted(colors, key=sum), 16, axis=0))


def test_a_mask_is_painted_on_the_material_with_the_dialog_in_a_corner(start_gimp, screen, request):
    dialog = start_gimp(windows=True)
    request.addfinalizer(dialog.close)  # its windows would keep the focus from later tests
    gimp = dialog.gimp
    image, layer = gimp.new_image(SIDE, SIDE)
    gimp.call("gimp-display-new", image)
    window = screen.focus(rf"-{image}\.0 ")
    screen.keys("p", "x")  # the paintbrush, with white

    def places_of(color):
        """Where the screen is mostly this primary, even under the strokes' orange tint."""
        shot = np.asarray(ImageGrab.grab(xdisplay=screen.environment["DISPLAY"])).astype(int)
        return np.argwhere(shot[..., color] > shot[..., 3 - color] + 80)[:, ::-1]

    recipe = "[ground] type=none gradient=0:#0000ff [ink] type=none gradient=0:#00ff00"
    dialog.begin(recipe, on=(image, layer))
    whole = dialog.wait(f"window/{dialog.title}")
    dialog.select_layer("ink")
    dialog.tab("mask")
    dialog.menu("paint-mask", "On a New Channel")
    dialog.wait("painting-hint", lambda hint: "ink-mask" in hint.text)
    bar = dialog.wait(f"window/{dialog.title}", lambda bar: bar.x > 900 and bar.y > 520)
    assert bar.x + bar.width <= 1366
    assert bar.y + bar.height <= 768
    wait_for(lambda: len(places_of(BLUE)) >= SIDE**2, "the material on the canvas")
    x, y = np.median(places_of(BLUE), axis=0).astype(int)
    before = len(places_of(GREEN))
    screen.xdotool("windowactivate", "--sync", window)
    screen.xdotool("mousemove", x - 60, y, "mousedown", 1, "mousemove", x + 60, y, "mouseup", 1)
    wait_for(lambda: len(places_of(GREEN)) > before + 1000, "the material to follow the stroke")

    dialog.click("stop-painting")
    dialog.wait(f"window/{dialog.title}", lambda w: (w.x, w.width) == (whole.x, whole.width))
    dialog.menu("paint-mask", "ink-mask")
    dialog.wait(f"window/{dialog.title}", lambda again: again.x == bar.x)
    dialog.ok()
    assert gimp.layers(image) == [layer]
    assert_array_equal(gimp.pixels(layer)[SIDE // 2, [4, SIDE // 2]], [[0, 0, 255], [0, 255, 0]])

    # An Update removes the preview that a killed dialog has left, but not a duplicate of it.
    gimp.call("gimp-item-set-visible", layer, 0)
    gimp.call("gimp-displays-flush")
    dialog.open(image, layer)
    dialog.select_layer("ink")
    dialog.tab("mask")
    dialog.menu("paint-mask", "ink-mask")
    dialog.wait(f"window/{dialog.title}", lambda again: again.x == bar.x)
    wait_for(lambda: len(places_of(BLUE)) >= SIDE**2 / 2, "the material on the canvas")
    os.kill(gimp.plug_in_pid(), signal.SIGKILL)
    with pytest.raises(GimpError):
        gimp.receive()
    _, preview = gimp.layers(image)
    duplicate = gimp.call("gimp-layer-copy", preview, 0)
    gimp.call("gimp-image-insert-layer", image, duplicate, 0, 0)
    gimp.call("plug-in-tilenoise-update", NONINTERACTIVE, image, layer, "seed=4")
    assert gimp.layers(image) == [layer, duplicate]
