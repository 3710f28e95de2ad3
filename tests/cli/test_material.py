"""tilenoise material, and --seeds."""

import json
import os
import resource
import urllib.parse

import numpy as np
import pytest
import readers
from PIL import Image

PAINTED = (
    "relief=0.03 seed=5",
    "[steel]",
    "combine=stones height=0..0.8 gradient=0:#345,1:#dcb roughness=0.2..0.5 metallic=1",
    "[rust]",
    "type=perlin mask=self*-steel height=0..0.1 gradient=0:#730 roughness=0.9 metallic=0",
)
GLOWING = (*PAINTED, "[lava]", "type=perlin mask=-steel glow=0..1")
COMMON = {"basecolor": "output=color", "height": "output=height", "emission": "output=emission"}
ORM = "output=pack pack=occlusion,roughness,metallic"
TARGETS = {
    "maps": {
        "normal": "output=normal",
        "roughness": "output=roughness",
        "metallic": "output=metallic",
        "ao": "output=occlusion",
    },
    "gltf": {"normal": "output=normal y-axis=up", "orm": ORM},
    "unreal": {"normal": "output=normal y-axis=down", "orm": ORM},
    "unity": {
        "normal": "output=normal y-axis=up",
        "mask": "output=pack pack=metallic,occlusion,1,-roughness",
    },
    "godot": {"normal": "output=normal y-axis=up", "orm": ORM},
}
TERRAIN = {
    "albedo_height": "output=pack pack=color,height",
    "normal_roughness": "output=pack pack=normal,roughness y-axis=up",
    "emission": "output=emission",
}


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def depth_of(path):
    return path.read_bytes()[24]


def stored(path):
    with Image.open(path) as image:
        return np.asarray(image).astype(readers.DTYPES[depth_of(path)]).tobytes()


@pytest.mark.parametrize("target", [*TARGETS, "terrain3d"])
@pytest.mark.parametrize("axis", ["up", "down"])
def test_each_file_is_what_render_gives(run, pixels, tmp_path, target, axis):
    recipe, size = (*GLOWING, f"y-axis={axis}"), "--size=1301x131"
    result = run("material", *recipe, size, "--target", target, "--threads=3", "-o", "new/a")
    overruled = target != "maps" and axis != ("down" if target == "unreal" else "up")
    assert ("y-axis has no effect" in result.stderr) if overruled else result.stderr == ""

    maps = TERRAIN if target == "terrain3d" else COMMON | TARGETS[target]
    files = {f"a_{suffix}.png": pairs for suffix, pairs in maps.items()}
    imports = [f"{name}.import" for name in files]
    others = {"gltf": ["a.gltf"], "godot": ["a.tres", *imports], "terrain3d": imports}
    assert set(contents(tmp_path / "new")) == {*files, *others.get(target, [])}
    for name, pairs in files.items():
        bits = f"--bits={16 if name == 'a_height.png' else 8}"
        assert stored(tmp_path / "new" / name) == pixels(*recipe, pairs, size, bits), name


@pytest.mark.parametrize("target", [*TARGETS, "terrain3d"])
def test_opacity(run, pixels, tmp_path, target):
    recipe = (*PAINTED, "[holes] type=perlin black=0.49 white=0.51 alpha=0..1")
    run("material", *recipe, "--size=24x16", "--target", target, "-o", "a")
    opacity = pixels(*recipe, "output=opacity", "--bits=8")
    assert {0, 255} < set(opacity)
    if target in ("maps", "terrain3d"):
        assert stored(tmp_path / "a_opacity.png") == opacity
    if target != "terrain3d":
        rgba = np.frombuffer(stored(tmp_path / "a_basecolor.png"), "u1").reshape(-1, 4)
        assert rgba[:, :3].tobytes() == pixels(*PAINTED, "output=color", "--bits=8")
        assert rgba[:, 3].tobytes() == opacity


@pytest.mark.parametrize(
    ("layer", "mode"),
    [
        ("type=waves profile=square frequency=1 alpha=0..1", "MASK"),
        ("type=none alpha=0.6", "BLEND"),
        ("type=perlin alpha=0..1", "BLEND"),
        ("type=none alpha=1", None),
        ("type=none alpha=0 enabled=false", None),
    ],
)
def test_the_gltfs_alpha_mode(run, tmp_path, layer, mode):
    run("material", *PAINTED, f"[top] {layer}", "--size=32x32", "--target=gltf", "-o", "a")
    assert json.loads((tmp_path / "a.gltf").read_bytes())["materials"][0].get("alphaMode") == mode


