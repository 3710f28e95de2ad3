"""A material as a layer."""

import numpy as np
import pytest

MAPS = ["color,height", "normal,occlusion", "emission,metallic", "roughness,opacity,0"]


@pytest.mark.parametrize(
    "preset", ["old-brick", "lava-field", "rusted-iron", "oak-planks", "alpine-peaks", "rock"]
)
def test_a_group_alone_is_its_preset(draw, preset):
    for pack in MAPS:
        common = f"output=pack pack={pack} antialias=1"
        wanted = draw(f"preset={preset} {common}", 70, 50)
        assert np.array_equal(draw(f"{common} [one] material={preset} variation=0", 70, 50), wanted)


def test_scale_and_variation_are_the_presets_own(draw):
    for pack in MAPS:
        common = f"output=pack pack={pack}"
        wanted = draw(f"preset=old-brick scale=2 seed=12 {common}", 70, 50)
        found = draw(
            f"seed=5 {common} [one] material=old-brick material-scale=2 variation=7", 70, 50
        )
        assert np.array_equal(found, wanted)


def test_a_splat_map_holds_where_each_layer_acts(draw):
    recipe = (
        "[rock] frequency=3 height=0..1 [grass] type=perlin mask=self mask-low=0.4 opacity=0.8 "
        "[snow] type=none height=0.5 height-blend=max softness=0.1 output=pack"
    )
    rock, grass = draw(f"{recipe} pack=rock,grass,0", 50, 40).transpose(2, 0, 1)[:2]
    found = draw(f"{recipe} pack=rock:mask,grass:mask,-snow:mask", 50, 40)
    wanted = [
        np.ones_like(rock),
        0.8 * np.clip((grass - 0.4) / 0.6, 0, 1),
        1 - np.clip((0.5 - rock) / 0.1, 0, 1),
    ]
    assert np.abs(found - np.dstack(wanted)).max() < 1e-6


def test_a_maps_name_wins_over_a_layers(draw):
    recipe = "[roughness] frequency=3 roughness=0.25 output=pack"
    found = draw(f"{recipe} pack=roughness,roughness:mask,0", 20, 20)
    assert (found == [0.25, 1, 0]).all()


@pytest.mark.parametrize("preset", ["snow", "old-brick", "forest-floor"])
@pytest.mark.parametrize("output", ["color", "roughness", "metallic", "height"])
def test_a_shifted_group_is_the_rolled_one(draw, preset, output):
    recipe = f"output={output} [g] material={preset}"
    wanted = np.roll(draw(recipe, 40, 24), 10, axis=1)
    assert np.abs(draw(f"{recipe} shift-x=0.25", 40, 24) - wanted).max() < 1e-5


@pytest.mark.parametrize("signal", ["g/h/x:mask", "g/h"])
def test_reading_a_group_within_a_group_leaves_them_whole(draw, signal):
    found = draw(f"[g] mask={signal} [g/h] [g/h/x] type=perlin height=1 gradient=0:#f00", 8, 8)
    assert (found == [1, 0, 0]).all()
