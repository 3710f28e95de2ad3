"""Bad input names its cause, and changes nothing."""

import pytest
from dialect import GIMP_3, Code, expression
from harness import GRAY, LAST_VALUES, NONINTERACTIVE, GimpError

BASIC = ["worley", "f1", 8.0, 1, 2.0, 0.5, 0.0, 0, 0.0]


@pytest.fixture
def refused(gimp):
    def check(cause, procedure, *arguments, mode=NONINTERACTIVE):
        images = gimp.call("gimp-image-list")[1]
        for image in images:
            gimp.call("gimp-image-clean-all", image)
        with pytest.raises(GimpError, match=cause):
            gimp.call("plug-in-tilenoise" + procedure, mode, *arguments)
        assert gimp.call("gimp-image-list")[1] == images
        assert not any(gimp.call("gimp-image-is-dirty", image) for image in images)

    return check


@pytest.mark.parametrize(
    ("recipe", "cause"),
    [
        ("frequncy=3", "frequncy.*frequency"),
        ("gain=0,5", "gain.*0,5"),
        ("octaves=17", "octaves.*17.*16"),
        ("version=9", "version"),
        ("preset=no-such-thing", "no-such-thing"),
        ("range=raw", "raw"),
        ("black=0.8 white=0.2", "black"),
    ],
)
def test_a_bad_recipe(gimp, refused, recipe, cause):
    image, layer = gimp.new_image(16, 16)
    refused(cause, "", image, layer, recipe)
    refused(cause, "-slices", 8, 8, 8, 8, recipe)
    if recipe != "range=raw":
        refused(cause, "-material", image, layer, recipe)


@pytest.mark.parametrize(
    ("index", "value", "cause"),
    [
        (0, "simplex", "type.*simplex"),
        (1, "f9", "combine.*f9"),
        (2, 0.0, "frequency"),
        (3, 0, "octaves"),
        (7, 2, "invert"),
        (8, 1.5, "seed"),
        (8, -1.0, "seed"),
        (8, 4294967296.0, "seed"),
    ],
)
def test_a_bad_basic_argument(gimp, refused, index, value, cause):
    image, layer = gimp.new_image(16, 16)
    refused(cause, "-basic", image, layer, *BASIC[:index], value, *BASIC[index + 1 :])


def test_an_indexed_image(gimp, refused, tmp_path):
    image, layer = gimp.new_image(16, 16)
    gimp.call("gimp-image-convert-indexed", image, 0, 0, 8, 0, 0, "")
    refused("indexed", "", image, layer, "")
    refused("indexed", "-basic", image, layer, *BASIC)
    refused("indexed", "-material", image, layer, "")
    refused("indexed", "-export", image, layer, tmp_path / "v.raw", "")
    refused("indexed", "-split-atlas", image, layer, 1, 1)


def test_wrong_ids_and_modes(gimp, refused):
    image, layer = gimp.new_image(16, 16)
    other, _ = gimp.new_image(16, 16)
    loose = gimp.call("gimp-layer-new", image, 16, 16, 0, "Loose", 100, 28)
    no_image = "argument 'image'" if GIMP_3 else "no image with the ID -1"
    refused(no_image, "", -1, layer, "")
    refused(no_image, "-material", -1, layer, "")
    refused(no_image, "-export", -1, -1, "v.raw", "")
    refused("no layer, mask or channel with the ID -1", "", image, -1, "")
    refused("no layer, mask or channel with the ID -1", "-split-atlas", image, -1, 1, 1)
    refused("belongs to another image", "", other, layer, "")
    refused("Loose.*not been added to an image", "", image, loose, "")
    if not GIMP_3:  # which checks that itself
        refused("run-mode is 3", "", image, layer, "", mode=3)
    refused("no export to repeat", "-export", image, layer, "", "", mode=LAST_VALUES)