def test_the_default_set_and_bits(run, tmp_path):
    run("material", *PAINTED, "--size=9x8", "--bits=16", "-o", "a.png")
    depths = {path.stem: depth_of(path) for path in tmp_path.iterdir()}
    assert depths == {f"a_{suffix}": 16 for suffix in ("basecolor", "height", *TARGETS["maps"])}


@pytest.mark.parametrize(
    ("arguments", "extension", "bits", "height_bits", "read"),
    [
        ("-o a --format=TIF", "tif", 8, 16, readers.oiiotool),
        ("-o a.exr", "exr", 16, 32, lambda path: readers.openexr(path)[1]),
        ("-o a.dds", "dds", 8, 16, readers.devil),
        ("-o a.ktx2 --format=ktx2 --bits=32", "ktx2", 32, 32, readers.ktx_parse),
    ],
)
def test_formats(run, tmp_path, arguments, extension, bits, height_bits, read):
    run("material", *PAINTED, "--size=12x7", "--target=unreal", *arguments.split())
    maps = {"basecolor": "output=color", "height": "output=height", **TARGETS["unreal"]}
    assert set(contents(tmp_path)) == {f"a_{suffix}.{extension}" for suffix in maps}
    for suffix, pairs in maps.items():
        depth = f"--bits={height_bits if suffix == 'height' else bits}"
        run("render", *PAINTED, pairs, "--size=12x7", depth, "-o", f"b.{extension}")
        ours, rendered = (read(tmp_path / f"{name}.{extension}") for name in (f"a_{suffix}", "b"))
        assert ours.dtype == rendered.dtype
        np.testing.assert_array_equal(ours, rendered)


def test_a_folder_is_no_name(run, tmp_path):
    (tmp_path / "tex").mkdir()
    assert "-o tex/stone" in run("material", "--size=8x8", "-o", "tex", status=2).stderr
    assert not contents(tmp_path)


def test_the_depth_is_told(run, tmp_path):
    told = run("material", *PAINTED, "scale=2", "--size=8x8", "--target=godot", "-o", "a").stdout
    assert b"by 0.015 times" in told
    assert b"scale is 1.5." in told
    assert "\nheightmap_scale = 1.5\n" in (tmp_path / "a.tres").read_text()


def test_a_name_stays_text_in_a_tres(run, tmp_path):
    name = 'a "größe" \\ ]'
    assert "double quote" in run("material", "--size=8x8", "--target=godot", "-o", name).stderr
    text = (tmp_path / f"{name}.tres").read_text("utf-8")
    # Godot's strings have JSON's escapes.
    assert json.loads(text.split("path=")[1].split(" id=")[0]) == f"{name}_basecolor.png"


def test_godot_keeps_its_uid_and_the_users_settings(run, tmp_path):
    tuned = '[remap]\nuid="uid://b"\n[params]\ncompress/mode=1\nmipmaps/generate=true\n'
    (tmp_path / "a_orm.png.import").write_text(tuned)
    (tmp_path / "a_normal.png.import").write_text(tuned.replace("true", "false"))
    run("material", "--size=8x8", "--target=godot", "-o", "a")
    assert (tmp_path / "a_orm.png.import").read_text() == tuned
    lines = (tmp_path / "a_normal.png.import").read_text().splitlines()
    assert {'uid="uid://b"', "mipmaps/generate=true", "compress/normal_map=1"} <= set(lines)


def test_a_plain_recipe_is_a_material(run, pixels, tmp_path):
    recipe = ("output=cell-color", "relief=0.1")
    assert run("material", *recipe, "--size=24x16", "-o", "a").stderr == ""
    assert stored(tmp_path / "a_basecolor.png") == pixels(*recipe, "--bits=8")
    assert stored(tmp_path / "a_normal.png") == pixels(*recipe, "output=normal", "--bits=8")
    assert run("material", "alpha=0..1", "--size=8x8", "-o", "b").stderr == ""
    assert "jitter has no" in run("material", "type=perlin jitter=0", "-s", "8x8", "-o", "a").stderr


