"""The operation tilenoise:noise in the gegl command, against the tilenoise command."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

WIDTH, HEIGHT = 300, 140
OPERATION = ["--", "tilenoise:noise", f"width={WIDTH}", f"height={HEIGHT}"]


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
    ],
)
def test_floats_are_the_command_lines(shell, expected, tmp_path, properties, recipe):
    # NumPy files hold linear light.
    shell("gegl", "-o", "out.npy", *OPERATION, "linear=true", *properties.split())
    wanted = expected(recipe or properties, WIDTH, HEIGHT, bits=32)
    assert_array_equal(np.load(tmp_path / "out.npy").reshape(wanted.shape), wanted)


@pytest.mark.parametrize(
    "recipe",
    [
        "type=perlin",
        "output=gradient gradient=0:#102040,1:#ffcc00",
        "output=rgba red.type=perlin alpha.black=0.5",
    ],
)
def test_a_png_holds_the_command_lines_values(shell, expected, tmp_path, recipe):
    shell("gegl", "-o", "out.png", *OPERATION, f"recipe={recipe}")
    wanted = expected(recipe, WIDTH, HEIGHT, bits=16)
    layout = {1: "gray", 3: "rgb", 4: "rgba"}[wanted.shape[-1]]
    shell("convert", "out.png", "-depth", "16", "-endian", "LSB", f"{layout}:out.raw")
    stored = np.fromfile(tmp_path / "out.raw", "<u2").reshape(wanted.shape)
    assert_allclose(stored.astype(int), wanted, rtol=0, atol=1)


def test_refused_settings_are_named_and_draw_nothing(shell):
    assert "frequncy" in shell("gegl", "-o", "out.png", *OPERATION, "recipe=frequncy=3").stderr
    assert shell("convert", "out.png", "-format", "%[fx:maxima.a]", "info:").stdout == "0"


def test_settings_that_agree_only_in_the_end_are_not_refused(shell):
    assert shell("gegl", "-o", "out.png", *OPERATION, "output=vector", "type=curl").stderr == ""
