"""three.js draws the target gltf in Chromium, by the code that the manual prints."""

import functools
import http.server
import json
import os
import queue
import shutil
import signal
import subprocess
import threading
from pathlib import Path

import numpy as np
import pytest
import readers
import scenes
from PIL import Image
from scenes import BUMP, COLORS, SIDE, upper_over_lower

pytestmark = pytest.mark.release


def draw(folder):
    """Serves the folder to Chromium, and returns what the page posts."""
    posts = queue.Queue()

    class Handler(http.server.SimpleHTTPRequestHandler):
        def do_POST(self):
            posts.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(204)
            self.end_headers()

    handler = functools.partial(Handler, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        options = ["--headless", "--no-sandbox", f"--user-data-dir={folder}/profile"]
        options += ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]
        options += ["--disable-background-networking", "--disable-component-update"]
        options += ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
        page = f"http://127.0.0.1:{server.server_port}/in_three.html"
        with subprocess.Popen(["chromium", *options, page], start_new_session=True) as browser:
            try:
                return posts.get(timeout=300)
            finally:
                os.killpg(browser.pid, signal.SIGKILL)
                server.shutdown()


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("three")


@pytest.fixture(scope="module")
def shots(cli, folder):
    material, displacement = scenes.manual_blocks("engines.md", "js")
    material = material.replace('"textures/cobbles', 'location.origin + "/NAME')
    displacement = displacement.replace('"textures/cobbles', 'location.origin + "/NAME')
    scenes.export(cli, COLORS, "gltf", folder / "colors")
    scenes.export(cli, BUMP, "gltf", folder / "bump")
    bump = material.replace("NAME", "bump")
    wishes = {
        "colors": {"steps": material.replace("NAME", "colors"), "sky": 1},
        "bump-top": {"steps": bump, "sun": (0, 1, 1)},
        "bump-left": {"steps": bump, "sun": (-1, 0, 1)},
        "last-line-left-out": {"steps": bump[: bump.rindex("if (")], "sun": (0, 1, 1)},
    }
    for name, recipe in (("grille", scenes.GRILLE), ("glass", scenes.GLASS)):
        scenes.export(cli, recipe, "gltf", folder / name)
        wishes[name] = {"steps": material.replace("NAME", name), "behind": "lime"}
    # Waves that run away from the camera stand before it as a wall.
    depth = scenes.export(
        cli, "type=waves frequency=1 angle=90 relief=0.5 scale=2", "gltf", folder / "wave"
    )
    steps = (material + displacement).replace("NAME", "wave")
    wishes["wave"] = {"steps": steps, "depth": depth, "edge_on": True}
    (folder / "shots.json").write_text(json.dumps(wishes))
    (folder / "three").symlink_to(readers.HERE / "node_modules/three")
    shutil.copy(Path(__file__).with_name("in_three.html"), folder)

    results = draw(folder)
    assert "error" not in results, results["error"]
    return {
        name: readers.to_linear(np.reshape(values, (SIDE, SIDE, 4))[::-1, :, :3] / 255)
        for name, values in results.items()
    }


def test_colors_lie_as_in_the_picture(folder, shots):
    with Image.open(folder / "colors_basecolor.png") as image:
        expected = readers.to_linear(np.asarray(image) / 255)
    scenes.assert_only_this_way_round(shots["colors"], expected, 0.04)


def test_a_bump_is_bright_towards_the_light(shots):
    assert upper_over_lower(shots["bump-top"]) > 2
    assert upper_over_lower(shots["bump-left"].swapaxes(0, 1)) > 2
    assert upper_over_lower(shots["last-line-left-out"]) < 0.5


def test_what_is_behind_shows(folder, shots):
    scenes.assert_is_cut_out(shots["grille"], folder / "grille_basecolor.png")
    scenes.assert_is_blended(shots["glass"])


def test_the_depth_is_the_recipes(shots):
    assert scenes.outline_height(shots["wave"]) == pytest.approx(0.25, abs=1.01 / SIDE)
