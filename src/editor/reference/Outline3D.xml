<?xml version="1.0" encoding="UTF-8" ?>
<class name="Outline3D" keywords="highlight, selection, silhouette, stroke, x-ray">
	<brief_description>
		Draws an outline around its parent's 3D geometry.
	</brief_description>
	<description>
		Add this node as a child of a mesh or a model. All the geometry in the parent's subtree is outlined as one shape: meshes, [MultiMeshInstance3D]s, CSG, [GridMap]s, sprites, labels and particles. The line follows animation and vertex shaders, and no material or mesh is changed.
		[codeblock]
		var outline := Outline3D.new()
		outline.style = OutlineStyle.new()
		outline.style.outline_color = Color.ORANGE
		enemy.add_child(outline)
		[/codeblock]
		Where outlined subtrees nest, each part belongs to the nearest enabled outline.
	</description>
	<methods>
		<method name="fade_to">
			<description>
				Moves [member strength] to [param strength] over [param seconds], and stops any earlier fade. With no duration, the value is set at once. Returns the [Tween], which can be eased or awaited.
				[codeblock]
				await outline.fade_to(0.0, 0.2).finished
				[/codeblock]
			</description>
		</method>
		<method name="prewarm">
			<description>
				Draws each outline in the tree invisibly for the next three frames, disabled ones included, so that its shaders are compiled and its meshes read before it is first shown. Call it behind a loading screen, once the level and its camera are in the tree.
			</description>
		</method>
	</methods>
	<members>
		<member name="enabled">
			If [code]false[/code], this outline is not drawn, and another outline of the same target or of an ancestor takes over.
		</member>
		<member name="style">
			How the line looks. If [code]null[/code], the defaults of [OutlineStyle] are drawn. Many outlines can share one style.
		</member>
		<member name="strength">
			Multiplies the style's opacity, from [code]0.0[/code] to [code]1.0[/code], so that one outline can fade without a style of its own. See also [method fade_to].
		</member>
		<member name="priority">
			Among the enabled outlines of one target, only the one with the highest priority is drawn: a selection can override a hover. Among equals, the last to enter the tree wins.
		</member>
		<member name="target">
			The node to outline, with all the geometry in its subtree. If empty, the parent is outlined.
		</member>
		<member name="exclude">
			[NodePath]s of nodes to leave out with their subtrees, such as a health bar or a blob shadow.
		</member>
		<member name="surfaces">
			The indices of the mesh surfaces to outline. If empty, all are outlined.
		</member>
		<member name="instances">
			The indices of the [MultiMesh] instances to outline. If empty, all are outlined.
		</member>
		<member name="cells">
			The [Vector3i] coordinates of the [GridMap] cells to outline. If empty, all are outlined.
		</member>
		<member name="cameras">
			[NodePath]s of the only [Camera3D]s that show this outline, such as one player's in a split screen. If empty, all cameras show it.
		</member>
	</members>
</class>
