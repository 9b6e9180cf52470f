// The shell reaches through the floor or wall that its shape touches. So each fragment slides along
// its view ray to the far side of the shape's bounds, where it is clear of those and still behind
// the shape. Each vec3 here has a component for each axis of the mesh.

varying vec3 limn_below; // how far outside the bounds the shell is
varying vec3 limn_above;
varying vec4 limn_pixel_mesh; // xyz: a pixel's length; w: whether the view is soft
varying vec3 limn_to_eye; // as long as the way there, or 1 for an orthogonal camera
varying vec3 limn_slide_limit; // in world units

float limn_greatest(vec3 v) {
	return max(v.x, max(v.y, v.z));
}

// A floor is seen at a lower angle than a wall. A long slide would pass other objects, though.
// size: of the bounds, in world units. upright: the cosine of each axis to the world's up.
vec3 limn_slide_limits(float width, vec3 size, vec3 upright) {
	float over_floor = clamp(0.9 * length(size), 2.0 * width, 12.0 * width);
	return mix(vec3(2.0 * width), vec3(over_floor), greaterThan(abs(upright), vec3(0.8)));
}

// In depth. to_eye_depth: the depth that limn_to_eye spans.
float limn_slide(float to_eye_depth) {
	bvec3 upward = greaterThan(limn_to_eye, vec3(0.0));
	vec3 depth_per_unit = to_eye_depth / max(abs(limn_to_eye), vec3(1e-20));
	vec3 to_backs = mix(limn_above, limn_below, upward) * depth_per_unit;
	vec3 to_fronts = -mix(limn_below, limn_above, upward) * depth_per_unit;

	vec3 size = limn_bounds_high - limn_bounds_low;
	bvec3 thin = lessThan(size, vec3(1e-3 * length(size)));

	// The doubt is that of the rasteriser's grid, which may give the shape a ray that just misses it.
	float back = limn_greatest(to_backs);
	float front = -limn_greatest(-to_fronts);
	float doubt = (any(thin) ? 0.03 : 0.004) * (back - limn_greatest(to_backs - limn_pixel_mesh.xyz * depth_per_unit));
	bool meets_bounds = front > back - doubt;

	// It goes a little way in, to win against a floor on every sample of the pixel.
	bool soft = limn_pixel_mesh.w > 0.0;
	vec3 inset = min(limn_pixel_mesh.xyz * (soft ? 0.7 : 0.03), -(limn_above + limn_below) / 4.0);
	// A sheet has no inside: the shell stops short where it may be behind one, and passes its plane elsewhere.
	vec3 sheet_inset = limn_pixel_mesh.xyz * (meets_bounds ? (soft ? -1.0 : -0.25) : (soft ? 0.7 : 0.03));
	inset = mix(inset, sheet_inset, thin);
	vec3 slides = min(to_backs + min(inset * depth_per_unit, limn_slide_limit), limn_slide_limit);
	float slide = limn_greatest(slides * step(to_backs, limn_slide_limit));

	// With one sample it can also keep behind the shape's very edge.
	if (!soft && meets_bounds) {
		slide = min(slide, (back + front - doubt) / 2.0);
	}
	return limn_to_eye == vec3(0.0) ? 0.0 : slide;
}
