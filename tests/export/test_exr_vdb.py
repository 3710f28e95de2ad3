"""OpenEXR, OpenVDB and bare heights, read back by the formats' own libraries."""

import numpy as np
import pytest
import readers
from readers import COLOR, pattern, to_linear


@pytest.mark.parametrize(("channels", "bits"), [(1, 32), (3, 32), (4, 32), (1, 16), (4, 16)])
def test_exr(export, tmp_path, channels, bits):
    # Several pieces, and a last chunk of five rows.
    size = (701, 277, 0)
    export(tmp_path / "a.exr", size, channels, bits, recipe="größe=1")
    header, values = readers.openexr(tmp_path / "a.exr")
    assert f"{channels} channel, {'half' if bits == 16 else 'float'} openexr" in header
    assert f"channel list: {'R, G, B, A'[: 3 * channels - 2] if channels > 1 else 'Y'}\n" in header
    assert 'tilenoise-recipe: "größe=1"' in header
    np.testing.assert_array_equal(values, pattern(*size, channels, 32).astype(f"f{bits // 8}"))


def test_exr_makes_color_linear_but_not_alpha(export, tmp_path):
    export(tmp_path / "a.exr", (90, 70, 0), 4, content=COLOR)
    expected = pattern(90, 70, 0, 4, 32).astype(float)
    expected[..., :3] = to_linear(expected[..., :3])
    assert readers.openexr(tmp_path / "a.exr")[1] == pytest.approx(expected, abs=1e-7)


def test_exr_stacks(export, tmp_path):
    export(tmp_path / "a.exr", (7, 5, 6), 3, columns=2)
    export(tmp_path / "a#.exr", (7, 5, 6), 3)
    expected = pattern(7, 5, 6, 3, 32)
    atlas = readers.openexr(tmp_path / "a.exr")[1]
    np.testing.assert_array_equal(readers.cut_atlas(atlas, 2, 7, 5), expected)
    np.testing.assert_array_equal(readers.openexr(tmp_path / "a4.exr")[1], expected[4:5])


def test_r16(export, tmp_path):
    export(tmp_path / "a.r16", (257, 129, 0))
    values = np.fromfile(tmp_path / "a.r16", "<u2")
    np.testing.assert_array_equal(values, pattern(257, 129, 0, 1, 16).ravel())


# They cross the borders of leaves, at 8, and of both kinds of inner node, at 128 and 4096.
@pytest.mark.parametrize(
    "size", [(7, 5, 6), (9, 13, 0), (131, 139, 133), (4099, 10, 9), (11, 4105, 3)]
)
def test_vdb(export, tmp_path, size):
    export(tmp_path / "a.vdb", size, recipe="größe=1")
    facts, values = readers.openvdb(tmp_path / "a.vdb")
    expected = pattern(*size, 1, 32)
    np.testing.assert_array_equal(values, expected)
    assert (facts["name"], facts["class"], facts["background"]) == ("density", "fog volume", 0)
    assert (facts["least"], facts["active"]) == ([0, 0, 0], expected.size)
    assert facts["notes"]["tilenoise-recipe"] == "größe=1"
    # The first voxel is at the left, in front and on top.
    deep, high = max(size[2], 1) / size[0], size[1] / size[0]
    assert np.array(facts["corners"]) == pytest.approx(
        np.array([[-1, -deep, high], [1, deep, -high]])
    )


def test_numbered_vdb(export, tmp_path):
    export(tmp_path / "a#.vdb", (9, 10, 3))
    values = readers.openvdb(tmp_path / "a2.vdb")[1]
    np.testing.assert_array_equal(values, pattern(9, 10, 3, 1, 32)[2:])
