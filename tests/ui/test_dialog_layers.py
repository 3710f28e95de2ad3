"""Building a material in the real dialog. Expected pictures come from the command line."""

import numpy as np
from artist import BLACK, empty_layer, fill
from driver import HEIGHT, WIDTH
from harness import wait_for
from PIL import Image

STONES = "[stones] combine=stones frequency=4 height=0..1 gradient=0:#404040,1:#c0c0c0"
RUST = "[rust] type=perlin mask=-stones gradient=0:#803010 roughness=0.9"


def test_layers_are_added_arranged_hidden_and_viewed(dialog, render):
    _, layer = dialog.begin(f"{STONES} {RUST}")
    dialog.wait_rows("layers", ["rust", "stones"])
    dialog.wait_picture(render(f"{STONES} {RUST}"))
    assert dialog.wait("layers/stones").active

    # The settings follow the selection, and change that layer alone.
    dialog.select_layer("rust")
    dialog.wait_text("type", "Clouds (Perlin)")
    dialog.type("frequency", 3, then=None)
    dialog.select_layer("stones")
    dialog.wait_text("frequency", "4")
    dialog.select_layer("rust")
    recipe = f"{STONES} {RUST} frequency=3"
    dialog.wait_picture(render(recipe))
    dialog.click("view-mask")
    wait_for(lambda: np.ptp(dialog.picture(WIDTH, HEIGHT), axis=2).max() == 0, "a gray mask")
    mask = 255 - render(f"{STONES} output=height")
    assert np.abs(dialog.picture(WIDTH, HEIGHT) - mask).max() <= 1
    dialog.click("view-all")

    eye = dialog.wait("layers").x + 12, dialog.wait("layers/rust").y
    dialog.click_at(*eye)
    dialog.wait_picture(render(STONES))
    dialog.click("undo")
    dialog.wait_picture(render(recipe))

    # What would break the mask is refused, with both names.
    dialog.click("lower-layer")
    dialog.says("rust", "stones")
    dialog.choose("layer", "stones")
    dialog.wait_text("frequency", "4")
    dialog.click("delete-layer")
    dialog.says("rust", "stones")

    dialog.click("rename-layer")
    dialog.answer("Rename Layer", "rust")
    dialog.wait("refusal", lambda refusal: "rust" in refusal.text)
    dialog.answer("Rename Layer", "Big Stones")
    dialog.wait_rows("layers", ["rust", "big-stones"])
    dialog.wait_picture(render(recipe))

    dialog.menu("add-layer", "Dust")
    dialog.wait_rows("layers", ["dust", "rust", "big-stones"])
    dialog.click("duplicate-layer")
    dialog.wait_rows("layers", ["dust-2", "dust", "rust", "big-stones"])
    dialog.drag_row("layers/dust-2", dialog.wait("layers/big-stones").y)
    dialog.wait_rows("layers", ["dust", "rust", "dust-2", "big-stones"])
    dialog.screen.keys("ctrl+Up")
    dialog.wait_rows("layers", ["dust", "dust-2", "rust", "big-stones"])
    dialog.screen.keys("Delete")
    dialog.wait_rows("layers", ["dust", "rust", "big-stones"])

    built = dialog.copy()
    dialog.ok()
    assert (dialog.gimp.pixels(layer) == render(built)).all()
    assert (render(built) != render(recipe)).any()


def test_a_plain_noise_has_a_simple_window_until_it_gains_a_layer(dialog, render):
    dialog.begin("combine=stones")
    assert {"tab-mask", "tab-surface", "layer", "layers"}.isdisjoint(dialog.widgets())
    dialog.tab("layers")
    for name in ("stones", "chips"):
        dialog.click("rename-layer")
        dialog.answer("Rename Layer", name)
        dialog.wait_text("layer", name)
        dialog.wait_gone("window/Rename Layer")
        dialog.menu("add-layer", "Plain noise")
        dialog.wait_text("layer", "noise")
    chips, noise = (
        render(f"{dialog.copy()} [view] source={name} gradient=0:#000,1:#fff")
        for name in ("chips", "noise")
    )
    assert (chips != noise).mean() > 0.9

    dialog.menu("add-layer", "Moss")
    dialog.select_layer("moss")
    dialog.wait_text("layer", "moss")
    dialog.wait("tab-mask")
    green = render(dialog.copy()).astype(int)
    assert (green[..., 1] > green[..., 2] + 20).mean() > 0.02
    dialog.wait_picture(green)

    dialog.type("frequency", 50)
    dialog.says("color alone")
    dialog.click("cure")
    dialog.wait_text("into", "New material")
    dialog.cancel()


