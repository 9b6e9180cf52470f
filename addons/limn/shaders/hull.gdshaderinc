// What the drop-in shader and the hull technique have in common.
#include "depth.gdshaderinc"

// In mesh space. A vertex at the origin itself goes down, to close the shell under the base.
vec3 limn_radial_direction(vec3 vertex, vec3 origin) {
	vec3 outward = vertex - origin;
	return dot(outward, outward) > 1e-6 ? normalize(outward) : vec3(0.0, -1.0, 0.0);
}

// Whether the surface that a line would cover lies close enough behind it to count as its group.
// One in front hides the line anyway.
bool limn_merges(float line_depth, float surface_depth, float depth_range) {
	return surface_depth - line_depth < depth_range;
}
