"""What an artist does to a material in GIMP, and what the exported files should then hold."""

import numpy as np
from harness import CURVES, LINEAR_PRECISIONS, NONINTERACTIVE
from PIL import Image

RELIEF = 0.03
WALL = (
    f"relief={RELIEF} [slabs] combine=stones frequency=4 height=0.1..0.7 roughness=0.5..0.8 "
    "gradient=0:#404850,1:#a0a8b0 color-by=slabs:id "
    "[grain] type=perlin frequency=9 octaves=2 height=0..0.1 opacity=0.5 "
    "gradient=0:#806040,1:#c0a080"
)
MAGENTA, WHITE, GRAY, BLACK = [255, 0, 255], [255, 255, 255], [128, 128, 128], [0, 0, 0]
REPLACE, FOREGROUND, NORMAL_MODE = 2, 0, 28
HORIZONTAL, VERTICAL, QUARTER_TURN = 0, 1, 0


def fill(gimp, drawable, box, color=MAGENTA):
    """Paints a box of the canvas: x, y, width and height."""
    image = gimp.call("gimp-item-get-image", drawable)
    gimp.call("gimp-image-select-rectangle", image, REPLACE, *box)
    gimp.call("gimp-context-set-foreground", color)
    gimp.call("gimp-drawable-edit-fill", drawable, FOREGROUND)
    gimp.call("gimp-selection-none", image)


def rows_of(box):
    x, y, width, height = box
    return np.s_[y : y + height, x : x + width]


def convert(gimp, image, precision, curve="gamma"):
    number = LINEAR_PRECISIONS[precision] + CURVES[curve]
    if gimp.call("gimp-image-get-precision", image) != number:
        gimp.call("gimp-image-convert-precision", image, number)


def empty_layer(gimp, image, name, size, parent=0, position=0):
    kind = 2 * gimp.call("gimp-image-base-type", image) + 1
    layer = gimp.call("gimp-layer-new", image, *size, kind, name, 100, NORMAL_MODE)
    gimp.call("gimp-image-insert-layer", image, layer, parent, position)
    return layer


def reopened(gimp, image, path):
    gimp.call("gimp-xcf-save", NONINTERACTIVE, image, gimp.layers(image)[0], path, path)
    return gimp.call("gimp-xcf-load", NONINTERACTIVE, path, path)


def read_set(folder, name="m"):
    """The pictures of an exported set, by their suffixes."""
    pictures = {}
    for path in folder.glob(f"{name}_*.png"):
        with Image.open(path) as file:
            pictures[path.stem.removeprefix(f"{name}_")] = np.asarray(file).astype(int)
    return pictures


def normals_of(height, depth):
    """Central differences of a 16-bit height that wraps, with white `depth` pixels over black."""
    z = height / 65535 * depth
    slopes = [
        (np.roll(z, 1, 1) - np.roll(z, -1, 1)) / 2,
        (np.roll(z, -1, 0) - np.roll(z, 1, 0)) / 2,
    ]
    normals = np.stack([*slopes, np.ones_like(z)], axis=-1)
    return (normals / np.linalg.norm(normals, axis=-1, keepdims=True) + 1) * 127.5


def normal_error(files, tile_width):
    """In levels, at the worst pixel."""
    return np.abs(files["normal"] - normals_of(files["height"], RELIEF * tile_width)).max()


class Material:
    """A material group in an image of its own."""

    def __init__(self, gimp, folder, size=(72, 48), recipe=WALL, prepare=None, **kind):
        self.gimp, self.folder = gimp, folder
        self.image, self.background = gimp.new_image(*size, **kind)
        if prepare:
            prepare(self.image)
        self.group = gimp.call("plug-in-tilenoise-material", NONINTERACTIVE, self.image, -1, recipe)

    def move_to(self, image):
        """To a duplicate of its image, or one that was loaded."""
        self.image, self.group = image, self.gimp.layers(image)[-1]

    @property
    def layers(self):
        """By name, from the top."""
        children = self.gimp.children(self.group)
        return {self.gimp.call("gimp-item-get-name", item): item for item in children}

    @property
    def size(self):
        return tuple(
            self.gimp.call(f"gimp-image-{side}", self.image) for side in ("width", "height")
        )

    def position(self, layer):
        return self.gimp.call("gimp-image-get-item-position", self.image, layer)

    def layer_over(self, name, title="Paint"):
        position = self.position(self.layers[name])
        return empty_layer(self.gimp, self.image, title, self.size, self.group, position)

    def duplicate(self, name):
        layer = self.layers[name]
        copy = self.gimp.call("gimp-layer-copy", layer, 0)
        self.gimp.call(
            "gimp-image-insert-layer", self.image, copy, self.group, self.position(layer)
        )
        return copy

    def update(self, pairs=""):
        self.gimp.call("plug-in-tilenoise-update", NONINTERACTIVE, self.image, self.group, pairs)

    def export(self, options=""):
        arguments = (self.image, self.group, self.folder / "m", options)
        self.gimp.call("plug-in-tilenoise-export-material", NONINTERACTIVE, *arguments)
        return read_set(self.folder)