def test_signals_spans_and_packs_are_picked(dialog, render):
    dialog.begin(f"{STONES} [top] type=perlin gradient=0:#ff0000 [last] type=billow")
    dialog.select_layer("top")
    dialog.tab("mask")
    choices = dialog.wait("mask").choices
    assert not [choice for choice in choices if "last" in choice]
    assert len([choice for choice in choices if "stones" in choice]) == 6
    dialog.choose("mask", next(c for c in choices if "stones" in c and "mortar" in c.lower()))
    dialog.click("mask-invert")
    dialog.choose("mask-2", next(choice for choice in choices if "crests" in choice.lower()))
    dialog.wait("mask-3")

    dialog.tab("color")
    assert dialog.wait("color-by").text.startswith("This layer")
    dialog.tab("surface")
    dialog.click("roughness")
    dialog.type("roughness-from", "0,25")
    dialog.type("roughness-to", 7)
    dialog.says("Roughness", "7")
    dialog.click("metallic")
    dialog.type("metallic-to", 0.5)  # its ends were equal, so they are chained
    dialog.tab("output")
    dialog.choose("output", next(c for c in dialog.wait("output").choices if "ack" in c))
    dialog.choose("pack-4", "Roughness")
    dialog.click("pack-4-invert")
    dialog.choose("pack", "top: where it acts")
    dialog.click("pack-2-invert")

    pairs = dialog.pairs()
    assert pairs["top.mask"] == "-stones:mortar*crests"
    assert (pairs["top.roughness"], pairs["top.metallic"]) == ("0.25..0.8", "0.5")
    assert pairs["pack"] == "top:mask,-roughness,metallic,-roughness"
    dialog.cancel()


def test_a_warp_shows_as_soon_as_its_signal_is_picked(dialog, render):
    stripes = f"{STONES} [top] type=waves gradient=0:#000000,1:#ffffff"
    dialog.begin(stripes)
    dialog.select_layer("top")
    dialog.tab("shape")
    dialog.choose("warp-by", next(c for c in dialog.wait("warp-by").choices if "stones" in c))
    dialog.wait_picture(render(f"{stripes} warp-by=stones warp-x=0.05 warp-y=0.05"))
    dialog.click("undo")
    dialog.wait_picture(render(stripes))
    assert "top.warp-x" not in dialog.pairs()
    dialog.cancel()


def test_stops_and_knots_are_added_dragged_and_removed(dialog, render):
    dialog.begin("type=perlin")

    def at(pad, x, y=0.5):
        """A point of an editor, within its margin of 7 pixels."""
        return pad.x + 7 + round(x * (pad.width - 14)), pad.y + 7 + round(y * (pad.height - 14))

    def points(key):
        return [point.split(":") for point in dialog.pairs()[key].split(",")]

    dialog.tab("color")
    bar = dialog.reach("gradient")
    dialog.drag(at(bar, 0.5), at(bar, 0.25)[0] - at(bar, 0.5)[0], 0)
    position, color = points("gradient")[1]
    assert abs(float(position) - 0.25) < 0.01
    assert abs(int(color[1:3], 16) - 128) <= 1  # the color of where it was added
    dialog.type("stop-position", 75)
    dialog.screen.keys(*["Tab"] * 8)  # through GIMP's gradients, which picks none of them

    dialog.click("stop-color")
    dialog.focus("Color of the Stop")
    dialog.type("GimpColorHexEntry", "ff8000", then="Return")
    dialog.screen.keys("alt+o")
    dialog.wait_gone("window/Color of the Stop")
    dialog.focus(dialog.title)
    colored = "type=perlin output=gradient gradient="
    dialog.wait_picture(render(colored + "0:#000,0.75:#ff8000,1:#fff"))
    dialog.click("reverse-stops")
    dialog.wait_picture(render(colored + "0:#fff,0.25:#ff8000,1:#000"))
    dialog.drag(at(bar, 0), 0, 200)
    colored += "0.25:#ff8000,1:#000"
    dialog.wait_picture(render(colored))

    dialog.tab("tone")
    pad = dialog.reach("curve")
    dialog.drag(at(pad, 0.5), 0, at(pad, 0.5, 0.2)[1] - at(pad, 0.5)[1])
    knots = points("curve")
    assert np.abs(np.array(knots, float) - [[0, 0], [0.5, 0.8], [1, 1]]).max() < 0.02
    dialog.wait_picture(render(f"{colored} curve={','.join(map(':'.join, knots))}"))
    dialog.wait_text("point-output", knots[1][1])
    dialog.type("point-input", 0.25)
    dialog.type("point-output", "0,625")
    assert points("curve")[1] == ["0.25", "0.625"]
    dialog.click("undo")
    dialog.click("undo")
    assert points("curve") == knots
    dialog.click_at(*at(pad, 0.5, 0.2), button=3)
    assert len(points("curve")) == 2
    dialog.click("undo")
    assert points("curve") == knots
    dialog.click("undo")  # adding and dragging were one step
    assert "curve" not in dialog.pairs()
    dialog.cancel()


