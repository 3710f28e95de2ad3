"""Color under a wide-gamut profile, against the arithmetic of its primaries and curve."""

import struct

import numpy as np
import pytest
from harness import CURVES, NONINTERACTIVE
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image

# The red, green and blue of each space in XYZ, under the white that ICC profiles use.
WHITE = [0.9642, 1, 0.8249]
SRGB = np.array([[0.4361, 0.2225, 0.0139], [0.3851, 0.7169, 0.0971], [0.1431, 0.0606, 0.7141]])
WIDE = np.array([[0.6097, 0.3111, 0.0195], [0.2053, 0.6257, 0.0609], [0.1492, 0.0632, 0.7445]])
GAMMA = 1.8125
RED = np.array([204, 51, 51])
RECIPE = "type=perlin gradient=0:#cc3333,1:#cc3333"


def wide_profile(gamma):
    def fixed(values):
        return struct.pack(">3i", *(round(value * 65536) for value in values))

    name = b"Wide\0"
    curve = b"curv" + struct.pack(">IIH2x", 0, 1, round(gamma * 256))
    tags = {b"desc": b"desc" + struct.pack(">II", 0, len(name)) + name + bytes(79)}
    tags[b"wtpt"] = b"XYZ " + bytes(4) + fixed(WHITE)
    for letter, primary in zip((b"r", b"g", b"b"), WIDE, strict=True):
        tags[letter + b"XYZ"] = b"XYZ " + bytes(4) + fixed(primary)
        tags[letter + b"TRC"] = curve
    start = 132 + 12 * len(tags)
    table = body = b""
    for tag, data in tags.items():
        table += tag + struct.pack(">II", start + len(body), len(data))
        body += data
    header = struct.pack(">I4xI", start + len(body), 0x02100000) + b"mntrRGB XYZ " + bytes(12)
    header = (header + b"acsp").ljust(68, b"\0") + fixed(WHITE)
    return header.ljust(128, b"\0") + struct.pack(">I", len(tags)) + table + body


@pytest.mark.parametrize("curve", CURVES)
def test_color_is_converted_both_ways_and_data_is_not(gimp, expected, tmp_path, curve):
    image, _ = gimp.new_image(40, 30, precision="u16", curve=curve)
    (tmp_path / "wide.icc").write_bytes(wide_profile(1 if curve == "linear" else GAMMA))
    gimp.call("gimp-image-set-color-profile-from-file", image, (tmp_path / "wide.icc").as_uri())
    group = gimp.call("plug-in-tilenoise-material", NONINTERACTIVE, image, -1, RECIPE)
    color, _, normal, _ = gimp.pixels_of(gimp.children(group))

    light = ((RED / 255 + 0.055) / 1.055) ** 2.4 @ SRGB @ np.linalg.inv(WIDE)
    stored = {
        "linear": light,
        "gamma": light ** (1 / GAMMA),
        "perceptual": 1.055 * light ** (1 / 2.4) - 0.055,
    }
    assert_allclose(color[0, 0, :3] / 65535, stored[curve], atol=1e-3)
    assert_array_equal(normal[..., :3], expected(RECIPE + " output=normal", 40, 30, bits=16))

    gimp.call("plug-in-tilenoise-export-material", NONINTERACTIVE, image, group, tmp_path / "m", "")
    with Image.open(tmp_path / "m_basecolor.png") as file:
        assert (np.asarray(file) == RED).all()


@pytest.mark.parametrize("curve", CURVES)
def test_a_picture_is_read_in_srgb(gimp, tmp_path, curve):
    image, photo = gimp.new_image(8, 8, precision="u16", curve=curve)
    (tmp_path / "wide.icc").write_bytes(wide_profile(1 if curve == "linear" else GAMMA))
    gimp.call("gimp-image-set-color-profile-from-file", image, (tmp_path / "wide.icc").as_uri())
    gimp.call("plug-in-tilenoise", NONINTERACTIVE, image, photo, RECIPE + " output=color")
    gimp.call("gimp-item-set-name", photo, "Photo")
    recipe = "[photo] type=input color-by=self:color"
    group = gimp.call("plug-in-tilenoise-material", NONINTERACTIVE, image, -1, recipe)
    gimp.call("plug-in-tilenoise-export-material", NONINTERACTIVE, image, group, tmp_path / "m", "")
    with Image.open(tmp_path / "m_basecolor.png") as file:
        assert (np.asarray(file) == RED).all()
