"""Kills, long batches, other locales and last values."""

import contextlib
import os
import shutil
import signal
from pathlib import Path

import pytest
from dialect import GIMP_3, Code, expression
from harness import LAST_VALUES, NONINTERACTIVE, Gimp, GimpError, status, wait_for
from numpy.testing import assert_array_equal

SLOW = "frequency=2 combine=f4 metric=minkowski dimensions=3 warp=1"


def writes(pid):
    with open(f"/proc/{pid}/io") as counters:
        return int(dict(line.split(": ") for line in counters)["syscw"])


def is_writing(pid, folder):
    with contextlib.suppress(FileNotFoundError):
        files = Path(f"/proc/{pid}/fd").iterdir()
        return any(file.readlink().parent == folder and file.stat().st_size for file in files)
    return False


def launch(gimp, *call):
    """Not the process that a starting GIMP queries, nor one that GIMP 3 has just answered for."""
    gimp.images()
    wait_for(lambda: not gimp.plug_in_pid(), "the last plug-in to end")
    gimp.start(*call)
    return wait_for(gimp.plug_in_pid, "the plug-in to start")


def kill_midway(gimp, *call):
    """Kill the plug-in as GIMP's Cancel does, once it has been trading tiles for a while."""
    pid = launch(gimp, *call)
    wait_for(lambda: writes(pid) > 400, "tiles to reach GIMP")
    os.kill(pid, signal.SIGKILL)
    with pytest.raises(GimpError):
        gimp.receive()


@pytest.mark.parametrize(
    ("procedure", "settings"),
    [
        ("plug-in-tilenoise", "octaves=3"),
        ("plug-in-tilenoise", "output=rgba"),
        ("plug-in-tilenoise-material", "octaves=1"),
    ],
)
def test_a_kill_leaves_the_image_as_it_was(gimp, procedure, settings):
    image, layer = gimp.new_image(512, 24000, precision="f32")
    gimp.call("gimp-image-clean-all", image)
    recipe = f"{SLOW} {settings}"
    kill_midway(gimp, procedure, NONINTERACTIVE, image, layer, recipe)

    assert not gimp.call("gimp-image-is-dirty", image)
    assert gimp.call("gimp-image-undo-is-enabled", image)
    assert gimp.layers(image) == [layer]
    assert gimp.recipe(layer) is None
    assert not gimp.call("gimp-drawable-has-alpha", layer)
    mean, deviation, *_ = gimp.call("gimp-drawable-histogram", layer, 0, 0, 1)
    assert (mean, deviation) == (1, 0)


def test_a_killed_stack_leaves_only_what_the_manual_says(gimp):
    kill_midway(gimp, "plug-in-tilenoise-slices", NONINTERACTIVE, 2048, 2048, 16, 32, SLOW)
    (image,) = gimp.images()
    layers = gimp.layers(image)
    assert len(layers) == 16
    assert gimp.recipe(layers[0]) is None
    gimp.call("gimp-image-delete", image)
    assert not any(gimp.call("gimp-item-is-valid", layer) for layer in layers)


def test_a_killed_export_leaves_the_old_file(gimp, tmp_path):
    image = gimp.call("plug-in-tilenoise-slices", NONINTERACTIVE, 512, 512, 128, 8, "frequency=64")
    path = tmp_path / "v.png"
    path.write_text("old")
    pid = launch(gimp, "plug-in-tilenoise-export", NONINTERACTIVE, image, -1, path, "channels=rgba")
    wait_for(lambda: is_writing(pid, tmp_path), "the export to be under way")
    os.kill(pid, signal.SIGKILL)
    with pytest.raises(GimpError):
        gimp.receive()
    assert path.read_text() == "old"


def test_300_calls_leak_nothing(gimp, tmp_path):
    image, layer = gimp.new_image(256, 256)
    gimp.call("gimp-image-undo-disable", image)

    def ours(name, *arguments):
        return expression("plug-in-tilenoise" + name, NONINTERACTIVE, *arguments)

    gimp.eval(f"""
        (define (refused thunk)
          (call/cc (lambda (escape) (set! *error-hook* (lambda message (escape #t))) (thunk) #f)))
        (define (twelve-calls)
          {ours("", image, layer, "type=perlin")}
          (gimp-layer-flatten {layer})
          {ours("", image, layer, "output=rgba")}
          {ours("-basic", image, layer, "worley", "f1", 8, 1, 2, 0.5, 0, 0, 0)}
          (let ((group (car {ours("-material", image, -1, "")})))
            {ours("-update", image, Code("group"), "seed=1")}
            {ours("-export-material", image, -1, tmp_path / "m", "bits=8")}
            (gimp-image-remove-layer {image} group))
          (gimp-image-delete (car {ours("-split-atlas", image, layer, 2, 2)}))
          (let ((stack (car {ours("-slices", 128, 128, 4, 16, "")})))
            {ours("-export", Code("stack"), -1, tmp_path / "v.raw", "")}
            (gimp-image-delete stack))
          (unless (and (refused (lambda () {ours("", image, layer, "gain=9")}))
                       (refused (lambda () {ours("-slices", 8, 8, 8, 8, "range=raw")}))
                       (refused (lambda () {ours("-material", image, -1, "gain=9")})))
            (gimp-quit 1)))""")

    def files_at_rest():
        """GIMP 3 holds a pidfd until the last plug-in has ended, a moment after its answer."""
        with contextlib.suppress(FileNotFoundError):
            files = [str(file.readlink()) for file in Path(f"/proc/{gimp.pid}/fd").iterdir()]
            return None if "anon_inode:[pidfd]" in files else len(files)

    def run(rounds):
        for _ in range(rounds):
            gimp.eval("(twelve-calls)")
        files = wait_for(files_at_rest, "the plug-in to end")
        return int(status(gimp.pid, "VmRSS")), files

    memory_before, files_before = run(5)
    memory_after, files_after = run(20)
    # One layer lost in each round would be 5 MB.
    assert memory_after - memory_before < 4000
    assert files_after == files_before
    assert gimp.call("gimp-image-list")[1] == [image]
    newest = gimp.add_layer(image, 1, 1)
    is_valid = expression("gimp-item-is-valid", Code("id"))
    alive = f"""(let next ((id {layer + 1}) (found '()))
                  (cond ((= id {newest}) found)
                        ((= 1 (car {is_valid})) (next (+ id 1) (cons id found)))
                        (else (next (+ id 1) found))))"""
    assert gimp.eval(alive) == []


