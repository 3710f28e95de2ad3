"""tilenoise render, as people and scripts call it."""

import os

import numpy as np
import pytest
import readers
from PIL import Image

CRACKS = ("combine=f2-f1", "frequency=2.5", "gamma=1.5", "tile=false")


def test_pixels_are_the_formula(pixels):
    raw = pixels("frequency=3", "jitter=0", "range=raw")
    y, x = (np.mgrid[:16, :24] + 0.5) / 8
    expected = np.hypot(x % 1 - 0.5, y % 1 - 0.5)
    assert np.frombuffer(raw, "<f4").reshape(16, 24) == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize(
    ("arguments", "bytes_per_pixel"),
    [("", 4), ("--bits 8", 1), ("--bits=16 type=curl", 6), ("output=rgba", 16), ("-s 24X16x3", 12)],
)
def test_raw_length(pixels, arguments, bytes_per_pixel):
    assert len(pixels(*arguments.split())) == 24 * 16 * bytes_per_pixel


def test_png_has_16_bits_and_a_recipe_that_renders_it_again(run, pixels, tmp_path):
    result = run("render", *CRACKS, "--size", "24x16", "-o", "a.png")
    assert (result.stdout, result.stderr) == (b"", "")
    image = Image.open(tmp_path / "a.png")
    (recipe,) = (text for text in image.text.values() if text.startswith("version=3"))
    assert np.asarray(image).astype("<u2").tobytes() == pixels(recipe, "--bits=16")


def test_threads_and_simd_change_nothing(pixels):
    assert pixels(*CRACKS, "--threads=3", "--simd=generic") == pixels(*CRACKS, "--threads=1")


@pytest.mark.parametrize(("options", "columns", "rows"), [("", 3, 2), ("--columns=1", 1, 6)])
def test_atlas_layout_is_told(run, tmp_path, options, columns, rows):
    result = run("render", "--size=8x10x6", "-o", "a.png", *options.split())
    assert f"Columns: {columns}, rows: {rows}." in result.stderr
    assert Image.open(tmp_path / "a.png").size == (8 * columns, 10 * rows)


@pytest.mark.parametrize(
    ("arguments", "warned"),
    [
        ("type=perlin jitter=0.5 red.seed=1", ["jitter", "red.seed"]),
        ("skew=1", ["skew"]),
        ("skew=1 dimensions=2 --size=8x8x2", ["dimensions"]),
        ("preset=cobblestone output=mortar", []),
        ("--columns=2", ["columns"]),
    ],
)
def test_idle_settings_are_warned_of(run, arguments, warned):
    result = run("render", "--size=8x8", "-o", "a.raw", *arguments.split())
    assert [line.split()[2] for line in result.stderr.splitlines()] == warned


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("-o color#ff0000.png", 'the file is "color0ff0000.png"'),
        ("-o a#b.png --size=8x8x12", "a0b.png to a11b.png"),
        ("-o a.png --size=140x9x128 --columns=128", "With 4 columns it would fit"),
        ("-o a.png --size=140x140x127 --bits=8 type=none", "over 16384. A depth of 128 would fit"),
        ("-o a.png preset=caustics output=normal", "relief"),
        ("-o a.png preset=brick-wall dimensions=3 --size=256x256", "flat"),
    ],
)
def test_surprises_are_told(run, arguments, words):
    assert words in run("render", "--size=32x32", *arguments.split()).stderr


def test_a_comment_that_swallows_a_color_is_told(run):
    for command in ("render", "material"):
        result = run(command, "output=gradient", "gradient=0:#000 #fff", "-s", "8x8", "-o", "a.png")
        assert "#fff" in result.stderr


@pytest.mark.parametrize(
    ("recipe", "vulkan_format"),
    [
        ("preset=lava", 43),
        ("output=cell-color", 43),
        ("output=pack pack=color,height", 43),
        ("output=pack pack=height,color", 37),
        ("output=normal", 37),
        ("preset=cloud-shape", 37),
    ],
)
def test_only_color_is_labelled_srgb(run, tmp_path, recipe, vulkan_format):
    assert run("render", recipe, "--size=16x16x4", "--bits=8", "-o", "a.ktx2").stderr == ""
    assert (tmp_path / "a.ktx2").read_bytes()[12] == vulkan_format


def test_mipmaps_of_normals_stay_unit(run, tmp_path):
    run(
        "render",
        "output=normal relief=0.2",
        "--size=40x40",
        "--bits=16",
        "--mipmaps",
        "-o",
        "a.ktx2",
    )
    for level in readers.ktx_levels(tmp_path / "a.ktx2"):
        lengths = np.linalg.norm(level[..., :3] / 32767.5 - 1, axis=3)
        assert lengths == pytest.approx(1, abs=1e-4)