def test_groups_and_locks(gimp, refused):
    image, _ = gimp.new_image(16, 16)
    group = gimp.call("gimp-layer-group-new", image)
    gimp.call("gimp-item-set-name", group, "Folder")
    gimp.call("gimp-image-insert-layer", image, group, 0, 0)
    layer = gimp.add_layer(image, 16, 16, parent=group)
    gimp.call("gimp-item-set-name", layer, "100%s <b>")
    mask = gimp.call("gimp-layer-create-mask", layer, 0)
    gimp.call("gimp-layer-add-mask", layer, mask)
    refused('"Folder" is a layer group', "", image, group, "")

    for lock, name in ((group, "Folder"), (layer, "100%s <b>")):
        gimp.call("gimp-item-set-lock-content", lock, 1)
        refused(f'"{name}" are locked', "", image, layer, "output=rgba")
        refused(f'"{name}" are locked', "", image, mask, "")


def test_a_selection_that_misses_the_layer(gimp, refused):
    image, _ = gimp.new_image(64, 64)
    layer = gimp.add_layer(image, 16, 16)
    gimp.call("gimp-image-select-rectangle", image, 2, 32, 32, 8, 8)
    refused("selection lies outside", "", image, layer, "")


def test_outputs_that_do_not_fit(gimp, refused):
    image, layer = gimp.new_image(16, 16, GRAY)
    refused("normal", "", image, layer, "output=normal")
    refused("grayscale", "-material", image, layer, "")
    image, layer = gimp.new_image(16, 16, precision="u32")
    refused("raw", "", image, layer, "range=raw")
    refused("rgba", "-material", image, layer, "output=rgba")


@pytest.mark.parametrize(
    ("size", "cause"),
    [
        ((0, 8, 8, 8), "width is 0"),
        ((8, -1, 8, 8), "height is -1"),
        ((8, 8, 2049, 8), "depth is 2049.*2048"),
        ((1024, 1024, 1025, 8), "1073741824 voxels"),
        ((524288, 524288, 2048, 8), "1073741824 voxels"),
        ((8, 8, 8, 12), "bits is 12"),
    ],
)
def test_a_stack_past_the_limits(refused, size, cause):
    refused(cause, "-slices", *size, "")


@pytest.mark.parametrize(
    ("grid", "cause"),
    [
        ((7, 2), "120 pixels does not divide into 7 columns"),
        ((2, 7), "60 pixels does not divide into 7 rows"),
        ((0, 1), "columns is 0"),
        ((120, 60), "more than 2048 slices"),
    ],
)
def test_an_atlas_that_does_not_divide(gimp, refused, grid, cause):
    refused(cause, "-split-atlas", *gimp.new_image(120, 60), *grid)


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("v.jpg", "", r"v\.jpg.*\.png"),
        ("v.png", "bits=32", "bits is 32"),
        ("v.png", "bits=12", "bits is 12"),
        ("v.png", "bits", "bits"),
        ("v.png", "columns=4", "columns is 4.*6"),
        ("v.png", "columns=-2", 'columns is "-2"'),
        ("v.png", "channels=cmyk", "cmyk"),
        ("v.png", "channels=density", "Density"),
        ("v.png", "depth=3", "depth.*no export option"),
        ("v.png", "mipmaps=true", "ipmaps"),
        ("v.dds", "mipmaps=maybe", "maybe"),
        ("v.vdb", "channels=rgb", "vdb"),
        ("missing/v.png", "", "missing"),
    ],
)
def test_a_bad_export(gimp, refused, tmp_path, name, options, cause):
    image = gimp.call("plug-in-tilenoise-slices", NONINTERACTIVE, 8, 8, 6, 8, "")
    (tmp_path / "v.png").write_text("old")
    refused(cause, "-export", image, -1, tmp_path / name, options)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"v.png": "old"}


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        ("(gimp-layer-set-offsets top 1 0)", '"Slice 2" does not cover the canvas'),
        ("(gimp-layer-resize top 8 7 0 0)", '"Slice 2" does not cover the canvas'),
        ("(gimp-layer-set-opacity top 99)", '"Slice 2" blends'),
        ("(gimp-layer-set-mode top LAYER-MODE-MULTIPLY)", '"Slice 2" blends'),
        ("(gimp-layer-add-mask top (car (gimp-layer-create-mask top 0)))", '"Slice 2" has a mask'),
        ("(gimp-layer-add-alpha top) (gimp-drawable-edit-clear top)", '"Slice 2" has transparent'),
        (
            expression("gimp-edit-copy", Code("top")) + "(gimp-edit-paste top 0)",
            "floating selection",
        ),
    ],
)
def test_a_layer_that_is_no_slice(gimp, refused, tmp_path, spoil, cause):
    image = gimp.call("plug-in-tilenoise-slices", NONINTERACTIVE, 8, 8, 3, 8, "")
    gimp.eval(f"(let ((top {gimp.layers(image)[-1]})) {spoil})")
    refused(cause, "-export", image, -1, tmp_path / "v.nrrd", "")
    assert not list(tmp_path.iterdir())