def test_german_gives_the_same_pixels_and_german_words_after_a_move(
    profile, german, expected, tmp_path
):
    moved = tmp_path / "ein anderer Ordner"
    shutil.copytree(profile, moved, symlinks=True, ignore=shutil.ignore_patterns("tmp*"))
    (moved / "tmp").mkdir()
    if GIMP_3:
        (moved / "pluginrc").unlink(missing_ok=True)
    with Gimp(moved, german) as gimp:
        assert "," in gimp.eval("(number->string 0.25)"), "the locale is in force"
        image, layer = gimp.new_image(40, 30, precision="f32")
        recipe = "type=perlin lacunarity=2.5 gain=0.75 output=gradient "
        recipe += "gradient=0:#000000,0.25:#ff8000,1:#ffffff"
        gimp.call("plug-in-tilenoise", NONINTERACTIVE, image, layer, recipe)
        assert_array_equal(gimp.pixels(layer), expected(recipe, 40, 30, bits=32))
        assert_array_equal(gimp.pixels(layer), expected(gimp.recipe(layer), 40, 30, bits=32))

        settings = ["perlin", "f1", 8.0, 5, 2.5, 0.75, 0.0, 0, 0.0]
        gimp.call("plug-in-tilenoise-basic", NONINTERACTIVE, image, layer, *settings)
        wanted = expected("type=perlin lacunarity=2.5 gain=0.75", 40, 30, bits=32)
        assert_array_equal(gimp.pixels(layer)[..., :1], wanted)

        with pytest.raises(GimpError, match="Ebene"):
            gimp.call("plug-in-tilenoise", NONINTERACTIVE, image, -1, "")
    # GIMP 2.10 translates the menus itself, and GIMP 3 keeps what the plug-in gave it.
    listed = (moved / "pluginrc").read_text(errors="replace")
    if GIMP_3:
        assert "_Tileable Noise..." not in listed
    else:
        assert '(locale-def "tilenoise" "${gimp_dir}/plug-ins/tilenoise/locale")' in listed


@pytest.fixture
def last_values(gimp):
    path = gimp.profile / "tilenoiserc"
    yield path
    path.unlink(missing_ok=True)


@pytest.mark.parametrize("masked", [False, True], ids=["whole", "selection"])
@pytest.mark.parametrize("into", ["layer", "channel"])
def test_last_values_make_a_new_layer_or_channel(gimp, expected, last_values, into, masked):
    last_values.write_text(f"[last]\nrecipe=version=1 type=billow\ninto={into}\n")
    image, layer = gimp.new_image(40, 30)
    wanted = expected("type=billow", 40, 30).copy()
    if masked:
        gimp.call("gimp-image-select-rectangle", image, 2, 0, 0, 25, 30)
        wanted[:, 25:] = 0
    gimp.call("plug-in-tilenoise", LAST_VALUES, image, layer, "")

    made = gimp.call("gimp-image-get-active-drawable", image)
    assert made != layer
    assert gimp.call(f"gimp-item-is-{into}", made)
    assert gimp.recipe(made) == "version=3 type=billow"
    assert_array_equal(gimp.pixels(made)[..., :1], wanted)
    assert (gimp.pixels(layer) == 255).all()


def test_every_rendering_procedure_takes_last_values(gimp, expected, last_values):
    sizes = "volume-width=10\nvolume-height=6\nvolume-depth=2\nvolume-bits=16\n"
    last_values.write_text(f"[last]\nrecipe=seed=5\ninto=drawable\n{sizes}")
    image, layer = gimp.new_image(40, 30)
    gimp.call("plug-in-tilenoise", NONINTERACTIVE, image, layer, "seed=6")

    gimp.call("plug-in-tilenoise-basic", LAST_VALUES, image, layer, "", "", 0, 0, 0, 0, 0, 0, 0)
    assert_array_equal(gimp.pixels(layer)[..., :1], expected("seed=5", 40, 30))
    group = gimp.call("plug-in-tilenoise-material", LAST_VALUES, image, layer, "")
    assert gimp.recipe(group) == "version=3 seed=5"
    stack = gimp.call("plug-in-tilenoise-slices", LAST_VALUES, 0, 0, 0, 0, "")
    assert_array_equal(gimp.pixels_of(gimp.layers(stack)), expected("seed=5", 10, 6, 2, bits=16))


@pytest.mark.parametrize("text", ["\xff\0", "[last]\nrecipe=gain=9\ninto=nowhere\nframes=-1\n"])
def test_damaged_last_values_give_the_defaults(gimp, expected, last_values, text):
    last_values.write_text(text)
    image, layer = gimp.new_image(40, 30)
    gimp.call("plug-in-tilenoise", LAST_VALUES, image, layer, "")
    assert_array_equal(gimp.pixels(layer)[..., :1], expected("", 40, 30))
