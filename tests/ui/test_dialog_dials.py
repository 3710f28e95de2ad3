"""Dials and materials in the real dialog. Expected pictures come from the command line."""

import numpy as np
from driver import HEIGHT, WIDTH
from harness import wait_for
from PIL import Image

STONES = "[stones] combine=stones frequency=4 height=0..1 gradient=0:#404040,1:#c0c0c0"
RUST = "[rust] type=perlin gradient=0:#803010 opacity=0.8"


def hsv(pixels):
    """Degrees, and two shares."""
    planes = np.asarray(Image.fromarray(pixels.astype(np.uint8)).convert("HSV")) / 255
    return planes[..., 0] * 360, planes[..., 1], planes[..., 2]


def test_a_note_on_bricks_is_met_in_ten_actions(dialog, render):
    """Bigger bricks, yellower, less worn, whiter mortar."""
    _, layer = dialog.begin()
    with dialog.counting() as actions:
        dialog.pick("presets", "Old brick")
        dialog.slide("dial-brick-size", 0.78)
        dialog.click_along(dialog.reach("dial-brick-color-hue"), 48 / 360)
        dialog.click_along(dialog.reach("dial-brick-color-value"), 0.75)
        dialog.slide("dial-wear", 0.25)
        dialog.click_along(dialog.reach("dial-mortar-color-value"), 0.95)
    assert len(actions) <= 10, actions

    built, dials = dialog.copy(), dialog.pairs()
    dialog.ok()
    assert (dialog.gimp.pixels(layer) == render(built)).all()
    assert float(dials["dial:brick-size"]) > 0.7
    assert float(dials["dial:wear"]) < 0.3

    def red(recipe):
        hue, saturation, _ = hsv(render(recipe, 512, 512))
        return (((hue < 28) | (hue > 330)) & (saturation > 0.25)).mean()

    def mortar(recipe):
        mask = render(f"{recipe} output=pack pack=mortar:mask,0,0", 512, 512)[..., 0]
        return render(recipe, 512, 512)[mask == 255].mean()

    assert red("preset=old-brick") > 0.5
    assert red(built) == 0
    assert mortar(built) > mortar("preset=old-brick") + 25


def test_plaster_falls_from_brick_in_eight_actions(dialog, render):
    _, layer = dialog.begin()
    with dialog.counting() as actions:
        dialog.pick("presets", "Old brick")
        dialog.take_preset("add-material", "Add a Material", "Lime plaster")
        dialog.take_preset("grunge-wear-away", "Pick a Mask", "Chips")
    assert len(actions) <= 8, actions

    built = dialog.copy()
    wall = render(built, 256, 256)
    is_brick = (wall == render("preset=old-brick", 256, 256)).all(axis=2)
    assert 0.05 < is_brick.mean() < 0.5
    assert np.median(hsv(wall)[1][~is_brick]) < 0.25
    height = render(f"{built} output=height", 256, 256)[..., 0]
    assert height[~is_brick].mean() > height[is_brick].mean() + 20

    # It survives a saved preset, and copy and paste.
    dialog.click("save-preset")
    dialog.answer("Save Preset", "Fallen plaster")
    dialog.says("preset=")
    dialog.focus(dialog.title)
    for back in (lambda: dialog.pick("presets", "Fallen plaster"), lambda: dialog.click("paste")):
        dialog.click("label/Reset")
        dialog.wait_gone("show-dials")
        with dialog.on_clipboard(built):
            back()
            dialog.wait("dial-wear")
        assert dialog.copy() == built
    dialog.ok()
    (dialog.gimp.profile / "config/tilenoise/presets/fallen-plaster.tilenoise").unlink()
    assert (dialog.gimp.pixels(layer) == render(built)).all()


