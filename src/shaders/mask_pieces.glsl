// Draws a batch of pieces, as instances, into their cells of the mask. Writes only depth.
#include "device.gdshaderinc"

#if LIMN_VERTEX

#include "mask_code.gdshaderinc"

layout(constant_id = 0) const int BONE_QUADS = 0;

layout(location = 0) in vec3 position;
layout(location = 1) in uvec4 first_bones;
layout(location = 2) in vec4 first_weights;
layout(location = 3) in uvec4 more_bones;
layout(location = 4) in vec4 more_weights;
layout(location = 0) flat out vec4 cell_px; // its corners in the mask

// By the three rows that a piece's record and a bone's both start with.
vec3 transformed(vec4 point, int at) {
	return point * mat3x4(limn_record(at), limn_record(at + 1), limn_record(at + 2));
}

vec3 skinned(vec4 point, int bones_at, uvec4 bones, vec4 weights) {
	vec3 sum = vec3(0.0);
	for (int i = 0; i < 4; i++) {
		if (weights[i] > 0.0) {
			sum += weights[i] * transformed(point, bones_at + LIMN_BONE_TEXELS * int(bones[i]));
		}
	}
	return sum;
}

void main() {
	int at = constants.start + LIMN_PIECE_TEXELS * gl_InstanceIndex;
	vec4 rest = limn_record(at + LIMN_PIECE_CELL);
	vec4 point = vec4(position, 1.0);
	if (BONE_QUADS > 0 && rest.z > 0.0) {
		point.xyz = skinned(point, limn_whole(rest.z), first_bones, first_weights) +
				(BONE_QUADS > 1 ? skinned(point, limn_whole(rest.z), more_bones, more_weights) : vec3(0.0));
	}
	vec3 place = transformed(point, at);
	gl_Position = vec4(place.xy, limn_mask_clip(place.z, limn_view(constants.tag, LIMN_VIEW_DEPTHS).xy));
	cell_px = vec4(limn_pair(rest.x), limn_pair(rest.x) + limn_pair(rest.y));
}

#else

layout(location = 0) flat in vec4 cell_px;

void main() {
	if (any(lessThan(gl_FragCoord.xy, cell_px.xy)) || any(greaterThan(gl_FragCoord.xy, cell_px.zw))) {
		discard;
	}
}

#endif
