extends SceneTree
## A dedicated server, for test_threads.gd: outlines keep their values, and Limn does no work.


func _initialize():
	root.add_child(Camera3D.new())
	var outlines = []
	for technique in [OutlineStyle.TECHNIQUE_SCREEN, OutlineStyle.TECHNIQUE_HULL]:
		var shape = MeshInstance3D.new()
		shape.mesh = BoxMesh.new()
		shape.position.z = -3
		outlines.append(Outline3D.new())
		outlines[-1].style = OutlineStyle.new()
		outlines[-1].style.technique = technique
		shape.add_child(outlines[-1])
		root.add_child(shape)
	Outline3D.prewarm()
	for frame in 5:
		await process_frame
	RenderingServer.force_draw()
	if node_added.get_connections() or RenderingServer.frame_pre_draw.get_connections():
		print("@fail Limn watches frames or the tree on a server")
	await outlines[0].fade_to(0.25, 0.01).finished
	if outlines[0].strength != 0.25:
		print("@fail a fade did not end on a server")
	print("@done")
	quit()
