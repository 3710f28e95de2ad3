"""The artist's own pictures: their colors, copies, stamps, photographs and 8-bit heights."""

import csv
import io
import subprocess

import numpy as np
import pytest
from PIL import Image
from scipy import ndimage

OWN = "color-by=self:color"
WITH_ALPHA = "output=pack pack=color,opacity"
START_GRAY = 0.5


@pytest.fixture
def show(cli, tmp_path):
    """A recipe's floats. Its layers read the pictures, as `picture=p`."""

    def show(recipe, size, *pictures, options=(), status=0):
        width, height = size if isinstance(size, tuple) else (size, size)
        command = [cli, "render", recipe, "-s", f"{width}x{height}", "--bits=32", *options]
        for number, picture in enumerate(pictures):
            Image.fromarray(picture).save(tmp_path / f"{number}.png", compress_level=0)
            command += ["--input", f"p={tmp_path}/{number}.png"]
        result = subprocess.run([*command, "-o", "-"], capture_output=True, check=False)
        assert result.returncode == status, result.stderr
        if status:
            return result.stderr.decode()
        return (
            np.frombuffer(result.stdout, "<f4").reshape(height, width, -1).squeeze().astype(float)
        )

    return show


def to_bytes(values):
    return np.round(np.clip(values, 0, 1) * 255).astype(np.uint8)


def random_picture(height, width, channels=3):
    return np.random.default_rng(height).integers(1, 256, (height, width, channels), np.uint8)


def waves(shape, sigma, seed=0):
    """Smooth noise that tiles, with a deviation of 1."""
    noise = np.random.default_rng(seed).normal(size=shape)
    noise = ndimage.gaussian_filter(noise, sigma, mode="wrap")
    return noise / noise.std()


def leaf(width, height, color, ground=(0, 0, 0)):
    """A lopsided blot that fills its picture, and whose color runs along it."""
    y, x = np.mgrid[-1 : 1 : height * 1j, -1 : 1 : width * 1j]
    inside = (x**2 + y**2 < 1.02) & ~((x > 0.2) & (y < -0.2))
    rgb = np.array(color) * (0.8 + 0.2 * x[..., None])
    return np.dstack([np.where(inside[..., None], rgb, ground), 255 * inside]).astype(np.uint8)


def test_a_picture_at_its_own_size_is_unchanged(show):
    picture = random_picture(70, 90, 4)
    recipe = f"{WITH_ALPHA} [p] type=input {OWN} picture-channel=alpha alpha=0..1"
    assert np.array_equal(to_bytes(show(recipe, (90, 70), picture)), picture)


def test_a_stamp_at_its_own_size_is_unchanged(show):
    # At an alpha of 1 in 255, a color has 8 bits once it is premultiplied, and may be off by one.
    picture = np.maximum(random_picture(64, 64, 4), 2)
    recipe = f"{WITH_ALPHA} [p] type=shape stamp=picture stamp-size=0.5 {OWN} alpha=0..1"
    found = to_bytes(show(recipe, 128, picture))
    assert np.array_equal(found[32:96, 32:96], picture)
    found[32:96, 32:96] = 0
    assert not found[..., 3].any()


def test_a_picture_covers_what_is_beneath_by_its_alpha(show):
    picture = random_picture(20, 30, 4)
    share = picture[..., 3:] / 255 * 0.6
    found = show(f"[a] gradient=0:#f00 [p] type=input {OWN} opacity=0.6", (30, 20), picture)
    assert found == pytest.approx(
        picture[..., :3] / 255 * share + np.array([1, 0, 0]) * (1 - share), abs=1e-4
    )