def test_a_mask_is_painted_on_a_new_channel_or_picked_from_the_image(dialog, render, tmp_path):
    gimp = dialog.gimp
    image, layer = gimp.new_image(WIDTH, HEIGHT)
    logo = gimp.add_channel(image, WIDTH, HEIGHT, "My logo")
    gimp.call("gimp-image-select-rectangle", image, 2, 0, 0, WIDTH // 2, HEIGHT)
    gimp.call("gimp-drawable-edit-fill", logo, 2)
    gimp.call("gimp-selection-none", image)
    Image.fromarray(gimp.pixels(logo)[..., 0]).save(tmp_path / "logo.png")
    painted = f"--input my-logo={tmp_path / 'logo.png'}"

    dialog.begin(f"{STONES} {RUST}", on=(image, layer))
    dialog.select_layer("rust")
    dialog.tab("mask")
    dialog.menu("paint-mask", "On a New Channel")
    dialog.stop_painting("rust-mask")
    dialog.wait_rows("layers", ["rust", "rust-mask", "stones"])
    dialog.wait_picture(render(STONES))  # nothing is painted yet

    dialog.click("undo")
    dialog.menu("paint-mask", "My logo")
    steered = "mask=-stones*my-logo mask-high=0.25"
    masked = render(f"{STONES} [my-logo] type=input {RUST} {steered} {painted}")
    dialog.wait_picture(masked)
    assert (masked[:, : WIDTH // 2] == [0x80, 0x30, 0x10]).all(axis=-1).mean() > 0.3
    assert (masked[:, WIDTH // 2 :] == render(STONES)[:, WIDTH // 2 :]).all()

    dialog.click("undo")
    dialog.menu("add-layer", "Painted by hand", "My logo")
    built = render(f"{dialog.copy()} {painted}")
    dialog.ok()
    assert (gimp.pixels(layer) == built).all()
    assert gimp.call("gimp-image-get-active-drawable", image) == logo  # for the next stroke
    assert (built != render(f"{STONES} {RUST}")).any(axis=(0, 2))[2 : WIDTH // 2 - 2].all()
    channels = gimp.call("gimp-image-get-channels", image)[1]
    assert {gimp.call("gimp-item-get-name", item) for item in channels} == {"My logo", "rust-mask"}


def test_black_lettering_of_any_name_is_picked_by_its_shape(dialog):
    gimp = dialog.gimp
    image, layer = gimp.new_image(WIDTH, HEIGHT)
    gimp.add_channel(image, WIDTH, HEIGHT, "A.D. 79")
    letters = empty_layer(gimp, image, "A.D. 79", (20, 10))
    gimp.call("gimp-layer-set-offsets", letters, 30, 5)
    fill(gimp, letters, (30, 5, 10, 10), BLACK)
    dialog.begin(
        "[ground] gradient=0:#000000 [ink] type=none gradient=0:#ff0000", on=(image, layer)
    )
    dialog.select_layer("ink")
    dialog.tab("mask")
    dialog.menu("paint-mask", "On a New Channel")
    dialog.stop_painting("ink-mask")
    dialog.cancel()
    assert len(gimp.call("gimp-image-get-channels", image)[1]) == 1, "the unused channel is gone"

    dialog.begin(
        "[ground] gradient=0:#000000 [ink] type=none gradient=0:#ff0000", on=(image, layer)
    )
    dialog.select_layer("ink")
    dialog.tab("mask")
    dialog.menu("paint-mask", "A.D. 79 (layer)")
    dialog.says("A.D. 79", "shape")
    dialog.ok()
    wanted = np.zeros((HEIGHT, WIDTH, 3))
    wanted[5:15, 30:40, 0] = 255
    assert (gimp.pixels(layer) == wanted).all()

    # Another image lacks that layer, so the last recipe would not render there.
    dialog.open(*gimp.new_image(WIDTH, HEIGHT))
    assert "input" not in dialog.copy()
    dialog.ok()


def test_a_painted_helper_layer_steers_those_that_read_it(dialog, render):
    steered = f"{STONES} [decay] type=perlin {RUST} mask=decay"
    dialog.begin(steered)
    dialog.wait_picture(render(steered))
    dialog.select_layer("decay")
    dialog.tab("mask")
    dialog.menu("paint-mask", "On a New Channel")
    dialog.stop_painting("decay-mask")
    dialog.wait_picture(render(STONES))  # nothing is painted yet
    dialog.ok()


def test_the_tint_of_a_new_channel_goes_with_ok_and_returns_when_it_is_picked(dialog):
    gimp = dialog.gimp
    image, layer = gimp.new_image(WIDTH, HEIGHT)
    own = gimp.add_channel(image, WIDTH, HEIGHT, "Mine")
    gimp.call("gimp-item-set-visible", own, 1)

    def paint_on(channel):
        dialog.begin(f"{STONES} {RUST}", on=(image, layer))
        dialog.select_layer("rust")
        dialog.tab("mask")
        dialog.menu("paint-mask", channel)
        dialog.stop_painting("rust-mask")
        dialog.wait_rows("layers", ["rust", "rust-mask", "stones"])

    paint_on("On a New Channel")
    dialog.ok()
    (new,) = set(gimp.call("gimp-image-get-channels", image)[1]) - {own}
    assert not gimp.call("gimp-item-get-visible", new)
    assert gimp.call("gimp-item-get-visible", own)
    paint_on("rust-mask")
    dialog.cancel()
    assert gimp.call("gimp-item-get-visible", new)