def test_nothing_to_export_and_nowhere_to_put_it(gimp, refused):
    refused("no layers", "-export", gimp.call("gimp-image-new", 8, 8, 0), -1, "v.raw", "")
    refused("standard output", "-export", *gimp.new_image(8, 8), "-", "")


@pytest.mark.parametrize("alpha", [False, True])
def test_a_pack_into_locked_alpha(gimp, refused, alpha):
    image, layer = gimp.new_image(16, 16, alpha=alpha)
    gimp.call("gimp-layer-set-lock-alpha", layer, 1)
    refused("alpha is locked", "", image, layer, "output=rgba")


def test_an_input_that_is_missing_or_too_large(gimp, refused):
    recipe = "[moss] type=input height=0..1"
    image, layer = gimp.new_image(16, 16)
    refused('no channel or layer named "moss"', "", image, layer, recipe)
    refused('no channel or layer named "moss"', "-material", image, layer, recipe)
    refused("moss.*no image", "-slices", 8, 8, 8, 8, recipe)
    image, layer = gimp.new_image(8193, 1)
    gimp.add_channel(image, 8193, 1, "Moss")
    refused("8193 × 1 pixels.*8192", "", image, layer, recipe)
    refused("z may be 1000000", "-slices", 8, 8, 8, 8, "z=1000000.5")


def test_a_bad_update_or_material_export(gimp, refused, tmp_path):
    path = tmp_path / "m"
    image, layer = gimp.new_image(16, 16)
    refused("nothing to update", "-update", image, layer, "seed=1")
    refused("no material", "-export-material", image, layer, path, "")

    group = gimp.call("plug-in-tilenoise-material", NONINTERACTIVE, image, -1, "type=perlin")
    color, height, *_ = gimp.children(group)
    refused("frequncy", "-update", image, color, "frequncy=1")
    refused("source.*gltf", "-export-material", image, group, path, "target=source")
    refused("32", "-export-material", image, group, path, "bits=32")
    refused("depth.*no export option", "-export-material", image, group, path, "depth=8")
    for size in ("8", "0x8", "8x8x8", "65537x8"):
        refused(f'size is "{size}".*65536', "-export-material", image, group, path, f"size={size}")
    refused("jpg.*png", "-export-material", image, group, path, "format=jpg")
    refused("no export to repeat", "-export-material-again", image, group)
    refused("missing", "-export-material", image, group, tmp_path / "missing" / "m", "")
    refused("no export to repeat", "-export-material", image, group, "", "", mode=LAST_VALUES)

    gimp.call("gimp-drawable-edit-clear", height)
    refused('"Height" has transparent', "-export-material", image, group, path, "")
    gimp.call("gimp-item-set-lock-content", height, 1)
    refused('"Height" are locked', "-update", image, color, "seed=1")
    gimp.call("gimp-layer-set-offsets", color, 1, 0)
    refused("differ in size or position", "-update", image, color, "seed=1")
    refused("differ in size or position", "-export-material", image, group, path, "")
    gimp.call("plug-in-tilenoise-material", NONINTERACTIVE, image, -1, "")
    refused("several materials", "-export-material", image, layer, path, "")
    assert not list(tmp_path.iterdir())
