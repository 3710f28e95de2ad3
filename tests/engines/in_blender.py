"""Usage: blender -b -P in_blender.py -- SHOTS.json

Takes each shot, and saves its linear RGB as NAME.npy beside the list, with the top row first."""

import json
import sys
from pathlib import Path

import bpy
import numpy as np
from mathutils import Vector

# Blender 3.4's glTF importer uses a name that NumPy has dropped.
np.bool = bool

SIDE = 48
# Where the camera stands, and how it is turned.
VIEWS = {"above": ((0, 0, 5), (0, 0, 0)), "front": ((0, -5, 0), (np.pi / 2, 0, 0))}


def add(data):
    thing = bpy.data.objects.new(data.name, data)
    bpy.context.scene.collection.objects.link(thing)
    return thing


def add_node(tree, kind, **properties):
    node = tree.nodes.new("ShaderNode" + kind)
    for name, value in properties.items():
        setattr(node, name, value)
    return node


def fade_to_a_ball(tree, volume):
    """The last of the manual's steps for a volume."""
    gradient = add_node(tree, "TexGradient", gradient_type="SPHERICAL")
    product = add_node(tree, "Math", operation="MULTIPLY")
    product.inputs[1].default_value = 20
    tree.links.new(add_node(tree, "TexCoord").outputs["Object"], gradient.inputs["Vector"])
    tree.links.new(gradient.outputs["Fac"], product.inputs[0])
    tree.links.new(product.outputs[0], volume.inputs["Density"])


def displace(path, shot):
    """The manual's steps for real depth."""
    plane = bpy.context.selected_objects[0]
    material = plane.active_material
    tree = material.node_tree
    height = add_node(tree, "TexImage")
    height.image = bpy.data.images.load(str(path.with_name(f"{path.stem}_height.png")))
    height.image.colorspace_settings.name = "Non-Color"
    displacement = add_node(tree, "Displacement")
    displacement.inputs["Scale"].default_value = shot["depth"] * 2
    tree.links.new(height.outputs["Color"], displacement.inputs["Height"])
    tree.links.new(displacement.outputs[0], tree.nodes["Material Output"].inputs["Displacement"])
    if not shot.get("keeps-normal-map"):
        tree.nodes.remove(tree.nodes["Normal Map"])
    material.cycles.displacement_method = "DISPLACEMENT"
    subdivision = plane.modifiers.new("subdivision", "SUBSURF")
    subdivision.subdivision_type, subdivision.render_levels = "SIMPLE", 6
    bpy.context.scene.cycles.max_bounces = 0


def add_cloud(path, shot):
    """It only absorbs, so that its picture is what of the sky gets through."""
    bpy.ops.object.volume_import(filepath=str(path))
    material = bpy.data.materials.new("cloud")
    material.use_nodes = True
    nodes = material.node_tree.nodes
    nodes.clear()
    volume = nodes.new("ShaderNodeVolumePrincipled")
    volume.inputs["Color"].default_value = (0, 0, 0, 1)
    output = nodes.new("ShaderNodeOutputMaterial")
    material.node_tree.links.new(volume.outputs[0], output.inputs["Volume"])
    if shot.get("ball"):
        fade_to_a_ball(material.node_tree, volume)
    bpy.context.object.data.materials.append(material)


def set_stage(shot):
    scene = bpy.context.scene
    scene.world = bpy.data.worlds.new("sky")
    scene.world.color = shot.get("behind", [shot.get("sky", 0)] * 3)
    scene.camera = add(bpy.data.cameras.new("camera"))
    scene.camera.data.type, scene.camera.data.ortho_scale = "ORTHO", 2
    scene.camera.location, scene.camera.rotation_euler = VIEWS[shot.get("view", "above")]
    if "sun" in shot:
        sun = add(bpy.data.lights.new("sun", "SUN"))
        sun.data.energy = np.pi
        sun.rotation_euler = Vector(shot["sun"]).to_track_quat("Z", "Y").to_euler()
    scene.render.engine = "CYCLES"
    scene.cycles.samples, scene.cycles.use_denoising = 8, False
    scene.cycles.filter_width = 1
    scene.render.resolution_x = scene.render.resolution_y = SIDE
    scene.render.image_settings.file_format = "OPEN_EXR"


def render(path, shot, picture):
    if path.suffix == ".vdb":
        add_cloud(path, shot)
    else:
        bpy.ops.import_scene.gltf(filepath=str(path))
    if "depth" in shot:
        displace(path, shot)
    set_stage(shot)
    bpy.context.scene.render.filepath = str(picture)
    bpy.ops.render.render(write_still=True)
    return picture


def main():
    listing = Path(sys.argv[-1])
    for name, shot in json.loads(listing.read_bytes()).items():
        bpy.ops.wm.read_homefile(use_empty=True)
        path = listing.parent / shot["file"]
        if path.suffix != ".exr":
            path = render(path, shot, listing.parent / f"shot-{name}.exr")
        image = bpy.data.images.load(str(path))
        values = np.reshape(image.pixels[:], (image.size[1], image.size[0], 4))
        np.save(listing.parent / f"{name}.npy", values[::-1, :, :3])


main()
