<?xml version="1.0" encoding="UTF-8" ?>
<class name="OutlineStyle">
	<brief_description>
		How the line of an [Outline3D] looks.
	</brief_description>
	<description>
		The color, width and behavior of an outline. Assign it to [member Outline3D.style]. A change shows at once on every outline that shares the style, so its properties can be tweened and animated.
		The add-on's [code]styles[/code] folder holds presets. They are read-only in the inspector, whose preset buttons give you a copy. In a script, call [method Resource.duplicate] before you change one.
	</description>
	<members>
		<member name="technique">
			How the line is drawn. The screen technique is exact and has the most options. The hull technique needs no mask or search, which suits phones, XR and outlining a whole level.
		</member>
		<member name="outline_color">
			The color of the line. Lights and fog do not change it.
		</member>
		<member name="outline_energy">
			Multiplies the line's brightness: [code]0.0[/code] is black and [code]1.0[/code] is [member outline_color]. Above [code]1.0[/code] the line blooms, where [member Environment.glow_enabled] is [code]true[/code].
		</member>
		<member name="outline_transparency">
			The line's opacity: [code]1.0[/code] is opaque and [code]0.0[/code] is invisible.
			[b]Note:[/b] This is the reverse of [member GeometryInstance3D.transparency].
		</member>
		<member name="thickness">
			The width of the line, in [member thickness_unit]. A line is at most 256 pixels wide.
		</member>
		<member name="thickness_unit">
			The unit of [member thickness], [member gap], [member dash_length] and [member dash_speed].
		</member>
		<member name="min_pixels">
			With [constant UNIT_WORLD], the least width of the line in pixels, which keeps it visible from afar.
		</member>
		<member name="max_pixels">
			With [constant UNIT_WORLD], the greatest width of the line in pixels, which keeps it from filling the view up close.
		</member>
		<member name="fill_color">
			Tints the shape itself, under the same [member occlusion] rule as the line. Its alpha is the strength of the tint.
		</member>
		<member name="profile">
			How the opacity falls off across the line's width.
			[b]Note:[/b] Only for [constant TECHNIQUE_SCREEN].
		</member>
		<member name="gradient">
			Colors across the line's width, from the shape outward. They multiply [member outline_color], so set that to white to see them as they are.
			[b]Note:[/b] Only for [constant TECHNIQUE_SCREEN].
		</member>
		<member name="gap">
			Empty space between the shape and the line, in [member thickness_unit]. A negative gap moves the line inside the shape.
			[b]Note:[/b] Only for [constant TECHNIQUE_SCREEN].
		</member>
		<member name="dash_length">
			The length of each dash and of the space after it, in [member thickness_unit]. At [code]0.0[/code] the line is unbroken. The loop closes with one odd dash, opposite the top of the shape.
			[b]Note:[/b] Only for [constant TECHNIQUE_SCREEN].
		</member>
		<member name="dash_speed">
			How far the dashes march along the line each second, in [member thickness_unit]. They march clockwise, and a negative speed reverses them.
			[b]Note:[/b] Only for [constant TECHNIQUE_SCREEN].
		</member>
		<member name="hull_expansion">
			The direction in which vertices move to form the hull.
			[b]Note:[/b] Only for [constant TECHNIQUE_HULL].
		</member>
		<member name="radial_origin">
			With [constant EXPANSION_RADIAL], the point that vertices move away from, in each mesh's local space.
		</member>
		<member name="merge_group">
			If [code]true[/code], overlapping shapes with the same [member merge_id] share one outer outline, with no line between them.
		</member>
		<member name="merge_id">
			With [member merge_group], outlines that have the same id are members of one group, even if their styles differ. Give each team its own.
		</member>
		<member name="merge_depth_range">
			With [member merge_group], members further apart in depth than this keep the line between them.
		</member>
		<member name="merge_with">
			With [member merge_group], which surfaces the line gives way to.
		</member>
		<member name="occlusion">
			What becomes of the line where something stands in front of the shape.
		</member>
		<member name="hidden_color">
			The color of the line where the shape is hidden, with [constant OCCLUSION_XRAY] or [constant OCCLUSION_ONLY_HIDDEN]. If its alpha is [code]0.0[/code], [member outline_color] is used.
		</member>
		<member name="pulse_speed">
			How many times a second the opacity pulses. It shows once [member pulse_amount] is above [code]0.0[/code].
		</member>
		<member name="pulse_amount">
			How far the opacity dips in each pulse: at [code]1.0[/code] the line vanishes. It shows once [member pulse_speed] is above [code]0.0[/code].
		</member>
		<member name="distance_fade_enabled">
			If [code]true[/code], the outline fades out with distance from the camera. See [member distance_fade_begin] and [member distance_fade_length].
		</member>
		<member name="distance_fade_begin">
			With [member distance_fade_enabled], the distance from the camera at which the outline starts to fade.
		</member>
		<member name="distance_fade_length">
			With [member distance_fade_enabled], how far past [member distance_fade_begin] the outline is gone.
		</member>
	</members>
	<constants>
		<constant name="TECHNIQUE_SCREEN">
			Measures the distance from the shape's silhouette on screen. The line keeps its width around corners, holes, cut-outs and sprites. XR views draw a hull instead.
		</constant>
		<constant name="TECHNIQUE_HULL">
			Draws an enlarged copy of each mesh behind it. Sprites and labels get no line.
		</constant>
		<constant name="UNIT_PIXELS">
			Pixels: the line is equally wide at any distance. It scales with the window's stretch as 2D does, and not with [member Viewport.scaling_3d_scale].
		</constant>
		<constant name="UNIT_WORLD">
			World units: the line narrows with distance, and ignores the object's scale. Try a [member thickness] near [code]0.03[/code].
		</constant>
		<constant name="PROFILE_SOLID">
			An even line with a smooth edge.
		</constant>
		<constant name="PROFILE_FADE">
			Opaque at the shape, fading evenly to nothing at [member thickness].
		</constant>
		<constant name="PROFILE_BLUR">
			A soft halo: the silhouette blurred over a radius of [member thickness]. It is fainter around corners and thin parts.
		</constant>
		<constant name="EXPANSION_NORMALS">
			Along smoothed normals, so that the hull stays closed at hard edges.
		</constant>
		<constant name="EXPANSION_RADIAL">
			Straight away from [member radial_origin]. It suits round, convex shapes.
		</constant>
		<constant name="MERGE_MEMBERS">
			The line gives way only to other members of the group.
		</constant>
		<constant name="MERGE_ANY_SURFACE">
			The line gives way to any surface within [member merge_depth_range], a floor or a wall included.
		</constant>
		<constant name="OCCLUSION_HIDE">
			The line is hidden wherever its shape is.
		</constant>
		<constant name="OCCLUSION_XRAY">
			The line shows through walls, there in [member hidden_color].
		</constant>
		<constant name="OCCLUSION_ONLY_HIDDEN">
			The line shows only where its shape is hidden.
		</constant>
	</constants>
</class>