def test_a_curl_volume_has_no_divergence_in_file_order(pixels):
    def divergence(preset):
        field = np.frombuffer(pixels(preset, "--size=64x64x64"), "<f4").reshape(64, 64, 64, 3)
        terms = [np.gradient(field[..., c], axis=2 - c) for c in range(3)]
        return sum(terms).std() / terms[0].std()

    assert divergence("preset=curl-volume") < 0.3
    assert divergence("preset=curl-field") > 1.5


def test_headers_are_arguments(pixels, tmp_path):
    (tmp_path / "[a]").write_text("seed=9")
    (tmp_path / "b.tilenoise").write_text("[a]\nheight=0..1\n[b]\ntype=perlin\nheight=0..0.3\n")
    words = ("[a]", "height=0..1", "[b]", "type=perlin", "height=0..0.3", "output=height")
    assert pixels(*words) == pixels("b.tilenoise", "output=height")
    assert (
        pixels(*words, "b.enabled=false") == pixels(*words[:2], "output=height") != pixels(*words)
    )


@pytest.mark.parametrize(
    "text",
    [
        b"version=1\ncombine=f2-f1\nfrequency=2.5\ngamma=1.5\ntile=false\n",
        b"\xef\xbb\xbf# Risse\r\nCombine = F2_F1\r\n\r\nFREQUENCY=2.50\tgamma=+1.5\xc2\xa0tile=No",
    ],
)
def test_file_equals_arguments(pixels, tmp_path, text):
    (tmp_path / "a=b.tilenoise").write_bytes(text)
    assert pixels("a=b.tilenoise") == pixels(*CRACKS) != pixels()
    assert pixels("/dev/stdin", input=text) == pixels(*CRACKS)
    assert pixels("gamma=3", "a=b.tilenoise") == pixels(*CRACKS, "gamma", "=", "3")


@pytest.mark.parametrize("locale", ["C", "C.UTF-8"])
@pytest.mark.parametrize("name", ["größe 雲 100%s", os.fsdecode(b"latin \xe9")])
def test_any_file_name(run, pixels, tmp_path, locale, name):
    (tmp_path / f"{name}.tilenoise").write_text(" ".join(CRACKS))
    environment = os.environ | {"LC_ALL": locale}
    run("render", f"{name}.tilenoise", "--size=24x16", "-o", f"{name}.raw", env=environment)
    assert (tmp_path / f"{name}.raw").read_bytes() == pixels(*CRACKS)


def test_empty_file_is_warned_of(run, tmp_path):
    (tmp_path / "lost.tilenoise").touch()
    assert "lost.tilenoise is empty" in run("points", "lost.tilenoise", "--size=8x8").stderr


def test_user_presets(run, pixels, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    folder = tmp_path / "tilenoise/presets"
    folder.mkdir(parents=True)
    (folder / "broken.tilenoise").write_text("# Broken\ngain=9\n")
    (folder / "mine.tilenoise").write_text("# Größe & <mehr>\n" + " ".join(CRACKS), "utf-8")

    result = run("presets")
    titles = dict(line.split(maxsplit=1) for line in result.stdout.decode().splitlines())
    assert titles["mine"] == "Größe & <mehr>"
    assert {"cobblestone", "cloud-shape", "cloud-detail", "fog", "curl-field", "caustics"} < set(
        titles
    )
    assert "broken" not in titles
    assert "broken.tilenoise: Line 2: gain" in result.stderr
    assert pixels("seed=4", "preset=mine") == pixels(*CRACKS, "seed=4")


def test_ktx2_color_is_labelled_truly(run, pixels, tmp_path):
    """As sRGB at the default of 8 bits. Deeper formats are all linear, so the color is too."""
    color = np.frombuffer(pixels("preset=lava"), "<f4").reshape(1, 16, 24, 3)
    light = readers.to_linear(color)
    for options, vulkan_format, expected, step in [
        ([], 43, color * 255, 0.51),
        (["--bits=16"], 91, light * 65535, 2),
        (["--bits=32"], 109, light, 1e-6),
    ]:
        assert run("render", "preset=lava", "--size=24x16", *options, "-o", "a.ktx2").stderr == ""
        assert (tmp_path / "a.ktx2").read_bytes()[12] == vulkan_format
        assert abs(readers.ktx_parse(tmp_path / "a.ktx2")[..., :3] - expected).max() < step
