"""Every format is read back by someone else's reader, and every voxel is compared."""

import struct

import numpy as np
import pytest
import readers
from PIL import Image
from readers import pattern

VOLUME = (7, 5, 6)
PICTURE = (7, 5, 0)
ALL = [(channels, bits) for channels in (1, 3, 4) for bits in (8, 16, 32)]
WHOLE = [(channels, bits) for channels, bits in ALL if bits < 32]
RECIPE = "# Größe: 8 \\n <&> %s\n\nsizes: 1 1\nseed=3\n"


def assert_same(actual, expected):
    assert (actual.shape, actual.dtype) == (expected.shape, expected.dtype)
    np.testing.assert_array_equal(actual, expected)


def texels(size, channels, bits):
    """The pattern as a GPU format holds it: RGB gains an alpha of 1."""
    values = pattern(*size, channels, bits)
    if channels != 3:
        return values
    return np.insert(values, 3, 1 if bits == 32 else 2**bits - 1, axis=3)


def test_the_pattern_has_color_under_alpha_zero():
    values = pattern(*VOLUME, 4, 8)
    assert values[values[..., 3] == 0][:, :3].mean() > 100


@pytest.mark.parametrize(("channels", "bits"), WHOLE)
def test_png_atlas(export, tmp_path, channels, bits):
    export(tmp_path / "a.png", VOLUME, channels, bits, columns=3)
    slices = readers.cut_atlas(readers.imagemagick(tmp_path / "a.png"), 3, 7, 5)
    assert_same(slices, pattern(*VOLUME, channels, bits))


@pytest.mark.parametrize(
    ("size", "columns"),
    [((4, 4, 64), 8), ((4, 4, 128), 16), ((16, 1, 16), 1), ((1, 16, 16), 16), ((3, 2, 7), 1)],
)
def test_the_default_atlas_is_the_squarest(export, tmp_path, size, columns):
    assert f"columns={columns}\n" in export(tmp_path / "a.png", size).stderr
    slices = readers.cut_atlas(readers.imagemagick(tmp_path / "a.png"), columns, *size[:2])
    assert_same(slices, pattern(*size, 1, 16))


@pytest.mark.parametrize(("channels", "bits"), ALL)
def test_tiff_pages(export, tmp_path, channels, bits):
    export(tmp_path / "a.tif", VOLUME, channels, bits)
    assert_same(readers.oiiotool(tmp_path / "a.tif"), pattern(*VOLUME, channels, bits))


def test_tiff_alpha_is_marked_as_not_premultiplied(export, tmp_path):
    export(tmp_path / "a.tif", VOLUME, 4, 8)
    with Image.open(tmp_path / "a.tif") as image:
        assert image.tag_v2[338] == (2,)


@pytest.mark.parametrize(("channels", "bits"), ALL)
def test_dds(export, tmp_path, channels, bits):
    export(tmp_path / "a.dds", VOLUME, channels, bits)
    values = readers.devil(tmp_path / "a.dds")
    if (channels, bits) == (1, 32):
        # DevIL widens R32F to RGB as Direct3D 9 did, with ones.
        assert (values[..., 1:] == 1).all()
        values = values[..., :1]
    assert_same(values, texels(VOLUME, channels, bits))


@pytest.mark.parametrize(
    ("size", "flags", "caps"),
    [(VOLUME, 0x80100F, (0x1008, 0x200000)), (PICTURE, 0x100F, (0x1000, 0))],
)
def test_dds_fields_that_devil_ignores(export, tmp_path, size, flags, caps):
    export(tmp_path / "a.dds", size, 3, 16)
    header = struct.unpack_from("<4s31I", (tmp_path / "a.dds").read_bytes())
    assert header[:8] == (b"DDS ", 124, flags, 5, 7, 7 * 8, size[2], 1)
    assert header[27:29] == caps


