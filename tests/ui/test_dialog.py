"""The real dialog in real GIMP. Expected pictures come from the command line."""

import shutil
import subprocess

import numpy as np
import pytest
from driver import HEIGHT, JUMP, WIDTH, assert_fits_a_laptop, least_difference
from harness import GRAY, LAST_VALUES, NONINTERACTIVE, output_of, wait_for

PRINT_TABLE = "tests/recipe/print_table"
SLOW = (
    "frequency=200 octaves=16 lacunarity=1 dimensions=3 warp=2 points=poisson metric=minkowski "
    "combine=f4 antialias=4"
)


def test_each_main_control_changes_the_picture_and_ok_renders_it(dialog, render):
    _, layer = dialog.begin()
    recipe = ""
    dialog.wait_picture(render(recipe))
    for key, value, label in [
        ("combine", "f2-f1", "Cracks (F2 - F1)"),
        ("frequency", "5", None),
        ("octaves", "3", None),
        ("lacunarity", "2.5", None),
        ("gain", "0.8", None),
        ("offset", "0.125", None),
        ("seed", "4294967295", None),
        ("invert", "true", None),
        ("type", "ridged", "Ridges"),
    ]:
        if label:
            dialog.choose(key, label)
        elif value == "true":
            dialog.click(key)
        else:
            dialog.type(key, value)
        before, recipe = render(recipe), f"{recipe} {key}={value}"
        assert (render(recipe) != before).mean() > 0.5
        dialog.wait_picture(render(recipe))
    shown = dialog.picture(WIDTH, HEIGHT)
    dialog.ok()
    assert (dialog.gimp.pixels(layer) == shown).all()


