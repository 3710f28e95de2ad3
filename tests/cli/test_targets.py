"""Targets as key files: the user's own, and what is refused."""

import os
import re

import numpy as np
import pytest
import readers
from PIL import Image

RECIPE = "[a] combine=stones height=0..1 gradient=0:#345,1:#dcb roughness=0.2..0.9 metallic=0..1"
OURS = """# Our studio, größe
y-axis=down
[T_{name}_{width}x{height}_N] pack=normal
[sub/{name} größe.tif] pack=-roughness bits=16
[{name}_mixed] pack=metallic, 1, normal:g, height y-axis=up bits=8
[{name}_dark] pack=emission always=true
[{name}_glow] pack=emission
"""


def tree(folder):
    paths = [path for path in folder.rglob("*") if path.is_file()]
    return {str(path.relative_to(folder)): path.read_bytes() for path in paths}


@pytest.fixture
def export(run, tmp_path):
    def export(text, output="out/a", *more, size="24x16", **options):
        (tmp_path / "ours.target").write_bytes(text.encode() if isinstance(text, str) else text)
        words = (RECIPE, f"--size={size}", "--target=ours.target", "-o", output)
        return run("material", *words, *more, **options)

    return export


def test_each_file_is_what_render_gives(export, pixels, tmp_path):
    assert export(OURS).stderr == ""
    expected = {
        "T_a_24x16_N.png": ("output=normal y-axis=down", 8, 1),
        "sub/a größe.tif": ("output=pack pack=-roughness,0,0", 16, 3),
        "a_mixed.png": ("output=pack pack=metallic,1,-normal:g,height y-axis=down", 8, 1),
        "a_dark.png": ("output=emission", 8, 1),
    }
    assert set(tree(tmp_path / "out")) == set(expected)
    for name, (pairs, bits, step) in expected.items():
        rendered = np.frombuffer(pixels(RECIPE, pairs, f"--bits={bits}"), f"<u{bits // 8}")
        with Image.open(tmp_path / "out" / name) as image:
            np.testing.assert_array_equal(np.ravel(image), rendered[::step], name)


def test_a_splat_map(export, pixels, tmp_path):
    layers = "[b] type=perlin mask=self opacity=0.8 roughness=1 [c] mask=-b metallic=1"
    text = "[splat] pack=a:mask,b:mask,c:mask bits=16 format=tif\n[ids] pack=a:id"
    assert "line 1" in export(text, status=2).stderr
    export(text, "out/a", layers)
    shares = readers.oiiotool(tmp_path / "out/splat.tif").reshape(-1, 3) / 65535
    assert (shares[:, 0] == 1).all()
    assert shares[:, 1] == pytest.approx(0.8 * (1 - shares[:, 2]), abs=1e-4)
    assert shares[:, 1].std() > 0.05
    with Image.open(tmp_path / "out/ids.png") as image:
        assert image.tobytes() == pixels(RECIPE, "output=cell-id", "--bits=8")


def test_a_file_as_windows_saves_it_reads_the_same(export, tmp_path):
    export(OURS)
    windows = OURS.replace("\n", " \r\n").replace("sub/", "sub\\").replace("pack=", "Pack = ")
    for encoding in ("utf-8-sig", "utf-16"):
        export(windows.encode(encoding), f"{encoding}/a")
        assert tree(tmp_path / encoding) == tree(tmp_path / "out")


def test_the_users_folder(run, tmp_path):
    folder = tmp_path / "config/tilenoise/targets"
    folder.mkdir(parents=True)
    (folder / "studio.target").write_text(OURS)
    (folder / "broken.target").write_text("[a]\npak=color")
    (folder / "copy.target").write_bytes(run("targets", "godot").stdout)
    env = os.environ | {"XDG_CONFIG_HOME": str(tmp_path / "config")}

    listing = run("targets", env=env)
    assert re.search("^studio +Our studio, größe$", listing.stdout.decode(), re.M)
    assert "broken.target, line 2" in listing.stderr
    for target in ("Studio", "copy", "godot"):
        run("material", "--size=8x8", "--target", target, "-o", f"{target}/a", env=env)
    assert "a_mixed.png" in tree(tmp_path / "Studio")
    assert tree(tmp_path / "copy") == tree(tmp_path / "godot")
    for target, message in (("broken", "line 2"), ("lost", "studio"), ("a.target", "No such")):
        words = ("--size=8x8", "--target", target, "-o", "a")
        assert message in run("material", *words, env=env, status=2).stderr


@pytest.mark.parametrize(
    ("third_line", "message"),
    [
        ("[b] pack=color bitz=8", 'no key "bitz"'),
        ("[b] pack=rougness", "rougness"),
        ("[b] pack=roughness,metallic", "channels"),
        ("[b] pack=none", "none"),
        ("[b]", "needs a pack"),
        ("pack=normal", "has a pack already"),
        ("[b] pack=color bits=12", "8, 16, 32"),
        ("[b] pack=color y-axis=left", "up, down"),
        ("[b] pack=color engine=godot", "above the first"),
        ("[{name}_A] pack=normal", "same name as the file in line 2"),
        ("[x_a.png] pack=normal", "same name"),
        ("[x_a.png/b] pack=normal", "same name"),
        ("[../b] pack=color", "inside"),
        ("[c\\..\\..\\b] pack=color", "inside"),
        ("[/b] pack=color", "inside"),
        ("[C:b] pack=color", "inside"),
        ("[] pack=color", "no name"),
        ("[{nam}] pack=color", "{name}"),
        ("[b?] pack=color", "character"),
        ("[b] pack=color format=r16", "Allowed: .png"),
        ("[b.jpg] pack=color", "Allowed: .png"),
        ("[b] pack=height bits=32", "holds 8 or 16"),
        ("[b] pack=height format=exr bits=8", "holds 16 or 32"),
        (" ".join(f"[b{i}] pack=color" for i in range(12)), "12 files at most"),
    ],
)
def test_a_bad_line_is_named_before_any_work(export, tmp_path, third_line, message):
    text = f"# Ours\r\n[{{name}}_a] pack=color\r\n{third_line}\r\n"
    said = export(text, "out/x", size="65536x65536", status=2).stderr
    assert "ours.target, line 3: " in said
    assert message in said
    assert os.listdir(tmp_path) == ["ours.target"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (b"", "lists no file"),
        (b"# gr\xf6\xdfe\n[a] pack=color", "UTF-8"),
        (b"#" * 70000, "KiB at most"),
        (b"engine=gltf\n[a] pack=color", "line 1: This engine's material needs three files"),
        (b"[a] pack=emission", "nothing for any"),
    ],
    ids=range(5),
)
def test_a_bad_file_is_named(export, text, message):
    said = export(text, status=2).stderr
    assert "ours.target" in said
    assert message in said


def test_one_format_can_make_two_names_one(export):
    text = "[a.png] pack=color\n[a.tif] pack=normal"
    export(text)
    assert "line 2" in export(text, "out/a", "--format=dds", status=2).stderr
