"""Stacks of layers: made, painted, exported and split again."""

import subprocess

import numpy as np
import pytest
from harness import CURVES, GRAY, LAST_VALUES, LINEAR_PRECISIONS, NONINTERACTIVE, RGB
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image

SIZE = (20, 12, 6)


def slices(gimp, recipe="type=perlin", bits=8, size=SIZE):
    return gimp.call("plug-in-tilenoise-slices", NONINTERACTIVE, *size, bits, recipe)


def export(gimp, image, path, options=""):
    gimp.call("plug-in-tilenoise-export", NONINTERACTIVE, image, -1, path, options)


def voxels(gimp, image):
    return np.stack(gimp.pixels_of(gimp.layers(image)))


def exported(gimp, image, folder, options="", dtype="u1"):
    export(gimp, image, folder / "v.raw", f"bits={np.dtype(dtype).itemsize * 8} {options}")
    return np.fromfile(folder / "v.raw", dtype)


@pytest.mark.parametrize("bits", [8, 16, 32])
@pytest.mark.parametrize("recipe", ["range=full", "type=curl", "output=rgba", "output=gradient"])
def test_the_bottom_layer_is_slice_0(gimp, expected, recipe, bits):
    image = slices(gimp, recipe, bits)
    assert_array_equal(voxels(gimp, image), expected(recipe, *SIZE, bits=bits))
    assert gimp.call("gimp-image-undo-is-enabled", image)


def test_each_slice_carries_the_recipe_that_renders_it_again(gimp):
    image = slices(gimp, "output=rgba z=0.25 blue.z=0.5 red.dimensions=2", size=(20, 12, 4))
    layer = gimp.layers(image)[3]
    before = gimp.pixels(layer)
    gimp.call("plug-in-tilenoise", NONINTERACTIVE, image, layer, gimp.recipe(layer))
    assert_array_equal(gimp.pixels(layer), before)


@pytest.mark.parametrize(
    ("name", "bits"),
    [
        ("v.png", 8),
        ("v.png", 16),
        ("v-##.png", 16),
        ("v.tif", 32),
        ("v.dds", 8),
        ("v.ktx2", 16),
        ("v.nrrd", 32),
        ("Wölkchen und Nebel.raw", 32),
    ],
)
@pytest.mark.parametrize("recipe", ["type=perlin", "output=rgba alpha.black=0.5"])
def test_slices_then_export_is_the_command_lines_file(gimp, cli, tmp_path, recipe, name, bits):
    ours, theirs = tmp_path / "gimp", tmp_path / "cli"
    ours.mkdir()
    theirs.mkdir()
    export(gimp, slices(gimp, recipe, bits), ours / name, f"bits={bits}")
    options = ["--size", "20x12x6", "--bits", str(bits), "-o", theirs / name]
    subprocess.run([cli, "render", *recipe.split(), *options], check=True)

    files = {path.name: path.read_bytes() for path in ours.iterdir()}
    assert len(files) == (6 if "#" in name else 1)
    assert files == {path.name: path.read_bytes() for path in theirs.iterdir()}


@pytest.mark.parametrize("bits", [8, 16])
@pytest.mark.parametrize("recipe", ["type=perlin", "output=rgba alpha.black=0.5"])
def test_atlas_split_export_gives_the_same_voxels(gimp, expected, tmp_path, recipe, bits):
    size = (150, 140, 6)
    atlas = tmp_path / "atlas.png"
    export(gimp, slices(gimp, recipe, bits, size), atlas, f" Bits = {bits}\tCOLUMNS=2 ")
    assert "columns: 2, rows: 3" in gimp.messages()

    sheet = gimp.call("file-png-load", NONINTERACTIVE, atlas, atlas)
    layer = gimp.layers(sheet)[0]
    image = gimp.call("plug-in-tilenoise-split-atlas", NONINTERACTIVE, sheet, layer, 2, 3)
    wanted = expected(recipe, *size, bits=bits)
    assert_array_equal(exported(gimp, image, tmp_path, dtype=wanted.dtype), wanted.ravel())

    again = gimp.call("plug-in-tilenoise-split-atlas", LAST_VALUES, sheet, layer, 0, 0)
    assert_array_equal(voxels(gimp, again), wanted)


def test_a_mask_splits_into_its_stored_values(gimp, expected):
    image, layer = gimp.new_image(40, 12)
    mask = gimp.call("gimp-layer-create-mask", layer, 0)
    gimp.call("gimp-layer-add-mask", layer, mask)
    gimp.call("plug-in-tilenoise", NONINTERACTIVE, image, mask, "")
    split = gimp.call("plug-in-tilenoise-split-atlas", NONINTERACTIVE, image, mask, 2, 1)
    assert_array_equal(np.hstack(voxels(gimp, split)), expected("", 40, 12))


