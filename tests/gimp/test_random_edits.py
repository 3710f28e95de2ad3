"""Random runs of what GIMP's menus can do, between render, update and export.

Whatever was done, an update loses no stroke, and an export has normals that agree with its height,
or is refused with a cause and a remedy.
"""

import random
import re

import numpy as np
import pytest
from artist import MAGENTA, Material, convert, fill, normal_error, reopened
from harness import CURVES, GimpError

STEPS = 9
REMEDY = re.compile(r"Update Tileable Noise|Hide it")
PAINTED_MAPS = ["Color", "Height", "Roughness"]


class Run:
    def __init__(self, gimp, folder, seed):
        self.gimp, self.random = gimp, random.Random(seed)
        self.wall = Material(gimp, folder, (48, 32))
        self.log = []
        self.colors_are_on_top = True

    def any_map(self, names=("Color", "Height", "Normal", "Occlusion", "Roughness")):
        return self.random.choice([name for name in names if name in self.wall.layers] or [None])

    def paint(self):
        if name := self.any_map(PAINTED_MAPS):
            width, height = self.wall.size
            box = (self.random.randrange(width - 7), self.random.randrange(height - 7), 7, 7)
            direct = self.random.random() < 0.7
            layer = (
                self.wall.layers[name] if direct else self.wall.layer_over(name, f"{name} paint")
            )
            fill(self.gimp, layer, box)

    def precision(self):
        kind = self.random.choice(["u8", "u16", "f16", "f32"])
        convert(self.gimp, self.wall.image, kind, self.random.choice(list(CURVES)))

    def flip(self):
        self.gimp.call("gimp-image-flip", self.wall.image, self.random.randrange(2))

    def turn(self):
        self.gimp.call("gimp-image-rotate", self.wall.image, self.random.randrange(3))

    def scale(self):
        factor = self.random.choice([1.5, 2]) if max(self.wall.size) < 60 else 0.75
        self.gimp.call("gimp-context-set-interpolation", self.random.randrange(3))
        self.gimp.call(
            "gimp-image-scale", self.wall.image, *(int(factor * n) for n in self.wall.size)
        )

    def crop(self):
        self.gimp.call("gimp-image-crop", self.wall.image, *(n - 4 for n in self.wall.size), 3, 1)

    def duplicate(self):
        if self.random.random() < 0.4:
            self.wall.move_to(self.gimp.call("gimp-image-duplicate", self.wall.image))
        elif name := self.any_map():
            self.colors_are_on_top &= name != "Color"
            self.gimp.call(
                "gimp-item-set-visible", self.wall.duplicate(name), self.random.randrange(2)
            )

    def reorder(self):
        """Paint that comes to lie over the normals is rightly exported in them, so a map takes its
        own layers along."""
        names = list(self.wall.layers)
        stem = self.any_map() or ""
        for name in names:
            if name.startswith(stem):
                layer = self.wall.layers[name]
                self.gimp.call(
                    "gimp-image-reorder-item", self.wall.image, layer, self.wall.group, 99
                )

    def delete(self):
        names = [name for name in ("Normal", "Occlusion") if name in self.wall.layers]
        if names and not any(
            name.startswith(("Normal ", "Occlusion ")) for name in self.wall.layers
        ):
            layer = self.wall.layers[self.random.choice(names)]
            self.gimp.call("gimp-image-remove-layer", self.wall.image, layer)
            self.update()

    def reopen(self):
        self.wall.move_to(reopened(self.gimp, self.wall.image, self.wall.folder / "run.xcf"))

    def strokes(self, stem, only_visible=False):
        """Where any layer whose name starts so is painted."""
        layers = [
            layer
            for name, layer in self.wall.layers.items()
            if name.startswith(stem)
            and (not only_visible or self.gimp.call("gimp-item-get-visible", layer))
        ]
        found = np.zeros(self.wall.size[::-1], bool)
        for values in self.gimp.pixels_of(layers):
            white = np.iinfo(values.dtype).max if values.dtype.kind == "u" else 1
            found |= (np.abs(values / white - [1, 0, 1, 1]) < 0.002).all(axis=-1)
        return found

    def update(self):
        before = [self.strokes(stem) for stem in PAINTED_MAPS]
        self.wall.update(f"seed={self.random.randrange(99)}")
        for stem, painted in zip(PAINTED_MAPS, before, strict=True):
            assert self.strokes(stem)[painted].all(), (stem, self.log)

    def export(self):
        """False if it was refused."""
        try:
            files = self.wall.export()
        except GimpError as refusal:
            self.log.append(str(refusal))
            return self.check_refusal()
        assert min(normal_error(files, side) for side in self.wall.size) < 0.6, self.log
        if self.colors_are_on_top:
            painted = self.strokes("Color", only_visible=True)
            assert (np.abs(files["basecolor"][painted] - MAGENTA) <= 7).all(), self.log
        return True

    def check_refusal(self):
        assert REMEDY.search(self.log[-1]), self.log
        assert {"crop", "scale", "duplicate", "precision"} & set(self.log), self.log
        return False

    def step(self):
        others = "precision flip turn scale crop duplicate reorder delete reopen update export"
        self.log.append(self.random.choice(["paint"] * 4 + others.split()))
        getattr(self, self.log[-1])()


def check_run(gimp, folder, seed):
    run = Run(gimp, folder, seed)
    for _ in range(STEPS):
        run.step()
    run.export()

    # The remedies work.
    run.log.append("the end")
    run.update()
    for name, layer in run.wall.layers.items():
        if name.startswith("Normal copy"):
            gimp.call("gimp-item-set-visible", layer, 0)
    assert run.export(), run.log


@pytest.mark.parametrize("seed", range(6))
def test_a_few_runs(gimp, tmp_path, seed):
    check_run(gimp, tmp_path, seed)


@pytest.mark.release
@pytest.mark.parametrize("seed", range(6, 60))
def test_many_runs(gimp, tmp_path, seed):
    check_run(gimp, tmp_path, seed)
