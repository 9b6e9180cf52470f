// Opens hull.gdshader's vertex(). Turns NORMAL, the shell's direction, as the source's vertex code
// turns the space around the vertex. That code is run on three points of a plane across the
// direction, since it need not write NORMAL, and often writes one meant only for lighting.

// A shell carries the surface's own normal as its tangent, which a plain line need not read.
#if LIMN_SHELL && (!LIMN_SLIDES || LIMN_SOURCE_CUTS_OUT || LIMN_SOURCE_SKIPS_TRANSFORM)
	vec3 limn_surface_normal = TANGENT;
#else
	vec3 limn_surface_normal = NORMAL;
#endif

#if LIMN_SOURCE_WRITES_VERTEX && !LIMN_SOURCE_WRITES_POSITION && !LIMN_SOURCE_SKIPS_TRANSFORM && !LIMN_MARK
	{
		vec3 limn_rest = VERTEX;
		vec3 limn_along = normalize(NORMAL);
		vec4 limn_uvs = vec4(UV, UV2);
		vec4 limn_tint = COLOR;
		mat4 limn_view_from_mesh = MODELVIEW_MATRIX;
		mat4 limn_clip_from_view = PROJECTION_MATRIX;
		float limn_reach = 1e-3 + 2e-3 * length(VERTEX - float(LIMN_SOURCE_WORLD_COORDS) * MODEL_MATRIX[3].xyz);
		vec3 limn_side = limn_reach * normalize(cross(limn_along, abs(limn_along.x) < 0.7 ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 1.0, 0.0)));
		mat3 limn_points = mat3(vec3(0.0), limn_side, cross(limn_along, limn_side));
		for (int limn_i = 0; limn_i < 3; limn_i++) {
			VERTEX = limn_rest + limn_points[limn_i];
			NORMAL = limn_surface_normal;
			{
				LIMN_SOURCE_VERTEX
			}
			limn_points[limn_i] = VERTEX;
			UV = limn_uvs.xy;
			UV2 = limn_uvs.zw;
			COLOR = limn_tint;
			MODELVIEW_MATRIX = limn_view_from_mesh;
			PROJECTION_MATRIX = limn_clip_from_view;
		}
		vec3 limn_area = cross(limn_points[1] - limn_points[0], limn_points[2] - limn_points[0]) / (limn_reach * limn_reach);
		// Code that snaps, scatters or replaces vertices tells nothing of the kind.
		NORMAL = length(limn_area) > 0.05 && length(limn_area) < 20.0 ? normalize(limn_area) : limn_along;
		VERTEX = limn_rest;
	}
#endif
