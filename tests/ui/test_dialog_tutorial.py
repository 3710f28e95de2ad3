"""The first part of the tutorial, step by step in the real dialog."""

import numpy as np
from artist import read_set
from test_dialog_pictures import SIDE, add_text, covered_by, maps_of, take


def test_the_tutorial_gives_a_mossy_wall_with_a_word_in_it(dialog, source_dir, tmp_path):
    page, gimp = (source_dir / "docs/tutorial.md").read_text("utf-8"), dialog.gimp

    def named(label):
        assert f"**{label}" in page or f"> {label}" in page
        return label

    image, background = gimp.new_image(SIDE, SIDE)
    dialog.open(image, background, "version=1")
    dialog.pick("presets", named("Limestone wall"))
    dialog.choose("into", named("New material"))
    dialog.type("dial-stone-size", 0.8)
    dialog.type("dial-wear", 0.7)
    dialog.take_preset("add-material", "Add a Material", named("Moss bed"))
    dialog.type("level", 0.7)
    dialog.type("own-size", 0)
    dialog.ok()
    wall = maps_of(gimp, image)
    red, green, _ = np.moveaxis(wall["Color"], -1, 0)
    assert 0.03 < (green > red).mean() < 0.4

    # The Text tool puts its layer into the group that is selected.
    group, word = gimp.layers(image)[-1], add_text(gimp, image, "ROMA")
    gimp.call("gimp-image-reorder-item", image, word, group, 0)
    dialog.open(image, group)
    dialog.menu("add-more", named("Carve…"))
    take(dialog, "Carve", "ROMA")
    dialog.ok()
    assert gimp.layers(image) == [background, group]
    gimp.call("gimp-item-set-visible", word, 0)

    dialog.start("Export Material", "plug-in-tilenoise-export-material", image, group, "", "")
    dialog.type("name", tmp_path / "wall")
    dialog.choose("target", named(next(c for c in dialog.wait("target").choices if "glTF" in c)))
    dialog.click("label/Export")
    gimp.receive()
    files, letters = read_set(tmp_path, "wall"), covered_by(gimp, word)
    assert len(files) == 4
    assert (tmp_path / "wall.gltf").exists()
    # The carving squeezes the wall's heights, to make room beneath them.
    before, outside = wall["Height"][..., 0], letters == 0
    line = np.polyfit(before[outside], files["height"][outside], 1)
    cut = np.polyval(line, before) - files["height"]
    assert np.median(cut[letters == 255]) > 20 * np.median(np.abs(cut[outside]))
