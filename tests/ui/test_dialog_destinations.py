"""Where the dialog renders, what it says about that, and the dialogs that export."""

import struct
import subprocess

import numpy as np
from driver import HEIGHT, WIDTH
from harness import LAST_VALUES, NONINTERACTIVE
from PIL import Image

MATERIAL = "[stones] combine=stones height=0..1 roughness=0.2..0.9 gradient=0:#402000,1:#c0c0c0"


def test_a_material_is_updated_in_place_by_ok_or_by_script_and_exported(dialog, render, tmp_path):
    gimp = dialog.gimp
    image, layer = gimp.new_image(WIDTH, HEIGHT)
    first = f"{MATERIAL} [extra] type=perlin height=0..0.2"
    group = gimp.call("plug-in-tilenoise-material", NONINTERACTIVE, image, layer, first)
    maps = gimp.children(group)
    dialog.open(image, group)
    dialog.wait_text("into", "This material (update it)")
    assert "in place" in dialog.wait("summary").text
    dialog.select_layer("extra")
    dialog.click("delete-layer")
    dialog.type("seed", 5)
    script = dialog.copy("copy-script")
    dialog.ok()
    assert (gimp.layers(image), gimp.children(group)) == ([layer, group], maps)
    by_ok = dialog.newest_image()
    gimp.call("plug-in-tilenoise-update", NONINTERACTIVE, image, group, f"preset=none {first}")
    assert dialog.newest_image() != by_ok
    gimp.call("gimp-image-set-active-layer", image, group)
    dialog.run_script(script)
    assert dialog.newest_image() == by_ok

    def export():
        dialog.start("Export Material", "plug-in-tilenoise-export-material", image, group, "", "")
        dialog.type("name", tmp_path / "wall")
        dialog.choose("target", next(c for c in dialog.wait("target").choices if "Unreal" in c))
        dialog.click("label/Export")

    export()
    gimp.receive()
    orm = np.asarray(Image.open(tmp_path / "wall_orm.png"))
    assert (orm[..., 1:2] == render(f"{MATERIAL} seed=5 output=roughness")).all()
    written = (tmp_path / "wall_orm.png").stat().st_mtime_ns
    export()
    dialog.answer("Replace File", then="Escape")
    dialog.wait_gone("window/Replace File")
    dialog.cancel()
    assert (tmp_path / "wall_orm.png").stat().st_mtime_ns == written


def test_the_recipe_is_exported_at_another_size_with_nothing_rendered(dialog, cli, tmp_path):
    gimp = dialog.gimp
    image, layer = dialog.begin(MATERIAL)
    dialog.click("export")
    dialog.focus("Export Material")
    dialog.type("name", tmp_path / "wall")
    dialog.type("width", 2 * WIDTH)
    dialog.wait_text("height", str(2 * HEIGHT))
    dialog.wait("outcome", lambda text: "wall_normal.png" in text.text and "Displace" in text.text)
    dialog.click("label/Export")
    dialog.says("written")
    dialog.focus(dialog.title)
    dialog.cancel()
    assert gimp.layers(image) == [layer]
    assert (gimp.pixels(layer) == 255).all()
    size = f"{2 * WIDTH}x{2 * HEIGHT}"
    command = [cli, "material", *MATERIAL.split(), "--size", size, "-o", tmp_path / "cli"]
    subprocess.run(command, check=True)
    for name in ("basecolor", "normal", "height"):
        ours, theirs = (Image.open(tmp_path / f"{stem}_{name}.png") for stem in ("wall", "cli"))
        assert np.array_equal(ours, theirs)