def test_tints_move_a_picture_as_they_move_a_gradient(show):
    colors = [(147, 81, 57), (40, 90, 30), (200, 190, 170), (9, 9, 9)]
    recipe = "[g] tint=#808080..#708090 [g/p] type=input {} tint=#935139..#807040"
    picture = np.array([colors], np.uint8)
    found = show(recipe.format(OWN), (4, 1), picture)
    for color, tinted in zip(colors, found, strict=True):
        stop = show(recipe.format(f"gradient=0:#{bytes(color).hex()}"), (4, 1), picture)[0]
        assert tinted == pytest.approx(stop, abs=1.5 / 255)


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("picture-repeat=2", lambda tiled: tiled),
        ("picture-repeat=1 scale=2", lambda tiled: tiled),
        ("picture-repeat=2 shift-x=0.125", lambda tiled: np.roll(tiled, 10, 1)),
        ("picture-repeat=2 angle=90", np.rot90),
        ("picture-repeat=2 angle=180", lambda tiled: np.rot90(tiled, 2)),
    ],
)
def test_copies_keep_their_proportions(show, keys, expected):
    picture = random_picture(20, 40)
    found = show(f"[p] type=input {OWN} {keys}", 80, picture)
    assert np.array_equal(to_bytes(found), expected(np.tile(picture, (4, 2, 1))))


def test_with_no_copies_a_picture_stays_where_it_lies(show):
    picture = random_picture(20, 40)
    found = show(f"scale=2 pan-x=0.3 [p] type=input {OWN} angle=40", (40, 20), picture)
    assert np.array_equal(to_bytes(found), picture)


