"""Each view of the preview, in the real dialog. Expected pictures come from the command line."""

import numpy as np
from driver import HEIGHT, WIDTH
from harness import wait_for

FLOOR = "[floor] type=billow variation=0 height=0..1 gradient=0:#333,1:#aaa roughness=0.3..0.9"
PAINT = "[paint] type=perlin variation=0 mask=-floor gradient=0:#20c020 metallic=1 glow=0.2"
RECIPE = f"relief=0.02 {FLOOR} {PAINT}"


def show(dialog, label):
    with dialog.changing_picture():
        dialog.choose("show", label)
    return dialog.picture()


def drag(dialog, dx, dy, start=None):
    with dialog.changing_picture():
        dialog.drag(start or dialog.wait("preview").middle, dx, dy)
    return dialog.picture()


def check_maps_layers_and_masks(dialog, render):
    for label in ("Roughness", "Metallic", "Emission", "Height", "Color"):
        dialog.choose("show", label)
        dialog.wait_picture(render(f"{RECIPE} output={label.lower()}"))

    dialog.choose("show", "Layer alone")
    values = [render(f"type={kind}") for kind in ("billow", "perlin")]
    masks = [np.full_like(values[0], 255), render("type=billow invert=true")]

    def masks_of_what_is_shown():
        seen = dialog.picture(WIDTH, HEIGHT)
        return [mask for value, mask in zip(values, masks, strict=True) if (seen == value).all()]

    [mask] = wait_for(masks_of_what_is_shown, "the selected layer", 30)
    dialog.choose("show", "Mask alone")
    dialog.wait_picture(mask)
    show(dialog, "Mask on the material")
    tinted = dialog.picture(WIDTH, HEIGHT)[mask[..., 0] > 230]
    assert np.median(tinted[:, 0] - tinted[:, 1]) > 30


def check_solids(dialog):
    sphere = show(dialog, "Sphere")
    assert not dialog.wait("actual-size").sensitive
    green = sphere[..., 1] > sphere[..., 0] + 20
    across, down = np.ptp(np.nonzero(green), axis=1)
    assert abs(across - down) < 0.05 * across
    assert 0.85 * min(green.shape) < across < min(green.shape)

    turned = drag(dialog, 80, 30)
    assert (turned[:8, :8] == sphere[:8, :8]).all()
    preview = dialog.wait("preview")
    reach = min(preview.width, preview.height) // 4
    sun = (preview.middle[0] - reach, preview.middle[1] - reach)
    relit = drag(dialog, 2 * reach, 0, sun)
    middle = preview.width // 2
    assert turned[:, :middle].mean() > turned[:, middle:].mean()
    assert relit[:, :middle].mean() < relit[:, middle:].mean()
    dialog.screen.xdotool("mousemove", *preview.middle, "click", "--repeat", 2, "--delay", 20, 1)
    dialog.wait_picture(sphere)

    def has_sky(picture):
        return np.ptp(picture[2, :, 1]) < 12

    assert has_sky(show(dialog, "Plane"))
    assert not has_sky(drag(dialog, 0, reach))
    with dialog.changing_picture():
        dialog.click("tiles-3")


def test_a_layered_material_in_every_view(dialog, render):
    dialog.begin(RECIPE)
    assert "Cloud" not in dialog.wait("show").choices
    check_maps_layers_and_masks(dialog, render)
    check_solids(dialog)
    assert "pan-" not in dialog.copy()
    dialog.cancel()


def test_a_cloud_is_turned_and_its_coverage_set(dialog):
    dialog.begin("preset=cloud-shape")
    assert "coverage" not in dialog.widgets()
    recipe = dialog.copy()

    def cloudy(picture):
        return ((picture[..., 0] > picture[..., 2] - 25) & (picture[..., 2] > 140)).mean()

    usual = cloudy(show(dialog, "Cloud"))
    assert "scrubber" not in dialog.widgets()
    drag(dialog, 100, 0)
    shares = []
    for key, percent in (("End", "100 %"), ("Home", "0 %")):
        dialog.click("coverage", button=2)
        dialog.wait("coverage", lambda slider: slider.focus)
        dialog.screen.keys(key)
        dialog.wait_text("coverage-percent", percent)
        shares.append(cloudy(dialog.picture()))
    assert shares[0] > usual > 0.05
    assert shares[1] == 0
    assert dialog.copy() == recipe
    dialog.cancel()