def test_an_animation_has_its_own_size_and_is_updated_and_exported(dialog, render, tmp_path):
    gimp = dialog.gimp
    image, layer = dialog.begin("type=perlin")
    dialog.choose("into", "New animation or flipbook")
    dialog.wait_text("animation-width", str(WIDTH))
    for name, value in [("animation-width", 32), ("animation-height", 16), ("frames", 4)]:
        dialog.type(name, value)
    dialog.type("frame-rate", 69)
    dialog.says("GIF", "69")
    dialog.type("frame-rate", 68)
    dialog.wait_text("message", "")
    dialog.ok()
    stack = gimp.images()[0]
    frames = gimp.layers(stack)
    assert np.array_equal(gimp.pixels_of(frames), render("type=perlin frequency-z=2", 32, 16, 4))
    gimp.call("plug-in-tilenoise", LAST_VALUES, image, layer, "")
    assert gimp.recipe(gimp.layers(gimp.images()[0])[0]) == gimp.recipe(frames[0])

    # The animation's calm depth frequency is its own, and no volume inherits it.
    dialog.open(image, layer)
    dialog.choose("into", "New volume")
    assert "frequency-z" not in dialog.pairs()
    dialog.click("label/Reset")
    dialog.choose("into", "New layer")
    dialog.ok()

    dialog.open(stack, frames[-1])
    dialog.wait_text("into", "This animation (update it)")
    dialog.type("seed", 3)
    dialog.ok()
    assert gimp.layers(stack) == frames
    wanted = render("type=perlin frequency-z=2 seed=3", 32, 16, 4)
    assert np.array_equal(gimp.pixels_of(frames), wanted)

    title = "Export Layers as Volume or Flipbook"
    dialog.start(title, "plug-in-tilenoise-export", stack, frames[0], "", "")
    dialog.type("name", tmp_path / "fog.png")
    assert not dialog.wait("mipmaps").sensitive
    dialog.choose("format", next(c for c in dialog.wait("format").choices if "KTX2" in c))
    dialog.click("mipmaps")
    dialog.type("name", tmp_path / "fog")  # a bare name keeps the format
    dialog.click("label/Export")
    gimp.receive()
    header = struct.unpack_from("<8I", (tmp_path / "fog.ktx2").read_bytes(), 12)
    assert (header[1], header[2:5], header[7]) == (1, (32, 16, 4), 6)  # 8 bits, as the stack has


def test_a_mask_gets_the_height_of_a_colored_recipe(dialog, render):
    gimp = dialog.gimp
    image, layer = gimp.new_image(WIDTH, HEIGHT)
    dialog.open(image, layer, "preset=lava")
    dialog.choose("into", "New material")
    dialog.ok()

    mask = gimp.add_mask(layer)
    dialog.open(image, mask)
    dialog.wait_text("into", "This mask")
    dialog.says("gets the height")
    dialog.ok()
    assert (gimp.pixels(mask) == render("preset=lava output=gray")).all()

    gimp.call("gimp-image-select-rectangle", image, 2, 0, 0, 5, 5)
    gimp.call("gimp-drawable-edit-fill", mask, 2)
    gimp.call("gimp-selection-none", image)
    painted = gimp.pixels(mask)
    dialog.open(image, mask)
    dialog.ok()
    assert (gimp.pixels(mask) == painted).all()


def test_the_dialog_warns_of_surprises_and_leads_to_tiles(dialog):
    dialog.begin("type=perlin-worley combine=custom c2=-1")
    dialog.says("flat")
    assert dialog.wait("label/OK").sensitive
    dialog.click("label/Reset")
    dialog.wait_text("message", "")

    dialog.tab("shape")
    dialog.choose("points", "Bricks")
    dialog.says("hexagons")
    dialog.click("cure")
    dialog.wait("bond")
    assert dialog.pairs()["type"] == "tiles"

    dialog.click("undo")
    dialog.choose("points", "Honeycomb")
    dialog.choose("into", "New animation or flipbook")
    dialog.says("held still")
    dialog.tab("space")
    dialog.wait("still", lambda still: still.active)
    dialog.click("still")
    assert dialog.pairs()["still"] == "false"
    dialog.type("angle", 30)
    dialog.wait("angle-used", lambda used: used.text.startswith("Rounded to"))
    dialog.cancel()
