"""The filters against SciPy's on the wrapped picture, and against their own formulas."""

import numpy as np
import pytest
from scipy import ndimage

SIZES = [(256, 256), (384, 160), (150, 333)]
PAINT = "output=height [paint] type=input height=0..1"


def blobs(width, height, share=0.3):
    """Black and white shapes that wrap, with a thin line and a single pixel of each color."""
    noise = np.random.default_rng(width).normal(size=(height, width))
    smooth = ndimage.gaussian_filter(noise, width / 14, mode="wrap")
    shapes = smooth > np.quantile(smooth, 1 - share)
    for color, depth in (True, smooth), (False, -smooth):
        shapes[np.unravel_index(depth.argmin(), depth.shape)] = color
    shapes[height // 3, : width // 4] ^= True
    return shapes


def signed_distance(shapes):
    """To the outline, which runs between the pixels. It is positive inside."""
    height, width = shapes.shape
    tiled = np.tile(shapes, (3, 3))
    inside, outside = map(ndimage.distance_transform_edt, (tiled, ~tiled))
    return np.where(tiled, inside - 0.5, 0.5 - outside)[height : 2 * height, width : 2 * width]


def spacing(reach, width):
    """The most that a filter's own samples lie apart, in pixels."""
    return max(1, reach * width / 20)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize(("blur", "stretch"), [(0.004, 1), (0.02, 3), (0.06, 0.25), (0.25, 1)])
def test_blur(draw, size, blur, stretch):
    paint = blobs(*size).astype(float)
    found = draw(f"{PAINT} blur={blur} blur-stretch={stretch}", *size, paint=paint)
    deviations = np.array([stretch, 1]) * blur * size[0]
    wanted = ndimage.gaussian_filter(paint, deviations, mode="wrap")
    assert np.abs(found - wanted).max() < 0.01
    assert np.abs(found - wanted).mean() < 0.001


def test_a_wide_blur_of_a_picture_that_does_not_tile(draw):
    recipe = "tile=false output=height [a] type=perlin frequency=3 height=0..1 blur=0.1"
    large, small = draw(recipe, 1024, 512), draw(recipe, 128, 64)
    assert np.abs(large.reshape(64, 8, 128, 8).mean(axis=(1, 3)) - small).max() < 0.01


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("grow", [0.01, -0.01, 0.07, -0.05, 0.25])
def test_grow(draw, size, grow):
    shapes = blobs(*size)
    if grow > 0.1:
        shapes = np.zeros_like(shapes)
        shapes[5, 7] = shapes[40:60, 90:100] = True
    found = draw(f"{PAINT} grow={grow}", *size, paint=shapes.astype(float))
    depth = signed_distance(shapes) + grow * size[0]
    slack = 0.5 + 0.75 * spacing(abs(grow), size[0])
    assert (depth > slack).any()
    assert (depth < -slack).any()
    assert found[depth > slack].min() == 1
    assert found[depth < -slack].max() == 0


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("chamfer", [0.02, 0.08, 0.25])
def test_chamfer(draw, size, chamfer):
    shapes = blobs(*size, share=0.8)
    found = draw(f"{PAINT} chamfer={chamfer}", *size, paint=shapes.astype(float))
    reach = chamfer * size[0]
    errors = np.abs(found - np.clip(signed_distance(shapes) / reach, 0, 1)) * reach
    assert errors.max() < 1.2 * spacing(chamfer, size[0])
    assert errors.mean() < 0.25 * spacing(chamfer, size[0])


@pytest.mark.parametrize("size", [256, 1024])
def test_a_smooth_outline_gives_a_smooth_chamfer(draw, size):
    y, x = np.mgrid[:size, :size] + 0.5 - size / 2
    depth = 0.4 * size - np.hypot(x, y)
    found = draw(f"{PAINT} chamfer=0.2", size, size, paint=np.clip(depth + 0.5, 0, 1))
    slope = np.hypot(*np.gradient(found * 0.2 * size))
    errors = np.abs(slope[(depth > 0.03 * size) & (depth < 0.18 * size)] - 1)
    assert errors.max() < 0.05
    assert errors.mean() < 0.005


def drip_by_brute_force(paint, lengths):
    """Each pixel fades down its column, round the tile, by the lengths that it meets."""
    under_black = 1 / (np.e**3 - 1)
    kept = np.exp(-3 / np.maximum(lengths, 1e-9))
    stains, result = paint, paint
    for _ in range(int(lengths.max()) + 1):
        stains = (np.roll(stains, 1, axis=0) + under_black) * kept - under_black
        result = np.maximum(result, stains)
    return result


@pytest.mark.parametrize("size", [(256, 100), (300, 400), (1024, 512)])
def test_drip(draw, size):
    width, height = size
    paint = np.zeros((height, width))
    paint[height - 12 : height - 4, 20:120] = 1
    paint[30, 150:200] = 0.6
    streaks = np.tile(np.linspace(0.3, 1, width), (height, 1))
    recipe = f"[streaks] type=input {PAINT} drip=0.2 drip-by=streaks"
    found = draw(recipe, *size, paint=paint, streaks=streaks)
    wanted = drip_by_brute_force(paint, 0.2 * width * streaks)
    # At the largest size, the filter's own rows are 4 pixels high. The top of a stain may be soft
    # over one of them, and its fade may be out by half of one.
    row = 4 if width > 512 else 0
    above = ndimage.maximum_filter1d(paint, 1 + 4 * row, axis=0) > paint
    assert np.abs(found - wanted)[~above].max() < 0.01 + row / 2 * 3 / (0.2 * width * 0.3)
    assert found[5, 100] > 0.2
    assert found[wanted == 0].mean() < 0.001


def test_slope_blur_chips_edges_and_nothing_else(draw):
    blocks = (
        "[guide] type=perlin frequency=9 gain=0.47 "
        "[blocks] type=tiles frequency=2 bevel=0.01 height=0..1"
    )
    plain = draw(f"{blocks} output=height", 512, 512)
    chipped = draw(f"{blocks} slope-blur=0.026 slope-blur-by=guide output=height", 512, 512)
    depth = signed_distance(plain > 0.99)
    assert (chipped <= plain).all()
    assert np.array_equal(chipped[depth > 2 * 0.026 * 512 + 2], plain[depth > 2 * 0.026 * 512 + 2])
    bitten = (plain - chipped)[(depth > 3) & (depth < 5)] > 0.1
    assert 0.15 < bitten.mean() < 0.6


@pytest.mark.parametrize(
    "keys",
    [
        "grow=0.03",
        "chamfer=0.1",
        "slope-blur=0.04 slope-blur-by=guide",
        "drip=0.15 drip-by=guide",
        "blur=0.03",
    ],
)
def test_filters_are_the_same_at_every_size(draw, keys):
    recipe = (
        "output=height [guide] type=perlin frequency=5 octaves=2 "
        "[spots] type=perlin frequency=3 octaves=1 "
        f"black=0.5 white=0.6 [filtered] source=spots height=0..1 {keys}"
    )
    small, large = draw(recipe, 400, 240), draw(recipe, 1600, 960)
    effect = np.abs(small - draw(recipe.removesuffix(keys), 400, 240)).mean()
    assert effect > 0.005
    assert np.abs(small - large.reshape(240, 4, 400, 4).mean(axis=(1, 3))).mean() < 0.2 * effect


def test_filters_come_before_the_tone(draw):
    paint = blobs(96, 64).astype(float)
    blurred = draw(f"{PAINT} blur=0.03", 96, 64, paint=paint)
    toned = draw(f"{PAINT} blur=0.03 black=0.25 white=0.75 invert=true", 96, 64, paint=paint)
    assert np.abs(toned - (1 - np.clip((blurred - 0.25) * 2, 0, 1))).max() < 1e-6


@pytest.mark.parametrize(
    "moved",
    [
        "source=clouds",
        "[moved/clouds] type=perlin frequency=4 octaves=2 variation=5 height=0..1 "
        "[moved] variation=0",
    ],
)
def test_warp_by_moves_a_source_and_a_group_as_it_moves_a_noise(draw, moved):
    clouds = "type=perlin frequency=4 octaves=2 variation=5"
    below = f"output=height [push] frequency=3 [clouds] {clouds}"
    warp = "warp-by=push warp-x=0.3 warp-y=-0.2 height=0..1"
    wanted = draw(f"{below} [moved] {clouds} {warp}", 300, 200)
    assert np.abs(draw(f"{below} [moved] {moved} {warp}", 300, 200) - wanted).max() < 0.004


def test_version_2_keeps_its_source_in_place(draw):
    recipe = "output=height [a] [b] source=a height=0..1"
    warped = draw(f"version=2 {recipe} warp-by=a warp-x=0.2", 40, 30)
    assert np.array_equal(warped, draw(recipe, 40, 30))
