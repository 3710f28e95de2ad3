"""Runs inside Blender: lays each material on a displaced floor, and renders it with Cycles.

The arguments after "--" are a JSON file of jobs, which scripts/render-materials writes.
"""

import json
import math
import sys
from pathlib import Path
from typing import Any

import bpy
import numpy as np

GRID = 384  # quads along a tile's side
# Where the camera stands, how far it tilts from straight down, and its focal length.
VIEWS = {
    "close": ((0.42, -0.42, 0.86), 44, 48),
    "slant": ((0.5, -1.1, 0.95), 60, 40),
    "tiled": ((0.0, 0.0, 8.0), 0, 72),
}


def link(thing: Any) -> Any:
    bpy.context.scene.collection.objects.link(thing)
    return thing


def make_floor() -> Any:
    """One tile's mesh, shown 8 by 8 times."""
    steps = np.arange(GRID + 1) / GRID
    x, y = np.meshgrid(steps, steps)
    corner = (np.arange(GRID)[:, None] * (GRID + 1) + np.arange(GRID)).ravel()
    quads = np.stack([corner, corner + 1, corner + GRID + 2, corner + GRID + 1], axis=1)
    mesh = bpy.data.meshes.new("tile")
    mesh.from_pydata(np.stack([x, y, 0 * x], axis=2).reshape(-1, 3).tolist(), [], quads.tolist())
    mesh.polygons.foreach_set("use_smooth", [True] * len(quads))
    mesh.materials.append(None)
    for column in range(-3, 5):
        for row in range(-2, 6):
            link(bpy.data.objects.new("tile", mesh)).location = (column, row, 0)
    return mesh


def make_ground() -> Any:
    """A dark ground below the floor, to be seen through its holes."""
    bpy.ops.mesh.primitive_plane_add(size=20, location=(0, 0, -0.12))
    ground = bpy.context.object
    material = bpy.data.materials.new("ground")
    material.diffuse_color, material.specular_intensity = (0.03, 0.034, 0.04, 1), 0
    ground.data.materials.append(material)
    return ground


def make_light() -> None:
    """A low sun, and a sky with clouds for metals to reflect."""
    sun = link(bpy.data.objects.new("sun", bpy.data.lights.new("sun", "SUN")))
    sun.data.energy, sun.data.angle, sun.data.color = 4.6, 0.06, (1, 0.96, 0.9)
    sun.rotation_euler = (math.radians(58), 0, math.radians(-118))
    world = bpy.context.scene.world = bpy.data.worlds.new("sky")
    world.use_nodes = True
    world.cycles.sampling_method = "NONE"
    nodes, links = world.node_tree.nodes, world.node_tree.links
    clouds, tint = nodes.new("ShaderNodeTexNoise"), nodes.new("ShaderNodeValToRGB")
    clouds.inputs["Scale"].default_value, clouds.inputs["Detail"].default_value = 2.6, 1
    dark, light = tint.color_ramp.elements
    dark.position, dark.color = 0.4, (0.14, 0.18, 0.25, 1)
    light.position, light.color = 0.66, (0.75, 0.75, 0.75, 1)
    links.new(clouds.outputs["Fac"], tint.inputs[0])
    links.new(tint.outputs[0], nodes["Background"].inputs[0])


def load(path: str, is_color: bool) -> Any:
    image = bpy.data.images.load(path)
    image.colorspace_settings.name = "sRGB" if is_color else "Non-Color"
    return image


def dress(mesh: Any, maps: dict[str, str], relief: float) -> None:
    height = load(maps["height"], False)
    side = height.size[0]
    pixels = np.empty(side * side * 4, np.float32)
    height.pixels.foreach_get(pixels)
    places = np.arange(GRID + 1) * side // GRID % side
    corners = np.empty((GRID + 1) ** 2 * 3, np.float32)
    mesh.vertices.foreach_get("co", corners)
    heights = pixels[::4].reshape(side, side)[np.ix_(places, places)].ravel()
    corners[2::3] = (heights - heights.mean()) * relief
    mesh.vertices.foreach_set("co", corners)
    mesh.update()

    material = mesh.materials[0] = bpy.data.materials.new("material")
    material.use_nodes = True
    nodes, links = material.node_tree.nodes, material.node_tree.links
    shader, position = nodes["Principled BSDF"], nodes.new("ShaderNodeNewGeometry")
    # The floor is level and already displaced, so the map's normals hold in the world as they are.
    normal = nodes.new("ShaderNodeNormalMap")
    normal.space = "WORLD"
    links.new(normal.outputs[0], shader.inputs["Normal"])
    shader.inputs["Emission Strength"].default_value = 2.5
    material.cycles.sample_as_light = False
    sockets = {
        "color": shader.inputs["Base Color"],
        "emission": shader.inputs["Emission"],
        "roughness": shader.inputs["Roughness"],
        "metallic": shader.inputs["Metallic"],
        "opacity": shader.inputs["Alpha"],
        "normal": normal.inputs["Color"],
    }
    for name in sockets.keys() & maps.keys():
        texture = nodes.new("ShaderNodeTexImage")
        texture.image = load(maps[name], name in ("color", "emission"))
        links.new(position.outputs["Position"], texture.inputs[0])
        links.new(texture.outputs[0], sockets[name])


def main() -> None:
    order = json.loads(Path(sys.argv[sys.argv.index("--") + 1]).read_text())
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    scene.render.engine = "CYCLES"
    scene.render.use_persistent_data = True
    scene.render.resolution_x, scene.render.resolution_y = order["size"]
    scene.view_settings.view_transform = "Standard"
    scene.cycles.samples, scene.cycles.use_denoising = order["samples"], False
    scene.cycles.use_adaptive_sampling = False
    scene.cycles.max_bounces, scene.cycles.filter_width = 1, 1.2
    scene.camera = link(bpy.data.objects.new("camera", bpy.data.cameras.new("camera")))
    make_light()
    mesh, ground = make_floor(), make_ground()
    for job in order["jobs"]:
        ground.hide_render = "opacity" not in job["maps"]
        dress(mesh, job["maps"], job["relief"])
        for view, path in job["pictures"].items():
            scene.camera.location, tilt, scene.camera.data.lens = VIEWS[view]
            scene.camera.rotation_euler = (math.radians(tilt), 0, 0.2 if tilt else 0)
            scene.render.filepath = path
            bpy.ops.render.render(write_still=True)
        for image in [image for image in bpy.data.images if image.source == "FILE"]:
            bpy.data.images.remove(image)


main()
