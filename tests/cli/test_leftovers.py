"""What becomes of an earlier export's files, when a new set takes its name."""

import os
import subprocess

import pytest
from PIL import Image, PngImagePlugin

GLOWING = "[a] type=perlin height=0..1 glow=0..1"
DARK = "[a] type=perlin height=0..1"


@pytest.fixture
def export(run):
    return lambda *words, name="a": run("material", "--size=8x8", "-o", name, *words).stderr


@pytest.mark.parametrize("extension", ["png", "tif", "exr", "dds", "ktx2"])
def test_a_glow_goes_with_its_set(export, tmp_path, extension):
    export(GLOWING, name=f"a.{extension}")
    export(GLOWING, name=f"b.{extension}")
    assert f"deleted: a_emission.{extension}." in export(DARK, name=f"a.{extension}")
    assert [path.stem for path in tmp_path.glob("*emission*")] == ["b_emission"]


@pytest.mark.parametrize("old", ["gltf", "godot", "maps"])
def test_another_targets_files_go(export, tmp_path, old):
    export(GLOWING, "--target", old)
    export(DARK, "--target=unreal")
    left = {name.removesuffix(".import") for name in os.listdir(tmp_path)}
    assert left == {f"a_{suffix}.png" for suffix in ("basecolor", "normal", "orm", "height")}


def test_other_files_are_only_named(export, run, tmp_path):
    export(GLOWING, "--target=gltf")
    subprocess.run(["mogrify", "-negate", tmp_path / "a_emission.png"], check=True)
    (tmp_path / "a.gltf").write_text('{"asset": {"generator": "Another"}}')
    run("render", GLOWING, "--size=8x8", "-o", "a_mask.png")
    (tmp_path / "a_mask.tif").touch()
    said = export("[a] type=input height=0..1", "--input=a=a_orm.png")
    assert "stay: a_emission.png, a_mask.png, a_mask.tif, a.gltf." in said
    assert "deleted" not in said
    assert len(os.listdir(tmp_path)) == 11


def test_a_set_that_is_not_replaced_stays_whole(export, tmp_path):
    export(GLOWING)
    export(GLOWING, "--format=exr")
    before = set(os.listdir(tmp_path))
    export(GLOWING)
    (tmp_path / "one.target").write_text("[{name}_height] pack=height")
    export(DARK, "--target=one.target")
    assert set(os.listdir(tmp_path)) == before | {"one.target"}


def test_a_set_of_release_1_1_is_known_by_its_recipe(export, tmp_path):
    for suffix, recipe in (("basecolor", "seed=1"), ("emission", "seed=1"), ("mask", "seed=2")):
        chunks = PngImagePlugin.PngInfo()
        chunks.add_itxt("tilenoise-recipe", recipe)
        Image.new("L", (2, 2)).save(tmp_path / f"a_{suffix}.png", pnginfo=chunks)
    said = export(DARK)
    assert "deleted: a_emission.png." in said
    assert "stay: a_mask.png." in said