def test_a_fitted_preview_of_a_large_layer_is_the_render_made_small(dialog):
    image, layer = dialog.gimp.new_image(2048, 1024)
    dialog.open(image, layer, "type=perlin octaves=3 output=gradient gradient=0:#002040,1:#ffe080")
    dialog.choose("into", "This layer or channel")
    width = dialog.wait("preview").width
    shown = dialog.picture(width, (width + 1) // 2)
    dialog.ok()
    rows = ((np.arange(shown.shape[0]) + 0.5) * 1024 / shown.shape[0]).astype(int)
    columns = ((np.arange(width) + 0.5) * 2048 / width).astype(int)
    assert np.abs(dialog.gimp.pixels(layer)[rows][:, columns] - shown).max() <= 4
    dialog.gimp.call("gimp-image-delete", image)


def test_cancel_changes_nothing(dialog):
    image, layer = dialog.begin()
    with dialog.changing_picture():
        dialog.choose("type", "Billows")
    dialog.choose("into", "New layer")
    dialog.cancel()
    assert dialog.gimp.layers(image) == [layer]
    assert (dialog.gimp.pixels(layer) == 255).all()
    assert dialog.gimp.recipe(layer) is None


def test_controls_follow_the_type_and_can_be_reset_and_undone(dialog):
    dialog.begin("offset=0.25 frequency=7.5")
    dialog.wait_text("frequency-used", "8 × 5 cells")
    assert not dialog.wait("gain").sensitive
    dialog.choose("type", "Ridges")
    widgets = dialog.widgets()
    assert [widgets[key].text for key in ("octaves", "gain", "offset")] == ["5", "2", "0.25"]
    assert widgets["gain"].sensitive
    assert not widgets["combine"].sensitive

    dialog.click("offset-reset")
    dialog.wait_text("offset", "1")
    dialog.click("label/Reset")
    dialog.wait_text("frequency", "8")
    dialog.screen.keys("ctrl+z", "ctrl+z")
    dialog.wait_text("offset", "0.25")
    dialog.click("redo")
    dialog.wait_text("offset", "1")

    dialog.type("frequency", 1)
    slider = dialog.wait("frequency-slider")
    dialog.click("frequency-slider", button=JUMP)  # halfway from 1 to 256, on a logarithmic scale
    dialog.wait("frequency", lambda spin: 14 < float(spin.text) < 18)
    dialog.drag(slider.middle, slider.width, 0)
    dialog.wait_text("frequency", "256")
    dialog.slide_to("frequency", 4096)  # from its end, it reaches twice as far
    dialog.wait("frequency", lambda spin: 480 < float(spin.text) <= 512)
    dialog.cancel()


def tab_of(group, scope):
    if group != "Noise" and scope == "picture":
        return "output"
    own_tabs = ("Noise", "Space", "Tone", "Color", "Surface", "Mask", "Filters", "Output")
    return group.lower() if group in own_tabs else "shape"


def test_every_setting_has_a_control_with_a_tooltip_on_its_tab(dialog, build_dir):
    """The rows come from the settings table, so a new setting is covered as it stands."""
    rows = [line.split("\t") for line in output_of(build_dir / PRINT_TABLE).splitlines()]
    tabs = {row[1]: tab_of(row[0], row[6]) for row in rows if len(row) > 2}
    # These two are the eye in the list of layers, and the menu of the image's drawables.
    del tabs["enabled"], tabs["picture"]
    assert len(tabs) > 80

    layers = {
        "ridges": ("type=ridged basis=worley combine=custom points=poisson", "c4"),
        "soft": ("combine=smooth metric=minkowski warp-by=ridges warp-x=0.1", "smoothness"),
        "bricks": ("type=tiles bond=random", "bond"),
        "stamps": ("type=scatter stamp=star stamp-bend=0.5", "stamp-sides"),
        "ripples": ("type=waves", "profile"),
        "cloth": ("type=weave", "weave"),
        "land": ("type=eroded", "erosion"),
        "fade": ("type=ramp in-cell=bricks", "ramp"),
        "logo": ("type=input", "picture-channel"),
        "coat": ("material=clouds blur=0.01 drip=0.01 slope-blur=0.01", "material-seed"),
    }
    image, layer = dialog.gimp.new_image(WIDTH, HEIGHT)
    dialog.gimp.add_channel(image, WIDTH, HEIGHT, "logo")
    recipe = " ".join(f"[{name}] {pairs} height=0..0.1" for name, (pairs, _) in layers.items())
    dialog.begin(f"output=pack pack=normal,height dimensions=3 {recipe}", on=(image, layer))
    controls = dialog.widgets(on_all_tabs=True)
    found = {key: controls[key].text for key in tabs if key in controls and controls[key].tooltip}
    assert found == {key: f"tab-{tab}" for key, tab in tabs.items()}

    seen = {}
    for name, keys in [
        ("soft", ["type", "points", "warp", "curve", "gradient", "glow", "mask"]),
        ("coat", ["level", "material-seed", "material-scale-z", "curve", "tint", "glow", "mask"]),
    ]:
        dialog.choose("layer", name)
        for digit, key in enumerate(keys, 1):
            dialog.screen.keys(f"ctrl+{digit}")
            dialog.wait(key)
            seen |= dialog.widgets()
    dialog.tab("filters")
    dialog.wait("blur")
    seen |= dialog.widgets()

    # Shape shows a type's own settings for that type alone.
    own_keys = {key for _, key in layers.values()}
    for name, (_, key) in layers.items():
        dialog.choose("layer", name)
        dialog.screen.keys("ctrl+2")
        seen |= (shown := dialog.widgets())
        assert own_keys & set(shown) == {key}
    dialog.screen.keys("ctrl+0")
    dialog.wait("output")
    dialog.choose("into", "New volume")
    seen |= dialog.widgets()
    dialog.cancel()

    assert [key for key in tabs if key not in seen] == []
    assert_fits_a_laptop(seen["window/Tileable Noise"])


def test_views_tile_and_dragging_pans(dialog, render):
    _, layer = dialog.begin("type=perlin")
    tile = render("type=perlin")
    dialog.click("tiles-2")
    dialog.wait_picture(np.tile(tile, (2, 2, 1)))
    dialog.click("tiles-3")
    width = min(dialog.wait("preview").width, 3 * WIDTH)
    left = max(0, min(WIDTH - width // 2, 3 * WIDTH - width))  # it looks at where tiles meet
    dialog.wait_picture(np.tile(tile, (3, 3, 1))[:, left : left + width])
    dialog.click("tiles-1")
    dialog.wait_picture(tile)
    dialog.drag(dialog.wait("preview").middle, 40, -24)
    dialog.wait_picture(render("type=perlin pan-x=-0.25 pan-y=0.25"))
    dialog.ok()
    assert (
        np.abs(dialog.gimp.pixels(layer) - np.roll(tile, (-24, 40), (0, 1)).astype(int)).max() <= 1
    )


def test_a_state_that_cannot_be_rendered_says_why(dialog):
    dialog.begin(base=GRAY)
    for recipe, words, cure in [
        ("black=0.8 white=0.2", "Black point", None),
        ("range=raw", "Raw values", None),
        ("output=normal", "Normal map", "New volume"),
    ]:
        with dialog.on_clipboard(recipe):
            dialog.click("paste")
            dialog.says(words)
        assert not dialog.wait("label/OK").sensitive
        if cure:
            dialog.choose("into", cure)
        else:
            dialog.click("undo")
        dialog.wait("label/OK", lambda ok: ok.sensitive)
        dialog.wait_text("message", "")
    dialog.cancel()


def test_bad_typing_and_pasting_lose_nothing(dialog, render):
    _, layer = dialog.begin("stretch=0.03125 frequency=6")
    dialog.type("frequency", "5000", then="alt+o")
    dialog.wait("message", lambda message: "5000" in message.text and "4096" in message.text)
    dialog.wait_text("frequency", "6")
    with dialog.on_clipboard("frequncy=<3"):
        dialog.click("paste")
        dialog.wait("message", lambda message: "frequncy" in message.text)
    dialog.tab("space")
    dialog.click("stretch")
    dialog.tab("noise")
    dialog.type("frequency", "40", then="alt+o")
    dialog.gimp.receive()
    assert (dialog.gimp.pixels(layer) == render("stretch=0.03125 frequency=40")).all()


def test_presets_are_saved_loaded_renamed_and_deleted(dialog, render, cli):
    folder = dialog.gimp.profile / "config/tilenoise/presets"
    folder.mkdir(parents=True)
    (folder / "broken.tilenoise").write_text("frequency=lots\n")
    title = "Rock & <b>roll / 2"
    dialog.begin("type=billow seed=9")

    dialog.click("save-preset")
    dialog.answer("Save Preset", title)
    dialog.says("preset=")
    (saved,) = set(folder.iterdir()) - {folder / "broken.tilenoise"}
    assert title in saved.read_text()
    listed = subprocess.check_output(
        [cli, "presets"], env={"XDG_CONFIG_HOME": folder.parent.parent}, text=True
    )
    assert saved.stem in listed
    dialog.cancel()

    dialog.begin()
    dialog.screen.keys("ctrl+f")
    dialog.screen.type("malach")
    dialog.wait_rows("presets", ["Malachite"])
    dialog.screen.keys("Return")
    dialog.wait_picture(render("preset=malachite"))
    assert not dialog.wait("delete-preset").sensitive
    dialog.type("search", "no such thing", then=None)
    dialog.wait("label/No preset matches.")
    dialog.screen.keys("ctrl+a", "BackSpace")
    dialog.choose("category", dialog.wait("category").choices[-1])
    dialog.wait_rows("presets", ["broken", title])
    dialog.pick("presets", "broken")
    dialog.wait("message", lambda message: "broken.tilenoise" in message.text)
    dialog.screen.keys("Right")
    dialog.wait_picture(render("type=billow seed=9"))
    dialog.click("rename-preset")
    dialog.answer("Rename Preset", "Foam")
    dialog.says("preset=foam")
    assert sorted(path.stem for path in folder.iterdir()) == ["broken", "foam"]
    dialog.click("delete-preset")
    dialog.answer("Delete Preset", then="alt+d")
    dialog.wait_gone("presets/Foam")
    assert [path.stem for path in folder.iterdir()] == ["broken"]
    dialog.cancel()
    shutil.rmtree(folder)


def test_a_seed_is_picked_from_the_strip(dialog, render):
    dialog.begin("seed=10 frequency=3")
    wanted = render("seed=13 frequency=3")[:, 32:-32].reshape(48, 2, 48, 2).mean((1, 3))

    def thumbnail_is_there():
        pixels = dialog.grab(dialog.wait("other-seed-2"))[..., 0]
        return least_difference(pixels, wanted) < 20

    wait_for(thumbnail_is_there, "the thumbnail")
    dialog.click("other-seed-2")
    dialog.wait_picture(render("seed=13 frequency=3"))
    dialog.cancel()


def test_a_layer_in_a_reopened_xcf_is_edited_again(dialog, render, tmp_path):
    gimp = dialog.gimp
    image, layer = gimp.new_image(WIDTH, HEIGHT)
    recipe = "type=ridged frequency=3 seed=77"
    gimp.call("plug-in-tilenoise", NONINTERACTIVE, image, layer, recipe)
    path = tmp_path / "noise.xcf"
    gimp.call("gimp-xcf-save", 0, image, layer, path, path)
    image = gimp.call("gimp-xcf-load", 0, path, path)
    (layer,) = gimp.layers(image)

    dialog.open(image, layer)
    dialog.wait_text("seed", "77")
    dialog.type("octaves", 2)
    dialog.ok()
    assert (gimp.pixels(layer) == render(recipe + " octaves=2")).all()


def test_last_values_survive_a_restart_and_repeat(dialog, running, start_gimp, render):
    first = dialog
    first.begin("type=billow")
    first.type("frequency", 3)
    first.ok()
    first.close()

    second = running[0] = start_gimp(like=first)
    image, layer = second.gimp.new_image(WIDTH, HEIGHT)
    second.open(image, layer)
    second.wait_text("type", "Billows")
    second.type("frequency", 20)
    second.cancel()
    second.gimp.call("plug-in-tilenoise", LAST_VALUES, image, layer, "")
    assert (second.gimp.pixels(layer) == render("type=billow frequency=3")).all()


def test_a_packs_channels_are_shown_and_overridden(dialog, render):
    _, layer = dialog.begin("output=rgba frequency=2")
    dialog.choose("channel", "Green channel")
    dialog.wait_text("frequency", "4")
    dialog.choose("type", "Billows")
    recipe = "frequency=2 green.type=billow output="
    dialog.wait_picture(render(recipe + "rgba")[..., 1:2])
    dialog.choose("show", "Density")
    dialog.wait_picture(render(recipe + "density"))
    dialog.ok()
    assert (dialog.gimp.pixels(layer) == render(recipe + "rgba")).all()


def test_a_gimp_gradient_becomes_the_stops(dialog, render):
    _, layer = dialog.begin("type=perlin")
    dialog.tab("color")
    dialog.tab("output")
    dialog.pick("gradients", "Cold Steel 2")
    dialog.wait_text("output", "Gradient colors")
    dialog.ok()
    expected = dialog.gimp_gradient("Cold Steel 2")[render("type=perlin")[..., 0]]
    assert np.abs(dialog.gimp.pixels(layer) - expected).mean() < 1


def test_the_light_is_dragged_without_panning(dialog):
    dialog.begin("type=perlin relief=0.2")
    dialog.click("actual-size")
    dialog.tab("output")
    assert not dialog.wait("relief").sensitive
    with dialog.changing_picture():
        dialog.choose("show", "Lit")
    assert dialog.wait("relief").sensitive
    preview = dialog.wait("preview")
    reach = min(preview.width, preview.height) // 4
    with dialog.changing_picture():
        dialog.drag((preview.middle[0] - reach, preview.middle[1] - reach), 2 * reach, 2 * reach)
    assert "pan" not in dialog.copy()
    dialog.cancel()


def test_a_volume_shows_its_size_and_its_slices(dialog, render):
    dialog.begin("output=density frequency=2")
    dialog.choose("into", "New volume")
    dialog.choose("quality", "Very high (256³)")
    dialog.choose("bits", "16-bit integer")
    dialog.wait("summary", lambda summary: "32.0" in summary.text and "MiB" in summary.text)
    dialog.type("volume-width", 16385)
    dialog.wait("message", lambda message: "16385 × 256 × 256" in message.text)
    assert not dialog.wait("label/OK").sensitive

    dialog.choose("quality", "Low (32³)")
    dialog.type("volume-depth", 5000, then="alt+o")
    dialog.wait("message", lambda message: "5000" in message.text and "2048" in message.text)
    dialog.wait_text("volume-depth", "32")
    dialog.choose("bits", "8-bit integer")
    slices = render("output=density frequency=2", 32, 32, 32)
    dialog.wait_picture(slices[0])
    dialog.click("play")
    dialog.wait("position", lambda position: position.text != "1 / 32")
    dialog.click("scrubber", button=JUMP)
    dialog.drag(dialog.wait("scrubber").middle, 1000, 0)
    dialog.wait_text("position", "32 / 32")
    dialog.wait_picture(slices[31])
    dialog.cancel()


def test_an_animation_starts_calm_and_stacks_have_three_dimensions(dialog):
    dialog.begin("frequency=16")
    dialog.tab("output")
    dialog.wait_text("dimensions", "2")
    dialog.choose("into", "New animation or flipbook")
    dialog.wait_text("dimensions", "3")
    dialog.wait_text("frequency-used", "16 × 10 × 2 cells")
    dialog.choose("into", "New volume")
    dialog.wait("frequency-used", lambda used: used.text.endswith("× 16 cells"))
    dialog.choose("into", "New layer")
    dialog.wait_text("dimensions", "2")
    dialog.cancel()


@pytest.mark.parametrize(
    ("into", "count"),
    [
        ("This layer or channel", 1),
        ("New layer", 2),
        ("New channel", 2),
        ("New material", 7),
        ("New volume", 3),
        ("New animation or flipbook", 3),
    ],
)
def test_copy_as_script_fu_does_what_ok_does(dialog, into, count):
    stops = ",".join(f"{i / 200}:#{i:02x}{200 - i:02x}80" for i in range(201))
    output = "gray" if into == "New channel" else "gradient"
    dialog.begin(f"output={output} gradient={stops}")
    dialog.choose("into", into)
    if into in ("New volume", "New animation or flipbook"):
        dialog.type("volume-depth" if into == "New volume" else "frames", 3)
    script = dialog.copy("copy-script")
    assert len(script) > 2 * 1023
    dialog.ok()
    by_ok = dialog.newest_image()
    assert len(by_ok) == count

    dialog.run_as_pasted(script, WIDTH, HEIGHT)
    assert dialog.newest_image() == by_ok


@pytest.mark.parametrize("state", ["rendering", "playing", "pop-ups"])
def test_closing_at_any_moment_is_clean(dialog, state):
    """The harness fails on any warning or sanitizer report from the plug-in."""
    image, layer = dialog.gimp.new_image(2048, 2048)
    dialog.open(image, layer, "dimensions=3" if state == "playing" else SLOW)
    if state == "playing":
        dialog.click("play")
    else:
        dialog.wait("busy")
    pop_ups = {
        "save-preset": "window/Save Preset",
        "label/Help": "window/Tileable Noise Help",
        "type": "menu",
    }
    for button, pop_up in pop_ups.items() if state == "pop-ups" else ():
        dialog.click(button)
        dialog.wait(pop_up)
        dialog.click_close_box()  # GTK ignores this while a question is open
        if pop_up == "menu":
            # GTK may take one quick release for the end of the click that opened the menu.
            if "menu" in dialog.widgets():
                dialog.click_close_box()
        else:
            dialog.focus(pop_up.removeprefix("window/"))
            dialog.screen.keys("Escape")
        dialog.wait_gone(pop_up)
        dialog.focus(dialog.title)
    dialog.click_close_box()
    dialog.cancelled()
    dialog.gimp.call("gimp-image-delete", image)
