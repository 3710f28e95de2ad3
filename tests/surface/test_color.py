"""Tints and dither."""

import numpy as np
import pytest

TO_CONES = np.array(
    [
        [0.4122214708, 0.5363325363, 0.0514459929],
        [0.2119034982, 0.6806995451, 0.1073969566],
        [0.0883024619, 0.2817188376, 0.6299787005],
    ]
)
TO_LAB = np.array(
    [
        [0.2104542553, 0.7936177850, -0.0040720468],
        [1.9779984951, -2.4285922050, 0.4505937099],
        [0.0259040371, 0.7827717662, -0.8086757660],
    ]
)


def oklch(rgb):
    if isinstance(rgb, str):
        rgb = np.array(list(bytes.fromhex(rgb[1:]))) / 255
    linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    lightness, a, b = TO_LAB @ np.cbrt(TO_CONES @ linear)
    return lightness, np.hypot(a, b), np.arctan2(b, a)


@pytest.mark.parametrize("stop", ["#935139", "#5a3a32", "#ab7655"])
@pytest.mark.parametrize("to", ["#b09040", "#48708a", "#603828"])
def test_a_tint_turns_the_hue_and_scales_the_rest(draw, stop, to):
    found = oklch(draw(f"[a] gradient=0:{stop} tint=#935139..{to}", 2, 2)[0, 0])
    own, start, end = oklch(stop), oklch("#935139"), oklch(to)
    assert found[:2] == pytest.approx([own[i] * end[i] / start[i] for i in (0, 1)], abs=0.003)
    assert np.cos(found[2] - (own[2] + end[2] - start[2])) > np.cos(np.radians(3))


def test_a_tint_from_gray_gives_that_color(draw):
    found = draw("[a] gradient=0:#808080 tint=#808080..#3060a0", 2, 2, bits=8)
    assert (found == [0x30, 0x60, 0xA0]).all()


def test_a_groups_tint_leaves_its_shading_alone(draw):
    group = "[g] {} [g/a] gradient=0:#935139 {} [g/b] gradient=0:#666,1:#999 color-blend=overlay"
    tint = "tint=#935139..#b09040"
    assert np.array_equal(draw(group.format(tint, ""), 9, 9), draw(group.format("", tint), 9, 9))


@pytest.mark.parametrize("output", ["output=normal", "output=pack pack=-normal:r,normal:g,1"])
def test_dither_leaves_a_flat_normal_flat(draw, output):
    assert (draw(f"type=none {output} dither=true", 64, 64, bits=8) == [128, 128, 255]).all()


def test_a_tint_from_nearly_gray_gives_no_other_hue(draw):
    for stop in ("#857f78", "#787f88"):
        found = oklch(draw(f"[a] gradient=0:{stop} tint=#7f8083..#c9a24a", 2, 2)[0, 0])
        assert np.cos(found[2] - oklch("#c9a24a")[2]) > np.cos(np.radians(10))