@pytest.mark.parametrize(("channels", "bits"), ALL)
def test_ktx2(export, tmp_path, channels, bits):
    path = tmp_path / "a.ktx2"
    export(path, VOLUME, channels, bits, recipe="x" * (channels + bits // 8))
    expected = texels(VOLUME, channels, bits)
    facts, data = readers.node("ktx-parse", path)
    assert data == expected.tobytes()
    assert [facts["pixel" + side] for side in ("Width", "Height", "Depth")] == list(VOLUME)
    formats = {8: (9, 37), 16: (70, 91), 32: (100, 109)}
    assert (facts["vkFormat"], facts["typeSize"]) == (formats[bits][channels > 1], bits // 8)
    assert (facts["layerCount"], facts["faceCount"], facts["sizes"]) == (0, 1, [len(data)])
    assert facts["keyValue"]["KTXorientation"] == "rdi"
    assert list(facts["keyValue"]) == sorted(facts["keyValue"])

    texel_bytes = expected[0, 0, 0].nbytes
    assert (path.stat().st_size - len(data)) % np.lcm(texel_bytes, 4) == 0
    (descriptor,) = facts["dataFormatDescriptor"]
    assert descriptor["bytesPlane"][0] == texel_bytes
    assert (descriptor["colorModel"], descriptor["transferFunction"]) == (1, 1)
    assert [
        (sample["bitOffset"], sample["bitLength"], sample["channelType"], sample["sampleUpper"])
        for sample in descriptor["samples"]
    ] == [
        (i * bits, bits - 1, *((0xC0 + name, 0x3F800000) if bits == 32 else (name, 2**bits - 1)))
        for i, name in enumerate((0, 1, 2, 15)[: expected.shape[3]])
    ]
    # three.js has no 16-bit gray.
    if (channels, bits) != (1, 16):
        assert_same(readers.three(path), expected)


def test_ktx2_says_that_color_is_srgb(export, tmp_path):
    path = tmp_path / "a.ktx2"
    export(path, VOLUME, 3, 8, content=readers.COLOR)
    facts, data = readers.node("ktx-parse", path)
    (descriptor,) = facts["dataFormatDescriptor"]
    assert (facts["vkFormat"], descriptor["transferFunction"]) == (43, 2)
    # 0x10 marks the alpha as linear.
    assert [sample["channelType"] for sample in descriptor["samples"]] == [0, 1, 2, 0x1F]
    assert data == texels(VOLUME, 3, 8).tobytes()
    assert readers.node("three-ktx2", path)[0]["colorSpace"] == "srgb"


@pytest.mark.parametrize(("channels", "bits"), ALL)
def test_nrrd(export, tmp_path, channels, bits):
    export(tmp_path / "a.nrrd", VOLUME, channels, bits, recipe=RECIPE)
    assert_same(readers.teem(tmp_path / "a.nrrd"), pattern(*VOLUME, channels, bits))
    if channels == 1:
        assert_same(readers.three(tmp_path / "a.nrrd"), pattern(*VOLUME, 1, bits))


@pytest.mark.parametrize(("channels", "bits"), ALL)
def test_raw_and_standard_output(export, tmp_path, channels, bits):
    export(tmp_path / "a.raw", VOLUME, channels, bits)
    expected = pattern(*VOLUME, channels, bits).tobytes()
    assert (tmp_path / "a.raw").read_bytes() == expected
    assert export("-", VOLUME, channels, bits).stdout == expected


READERS = {
    "png": readers.imagemagick,
    "tif": readers.oiiotool,
    "tiff": readers.oiiotool,
    "dds": readers.devil,
    "ktx2": readers.ktx_parse,
    "nrrd": readers.teem,
}


@pytest.mark.parametrize("extension", READERS)
def test_a_single_picture_with_an_upper_case_extension(export, tmp_path, extension):
    path = tmp_path / f"é a.b.{extension.upper()}"
    assert "columns=0" in export(path, PICTURE, 4, 8, columns=2).stderr
    assert_same(READERS[extension](path), pattern(*PICTURE, 4, 8))


@pytest.mark.parametrize(("extension", "bits"), [("png", 16), ("tif", 32), ("nrrd", 8)])
def test_numbered_files(export, tmp_path, extension, bits):
    export(tmp_path / f"a-###.{extension}", (7, 5, 3), 4, bits)
    paths = sorted(tmp_path.iterdir())
    assert [path.name for path in paths] == [f"a-00{z}.{extension}" for z in range(3)]
    slices = np.concatenate([READERS[extension](path) for path in paths])
    assert_same(slices, pattern(7, 5, 3, 4, bits))


@pytest.mark.parametrize(
    ("name", "depth", "expected"),
    [
        ("a#.raw", 11, {f"a{z}.raw" for z in range(11)}),
        ("#a-##%d.raw", 2, {"#a-00%d.raw", "#a-01%d.raw"}),
        ("a-##.raw", 0, {"a-00.raw"}),
        ("take #2.raw", 2, {"take #2.raw"}),
        ("## take #2.raw", 2, {"00 take #2.raw", "01 take #2.raw"}),
        ("a.raw", 2, {"a.raw"}),
    ],
)
def test_which_hashes_number_the_files(export, tmp_path, name, depth, expected):
    folder = tmp_path / "C# ## é"
    folder.mkdir()
    export(folder / name, (3, 2, depth))
    assert {path.name for path in folder.iterdir()} == expected


def test_files_of_many_pieces(export, tmp_path):
    size = (1100, 300, 4)
    expected = pattern(*size, 3, 8)
    export(tmp_path / "a.png", size, 3, 8, columns=2)
    assert_same(readers.cut_atlas(readers.imagemagick(tmp_path / "a.png"), 2, 1100, 300), expected)
    export(tmp_path / "a.ktx2", size, 3, 8)
    assert_same(readers.ktx_parse(tmp_path / "a.ktx2"), texels(size, 3, 8))
    export(tmp_path / "a.tif", size, 3, 8)
    assert readers.output_of("convert", tmp_path / "a.tif", "rgb:-") == expected.tobytes()


def test_the_widest_atlas_opens(export, tmp_path):
    export(tmp_path / "a.png", (62500, 1, 16), 1, 8, columns=16)
    with Image.open(tmp_path / "a.png") as image:
        assert image.size == (1000000, 1)
        assert image.tobytes() == pattern(62500, 1, 16, 1, 8).tobytes()


def test_the_recipe_is_kept_as_text(export, tmp_path):
    for extension in ("png", "tif", "ktx2", "nrrd"):
        export(tmp_path / f"a.{extension}", recipe=RECIPE)
    with Image.open(tmp_path / "a.png") as image:
        assert image.text["tilenoise-recipe"] == RECIPE
    with Image.open(tmp_path / "a.tif") as image:
        assert image.tag_v2[270].encode("latin-1").decode() == RECIPE
    facts, _ = readers.node("ktx-parse", tmp_path / "a.ktx2")
    assert facts["keyValue"]["tilenoise-recipe"] == RECIPE + "\0"
    header, _ = readers.teem_header(tmp_path / "a.nrrd")
    assert header["tilenoise-recipe"] == RECIPE.replace("\\", "\\\\").replace("\n", "\\n")


def test_carriage_returns_do_not_end_an_nrrd_header(export, tmp_path):
    export(tmp_path / "a.nrrd", recipe="a\r\n\r\nb\r\rc")
    assert readers.teem_header(tmp_path / "a.nrrd")[0]["tilenoise-recipe"] == r"a\n\nb\n\nc"


@pytest.mark.parametrize(
    ("name", "bits"), [("a.raw", 32), *((f"a.{e}", 8 if e == "ktx2" else 16) for e in READERS)]
)
def test_default_bits(export, tmp_path, name, bits):
    assert f"bits={bits} " in export(tmp_path / name).stderr