def test_a_material_is_one_row_that_rises_folds_and_moves(dialog, render):
    dialog.begin("preset=old-cobbles")
    dialog.click("add-layer")
    dialog.click("item/A Material…")
    dialog.take_preset(None, "Add a Material", "Wind ripples")
    dialog.wait_text("level", "1")
    assert dialog.rows("layers")[:2] == ["wind-ripples", "moss"]

    ground = render("preset=old-cobbles output=height")[..., 0] / 255
    sand = []
    for level in (0, 0.6, 1):
        dialog.type("level", level)
        sand.append(render(f"{dialog.copy()} output=pack pack=wind-ripples:mask,0,0")[..., 0] > 127)
    assert sand[0].mean() < 0.01
    assert sand[1][ground < 0.35].all()
    assert not sand[1][ground > 0.65].any()
    assert sand[2].all()

    ripples = render(f"{dialog.copy()} output=height")
    dialog.type("material-scale", 2)
    assert (render(f"{dialog.copy()} output=height") != ripples).mean() > 0.5
    assert dialog.wait("material-scale").text == "2"
    arrow = dialog.wait("layers").x + 44, dialog.wait("layers/wind-ripples").y
    dialog.click_at(*arrow)
    dialog.select_layer("wind-ripples/shell-grit")
    dialog.wait_text("frequency", "36")
    assert not dialog.wait("raise-layer").sensitive
    dialog.click_at(*arrow)
    dialog.wait_text("layer", "wind-ripples")

    dialog.click("duplicate-layer")
    dialog.take_preset("grunge-show-in", "Pick a Mask", "Chips")
    dialog.take_preset("grunge-show-in", "Pick a Mask", "Dust")
    wait_for(lambda: "layers/grunge-dust" in dialog.widgets(), "the mask's row")
    assert dialog.rows("layers")[:3] == ["wind-ripples-2", "grunge-dust", "wind-ripples"]
    dialog.click("delete-layer")
    dialog.wait_text("layer", "wind-ripples")
    dialog.click("lower-layer")
    wait_for(lambda: dialog.rows("layers")[:2] == ["moss", "wind-ripples"], "the move")
    dialog.wait_picture(render(dialog.copy()))
    dialog.cancel()


def test_controls_follow_dials_and_keep_their_links(dialog, render):
    recipe = f"{STONES} {RUST}"
    dialog.begin(recipe)
    dialog.select_layer("rust")
    dialog.tab("mask")
    dialog.menu("opacity-dial", "Follow a New Dial…")
    dialog.answer("New Dial", "Rust amount")
    dialog.wait_text("opacity-follows", "Follows “Rust amount”")
    dialog.focus(dialog.title)
    dialog.wait_picture(render(recipe))
    dialog.type("opacity", 0.6)
    dialog.type("opacity-at-1", 0.9)
    assert dialog.pairs()["rust.opacity"] == "rust-amount(0,0.6,0.9)"

    dialog.tab("noise")
    dialog.menu("frequency-dial", "Follow “Rust amount”")
    dialog.tab("color")
    dialog.type("tint", 120)
    wait_for(lambda: 90 < np.median(hsv(dialog.picture(WIDTH, HEIGHT))[0]) < 170, "green")
    dialog.click("tint-reset")
    dialog.menu("tint-dial", "Follow a New Dial…")
    dialog.answer("New Dial")
    dialog.wait_text("tint-follows", "Follows “Rust color”")
    dialog.focus(dialog.title)

    dialog.click("show-dials")
    dialog.type("dial-rust-amount", 1)
    dialog.wait_picture(render(f"{recipe} opacity=0.9 frequency=16"))
    dialog.type("dial-rust-amount", 7)
    dialog.says("7", "0 to 1")
    dialog.menu("dial-rust-amount-edit", "Remove, and Keep the Look")
    pairs = dialog.pairs()
    assert [pairs.get(key) for key in ("rust.opacity", "dial:rust-color")] == ["0.9", "#803010"]
    dialog.screen.keys("ctrl+5")
    dialog.menu("tint-dial", "Stop Following")
    dialog.wait_gone("show-dials")
    dialog.cancel()


def test_the_list_holds_256_layers(dialog):
    layers = " ".join(f"[n{i}] type=none height={i / 512}" for i in range(255))
    dialog.begin(f"{layers} [top] type=perlin gradient=0:#000,1:#fff")
    dialog.wait("layers/n0")
    dialog.choose("layer", "top")
    dialog.wait("layers/top", lambda row: row.active)
    with dialog.changing_picture():
        dialog.slide("frequency", 0.8)
    dialog.click("duplicate-layer")
    dialog.says("256")
    dialog.cancel()