def test_density_and_gray_are_weighted_sums(gimp, tmp_path):
    image, layer = gimp.new_image(9, 5, RGB, "f32")
    gimp.call("plug-in-tilenoise", NONINTERACTIVE, image, layer, "output=cell-uv")
    rgb = gimp.pixels(layer).reshape(-1, 3)
    gray = rgb @ [0.2126, 0.7152, 0.0722]
    assert_allclose(exported(gimp, image, tmp_path, "channels=gray", "f4"), gray, atol=1e-6)
    assert_allclose(exported(gimp, image, tmp_path, "channels=rgb"), rgb.ravel() * 255, atol=0.501)

    gimp.call("plug-in-tilenoise", NONINTERACTIVE, image, layer, "output=rgba")
    red, green, blue, alpha = gimp.pixels(layer).reshape(-1, 4).T
    density = 0.53 * red + 0.27 * green + 0.13 * blue + 0.07 * alpha
    assert_allclose(exported(gimp, image, tmp_path, "channels=density", "f4"), density, atol=1e-6)


@pytest.mark.parametrize("curve", CURVES)
@pytest.mark.parametrize("precision", LINEAR_PRECISIONS)
def test_every_precision_exports_its_stored_values(gimp, tmp_path, precision, curve):
    image, layer = gimp.new_image(9, 5, GRAY, precision, curve=curve)
    gimp.call("plug-in-tilenoise", NONINTERACTIVE, image, layer, "")
    stored = gimp.pixels(layer).ravel()
    white = np.iinfo(stored.dtype).max if precision[0] == "u" else 1
    rgba = exported(gimp, image, tmp_path, "channels=rgba", "u2").reshape(-1, 4)
    for channel in rgba.T[:3]:
        assert_allclose(channel, stored.astype("f8") / white * 65535, rtol=0, atol=0.51)
    assert (rgba[:, 3] == 65535).all()


def test_hidden_painted_grouped_and_oversize_layers(gimp, expected, tmp_path):
    image = slices(gimp)
    layers = gimp.layers(image)
    wanted = expected("type=perlin", *SIZE).copy()

    gimp.call("gimp-item-set-visible", layers[5], 0)
    gimp.call("gimp-layer-resize", layers[4], 30, 20, 3, 5)
    gimp.call("gimp-image-select-rectangle", image, 2, 0, 0, 1, 1)
    gimp.call("gimp-drawable-edit-fill", layers[3], 2)
    wanted[3, 0, 0] = 255
    gimp.call("gimp-layer-add-mask", layers[2], gimp.call("gimp-layer-create-mask", layers[2], 1))
    gimp.call("gimp-layer-set-apply-mask", layers[2], 0)
    group = gimp.call("gimp-layer-group-new", image)
    gimp.call("gimp-image-insert-layer", image, group, 0, 4)
    gimp.call("gimp-image-reorder-item", image, layers[1], group, 0)
    gimp.add_layer(image, 4, 3, parent=group)
    wanted[1, :3, :4] = 255

    assert_array_equal(exported(gimp, image, tmp_path), wanted.ravel())
    told = gimp.messages()
    assert "Hidden layers are slices too (1 of 6)" in told
    assert "Each layer group is one slice (1 of 6)" in told


def test_clipping_is_reported(gimp, expected, tmp_path):
    recipe = "type=perlin range=raw"
    image = slices(gimp, recipe, 32)
    wanted = expected(recipe, *SIZE, bits=32).ravel()
    assert_array_equal(exported(gimp, image, tmp_path, dtype="f4"), wanted)
    assert "clipped" not in gimp.messages()
    assert_allclose(exported(gimp, image, tmp_path), wanted.clip(0, 1) * 255, rtol=0, atol=0.501)
    assert "clipped" in gimp.messages()


def test_an_export_repeats_for_its_own_image(gimp, tmp_path):
    image = slices(gimp)
    first = exported(gimp, image, tmp_path)
    (tmp_path / "v.raw").unlink()
    gimp.call("plug-in-tilenoise-export", LAST_VALUES, image, -1, "", "")
    assert_array_equal(np.fromfile(tmp_path / "v.raw", "u1"), first)


def test_an_animation_exports_as_a_looping_gif_with_its_timing(gimp, expected, tmp_path):
    last = "[last]\nrecipe=type=perlin frequency-z=1\ninto=animation\nframes=5\nframe-rate=20\n"
    (gimp.profile / "tilenoiserc").write_text(last)
    source, layer = gimp.new_image(32, 24)
    gimp.call("plug-in-tilenoise", LAST_VALUES, source, layer, "")
    (gimp.profile / "tilenoiserc").unlink()
    (image,) = set(gimp.call("gimp-image-list")[1]) - {source}

    path = tmp_path / "loop.gif"
    forever, other_delay = 1, 990
    top = gimp.layers(image)[-1]
    gimp.call("file-gif-save", NONINTERACTIVE, image, top, path, path, 0, forever, other_delay, 0)
    with Image.open(path) as gif:
        assert (gif.n_frames, gif.info["loop"]) == (5, 0)
        for number, wanted in enumerate(expected("type=perlin frequency-z=1", 32, 24, 5)):
            gif.seek(number)
            assert gif.info["duration"] == 50
            assert_array_equal(np.asarray(gif.convert("L")), wanted[..., 0])


