"""The dialog as a window: what Escape keeps, the mouse wheel, and HiDPI screens."""

import numpy as np
import pytest
from driver import HEIGHT, WIDTH, assert_fits_a_laptop, least_difference
from harness import wait_for
from PIL import ImageGrab
from screen import Screen


def test_a_recipe_that_was_escaped_from_is_offered_back(dialog, render):
    image, layer = dialog.begin("type=billow")
    assert "restore-recipe" not in dialog.widgets()
    dialog.type("frequency", 3)
    dialog.tab("layers")
    dialog.menu("add-layer", "Moss")
    built = dialog.copy()
    dialog.screen.keys("Escape")
    dialog.cancelled()

    dialog.open(image, layer, "type=waves", after_cancel=True)
    dialog.wait("restore-recipe")
    assert_fits_a_laptop(dialog.wait(f"window/{dialog.title}"))
    dialog.cancel()  # with no change, so the offer stands

    dialog.open(image, layer, "type=waves", after_cancel=True)
    dialog.click("restore-recipe")
    dialog.wait_gone("restore-recipe")
    dialog.choose("into", "This layer or channel")
    assert dialog.copy() == built
    dialog.ok()
    assert (dialog.gimp.pixels(layer) == render(built)).all()

    dialog.open(image, layer, "type=waves", after_cancel=True)
    assert "restore-recipe" not in dialog.widgets()
    dialog.cancel()


def test_the_wheel_scrolls_the_page_and_changes_only_a_focused_number(dialog):
    dialog.begin("[a] type=perlin [b] combine=stones warp-by=a warp-x=0.1 height=0..1")
    recipe = dialog.copy()

    def wheel(name):
        dialog.screen.xdotool("mousemove", *dialog.reach(name).middle, "click", "--repeat", 2, 5)

    for name in ("type", "frequency", "frequency-slider", "into", "show", "layer"):
        wheel(name)
    dialog.tab("shape")
    dialog.choose("into", "New volume")  # which leaves the page too short for its rows
    before = dialog.wait("points").y
    wheel("points")
    dialog.wait("points", lambda moved: moved.y < before)
    assert dialog.copy() == recipe
    assert [dialog.wait(name).text for name in ("show", "layer")] == ["Result", "b"]

    dialog.tab("noise")
    dialog.type("frequency", 20, then="shift+Tab")
    dialog.wait("frequency-slider", lambda slider: slider.focus)
    wheel("frequency-slider")
    dialog.wait("frequency", lambda spin: spin.text != "20")
    dialog.cancel()


@pytest.mark.gimp3
def test_on_a_hidpi_screen_ok_is_in_reach_and_pictures_are_sharp(dialog, start_gimp, render):
    recipe = "frequency=40 seed=10"
    with Screen("2560x1600") as screen:
        large = start_gimp({"GDK_SCALE": "2"}, like=dialog, on=screen)
        (dialog.gimp.profile / "tilenoiserc").unlink(missing_ok=True)
        large.open(*large.gimp.new_image(WIDTH, HEIGHT), recipe)
        ok = large.wait("label/OK")
        assert 2 * (ok.x + ok.width) < 2560
        assert 2 * (ok.y + ok.height) < 1600

        def device_pixels(name):
            widget = large.wait(name)
            box = (widget.x, widget.y, widget.x + widget.width, widget.y + widget.height)
            shot = ImageGrab.grab([2 * n for n in box], xdisplay=screen.environment["DISPLAY"])
            return np.asarray(shot.convert("L")).astype(int)

        def click(name):
            large.click_at(*(2 * n for n in large.wait(name).middle))

        def preview_is(wanted):
            pixels = device_pixels("preview")
            top, left = (pixels.shape[0] - HEIGHT) // 2, (pixels.shape[1] - WIDTH) // 2
            # The probe rounds the window's place to two device pixels.
            middle = pixels[top - 1 : top + HEIGHT + 1, left - 1 : left + WIDTH + 1]
            return least_difference(middle, wanted[..., 0]) == 0

        def thumbnail_is_sharp():
            wanted = render("frequency=40 seed=11")[:, 32:-32, 0]
            return least_difference(device_pixels("other-seed-0"), wanted) < 2

        wait_for(thumbnail_is_sharp, "a thumbnail in device pixels", 30)
        click("actual-size")
        wait_for(lambda: preview_is(render(recipe)), "a preview in device pixels", 30)
        large.drag([2 * n for n in large.wait("preview").middle], 40, 0)
        wait_for(lambda: preview_is(render(f"{recipe} pan-x=-0.25")), "the pan", 30)
        large.close()
