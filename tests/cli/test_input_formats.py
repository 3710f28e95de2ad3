"""--input reads PNG, JPEG, TIFF and OpenEXR as other programs do, or refuses them by name."""

import io
import struct
import subprocess

import numpy as np
import pytest
from PIL import Image, ImageCms, ImageOps
from readers import to_linear, to_srgb

VALUES = np.random.default_rng(2).integers(0, 65536, (37, 21, 4))
PHOTO = Image.fromarray((VALUES[..., :3] >> 8).astype("u1"))
SHOWN_AS = {
    "red": "height=0..1",
    "green": "roughness=0..1",
    "blue": "metallic=0..1",
    "alpha": "gradient=0:#000,1:#fff",
}
LAYERS = [f"[in-{c}] type=input picture=p picture-channel={c} {key}" for c, key in SHOWN_AS.items()]


@pytest.fixture
def read(run):
    """From 0 to 1, with the color multiplied by alpha, as a layer reads it."""

    def read(name, width=21, height=37):
        words = (*LAYERS, "output=pack pack=height,roughness,metallic,color:r", f"--input=p={name}")
        data = run("render", *words, f"--size={width}x{height}", "-o", "-").stdout
        return np.frombuffer(data, "<f4").reshape(height, width, 4)

    return read


def premultiplied(values):
    return np.dstack([values[..., :3] * values[..., 3:], values[..., 3]])


def as_read(image):
    return premultiplied(np.asarray(image.convert("RGBA")) / 255)


def assert_close(actual, expected, steps_of_16_bits=1.5):
    assert abs(actual - expected).max() <= steps_of_16_bits / 65535


@pytest.mark.parametrize(
    "options",
    [
        "-compress LZW -define tiff:rows-per-strip=5",
        "-endian MSB -define tiff:tile-geometry=16x16",
        "-interlace Plane",
        "-depth 32 -define quantum:format=floating-point -compress Zip",
    ],
)
def test_deep_tiff(read, tmp_path, options):
    command = f"convert -size 21x37 -depth 16 -endian LSB rgba:- {options} {tmp_path}/a.TIF"
    subprocess.run(command.split(), input=VALUES.astype("<u2").tobytes(), check=True)
    assert_close(read("a.TIF"), premultiplied(VALUES / 65535))


@pytest.mark.parametrize(
    ("name", "mode", "options"),
    [
        ("a.tif", "P", {}),
        ("a.tif", "1", {}),
        ("a.tiff", "LA", {}),
        ("a.jpg", "L", {}),
        ("a.jpeg", "RGB", {"progressive": True}),
    ],
)
def test_as_pillow_reads_it(read, tmp_path, name, mode, options):
    PHOTO.convert(mode).save(tmp_path / name, **options)
    assert_close(read(name), as_read(Image.open(tmp_path / name)))


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_turned_picture_comes_upright(read, tmp_path, orientation):
    exif = Image.Exif()
    exif[0x112] = orientation
    for name in ("a.jpg", "a.png"):
        PHOTO.convert("RGB" if name == "a.jpg" else "P").save(tmp_path / name, exif=exif)
        upright = ImageOps.exif_transpose(Image.open(tmp_path / name))
        assert_close(read(name, *upright.size), as_read(upright))
    PHOTO.convert("P").save(tmp_path / "a.tif", tiffinfo={0x112: orientation})
    assert_close(read("a.tif", *upright.size), as_read(upright))


def linear_profile(space):
    """sRGB's profile, with straight curves."""
    data = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    curve = struct.unpack_from(">I", data, data.index(b"rTRC") + 4)[0]
    data[curve : curve + 12] = b"curv" + bytes(8)
    if space == "L":
        data[16:20] = b"GRAY"
        data = data.replace(b"rTRC", b"kTRC")
    return bytes(data)


@pytest.mark.parametrize("name", ["a.png", "a.tif", "a.jpg"])
def test_a_profile_is_applied_and_srgb_moves_nothing(read, tmp_path, name):
    for mode in ("RGB", "L"):
        PHOTO.convert(mode).save(tmp_path / name, icc_profile=linear_profile(mode))
        assert_close(read(name), to_srgb(as_read(Image.open(tmp_path / name))), 257)
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    PHOTO.save(tmp_path / name, icc_profile=srgb)
    assert_close(read(name), as_read(Image.open(tmp_path / name)), 0.1)


@pytest.mark.parametrize(
    "options",
    [
        "-d float",
        "-d half",
        "-d half --tile 16 16 --compression piz",
        "-d half --ch R,G,B",
        "-d half --ch R,G,B,A,Z=1",
        "-d float --ch R,G,B,Z=1",
    ],
)
def test_exr_color_is_linear_light(read, tmp_path, options):
    values = np.dstack([VALUES[..., :3], np.maximum(VALUES[..., 3], 9000)]) / 65535
    if options.endswith(("B", "B,Z=1")):
        values[..., 3] = 1
    light = premultiplied(np.dstack([to_linear(values[..., :3]), values[..., 3]]))
    for c in range(4):
        Image.fromarray(light[..., c].astype("f4")).save(tmp_path / f"{c}.tif")
    join = "0.tif 1.tif --chappend 2.tif --chappend 3.tif --chappend --chnames R,G,B,A"
    command = f"oiiotool {join} --origin +3+5 {options} -o a.exr"
    subprocess.run(command.split(), cwd=tmp_path, check=True)
    assert_close(read("a.exr"), premultiplied(values), 64 if "half" in options else 1.5)


@pytest.mark.parametrize("name", ["a.exr", "a.tif"])
def test_our_own_height_comes_back(run, read, pixels, name):
    run("render", "type=perlin", "--size=24x16", "--bits=32", "-o", name)
    height = np.frombuffer(pixels("type=perlin"), "<f4").reshape(16, 24)
    assert_close(read(name, 24, 16)[..., 0], height)


def saved(image, kind):
    stream = io.BytesIO()
    image.save(stream, kind)
    return stream.getvalue()


BAD_FILES = {
    "empty.jpg": (b"", "empty"),
    "cmyk.jpg": (saved(PHOTO.convert("CMYK"), "JPEG"), "CMYK"),
    "cmyk.tif": (saved(PHOTO.convert("CMYK"), "TIFF"), "CMYK"),
    "short.jpg": (saved(PHOTO, "JPEG")[:-200], "Premature end"),
    "short.tif": (saved(PHOTO, "TIFF")[:-200], "Read error"),
    "wide.jpg": (saved(Image.new("L", (8193, 1)), "JPEG"), "8193x1"),
    "tall.tif": (saved(Image.new("L", (1, 8193)), "TIFF"), "1x8193"),
    "whole.tif": (saved(PHOTO.convert("I"), "TIFF"), "rare kind"),
    "png.jpg": (saved(PHOTO, "PNG"), "Not a JPEG"),
    "png.tif": (saved(PHOTO, "PNG"), "Not a TIFF"),
    "png.exr": (saved(PHOTO, "PNG"), "not an OpenEXR"),
    "a.bmp": (saved(PHOTO, "BMP"), "PNG, JPEG, TIFF and OpenEXR"),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_is_named_with_its_cause(run, tmp_path, name):
    data, cause = BAD_FILES[name]
    (tmp_path / name).write_bytes(data)
    words = ("[p] type=input height=0..1", f"--input=p={name}", "--size=8x8")
    said = run("material", *words, "-o", "new/a", status=2).stderr
    assert said.startswith(f"tilenoise: Cannot read the input {name}: ")
    assert cause in said
    assert not (tmp_path / "new").exists()
