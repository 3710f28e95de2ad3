"""tilenoise:noise in the gegl command and in GIMP 3, against the tilenoise command."""

import json
import sys
from pathlib import Path

import numpy as np
import pytest
from harness import API, NONINTERACTIVE, Gimp
from numpy.testing import assert_allclose, assert_array_equal

WIDTH, HEIGHT = 300, 140
OPERATION = ["--", "tilenoise:noise", f"width={WIDTH}", f"height={HEIGHT}"]
NODE = [sys.executable, Path(__file__).with_name("gegl_node.py")]

# The gegl command would take a "[" at the start for its own.
LAYERED = (
    "version=2 [stones] combine=stones height=0..0.8 gradient=0:#555,1:#a98 "
    "[moss] type=perlin mask=hollows gradient=0:#131,1:#5a3 roughness=0.9"
)
# What GIMP saved among its own presets with release 1.0, where no control had been touched.
UNTOUCHED_IN_1_0 = """
    refused=false page=noise type=worley combine=f1 frequency=8 octaves=0 lacunarity=2 gain=-1
    offset=-3 invert=false seed=0 basis=perlin exponent=1 points=grid jitter=1 points-per-cell=2
    size-variation=0 metric=euclidean minkowski-p=3 smoothness=0.3 c1=1 c2=0 c3=0 c4=0 gap=0.08
    bevel=0.2 roundness=0.3 height-variation=0 tilt=0 tile=true stretch=1 warp=0 warp-frequency=4
    pan-x=0 pan-y=0 dimensions=2 z=0 frequency-z=0 skew=0 range=fit black=0 white=1 gamma=1 bands=1
    band-shift=0 band-cycles=0 output=automatic relief=0.05 y-axis=up
    page=cells page=stones page=space page=tone page=output
"""


@pytest.mark.parametrize(
    ("properties", "recipe"),
    [
        ("", ""),
        ("type=ridged", None),
        ("type=curl", None),
        ("type=ridged octaves=1 gain=0.5 offset=0 range=raw", None),
        ("type=curl output=gray dimensions=3 z=0.25 frequency-z=2 range=full", None),
        ("combine=f1-over-f2 seed=4294967295 tile=false", "combine=f1/f2 seed=4294967295 tile=0"),
        (
            "recipe=preset=cobblestone seed=3 output=normal",
            "preset=cobblestone seed=3 output=normal",
        ),
        pytest.param(
            f"recipe=preset=cobblestone {UNTOUCHED_IN_1_0}", "preset=cobblestone", id="1.0"
        ),
        (
            "frequency=5.3 preset=cobblestone recipe=gap=0.2",
            "preset=cobblestone gap=0.2 frequency=5.3",
        ),
        ("type=tiles bond=herringbone scale=2 antialias=2 curve=0:0,0.4:0.1,1:1", None),
        ("layer-height=0.2..0.6", "height=0.2..0.6"),
    ],
)
def test_floats_are_the_command_lines(shell, expected, tmp_path, properties, recipe):
    # NumPy files hold linear light.
    done = shell("gegl", "-o", "out.npy", *OPERATION, "linear=true", *properties.split())
    assert done.stderr == ""
    wanted = expected(recipe or properties, WIDTH, HEIGHT, bits=32)
    assert_array_equal(np.load(tmp_path / "out.npy").reshape(wanted.shape), wanted)


@pytest.mark.parametrize(
    "recipe",
    [
        "type=perlin",
        "output=gradient gradient=0:#102040,1:#ffcc00",
        "output=rgba red.type=perlin alpha.black=0.5",
        LAYERED,
        f"{LAYERED} output=pack pack=normal,roughness",
    ],
)
def test_a_png_holds_the_command_lines_values(shell, expected, tmp_path, recipe):
    shell("gegl", "-o", "out.png", *OPERATION, f"recipe={recipe}")
    wanted = expected(recipe, WIDTH, HEIGHT, bits=16)
    layout = {1: "gray", 3: "rgb", 4: "rgba"}[wanted.shape[-1]]
    shell("convert", "out.png", "-depth", "16", "-endian", "LSB", f"{layout}:out.raw")
    stored = np.fromfile(tmp_path / "out.raw", "<u2").reshape(wanted.shape)
    assert_allclose(stored.astype(int), wanted, rtol=0, atol=1)