@pytest.mark.parametrize(
    ("recipe", "name", "size"),
    [(PAINTED, "a", "32x32"), (GLOWING, 'it\'s "größe" #1 ## 石 50%: a\\b?', "50x33")],
)
def test_khronos_finds_no_fault_in_the_gltf(run, tmp_path, recipe, name, size):
    run("material", *recipe, "--size", size, "--target=glTF", "-o", name)
    path = tmp_path / f"{name}.gltf"
    report = json.loads(readers.output_of("node", readers.HERE / "validate.mjs", path))
    issues = report["issues"]
    assert (issues["numErrors"], issues["numWarnings"]) == (0, 0), issues
    pictures = [item for item in report["info"]["resources"] if "image" in item]
    assert len(pictures) == 3 + (recipe is GLOWING)

    scene = json.loads(path.read_bytes())
    assert scene["materials"][0]["name"] == name
    assert urllib.parse.unquote(scene["images"][0]["uri"]) == f"{name}_basecolor.png"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--target=source", "maps, gltf, unreal, unity"),
        ("--seeds=1-3", "{seed}"),
        ("--seeds=3-1", "--seeds cannot"),
        ("--seeds=1-", "--seeds cannot"),
        ("--seeds=", "--seeds cannot"),
        ("--seeds=0-10000", "up to 10000"),
        ("--seeds=4294967296", "4294967295"),
        ("--size=8x8x8", "flat"),
        ("--bits=32", "8 or 16"),
        ("--mipmaps", ".dds, .ktx2"),
        ("--format=jpg", ".png, .tif, .tiff, .dds, .ktx2, .exr"),
        ("-o new/a.jpg", ".png, .tif"),
        ("-o new/a.vdb", ".png, .tif"),
        ("-o new/a.dds --format=exr", "names one format"),
        ("--target=gltf --format=exr", "Allowed: .png"),
        ("--target=godot --format=tif", "Allowed: .png, .exr, .dds"),
        ("--format=exr --bits=8", "16 or 32"),
        ("-o new/", "no name"),
        ("-o .", "no name"),
        ("-o -", "no name"),
        ("preset=cloud-shape", "four"),
        ("range=raw output=normal", "floating point"),
        ("range=raw", "Allowed: fit, full or even"),
    ],
)
def test_bad_input_is_refused_before_any_work(run, tmp_path, arguments, message):
    result = run("material", "--size=65536x65536", "-o", "new/a", *arguments.split(), status=2)
    assert message in result.stderr
    assert not list(tmp_path.iterdir())


def test_a_failed_set_leaves_every_old_file(run, tmp_path):
    command = ("material", *PAINTED, "--size=200x200", "--target=gltf", "-o", "a")
    run(*command)
    before = contents(tmp_path)
    # Room for all but the largest.
    room = sum(sorted(map(len, before.values()))[-2:]) // 2
    run(
        *command,
        "seed=6",
        status=1,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    )
    assert contents(tmp_path) == before


def test_seeds(run, pixels, tmp_path):
    run("material", *PAINTED, "--size=24x16", "--seeds=9-10,4294967295", "-o", "{seed}/a-{seed}")
    run("render", "--size=24x16", "--seeds=2-3", "-o", "b{seed}.raw")
    assert sorted(os.listdir(tmp_path)) == ["10", "4294967295", "9", "b2.raw", "b3.raw"]
    assert (tmp_path / "b3.raw").read_bytes() == pixels("seed=3")
    for seed in (9, 10, 4294967295):
        path = tmp_path / f"{seed}/a-{seed}_basecolor.png"
        assert stored(path) == pixels(*PAINTED, f"seed={seed}", "--bits=8")
        with Image.open(path) as image:
            assert f"seed={seed}" in image.text["tilenoise-recipe"].split()


def test_the_last_seeds_bad_path_stops_the_first(run, tmp_path):
    (tmp_path / "a3_ao.png").mkdir()
    result = run("material", "--size=8x8", "--seeds=1-3", "-o", "a{seed}", status=1)
    assert "a3_ao.png" in result.stderr
    assert not contents(tmp_path)