@pytest.mark.parametrize("angle", [10, 37, 45, -120])
@pytest.mark.parametrize("size", [(96, 96), (128, 64)])
def test_turned_copies_tile(show, angle, size):
    picture = to_bytes(0.5 + 0.15 * waves((40, 60), 3))
    recipe = f"output=height [p] type=input height=0..1 picture-repeat=3 angle={angle}"
    still, panned = (show(f"pan-x={pan} pan-y={pan} {recipe}", size, picture) for pan in (0, 0.5))
    assert still.std() > 0.1
    assert np.roll(panned, (size[1] // 2, size[0] // 2), (0, 1)) == pytest.approx(still, abs=1e-4)


def test_many_copies_of_fine_stripes_are_gray(show):
    stripes = np.tile(np.array([0, 255], np.uint8), (512, 256))
    found = show(f"[p] type=input {OWN} picture-repeat=7", 50, stripes)
    assert found == pytest.approx(0.5, abs=0.01)


def points_of(cli, recipe, size):
    table = subprocess.check_output([cli, "points", recipe, "-s", f"{size}x{size}"], text=True)
    return list(csv.DictReader(io.StringIO(table)))


def brute_force_stamp(picture, size, middle, side, angle, samples=6):
    """One stamp on the tile, premultiplied: the mean of many point samples in each pixel."""
    at = (np.arange(size * samples) + 0.5) / (size * samples)
    dx, dy = np.meshgrid((at - middle[0] + 0.5) % 1 - 0.5, (at - middle[1] + 0.5) % 1 - 0.5)
    cosine, sine = np.cos(np.radians(angle)), np.sin(np.radians(angle))
    per_tile = max(picture.shape[:2]) / side
    column = np.floor((dx * cosine - dy * sine) * per_tile + picture.shape[1] / 2).astype(int)
    row = np.floor((dx * sine + dy * cosine) * per_tile + picture.shape[0] / 2).astype(int)
    padded = np.pad(picture / 255, ((1, 1), (1, 1), (0, 0)))
    padded[..., :3] *= padded[..., 3:]
    fine = padded[np.clip(row + 1, 0, len(padded) - 1), np.clip(column + 1, 0, padded.shape[1] - 1)]
    return fine.reshape(size, samples, size, samples, 4).mean((1, 3))


@pytest.mark.parametrize(("side", "angle"), [(40, 0), (160, 30), (500, -100)])
def test_stamps_equal_brute_force(cli, show, side, angle):
    size, picture = 96, leaf(side, side * 3 // 5, (230, 140, 40))
    scatter = f"type=scatter frequency=3 jitter=1 stamp-size=1.3 stamp-angle={angle} seed=4"
    stamps = [
        brute_force_stamp(picture, size, (float(at["x"]) / 3, float(at["y"]) / 3), 1.3 / 3, angle)
        for at in points_of(cli, scatter, size)
    ]
    # The higher stamp lies on top, and each shows its own height somewhere.
    scatter += " stamp=picture picture=p height-variation=1"
    heights = show(scatter, size, picture)
    alone = [ndimage.binary_erosion(stamp[..., 3] == 1, iterations=2) for stamp in stamps]
    levels = [heights[inside].min() for inside in alone]
    expected = np.full((size, size, 3), START_GRAY)
    for number in np.argsort(levels):
        expected = stamps[number][..., :3] + expected * (1 - stamps[number][..., 3:])
    found = show(f"{scatter} {OWN} output=color", size, picture)
    assert (sum(stamp[..., 3] for stamp in stamps) > 1.9).mean() > 0.05
    # The two differ only in the shape of their filter, and so only along edges.
    assert np.abs(found - expected).mean() < 0.006
    assert np.abs(found - expected).max() < 0.16
    flat = np.all(
        [
            ndimage.maximum_filter(s[..., 3], 5, mode="wrap")
            == ndimage.minimum_filter(s[..., 3], 5, mode="wrap")
            for s in stamps
        ],
        axis=0,
    )
    assert np.abs(found - expected)[flat].max() < 0.006


@pytest.mark.parametrize("pixels", [1.3, 3, 4.6, 11])
def test_small_stamps_do_not_shimmer(show, pixels):
    checks = np.indices((200, 200)).sum(0) // 3 % 2
    picture = np.dstack([np.full((200, 200, 3), 255), 255 * checks]).astype(np.uint8)
    recipe = f"type=shape stamp=picture picture=p angle=20 stamp-size={pixels / 32}"
    sums = [
        show(f"{recipe} pan-x={pan / 32} pan-y={pan / 50}", 32, picture).sum()
        for pan in (0, 0.25, 0.5, 0.75)
    ]
    assert sums == pytest.approx([pixels**2 / 2] * 4, rel=0.06)


@pytest.mark.parametrize("size", [0.1, 1.2, 4])
def test_stamps_have_no_dark_fringe(show, size):
    picture = leaf(24, 16, (0, 0, 0))
    picture[picture[..., 3] > 0] = 255
    stamps = f"[p] type=scatter frequency=3 stamp=picture stamp-size={size} angle-variation=1 {OWN}"
    assert show(f"[a] gradient=0:#fff {stamps}", 96, picture).min() > 0.999
    cut_out = show(f"{WITH_ALPHA} {stamps} alpha=0..1", 96, picture)
    assert cut_out[cut_out[..., 3] > 0.001][:, :3].min() > 0.99


def test_variants_are_all_used_and_keep_their_sizes(show):
    red, blue = (np.zeros((60, 60, 4), np.uint8) for _ in range(2))
    red[:20, :20], blue[15:55, 20:60] = (255, 0, 0, 255), (0, 0, 255, 255)
    recipe = (
        "[a] gradient=0:#000 [p] type=scatter frequency=16 jitter=0 stamp=picture stamp-size=0.5"
    )
    found = show(f"{recipe} {OWN}", 256, red, np.zeros((9, 9, 4), np.uint8), blue)
    cells = found.reshape(16, 16, 16, 16, 3).sum((1, 3)).reshape(-1, 3)
    is_red = cells[:, 0] > 1
    assert 0.4 < is_red.mean() < 0.6
    assert cells[is_red] == pytest.approx(np.tile([16, 0, 0], (is_red.sum(), 1)), rel=0.06)
    assert cells[~is_red] == pytest.approx(np.tile([0, 0, 64], ((~is_red).sum(), 1)), rel=0.06)


def test_a_stamps_id_is_that_of_the_color_on_top(show):
    pictures = [np.full((30, 30, 3), color, np.uint8) for color in ((255, 0, 0), (0, 0, 255))]
    recipe = f"type=scatter stamp=picture picture=p stamp-size=1.6 angle-variation=1 {OWN}"
    ids, color = (
        show(f"{recipe} output={output}", 128, *pictures) for output in ("cell-id", "color")
    )
    inner = ndimage.maximum_filter(ids, 5) == ndimage.minimum_filter(ids, 5)
    assert len(np.unique(ids[inner])) > 8
    assert all(
        color[inner & (ids == one)].std(0).max() < 0.01 for one in np.unique(ids[inner]) if one
    )


@pytest.mark.parametrize(
    "keys", ["frequency=5", "frequency=60 points=poisson octaves=2 warp=0.4 stamp-bend=0.5"]
)
def test_stamps_tile_with_the_same_bits_on_any_cpu(show, keys):
    picture = leaf(50, 30, (230, 140, 40))
    picture[..., 3] //= 2
    recipe = f"[p] type=scatter {keys} stamp=picture stamp-size=2.5 angle-variation=1"
    recipe += f" {OWN} tint=#a60..#6a0"
    found = show(recipe, (128, 64), picture)
    assert np.array_equal(found, show(recipe, (128, 64), picture, options=["--simd=generic"]))
    panned = show(f"pan-x=0.25 pan-y=0.5 {recipe}", (128, 64), picture)
    assert np.roll(panned, (32, 32), (0, 1)) == pytest.approx(found, abs=2e-3)


@pytest.mark.parametrize(
    ("recipe", "count", "message"),
    [
        ("[p] type=scatter stamp=picture height=0..1", 1, '"p" is empty'),
        ("[p] type=scatter stamp=picture height=0..1", 65, "64 pictures at most"),
        (f"[a] {OWN}", 0, "needs a layer that shows a picture"),
        ("[p] type=input mask=self:color", 1, "Only color-by=self:color"),
        ("[p] type=input [q] gradient=0:#000 color-by=p:color", 1, "Only color-by=self:color"),
    ],
)
def test_refusals(show, recipe, count, message):
    assert message in show(recipe, 8, *[np.zeros((4, 4, 4), np.uint8)] * count, status=2)


def unevenly_lit(albedo):
    y, x = np.mgrid[-1 : 1 : albedo.shape[0] * 1j, -1 : 1 : albedo.shape[1] * 1j]
    light = (1 + 0.3 * x + 0.15 * y) * (1 - 0.15 * (x**2 + y**2))
    return to_bytes(
        albedo[..., None]
        * light[..., None]
        * np.dstack([1 + 0.06 * x, 0.9 + 0 * x, 0.8 - 0.05 * x])
    )


def test_a_photograph_loses_its_seams_and_its_lighting(show):
    albedo = (0.5 + 0.06 * waves((600, 600), 1) + 0.03 * waves((600, 600), 4, 1))[:400, :400]
    photograph = unevenly_lit(albedo)
    found = show(f"[p] type=input {OWN} seamless=true", 360, photograph)
    for axis in (0, 1):
        # No row or column, the last included, differs from the next much more than the others do.
        steps = np.abs(found - np.roll(found, 1, axis)).mean((1 - axis, 2))
        assert steps.max() < 1.25 * np.median(steps)
        # Mixing two unrelated strips would leave a band with less contrast.
        contrast = ndimage.uniform_filter1d(found[..., 1].std(1 - axis), 9, mode="wrap")
        assert contrast.min() > 0.85 * np.median(contrast)
    blocks = found.reshape(4, 90, 4, 90, 3).mean((1, 3))
    assert blocks == pytest.approx(
        np.broadcast_to(photograph.mean((0, 1)) / 255, blocks.shape), rel=0.035
    )
    # A part that was copied or mirrored would match another.
    gray = found[..., 1] - ndimage.gaussian_filter(found[..., 1], 2, mode="wrap")
    spectrum = np.fft.fft2(gray / np.sqrt((gray**2).sum()))
    shifted = np.fft.fftshift(np.fft.ifft2(spectrum * spectrum.conj()).real)
    shifted[170:191, 170:191] = 0
    assert shifted.max() < 0.05
    for mirrored in (gray[::-1], gray[:, ::-1]):
        assert np.fft.ifft2(spectrum * np.fft.fft2(mirrored).conj()).real.max() < 0.06 * np.sqrt(
            (gray**2).sum()
        )


def test_a_photograph_of_a_pattern_keeps_its_rhythm(show):
    y, x = np.indices((300, 420))
    albedo = 0.5 + 0.15 * np.sin(x * 2 * np.pi / 47) + 0.15 * np.sin(y * 2 * np.pi / 29)
    found = show(
        f"[p] type=input {OWN} seamless=true", 256, unevenly_lit(albedo + 0.02 * waves(x.shape, 1))
    )
    for axis in (0, 1):
        power = np.abs(np.fft.rfft(found[..., 1].mean(axis)))[1:] ** 2
        assert power.max() > 0.98 * power.sum()


@pytest.mark.parametrize("shape", [(1, 1), (3, 500), (20, 20), (49, 21)])
def test_any_picture_can_be_made_seamless(show, shape):
    picture = np.pad(np.full((*shape, 4), (51, 102, 204, 255), np.uint8), ((3, 0), (5, 2), (0, 0)))
    found = show(f"[p] type=input {OWN} seamless=true", 16, picture)
    assert (to_bytes(found) == (51, 102, 204)).all()


def angles_between(one, other):
    one, other = (2 * each - 1 for each in (one, other))
    return np.degrees(
        np.arctan2(np.linalg.norm(np.cross(one, other), axis=-1), (one * other).sum(-1))
    )


@pytest.mark.parametrize("size", [256, 700])
def test_an_8_bit_height_has_the_normals_of_a_16_bit_one(show, size):
    height = np.clip(0.5 + 0.1 * waves((256, 256), 24), 0.01, 0.99)
    deep = np.round(height * 65535).astype(np.uint16)
    recipe = "type=input picture=p relief=0.2 output=normal"
    expected = show(recipe, size, deep)
    # One step off in 16 bits, it is taken as it is.
    terraced = show(recipe, size, to_bytes(height).astype(np.uint16) * 257 + 1)
    assert angles_between(terraced, expected).mean() > 2
    errors = angles_between(show(recipe, size, to_bytes(height)), expected)
    assert errors.mean() < 0.4
    assert np.percentile(errors, 95) < 1


def test_an_8_bit_height_keeps_its_edges_and_its_values(show):
    picture = to_bytes(0.5 + 0.1 * waves((128, 128), 20))
    picture[:, 64:] = 40
    picture[30:90, 85:110] = 200
    picture[100:120, 70:120] = random_picture(20, 50)[..., 0]
    found = show("type=input picture=p", 128, picture)
    assert np.array_equal(to_bytes(found), picture)
    assert np.abs(found * 255 - picture)[:, :64].mean() > 0.1
    assert np.abs(found * 255 - picture)[:, 64:].max() < 0.05


@pytest.mark.parametrize("place", ["per-cell=cells", "warp=3 warp-frequency=40"])
def test_no_stamp_is_drawn_twice(show, place):
    veil = np.full((8, 8, 4), (255, 255, 255, 102), np.uint8)
    stamps = f"type=scatter stamp=picture frequency=32 jitter=0 stamp-size=0.5 {place} height=0..1"
    found = show(f"output=height [cells] combine=stones frequency=24 [p] {stamps}", 512, veil)
    assert found.max() == pytest.approx(0.4, abs=1e-4)


def test_soft_brushes_add_up_however_many_overlap(cli, show):
    radius = np.hypot(*np.mgrid[-1:1:96j, -1:1:96j])
    brush = to_bytes(np.dstack([np.ones((96, 96, 3)), 0.004 + 0.5 * np.exp(-9 * radius**2)]))
    scatter = "type=scatter frequency=6 jitter=1 stamp-size=4"
    clear = np.prod(
        [
            1
            - brute_force_stamp(brush, 96, (float(at["x"]) / 6, float(at["y"]) / 6), 4 / 6, 0, 5)[
                ..., 3
            ]
            for at in points_of(cli, scatter, 96)
        ],
        axis=0,
    )
    assert show(f"{scatter} stamp=picture picture=p", 96, brush) == pytest.approx(
        1 - clear, abs=0.01
    )


@pytest.mark.parametrize("kind", ["type=input", "type=scatter frequency=2 stamp=picture"])
@pytest.mark.parametrize("ground", ["[a] gradient=0:#c89628 [p]", "antialias=2 [p] alpha=0..1"])
def test_an_enlarged_picture_of_one_color_gives_no_other(show, kind, ground):
    picture = leaf(24, 16, (0, 0, 0))
    picture[picture[..., 3] > 0] = (200, 150, 40, 255)
    found = show(f"{ground} {kind} {OWN}", 200, picture) * 255
    assert np.abs(found - (200, 150, 40)).max() < 1.5


def test_opacity_acts_on_a_picture_that_sets_the_alpha(show):
    found = show(f"[p] type=input {OWN} opacity=0.25 alpha=1", 4, np.full((4, 4), 255, np.uint8))
    assert found == pytest.approx(START_GRAY + 0.25 * (1 - START_GRAY))