@pytest.mark.parametrize(
    ("properties", "cause"),
    [
        (["recipe=frequncy=3"], "frequncy"),
        (["recipe=version=2 [paint] type=input height=0..1"], "type=input"),
        ([f"recipe={LAYERED}", "frequency=3"], "stones.frequency"),
    ],
)
def test_refused_settings_are_named_and_draw_nothing(shell, properties, cause):
    assert cause in shell("gegl", "-o", "out.png", *OPERATION, *properties).stderr
    assert shell("convert", "out.png", "-format", "%[fx:maxima.a]", "info:").stdout == "0"


def test_settings_that_agree_only_in_the_end_are_not_refused(shell):
    assert shell("gegl", "-o", "out.png", *OPERATION, "output=vector", "type=curl").stderr == ""


def over_red(shell, tmp_path, kind, *properties):
    """The operation as a filter of an opaque picture: its 8-bit RGBA, and what was printed."""
    shell("convert", "-size", f"{WIDTH}x{HEIGHT}", "xc:red", "-strip", f"{kind}:in.png")
    done = shell("gegl", "in.png", "-o", "out.png", "--", "tilenoise:noise", *properties)
    shell("convert", "out.png", "-depth", "8", "rgba:out.raw")
    return np.fromfile(tmp_path / "out.raw", "u1").reshape(HEIGHT, WIDTH, 4), done.stderr


def test_a_fourth_noise_takes_the_place_of_alpha(shell, expected, tmp_path):
    pixels, _ = over_red(shell, tmp_path, "png32", "preset=cloud-shape")
    assert_allclose(pixels.astype(int), expected("preset=cloud-shape", WIDTH, HEIGHT), atol=1)


def test_a_fourth_noise_is_refused_where_there_is_no_alpha(shell, tmp_path):
    pixels, printed = over_red(shell, tmp_path, "png24", "preset=cloud-shape")
    assert "alpha channel" in printed
    assert (pixels == (255, 0, 0, 255)).all()


def test_a_small_tile_is_repeated(shell, expected, tmp_path):
    pixels, _ = over_red(shell, tmp_path, "png24", "preset=lava", "width=70", "height=33")
    wanted = np.tile(expected("preset=lava", 70, 33), (5, 5, 1))[:HEIGHT, :WIDTH]
    assert_allclose(pixels[..., :3].astype(int), wanted, atol=1)


@pytest.fixture
def dialog(shell):
    """Checks what the properties say after each change. A step is a name, a value and the facts."""

    def check(*steps):
        asked = {name: type(fact).__name__ for *_, facts in steps for name, fact in facts.items()}
        job = json.dumps([asked, [step[:2] for step in steps]])
        printed = shell(*NODE, job).stdout
        for (name, value, facts), line in zip(steps, printed.splitlines(), strict=True):
            said = json.loads(line)
            assert {fact: said[fact] for fact in facts} == facts, (name, value)

    return check


def test_a_control_appears_at_the_value_in_force(dialog):
    dialog(
        ("follow-offset", False, {"offset": 0.0, "has-recipe": False}),
        ("follow-offset", True, {"offset": -3.0}),
        ("map", 5, {"output": 5}),
        ("output", -1, {"map": -1}),
        ("frequency", 5.0, {"follow-frequency": False}),
        ("frequency", 8.0, {"follow-frequency": True}),
        ("recipe", "type=ridged frequency=3", {"has-recipe": True, "seeded": False}),
        ("follow-offset", False, {"offset": 1.0}),
        ("follow-octaves", False, {"octaves": 5}),
        ("follow-frequency", False, {"frequency": 3.0}),
        ("frequency", 8.0, {"follow-frequency": False}),
        ("recipe", f"seed=7 {LAYERED}", {"layered": True, "seeded": True, "refused": True}),
    )


def test_an_error_shows_below_its_cause(dialog):
    dialog(
        ("recipe", "freq", {"refused": True, "recipe-refused": True}),
        ("recipe", "frequency=3", {"refused": False, "recipe-refused": False, "error": ""}),
        ("gradient", "0:", {"refused": True, "recipe-refused": False, "recipe-error": ""}),
        ("gradient", "", {"refused": False}),
    )


def test_translations_are_found_in_the_profile_of_the_running_gimp(shell, german):
    """GIMP 2.10 cannot run filters from a script, so its library is loaded into another program."""
    speaking = ["env", *(f"{name}={value}" for name, value in german.items())]
    job = json.dumps([{"error": "str"}, [["recipe", "frequncy=3"]]])
    preload = f'LD_PRELOAD="$LD_PRELOAD libgimpbase-{API}.so.0" exec "$@"'
    assert "Einstellung" in shell(*speaking, "sh", "-c", preload, "sh", *NODE, job).stdout


