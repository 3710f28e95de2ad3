"""The tutorial's steps add up to its recipe, and its command gives the files that it names."""

import re
import shlex

import pytest


@pytest.fixture
def page(source_dir):
    return (source_dir / "docs/tutorial.md").read_text("utf-8")


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page, re.S)


def pairs_by_layer(*recipes):
    found = set()
    for recipe in recipes:
        layer = ""
        for word in re.sub(r"(?m)^(#|version=).*", "", recipe).split():
            if word.startswith("["):
                layer = word
            else:
                found.add((layer, word))
    return found


def test_steps_and_ready_layers_add_up_to_the_whole_recipe(page, source_dir):
    folder = source_dir / "core/recipe/presets/ready-layers"
    ready = [(folder / f"{name}.tilenoise").read_text("utf-8") for name in ("dirt", "moss")]
    [whole] = blocks(page, "ini")
    assert pairs_by_layer(*blocks(page, "text"), *ready) == pairs_by_layer(whole)


def test_command_exports_the_recipe_without_a_warning(page, run, tmp_path):
    [whole], [command] = blocks(page, "ini"), blocks(page, "sh")
    (tmp_path / "wall.tilenoise").write_text(whole)
    arguments = shlex.split(command.replace("1024x1024", "128x128"))[1:]
    assert "warning" not in run(*arguments).stderr
    assert (tmp_path / "wall.gltf").exists()
    assert (tmp_path / "wall_height.png").exists()
    assert len(list(tmp_path.glob("*.png"))) == 4
