"""The materials that every engine draws, on a plane 2 wide, and what is measured in its pictures.

A picture is linear RGB, 48 pixels a side, with the top row first.
"""

import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from readers import output_of

SIDE = 48
ODD_NAME = 'größe "#1" 50%'
COLORS = "type=perlin frequency=3 octaves=1 gradient=0:#204080,1:#f0c040 relief=0"
BUMP = "frequency=1 jitter=0 invert=true relief=0.4 gradient=0:#ccc"
# These glow red, and stand before green.
GRILLE = "[a] type=waves profile=square frequency=1 gradient=0:#f00 glow=1 alpha=0..1 relief=0"
GLASS = "[a] type=none gradient=0:#f00 glow=1 alpha=0.4"


def export(cli, recipe, target, path):
    """Returns the depth that the command tells."""
    told = output_of(cli, "material", recipe, "--size=48x48", "--target", target, "-o", path)
    return float(re.match(rb"Displace by (\S+)", told)[1])


def manual_blocks(page, language):
    text = (Path(__file__).parents[2] / "docs" / page).read_text("utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, re.S)


def upper_over_lower(picture):
    return picture[6:20, 16:32].mean() / picture[28:42, 16:32].mean()


def assert_only_this_way_round(picture, expected, tolerance):
    assert abs(picture - expected).mean() < tolerance
    for turned in (expected[::-1], expected[:, ::-1], expected.swapaxes(0, 1)):
        assert abs(picture - turned).mean() > 2 * tolerance


def outline_height(picture):
    """Of a dark shape against a white sky, where it is tallest, in widths of the plane."""
    return np.sum(picture[..., 0] < 0.5, axis=0).max() / SIDE


def assert_is_cut_out(picture, base_color):
    with Image.open(base_color) as image:
        alpha = np.asarray(image)[..., 3]
    assert 0.4 < np.mean(alpha == 0) < 0.6
    assert np.median(picture[alpha == 0], axis=0) == pytest.approx((0, 1, 0), abs=0.05)
    assert np.median(picture[alpha == 255], axis=0) == pytest.approx((1, 0, 0), abs=0.1)


def assert_is_blended(picture):
    """Some renderers blend sRGB numbers, and some light."""
    assert 0.1 < picture[..., 0].mean() < picture[..., 1].mean() < 0.7