def test_an_exported_density_holds_the_recipe_that_makes_it(gimp, expected, tmp_path):
    export(gimp, slices(gimp, "preset=fog", 16), tmp_path / "v.png", "channels=density columns=1")
    with Image.open(tmp_path / "v.png") as atlas:
        (recipe,) = (text for text in atlas.text.values() if text.startswith("version="))
        wanted = expected(recipe, *SIZE, bits=16)
        assert_allclose(np.asarray(atlas, int).reshape(wanted.shape), wanted, rtol=0, atol=1)


LAVA = (
    "[rock] combine=stones frequency=3 still=true height=0..1 gradient=0:#222222,1:#555555 "
    "[melt] type=perlin frequency-z=2 height=0.2..0.5 height-blend=max gradient=0:#c02000,1:#ffc040"
)


def update(gimp, image, drawable, pairs):
    gimp.call("plug-in-tilenoise-update", NONINTERACTIVE, image, drawable, pairs)


@pytest.mark.parametrize(
    ("recipe", "name", "options"),
    [
        (LAVA, "v.ktx2", "bits=8 mipmaps=true"),
        ("output=normal", "v.dds", "bits=8 mipmaps=true"),
        ("type=perlin", "v.vdb", "bits=32"),
        ("type=perlin", "v.r16", "bits=16"),
        (LAVA, "v-#.exr", "bits=32"),
    ],
    ids=["srgb-mipmaps", "normal-mipmaps", "vdb", "r16", "exr"],
)
def test_the_newer_formats_are_the_command_lines(gimp, cli, tmp_path, recipe, name, options):
    bits = options.split()[0].removeprefix("bits=")
    (tmp_path / "cli").mkdir()
    export(gimp, slices(gimp, recipe, int(bits)), tmp_path / name, options)
    flags = ["--size", "20x12x6", "--bits", bits, *["--mipmaps"] * ("mipmaps" in options)]
    subprocess.run(
        [cli, "render", *recipe.split(), *flags, "-o", tmp_path / "cli" / name], check=True
    )
    theirs = list((tmp_path / "cli").iterdir())
    assert theirs
    for path in theirs:
        assert (tmp_path / path.name).read_bytes() == path.read_bytes()


def test_an_updated_animation_is_the_whole_new_loop(gimp, expected):
    image = slices(gimp, LAVA + " rock.frequency-z=2")
    frames = gimp.layers(image)
    for number, frame in enumerate(frames):
        gimp.call("gimp-item-set-name", frame, f"Frame {number} (40ms) (replace)")
    gimp.call("gimp-image-reorder-item", image, frames[0], 0, 0)
    notes = gimp.add_layer(image, 4, 4)
    layers = gimp.layers(image)

    update(gimp, image, frames[2], "seed=5")
    assert gimp.layers(image) == layers
    *rendered, untouched = gimp.pixels_of([*frames, notes])
    assert_array_equal(rendered, expected(LAVA + " seed=5", *SIZE))
    assert (untouched == 255).all()
    assert gimp.call("gimp-item-get-name", frames[1]) == "Frame 1 (40ms) (replace)"

    gimp.call("gimp-image-remove-layer", image, frames.pop(4))
    update(gimp, image, notes, "melt.frequency=3")
    wanted = np.delete(expected(LAVA + " frequency=3 seed=5", *SIZE), 4, axis=0)
    assert_array_equal(gimp.pixels_of(frames), wanted)


@pytest.mark.parametrize("tile", ["true", "false"])
def test_the_last_slice_at_the_greatest_z_has_its_recipe(gimp, expected, tile):
    top = gimp.layers(slices(gimp, f"z=1000000 tile={tile}", size=(20, 12, 4)))[-1]
    assert "z=1000000.75" in gimp.recipe(top)
    assert_array_equal(gimp.pixels(top), expected(gimp.recipe(top), 20, 12))


def test_a_file_holds_the_true_recipe_or_none(gimp, tmp_path):
    def recipes(image):
        export(gimp, image, tmp_path / "v.png")
        with Image.open(tmp_path / "v.png") as atlas:
            return [text.strip() for text in atlas.text.values() if text.startswith("version=")]

    image = slices(gimp)
    update(gimp, image, gimp.layers(image)[0], "seed=3")
    assert recipes(image) == ["version=3 type=perlin seed=3"]
    for layer in gimp.layers(image):
        gimp.call("plug-in-tilenoise", NONINTERACTIVE, image, layer, "preset=fog output=gray")
    assert recipes(image) == []

    filtered, shortened = slices(gimp), slices(gimp)
    gimp.call("gimp-drawable-invert", gimp.layers(filtered)[1], 0)
    gimp.call("gimp-image-remove-layer", shortened, gimp.layers(shortened)[-1])
    assert recipes(filtered) == recipes(shortened) == []


def test_idle_columns_and_flat_pictures_are_reported(gimp, tmp_path):
    export(gimp, slices(gimp), tmp_path / "v.nrrd", "columns=3")
    assert "columns" in gimp.messages()
    slices(gimp, "type=perlin-worley combine=custom c2=-1")
    assert "flat" in gimp.messages()
