"""Other people's readers for each format. Each returns an array indexed [z, y, x, channel]."""

import ctypes
import ctypes.util
import io
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import TiffImagePlugin

HERE = Path(__file__).parent
DTYPES = {8: np.dtype("u1"), 16: np.dtype("<u2"), 32: np.dtype("<f4")}
DATA, COLOR, NORMALS = range(3)


def to_linear(values):
    return np.where(values <= 0.04045, values / 12.92, ((values + 0.055) / 1.055) ** 2.4)


def to_srgb(light):
    return np.where(light <= 0.0031308, light * 12.92, 1.055 * light ** (1 / 2.4) - 0.055)


def pattern(width, height, depth, channels, bits):
    """What export_pattern.c writes. A third of the alphas are 0."""
    z, y, x, c = np.indices((max(depth, 1), height, width, channels), np.uint32)
    u = np.uint32
    h = (x + 1) * u(0x9E3779B1) ^ (y + 2) * u(0x85EBCA77) ^ (z * 4 + c + 3) * u(0xC2B2AE3D)
    h = (h ^ h >> 15) * u(0x27D4EB2F)
    h[(c == 3) & ((x + y + z) % 3 == 0)] = 0
    return ((h >> 8) / 2**24 if bits == 32 else h >> (32 - bits)).astype(DTYPES[bits])


def output_of(*command):
    result = subprocess.run(command, capture_output=True, check=False, timeout=60)
    assert result.returncode == 0, result.stderr.decode()
    return result.stdout


def imagemagick(path):
    facts = output_of("identify", "-format", "%w %h %z %[channels]", path).decode().split()
    width, height, bits = map(int, facts[:3])
    layout = facts[3].removeprefix("s")
    data = output_of("convert", path, "-depth", str(bits), "-endian", "LSB", f"{layout}:-")
    return np.frombuffer(data, DTYPES[bits]).reshape(1, height, width, -1)


def cut_atlas(sheet, columns, width, height):
    rows = sheet.shape[1] // height
    assert sheet.shape[1:3] == (rows * height, columns * width)
    cells = sheet.reshape(rows, height, columns, width, -1).swapaxes(1, 2)
    return cells.reshape(rows * columns, height, width, -1)


def oiiotool(path):
    command = ("oiiotool", "--no-autopremult", "--info", "-v", "-a", "--dumpdata", path)
    text = output_of(*command).decode()
    width, height, channels, kind = re.search(r"(\d+) x +(\d+), (\d) channel, (\w+)", text).groups()
    values = [line.split() for line in re.findall(r"Pixel \(.*?\): ([^(\n]*)", text)]
    values = np.array(values, float).reshape(-1, int(height), int(width), int(channels))
    if kind == "float":
        # Nine decimals are printed, which is enough to tell multiples of 2^-24 apart.
        values = np.round(values * 2**24) / 2**24
    return values.astype({"uint8": "u1", "uint16": "<u2", "float": "<f4"}[kind])


def openexr(path):
    """oiiotool's description, and the floats that it copies into the strips of a plain TIFF."""
    header = output_of("oiiotool", "--info", "-v", path).decode()
    width, height, channels = map(int, re.search(r"(\d+) x +(\d+), (\d) channel", header).groups())
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder) / "copy.tif"
        output_of("oiiotool", path, "-d", "float", "--compression", "none", "-o", copy)
        data = copy.read_bytes()
    # Pillow cannot open float color, but it can say where the strips are.
    tags, stream = TiffImagePlugin.ImageFileDirectory_v2(data[:8]), io.BytesIO(data)
    stream.seek(tags.next)
    tags.load(stream)
    strips = b"".join(data[at : at + count] for at, count in zip(tags[273], tags[279], strict=True))
    return header, np.frombuffer(strips, "<f4").reshape(1, height, width, channels)


def openvdb(path):
    facts, _, data = output_of(sys.executable, HERE / "read_vdb.py", path).partition(b"\n")
    facts = json.loads(facts)
    return facts, np.frombuffer(data, "<f4").reshape(*facts["size"][::-1], 1)


def devil_level(il):
    width, height, depth, size, layout, kind = (
        il.ilGetInteger(code) for code in (0xDE4, 0xDE5, 0xDE6, 0xDE7, 0xDEA, 0xDEB)
    )
    dtype = DTYPES[{0x1401: 8, 0x1403: 16, 0x1406: 32}[kind]]
    values = np.frombuffer(ctypes.string_at(il.ilGetData(), size), dtype)
    assert layout in (0x1907, 0x1908, 0x1909), "the channels are not in RGB order"
    return values.reshape(depth, height, width, -1)


def devil_levels(path):
    il = ctypes.CDLL(ctypes.util.find_library("IL") or "libIL.so.1")
    il.ilGetData.restype = ctypes.c_void_p
    il.ilLoadImage.restype = ctypes.c_ubyte
    il.ilInit()
    image = il.ilGenImage()
    il.ilBindImage(image)
    assert il.ilLoadImage(bytes(path)), f"DevIL error {il.ilGetError():#x}"
    levels = []
    for level in range(1 + il.ilGetInteger(0xDF2)):
        il.ilBindImage(image)
        il.ilActiveMipmap(level)
        levels.append(devil_level(il))
    il.ilDeleteImage(image)
    return levels


def devil(path):
    (level,) = devil_levels(path)
    return level


def node(reader, path):
    assert (HERE / "node_modules").is_dir(), "run scripts/test, or npm install in tests/export"
    facts, _, data = output_of("node", HERE / "read.mjs", reader, path).partition(b"\n")
    return json.loads(facts), data


def ktx_levels(path):
    facts, data = node("ktx-parse", path)
    sides = [facts["pixel" + side] for side in ("Depth", "Height", "Width")]
    levels = np.split(np.frombuffer(data, "u1"), np.cumsum(facts["sizes"])[:-1])
    return [
        level.view(DTYPES[8 * facts["typeSize"]]).reshape(*(max(n >> i, 1) for n in sides), -1)
        for i, level in enumerate(levels)
    ]


def ktx_parse(path):
    (level,) = ktx_levels(path)
    return level


def three(path):
    facts, data = node("three-" + path.suffix[1:], path)
    shape = (facts.get("depth", 1), facts["height"], facts["width"], -1)
    return np.frombuffer(data, DTYPES[facts["bits"]]).reshape(shape)


def teem_header(path):
    """The header and the samples, after Teem has parsed the file and written it anew."""
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder) / "copy.nrrd"
        output_of("teem-unu", "save", "-i", path, "-f", "nrrd", "-en", "little", "-o", copy)
        header, _, data = copy.read_bytes().partition(b"\n\n")
    return dict(re.findall(r"^([\w-]+):[ =](.*)$", header.decode(), re.M)), data


def teem(path):
    header, data = teem_header(path)
    sizes = [int(size) for size in header["sizes"].split()]
    if "color" not in header["kinds"]:
        sizes.insert(0, 1)
    bits = {"unsigned char": 8, "unsigned short": 16, "float": 32}[header["type"]]
    return np.frombuffer(data, DTYPES[bits]).reshape(-1, sizes[2], sizes[1], sizes[0])
