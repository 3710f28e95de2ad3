"""Each level of a DDS or KTX2 file is the mean of the one before."""

import itertools
import struct

import numpy as np
import pytest
import readers
from readers import COLOR, DATA, NORMALS, pattern, to_linear, to_srgb

READERS = {"dds": readers.devil_levels, "ktx2": readers.ktx_levels}


def as_numbers(level):
    return level / (1.0 if level.dtype.kind == "f" else np.iinfo(level.dtype).max)


def halve(values, content):
    """Cuts each texel into as many strips as there will be texels, and averages runs of those."""
    values = values.astype(float)
    if content == COLOR:
        values[..., :3] = to_linear(values[..., :3])
    for axis, length in enumerate(values.shape[:3]):
        half = max(length // 2, 1)
        runs = np.split(values.repeat(half, axis), half, axis)
        values = np.stack([run.mean(axis) for run in runs], axis)
    if content == COLOR:
        values[..., :3] = to_srgb(values[..., :3])
    if content == NORMALS:
        normals = values[..., :3] - 0.5
        values[..., :3] = 0.5 + 0.5 * normals / np.linalg.norm(normals, axis=3, keepdims=True)
    return values


@pytest.mark.parametrize("extension", READERS)
@pytest.mark.parametrize(
    ("size", "channels", "bits", "content", "count"),
    [
        ((32, 32, 32), 1, 8, DATA, 6),
        ((13, 7, 22), 4, 16, DATA, 5),
        ((45, 6, 0), 4, 8, COLOR, 6),
        ((9, 10, 3), 3, 32, COLOR, 4),
        ((3, 35, 0), 3, 16, NORMALS, 6),
        ((1, 1, 0), 1, 8, DATA, 1),
    ],
)
def test_levels(export, tmp_path, extension, size, channels, bits, content, count):
    path = tmp_path / f"a.{extension}"
    export(path, size, channels, bits, content=content, mipmaps=True)
    levels = READERS[extension](path)
    assert len(levels) == count
    assert levels[-1].shape[:3] == (1, 1, 1)
    if extension == "ktx2" and content == COLOR and bits > 8:
        light, content = to_linear(pattern(*size, channels, bits)), DATA
        np.testing.assert_allclose(levels[0][..., :channels], light, atol=1e-6)
    else:
        np.testing.assert_array_equal(levels[0][..., :channels], pattern(*size, channels, bits))
    rounding = 1e-6 + (0.5 / (2**bits - 1) if bits < 32 else 0)
    for larger, smaller in itertools.pairwise(levels):
        expected = halve(as_numbers(larger), content)
        assert smaller.shape == expected.shape
        assert abs(as_numbers(smaller) - expected).max() <= rounding


def test_rounding_does_not_brighten_the_small_levels(export, tmp_path):
    export(tmp_path / "a.ktx2", (256, 256, 0), 1, 8, mipmaps=True)
    levels = readers.ktx_levels(tmp_path / "a.ktx2")
    assert levels[3].mean() == pytest.approx(levels[0].mean(), abs=0.05)


def test_fields_that_the_readers_ignore(export, tmp_path):
    for name in ("a.dds", "a.ktx2"):
        export(tmp_path / name, (5, 3, 0), 1, 8, mipmaps=True)
    header = struct.unpack_from("<4s31I", (tmp_path / "a.dds").read_bytes())
    assert (header[2], header[7], header[27]) == (0x2100F, 3, 0x401008)
    # The smallest level comes first, each at a multiple of four, and the largest ends the file.
    data = (tmp_path / "a.ktx2").read_bytes()
    offsets = struct.unpack_from("<9Q", data, 80)[::3]
    assert offsets == (len(data) - 15, len(data) - 19, len(data) - 23)
    assert offsets[0] % 4 == 0
