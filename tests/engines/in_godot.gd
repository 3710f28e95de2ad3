# Usage: godot --path PROJECT -s in_godot.gd
# Takes each shot of shots.json, and saves it as shots/NAME.png. facts.json says what was imported.
extends SceneTree

const SIDE = 48


func _initialize():
	# After an error in a script, Godot would never end.
	create_timer(60).timeout.connect(quit.bind(1))
	run()


func vector(list):
	return Vector3(list[0], list[1], list[2])


func take(shot):
	var view = SubViewport.new()
	view.size = Vector2i(SIDE, SIDE)
	view.own_world_3d = true
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	root.add_child(view)

	# It faces +Z, with the top of the picture along +Y.
	var plane = MeshInstance3D.new()
	plane.mesh = QuadMesh.new()
	plane.mesh.size = Vector2(2, 2)
	plane.material_override = load("res://" + shot.file)
	plane.rotation_degrees.y = shot.get("turn", 0)
	view.add_child(plane)

	var camera = Camera3D.new()
	camera.set_perspective(rad_to_deg(2 * atan(1.0 / 40)), 30, 50)
	camera.position.z = 40
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	camera.environment.background_color = Color.GREEN
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color.WHITE
	camera.environment.ambient_light_energy = shot.get("sky", 0)
	camera.environment.reflected_light_source = Environment.REFLECTION_SOURCE_DISABLED
	view.add_child(camera)
	if shot.has("sun"):
		var sun = DirectionalLight3D.new()
		sun.basis = Basis.looking_at(-vector(shot.sun))
		view.add_child(sun)

	for frame in 3:
		await RenderingServer.frame_post_draw
	var picture = view.get_texture().get_image()
	view.queue_free()
	return picture


func describe(path):
	var texture = load("res://" + path)
	if texture is Texture3D:
		var slices = texture.get_data()
		slices[1].save_png("res://shots/" + path)
		return {"depth": texture.get_depth()}
	var picture = texture.get_image()
	var facts = {"mipmaps": picture.has_mipmaps()}
	picture.decompress()
	picture.save_png("res://shots/" + path)
	return facts


func run():
	await process_frame
	var wishes = JSON.parse_string(FileAccess.get_file_as_string("res://shots.json"))
	DirAccess.make_dir_absolute("res://shots")
	var facts = {}
	for name in wishes.shots:
		var shot = wishes.shots[name]
		(await take(shot)).save_png("res://shots/" + name + ".png")
		facts[name] = {"name": load("res://" + shot.file).resource_name}
	for path in wishes.textures:
		facts[path] = describe(path)
	FileAccess.open("res://facts.json", FileAccess.WRITE).store_string(JSON.stringify(facts))
	quit()
