"""Shapes and holes in the real dialog's preview."""

import numpy as np
import pytest
from driver import HEIGHT, WIDTH
from harness import wait_for


def test_a_shape_and_a_ramp_are_placed_by_dragging(dialog, render):
    dialog.begin("type=shape stamp=box stamp-size=0.2 stamp-length=0.4 bevel=0")
    x, y = dialog.wait("preview").middle

    def box():
        """Its middle from the picture's, and its width and height, in pixels."""
        rows, columns = np.nonzero(render(dialog.copy())[..., 0] > 127)
        middle = columns.mean() - WIDTH / 2, rows.mean() - HEIGHT / 2
        return np.array([*middle, np.ptp(columns) + 1, np.ptp(rows) + 1])

    assert np.abs(box() - [0, 0, 64, 32]).max() < 2
    dialog.drag((x - 10, y + 5), 20, 8)
    assert np.abs(box() - [20, 8, 64, 32]).max() < 2
    dialog.drag((x + 52, y + 8), -32, -24)  # the round grip, to straight above the middle
    assert np.abs(box() - [20, 8, 32, 48]).max() < 3
    dialog.drag((x + 4, y + 8), 8, 0)  # the square one
    assert np.abs(box() - [20, 8, 16, 48]).max() < 3
    dialog.drag((x + 20, y - 16), 20, 4)  # its top leans to the right
    rows, columns = np.nonzero(render(dialog.copy())[..., 0] > 127)
    assert np.corrcoef(rows, columns)[0, 1] < -0.5
    dialog.cancel()

    dialog.begin("type=ramp")
    x, y = dialog.wait("preview").middle
    dialog.drag((x, y + HEIGHT // 2), 40, -HEIGHT // 2)
    row = render(dialog.copy())[0, :, 0]
    assert (row[:38] == 0).all()
    assert (row[122:] == 255).all()
    assert abs(int(row[100]) - 192) < 8
    dialog.cancel()


def test_holes_show_in_the_lit_views(dialog):
    dialog.begin("[wire] type=waves profile=square frequency=6 gradient=0:#ff0000 alpha=0..1")

    def red():
        pixels = dialog.picture(96, 96)
        return (pixels[..., 0] > pixels[..., 1] + 60).mean()

    for view in ("Lit", "Sphere", "Plane"):
        dialog.choose("show", view)
        wait_for(lambda: 0.2 < red() < 0.8, f"holes in the view {view}")
    dialog.tab("surface")
    dialog.click("alpha")
    wait_for(lambda: red() > 0.98, "no holes")
    dialog.cancel()


def test_an_animation_with_holes_has_alpha(dialog, render):
    fire = "[fire] type=perlin frequency-z=2 scroll-y=-1 gradient=0:#ff0000,1:#ffff00 alpha=0..1"
    dialog.begin(fire)
    dialog.choose("into", "New animation or flipbook")
    for name, value in (("animation-width", 32), ("animation-height", 32), ("frames", 2)):
        dialog.type(name, value)
    dialog.ok()
    frames = {pixels for _, pixels in dialog.newest_image()}
    wanted = render(f"{fire} output=pack pack=color,opacity", 32, 32, 2)
    assert np.ptp(wanted[..., 3]) > 100
    assert frames == {frame.tobytes() for frame in wanted}


@pytest.mark.release
def test_fire_that_rises_is_made_with_the_mouse_alone(dialog):
    dialog.begin()
    with dialog.counting():
        dialog.choose_by_mouse("into", "New animation or flipbook")
        dialog.choose_by_mouse("type", "Clouds (Perlin)")
        dialog.tab("space")
        dialog.slide_to("stretch", 2)
        dialog.slide_to("scroll-y", -1)
        dialog.tab("layers")
        dialog.menu("add-layer", "Plain noise")
        dialog.tab("noise")
        dialog.choose_by_mouse("type", "Ramp")
        dialog.tab("surface")
        dialog.slide_to("height-from", -1)
        dialog.slide_to("height-to", 0.5)
        dialog.menu("add-layer", "Plain noise")
        dialog.tab("shape")
        dialog.choose_by_mouse("source", "Height beneath")
        dialog.tab("color")
        dialog.choose_by_mouse("color-blend", "Normal")
        dialog.pick("gradients", "Incandescent")
        dialog.tab("surface")
        dialog.click("alpha")
        dialog.slide_to("alpha-from", 0)
    dialog.ok()
    frames = [
        np.frombuffer(pixels, np.uint8).reshape(HEIGHT, WIDTH, 4).astype(int)
        for _, pixels in dialog.newest_image()
    ]
    first, second = (frame[..., 3] for frame in frames[:2])
    assert first[2:12].mean() < 10
    assert first[-12:-2].mean() > 150
    assert frames[0][-12:, :, 0].mean() > frames[0][-12:, :, 2].mean() + 50

    def mismatch(rows):
        flames = [alpha - alpha.mean(axis=1, keepdims=True) for alpha in (first, second)]
        return np.abs(np.roll(flames[0], rows, axis=0) - flames[1])[40:76].mean()

    step = HEIGHT // len(frames)
    assert mismatch(-step) < min(mismatch(0), mismatch(step))
