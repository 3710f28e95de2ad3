"""--input: the artist's own pictures."""

import struct
import subprocess
import zlib

import numpy as np
import pytest
from PIL import Image

PAINT = ("[paint]", "type=input height=0..1 output=height", "--bits=16")
VALUES = np.random.default_rng(1).integers(0, 65536, (16, 24, 4))


def as_values(data):
    return np.frombuffer(data, "<u2").reshape(16, 24).astype(int)


@pytest.mark.parametrize(
    ("layout", "options"),
    [
        ("gray", ""),
        ("gray", "-interlace PNG -set gamma 1.0"),
        ("rgb", "-set gamma 0.3"),
        ("rgba", "-interlace PNG"),
    ],
)
def test_stored_values_are_data(pixels, tmp_path, layout, options):
    values = VALUES[..., : len(layout) if layout != "gray" else 1]
    command = f"convert -size 24x16 -depth 16 -endian LSB {layout}:- {options} {tmp_path}/a=b.png"
    subprocess.run(command.split(), input=values.astype("<u2").tobytes(), check=True)
    expected = values[..., 0] if layout == "gray" else values[..., :3] @ (0.2126, 0.7152, 0.0722)
    if layout == "rgba":
        expected = expected * values[..., 3] / 65535
    assert abs(as_values(pixels(*PAINT, "--input", "Paint=a=b.png")) - expected).max() <= 0.501


@pytest.mark.parametrize("mode", ["L", "P", "1"])
def test_narrow_samples_reach_white(pixels, tmp_path, mode):
    image = Image.fromarray((VALUES[..., 0] >> 8).astype("u1")).convert(mode)
    image.save(tmp_path / "a.png")
    expected = np.asarray(image.convert("L")).astype(int) * 257
    assert (as_values(pixels(*PAINT, "--input=paint=a.png")) == expected).all()


def test_each_layer_reads_its_own(run, pixels, tmp_path):
    Image.new("L", (1, 1), 51).save(tmp_path / "a.png")
    Image.new("L", (3, 2), 102).save(tmp_path / "b.png")
    recipe = (*PAINT, "[more] type=input height=0..0.5", "--input=paint=a.png")
    assert (as_values(pixels(*recipe, "--input=more=b.png")) == 26214).all()
    result = run(
        "material", *recipe, "--input=more=a.png", "--input=x=no.png", "-s", "8x8", "-o", "m"
    )
    assert result.stderr.startswith("tilenoise: warning: --input x=no.png has no effect")
    assert np.asarray(Image.open(tmp_path / "m_height.png")) == pytest.approx(0.3 * 65535, abs=1)


def header_alone(width, height):
    chunk = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0)
    crc = struct.pack(">I", zlib.crc32(chunk))
    return b"\x89PNG\r\n\x1a\n\0\0\0\x0d" + chunk + crc + b"\0\0\1\0IDAT"


@pytest.mark.parametrize(
    ("option", "data", "message"),
    [
        ("--bits=16", b"", "--input paint=FILE.png"),
        ("--input=a.png", b"", "a layer's name and a file"),
        ("--input=paint=a.png", b"", "is empty"),
        ("--input=paint=b.png", b"", "b.png: No such file"),
        ("--input=paint=.", b"", "Is a directory"),
        ("--input=paint=a.png", b"GIF89a..", "Not a PNG"),
        ("--input=paint=a.png", header_alone(8192, 1), "ends too soon"),
        ("--input=paint=a.png", header_alone(8193, 1), "8193x1, and an input can be 8192x8192"),
        ("--input=paint=a.png", header_alone(2, 2**31 - 1), "8192x8192 at most"),
    ],
)
def test_bad_inputs(run, tmp_path, option, data, message):
    (tmp_path / "a.png").write_bytes(data)
    assert message in run("render", *PAINT, option, "-s", "8x8", "-o", "c.png", status=2).stderr
    assert not (tmp_path / "c.png").exists()


@pytest.mark.parametrize(
    "spelling", ["wall_height.png", "./wall_height.png", "soft.png", "hard.png"]
)
def test_an_input_is_never_overwritten(run, tmp_path, spelling):
    painting = tmp_path / "wall_height.png"
    Image.new("L", (4, 4), 90).save(painting)
    (tmp_path / "soft.png").symlink_to(painting)
    (tmp_path / "hard.png").hardlink_to(painting)
    before = painting.read_bytes()
    words = ("[paint] type=input height=0..1", f"--input=paint={spelling}", "--size=8x8")
    for command, name in (("material", "wall"), ("render", "wall_height.png")):
        assert (
            f"overwrite the input {spelling}" in run(command, *words, "-o", name, status=2).stderr
        )
    assert painting.read_bytes() == before
    assert len(list(tmp_path.iterdir())) == 3


def test_an_inputs_name_is_read_as_a_layers_is(pixels, tmp_path):
    Image.new("L", (4, 4), 51).save(tmp_path / "a.png")
    for layer in ("[wet_spot]", "[other] picture=wet-spot"):
        words = (f"{layer} type=input height=0..1 output=height", "--bits=8")
        assert set(pixels(*words, "--input=Wet_Spot=a.png")) == {51}
