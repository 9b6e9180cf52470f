// The shell reaches through the floor or wall that its shape touches. So it slides along the view
// rays to the far side of the shape's bounds, where it is clear of those and still behind the shape.
// Each vec3 here has a component for each axis of the mesh, in world units. A slide is a depth.

float limn_greatest(vec3 v) {
	return max(v.x, max(v.y, v.z));
}

// The longest slide to each pair of sides. A long one would pass other objects, so it is only for the
// floor, and for a flat back on the broad side, which is how things stand or hang against a wall.
// upright: the cosine of each axis to the world's up.
vec3 limn_slide_limits(float width, vec3 size, vec3 upright) {
	vec3 floors = step(0.8, abs(upright));
	vec3 walls = limn_flat_sides * step(size, vec3(0.5 * limn_greatest(size * (1.0 - floors))));
	return mix(vec3(2.0 * width), vec3(clamp(0.9 * length(size), 2.0 * width, 12.0 * width)), max(floors, walls));
}

#if LIMN_LIFTS

// By vertex, which lets the depth test run before the fragment shader. A triangle stays behind the
// shape if its vertices keep behind their own tangent planes. One that would slide past its plane is
// on the hidden back of the shell, so it gives up some of its offset instead.
// place: the vertex before its offset, from the middle of the bounds. ray: to the eye, for a unit of
// depth. gap: the slide that the offset vertex may make. Returns the offset's share, and the slide.
vec2 limn_lift(vec3 place, vec3 offset, vec3 ray, vec3 size, vec3 limit, float gap, float pixel) {
	vec3 depth_per_unit = 1.0 / max(abs(ray), vec3(1e-6));
	vec3 to_back = mix(depth_per_unit, -depth_per_unit, greaterThan(ray, vec3(0.0)));
	vec3 room = size / 2.0 * depth_per_unit - place * to_back;
	vec3 reach = offset * to_back;
	vec3 counts = step(reach - room, limit);
	vec3 shares = mix(vec3(1.0), room / max(reach - gap, vec3(1e-12)), greaterThan(reach * counts, vec3(gap)));
	float share = clamp(-limn_greatest(-shares), 0.0, 1.0);
	// It goes a little way in, to win against the floor; on the shape, by only the rasteriser's doubt.
	vec3 slides = share * reach - room + mix(0.004, 0.1, share) * pixel * depth_per_unit;
	return vec2(share, max(limn_greatest(counts * min(slides, limit)), 0.0));
}

#else

// By fragment, which is exact where a side is seen at so low an angle that the limit cuts a triangle.
varying vec4 limn_place; // xyz: from the middle of the bounds; w: a pixel's length
varying vec4 limn_to_eye; // xyz: the whole way, or a unit for an orthogonal camera; w: see limn_slid_raw
varying flat vec4 limn_half_size; // w: whether the view is soft
varying vec3 limn_slide_limit;

// per_depth: one over the depth that limn_to_eye spans.
float limn_slide(float per_depth) {
	vec3 depth_per_unit = 1.0 / max(abs(limn_to_eye.xyz) * per_depth, vec3(1e-20));
	vec3 backward = mix(limn_place.xyz, -limn_place.xyz, greaterThan(limn_to_eye.xyz, vec3(0.0)));
	vec3 half_size = limn_half_size.xyz;
	vec3 to_backs = (backward - half_size) * depth_per_unit;
	bvec3 thin = lessThan(half_size * half_size, vec3(1e-6 * dot(half_size, half_size)));
	float pixel = limn_place.w;

	// The doubt is that of the rasteriser's grid, which may give the shape a ray that just misses it.
	float back = limn_greatest(to_backs);
	float front = -limn_greatest(-(backward + half_size) * depth_per_unit);
	float doubt = (any(thin) ? 0.03 : 0.004) * (back - limn_greatest(to_backs - pixel * depth_per_unit));
	bool meets_bounds = front > back - doubt;

	// It goes a little way in, to win against a floor on every sample of the pixel.
	bool soft = limn_half_size.w > 0.0;
	float solid_inset = pixel * (soft ? 0.7 : 0.03);
	// A sheet has no inside: the shell stops short where it may be behind one, and passes its plane elsewhere.
	float sheet_inset = meets_bounds ? pixel * (soft ? -1.0 : -0.25) : solid_inset;
	vec3 inset = mix(min(vec3(solid_inset), half_size / 2.0), vec3(sheet_inset), thin);
	vec3 slides = min(to_backs + min(inset * depth_per_unit, limn_slide_limit), limn_slide_limit);
	float slide = limn_greatest(slides * step(to_backs, limn_slide_limit));

	// With one sample it can also keep behind the shape's very edge.
	if (!soft && meets_bounds) {
		slide = min(slide, (back + front - doubt) / 2.0);
	}
	return limn_to_eye.xyz == vec3(0.0) ? 0.0 : max(slide, 0.0);
}

// A raw depth grows by limn_to_eye.w for each unit of 1 / depth, or of nearness for an orthogonal camera.
float limn_slid_raw(vec4 fragcoord, bool orthogonal) {
	float slide = limn_slide(fragcoord.w);
	float gain = orthogonal ? slide : slide * fragcoord.w * fragcoord.w / max(1.0 - slide * fragcoord.w, 1e-6);
	return min(fragcoord.z + limn_to_eye.w * gain, 1.0);
}

#endif