@pytest.fixture(scope="module")
def gimp(profile, with_operation):
    with Gimp(profile, with_operation) as gimp:
        yield gimp


def add_filter(gimp, drawable, arguments, how="append"):
    gimp.eval(
        f'(gimp-drawable-{how}-new-filter {drawable} "tilenoise:noise" "Noise" '
        f"LAYER-MODE-REPLACE 1.0 {arguments})"
    )
    assert "Invalid argument" not in gimp.messages()


def merged(gimp, layer):
    gimp.call("gimp-drawable-merge-filters", layer)
    return gimp.pixels(layer)


@pytest.mark.gimp3
@pytest.mark.parametrize(
    ("arguments", "recipe", "image"),
    [
        (
            '#:preset "cobblestone" #:seed 3 #:output "normal"',
            "preset=cobblestone seed=3 output=normal",
            {},
        ),
        ('#:preset "cloud-shape"', "preset=cloud-shape", {"alpha": True}),
        (f'#:recipe "{LAYERED}"', LAYERED, {}),
        (f'#:recipe "{LAYERED}"', f"{LAYERED} output=height", {"base": 1}),
        (
            '#:type "ridged" #:linear TRUE',
            "type=ridged output=gray",
            {"base": 1, "curve": "linear"},
        ),
        ('#:output "normal"', "output=normal", {"curve": "linear"}),
        ('#:type "curl"', "type=curl", {"curve": "perceptual"}),
    ],
)
def test_a_script_fills_the_layer(gimp, expected, arguments, recipe, image):
    _, layer = gimp.new_image(600, 130, **image)
    add_filter(gimp, layer, arguments, "merge")
    assert_allclose(gimp.pixels(layer).astype(int), expected(recipe, 600, 130), atol=1)


@pytest.mark.gimp3
def test_a_mask_takes_the_height(gimp, expected):
    mask = gimp.add_mask(gimp.new_image(90, 70)[1])
    add_filter(gimp, mask, f'#:recipe "{LAYERED}"', "merge")
    assert_allclose(
        gimp.pixels(mask).astype(int), expected(f"{LAYERED} output=height", 90, 70), atol=1
    )


@pytest.mark.gimp3
@pytest.mark.parametrize(
    ("arguments", "recipe"),
    [
        ('#:recipe "preset=cobblestone"', "preset=cobblestone"),
        (
            '#:preset "rock" #:frequency 5.3 #:warp 0.123456789 #:output "gray"',
            "preset=rock frequency=5.3 warp=0.12345679 output=gray",
        ),
    ],
)
def test_a_live_filter_is_the_same_after_reopening(gimp, expected, tmp_path, arguments, recipe):
    image, layer = gimp.new_image(600, 130, base=1, precision="f32")
    add_filter(gimp, layer, arguments)
    path = tmp_path / "live.xcf"
    gimp.call("gimp-xcf-save", NONINTERACTIVE, image, layer, path, path)
    (reopened,) = gimp.layers(gimp.call("gimp-xcf-load", NONINTERACTIVE, path, path))
    assert len(gimp.call("gimp-drawable-get-filters", reopened)) == 1

    before = merged(gimp, layer)
    assert_array_equal(merged(gimp, reopened), before)
    assert_allclose(before, expected(recipe, 600, 130, bits=32), atol=1e-3)


@pytest.mark.gimp3
def test_a_live_filter_outlives_the_users_preset(profile, with_operation, expected, tmp_path):
    preset = tmp_path / "tilenoise" / "presets" / "mine.tilenoise"
    preset.parent.mkdir(parents=True)
    preset.write_text("type=ridged frequency=3")
    path = tmp_path / "live.xcf"
    environment = with_operation | {"XDG_CONFIG_HOME": str(tmp_path)}
    with Gimp(profile, environment) as gimp:
        image, layer = gimp.new_image(60, 40, base=1)
        add_filter(gimp, layer, '#:preset "mine" #:seed 2')
        gimp.call("gimp-xcf-save", NONINTERACTIVE, image, layer, path, path)
    preset.unlink()
    with Gimp(profile, environment) as gimp:
        (layer,) = gimp.layers(gimp.call("gimp-xcf-load", NONINTERACTIVE, path, path))
        wanted = expected("type=ridged frequency=3 seed=2", 60, 40)
        assert_allclose(merged(gimp, layer).astype(int), wanted, atol=1)
