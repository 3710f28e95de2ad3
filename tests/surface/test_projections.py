"""Projections: blurs on a globe against a Gaussian over true distances, and the polar rim."""

import numpy as np
import pytest

WIDTH, HEIGHT = 256, 128
GLOBE = "projection=sphere relief=0.02 [land] type=perlin frequency=14 octaves=1 height=0..1"
LATITUDES = (np.arange(HEIGHT) + 0.5) / HEIGHT * np.pi


def blurred(height, row, column, deviation):
    """The equator is 1 long."""
    down, across = np.meshgrid(LATITUDES, np.arange(WIDTH) / WIDTH * 2 * np.pi, indexing="ij")
    cosines = np.cos(down) * np.cos(down[row, 0]) + np.sin(down) * np.sin(down[row, 0]) * np.cos(
        across - across[0, column]
    )
    distances = np.arccos(np.clip(cosines, -1, 1)) / (2 * np.pi)
    weights = np.exp(-((distances / deviation) ** 2) / 2) * np.sin(down)
    return (weights * height).sum() / weights.sum()


@pytest.mark.parametrize("row", [0, 3, 8, 20, 64, 110, 127])
def test_crests_and_hollows_have_one_reach(draw, row):
    height = draw(f"{GLOBE} output=height", WIDTH, HEIGHT)
    signals = (
        "[up] source=crests reach=0.02 [down] source=hollows reach=0.02 output=pack pack=up,down,0"
    )
    found = draw(f"{GLOBE} {signals}", WIDTH, HEIGHT)
    columns = np.arange(0, WIDTH, 8)
    wanted = [height[row, x] - blurred(height, row, x, 0.02) for x in columns]
    rise = (found[row, columns, 0] - found[row, columns, 1]) / 3
    assert np.abs(rise - wanted).max() < 0.02


def test_occlusion_is_as_smooth_at_a_pole_as_elsewhere(draw):
    occlusion = draw(f"{GLOBE} relief=0.2 output=occlusion", 2048, 1024)
    steepest = np.abs(np.diff(occlusion[400:600], axis=0)).max()
    # The first and the last row are each a circle one pixel wide.
    assert np.ptp(occlusion[0]) < steepest
    assert np.ptp(occlusion[-1]) < steepest


def test_a_polar_ramp_ends_at_its_rim(draw):
    y, x = np.mgrid[:40, :90] + 0.5
    wanted = np.minimum(np.hypot(x - 45, y - 20) / 20, 1)
    assert np.abs(draw("projection=polar type=ramp", 90, 40) - wanted).max() < 0.002
